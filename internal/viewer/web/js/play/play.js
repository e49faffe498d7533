// The Play mode: runs the file on show in Havok, and turns the mouse and the keys into what is done to it.

import { Matrix4, Quaternion, Vector3 } from '../../three.js';
import { union } from '../boxes.js';
import { byId, part } from '../dom.js';
import { onKey } from '../keys.js';
import { person } from '../physics/protocol.js';
import { Engine } from './engine.js';
import { Figures } from './figures.js';
import { Grip } from './grip.js';
import { Marks } from './marks.js';
import { hitFacts, Panel, stanceFacts } from './panel.js';
import { planOf } from './plan.js';
import { WalkingKeys } from './steering.js';

/** @import { Raycaster } from '../../three.js' */
/** @import { Collision } from '../packets.js' */
/** @import { Action, Frame, Hit, Point, Stance } from '../physics/protocol.js' */
/** @import { View } from '../view.js' */
/** @import { Tool } from './panel.js' */

/** Time beyond this between two frames is dropped, as after the page was out of sight. */
const longestTurnSeconds = 0.25;
/** With the eye nearer than this, the capsule would fill the view. */
const firstPersonMetres = 0.9;
const unscaled = new Vector3(1, 1, 1);

/** @param {Collision} collision */
const hasRagdoll = ({ joints }) => joints.some(({ kind }) => kind === 'ragdoll');

export class Play {
  on = false;
  #paused = false;
  /** @type {Tool} */ #tool = 'shoot';
  /** @type {Engine | undefined} */ #engine;
  /** @type {string | undefined} */ #file;
  /** @type {Action[]} for the next turn */ #actions = [];
  /** @type {Map<number, Matrix4>} by body */ #motions = new Map();
  /** @type {{start: Point, feet: Point} | undefined} */ #walk;
  /** @type {string[]} those that hold for the whole run */ #notes = [];
  #panel = new Panel((tool) => this.#choose(tool));
  #keys = new WalkingKeys();
  #view;
  #figures;
  #marks;
  #grip;

  /** @param {View} view */
  constructor(view) {
    const { stage, explorer } = view;
    this.#view = view;
    this.#figures = new Figures(stage);
    this.#marks = new Marks(stage);
    this.#grip = new Grip(stage, (ray) => this.#holdableAt(ray), (action) => this.#actions.push(action));

    const commands = [
      { button: 'play', key: 'p', action: () => this.#switch(!this.on) },
      { button: 'play-reset', key: 'r', action: () => this.#restart(this.#walk?.start), when: () => this.on },
      { button: 'play-pause', key: 'Space', action: () => this.#pause(!this.#paused), when: () => this.on },
    ];
    for (const { button, key, action, when } of commands) {
      part(button).addEventListener('click', action);
      onKey(key, action, when);
    }
    onKey('Escape', () => this.#choose('shoot'), () => this.#walk !== undefined);

    view.addEventListener('show', () => this.#fileChanged());
    explorer.addEventListener('hide', () => this.on && this.#restart(this.#walk?.feet));
    stage.camera.addEventListener('up-axis', () => this.on && this.#restart(undefined));
  }

  /** @param {MouseEvent} place a click on the canvas */
  useToolAt(place) {
    const { origin, direction } = this.#view.stage.rayAt(place).ray;
    const ray = { from: origin.toArray(), direction: direction.toArray() };
    if (this.#tool === 'shoot') this.#actions.push({ kind: 'shoot', ray });
    if (this.#tool === 'ball' || this.#tool === 'box') this.#actions.push({ kind: 'throw', toy: this.#tool, ray });
    if (this.#tool === 'walk') this.#actions.push({ kind: 'stand', ray });
  }

  /** The file on show, if it has a shape. */
  get #playable() {
    const { shown } = this.#view;
    return shown?.collision.shapes.some(({ placement }) => placement) ? shown : undefined;
  }

  #fileChanged() {
    const { shown } = this.#view;
    byId('play', HTMLButtonElement).disabled = !this.on && !this.#playable;
    if (!this.on) return;
    // A file that is being saved can't be read for a moment. Play goes on after that, with the walker in the same place.
    const same = !shown || shown.file === this.#file;
    if (shown && !this.#playable) this.#switch(false);
    else this.#restart(same ? this.#walk?.feet : undefined);
  }

  /** @param {boolean} on */
  #switch(on) {
    if (on && !this.#playable) return;
    this.on = on;
    this.#paused = false;
    this.#file = undefined;
    this.#view.stage.setAtRest(!on);
    byId('play', HTMLButtonElement).disabled = !this.#playable;
    this.#restart(undefined);
  }

  /** @param {boolean} paused */
  #pause(paused) {
    this.#paused = paused;
    this.#showState();
  }

  /** @param {Tool} tool */
  #choose(tool) {
    if (tool === this.#tool) return;
    if (this.#tool === 'walk') {
      this.#actions.push({ kind: 'leave' });
      this.#leaveWalk();
    }
    this.#tool = tool;
    this.#panel.setFacts([]);
    this.#showState();
  }

  #showState() {
    this.#keys.active = this.#walk !== undefined;
    this.#panel.show({ on: this.on, paused: this.#paused, tool: this.#tool, walking: this.#keys.active });
  }

  /**
   * Puts everything back where the file has it, and plays again if Play is on.
   * @param {Point | undefined} feet where the walker is to stand
   */
  #restart(feet) {
    this.#engine?.stop();
    this.#engine = undefined;
    this.#actions = feet ? [{ kind: 'resume', feet }] : [];
    this.#motions.clear();
    this.#view.explorer.shapes?.move(this.#motions);
    this.#figures.setToys([]);
    this.#marks.clear();
    this.#panel.setFacts([]);
    this.#panel.setClock('');
    this.#panel.setNotes([]);
    if (!feet) this.#leaveWalk();
    this.#showState();

    const shown = this.#playable;
    if (!this.on || !shown) return;
    if (shown.file !== this.#file && hasRagdoll(shown.collision)) this.#makeRoomToFall();
    this.#file = shown.file;
    this.#run(shown.collision);
  }

  /** Frames the floor around a figure, which lies as long as it stood tall. */
  #makeRoomToFall() {
    const { camera } = this.#view.stage;
    const bounds = union(this.#view.explorer.boxes());
    const height = bounds.getSize(new Vector3()).dot(camera.up);
    camera.frame([bounds.expandByVector(new Vector3().setScalar(height / 2).projectOnPlane(camera.up))]);
  }

  /** @param {Collision} collision */
  async #run(collision) {
    const { stage, explorer } = this.#view;
    const engine = new Engine();
    this.#engine = engine;
    this.#panel.setClock('Starting…');
    const { plan, notes } = planOf(collision, stage.camera.up, explorer.hidden);
    const started = await engine.start(plan);
    if (engine !== this.#engine) return;
    if (started instanceof Error) {
      this.#fail(started);
      return;
    }
    this.#notes = [...notes, ...started.notes];
    this.#panel.setNotes(this.#notes);

    let before = await new Promise(requestAnimationFrame);
    while (engine === this.#engine) {
      const now = await new Promise(requestAnimationFrame);
      if (engine !== this.#engine) return;
      const seconds = this.#paused ? 0 : Math.min((now - before) / 1000, longestTurnSeconds);
      before = now;
      const actions = this.#actions.splice(0);
      const frame = await engine.play({ seconds, actions, steering: this.#walk && this.#keys.read(stage.camera) });
      if (engine !== this.#engine) return;
      if (frame instanceof Error) this.#fail(frame);
      else this.#showFrame(collision, frame, actions);
    }
  }

  /** @param {Error} error */
  #fail(error) {
    this.#engine = undefined;
    this.#leaveWalk();
    this.#panel.setClock('Stopped');
    this.#panel.setNotes([error, 'Reset tries again.']);
  }

  /**
   * @param {Collision} collision
   * @param {Frame} frame
   * @param {Action[]} actions those that led to it
   */
  #showFrame(collision, { time, moved, toys, shots, held, walker, notes }, actions) {
    const { stage, explorer } = this.#view;
    this.#panel.setClock(`${time.toFixed(1)} s`);
    if (actions.length > 0) this.#panel.setNotes([...notes, ...this.#notes]);
    for (const { body, position, rotation } of moved) {
      this.#motions.set(body, new Matrix4().compose(new Vector3(...position), new Quaternion(...rotation), unscaled));
    }
    if (moved.length > 0) {
      explorer.shapes?.move(this.#motions);
      stage.redraw();
    }
    if (toys) this.#figures.setToys(toys);
    for (const hit of shots) this.#showShot(collision, hit);
    if (moved.length > 0 || shots.length > 0) this.#marks.draw(this.#motions);
    this.#marks.drawCord(held && new Vector3(...held), this.#grip.target);

    if (walker && this.#tool === 'walk') this.#showWalker(collision, walker, actions.some(({ kind }) => kind === 'stand') && notes.length === 0);
    else if (this.#walk) this.#leaveWalk();
  }

  /**
   * @param {Collision} collision
   * @param {Hit | undefined} hit
   */
  #showShot(collision, hit) {
    if (!hit || hit.toy) {
      this.#panel.setFacts(hitFacts(collision, hit));
      return;
    }
    const point = new Vector3(...hit.point);
    const shape = collision.shapes[hit.shape];
    const onModel = shape && this.#view.overlay.nearestTo(point);
    this.#marks.add({ hit, body: shape?.body ?? -1, onModel });
    this.#panel.setFacts(hitFacts(collision, hit, onModel?.distanceTo(point)));
  }

  /**
   * @param {Collision} collision
   * @param {Stance} stance
   * @param {boolean} placed true when a click has just put the walker there
   */
  #showWalker(collision, stance, placed) {
    const { camera } = this.#view.stage;
    const feet = new Vector3(...stance.feet);
    this.#walk = { feet: stance.feet, start: this.#walk && !placed ? this.#walk.start : stance.feet };
    camera.follow(feet.clone().addScaledVector(camera.up, person.eyeHeight), stance.eyeDistance);
    this.#figures.setWalker(Math.min(camera.distance, stance.eyeDistance) > firstPersonMetres ? feet : undefined);
    this.#panel.setFacts(stanceFacts(collision, stance));
    if (placed) this.#showState();
  }

  #leaveWalk() {
    this.#walk = undefined;
    this.#figures.setWalker(undefined);
    this.#view.stage.camera.stopFollowing();
    this.#showState();
  }

  /** @param {Raycaster} ray */
  #holdableAt(ray) {
    if (!this.#engine || this.#tool !== 'drag') return undefined;
    const { explorer, shown } = this.#view;
    const thrown = this.#figures.pick(ray);
    const hit = explorer.shapes?.pick(ray);
    if (thrown && thrown.distance < (hit?.distance ?? Infinity)) return { held: { toy: thrown.toy }, distance: thrown.distance };
    if (!hit || !shown) return undefined;
    const { body } = shown.collision.shapes[hit.shape];
    return shown.collision.bodies[body]?.motion === 'dynamic' ? { held: { body }, distance: hit.distance } : undefined;
  }
}
