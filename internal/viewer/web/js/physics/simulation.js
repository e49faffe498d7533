// One run of a file: carries out the page's turns, and reports what has changed.

import { Vector3 } from '../../three.js';
import { build } from './build.js';
import { Hand } from './hand.js';
import { person } from './protocol.js';
import { Toys } from './toys.js';
import { Walker } from './walker.js';
import { stepSeconds, World } from './world.js';

/** @import { Action, Frame, Hit, Plan, Ray, Turn } from './protocol.js' */

/** A turn stops stepping after this long, so that a file that is too heavy plays slowly and still answers. */
const turnMilliseconds = 100;
/** A bullet's momentum in newton seconds, and the most speed that it gives to something light. */
const bullet = { impulse: 8, speed: 3 };
/** A walker who is this far below the floor has left it, and starts again. */
const abyss = 20;

export class Simulation {
  #world;
  #file;
  #toys;
  #walker;
  #reach;
  /** @type {Vector3 | undefined} set while there is a walker */ #walkersStart;
  /** @type {Hand | undefined} */ #hand;
  #steps = 0;
  /** The seconds that the page has asked for, and that no step has covered yet. */
  #owed = 0;
  /** @type {Frame['shots']} */ #shots = [];
  /** @type {string[]} */ #notes = [];

  /** @param {Plan} plan */
  constructor(plan) {
    this.#world = new World(plan);
    this.#file = build(this.#world, plan);
    this.#toys = new Toys(this.#world);
    this.#walker = new Walker(this.#world);
    this.#reach = { center: new Vector3(...plan.origin), radius: plan.floor.width };
    if (this.#file.overlapping) this.#notes.push('Some bodies start deep inside others, so here those pass through each other.');
  }

  /**
   * @param {Turn} turn
   * @returns {Frame}
   */
  play({ seconds, actions, steering }) {
    for (const action of actions) this.#act(action);
    const deadline = performance.now() + turnMilliseconds;
    // Rounding gives one step to each frame of a 60 Hz screen, however its times jitter.
    const due = seconds > 0 ? Math.round((this.#owed + seconds) / stepSeconds) : 0;
    this.#owed += seconds - due * stepSeconds;
    for (let i = 0; i < due && performance.now() < deadline; i++) {
      if (this.#walkersStart) this.#stepWalker(this.#walkersStart, steering);
      this.#world.step();
      this.#steps++;
    }
    return {
      time: this.#steps * stepSeconds,
      moved: this.#moved(),
      toys: this.#toys.poses(),
      shots: this.#shots.splice(0),
      held: this.#hand?.point.toArray(),
      walker: this.#walkersStart && this.#walker.stance(steering),
      notes: this.#notes.splice(0),
    };
  }

  /** @param {Action} action */
  #act(action) {
    switch (action.kind) {
      case 'shoot':
        this.#shots.push(this.#shoot(action.ray));
        break;
      case 'throw':
        this.#letGo();
        this.#toys.throw(action.toy, new Vector3(...action.ray.from), new Vector3(...action.ray.direction), this.#aim(action.ray)?.distance);
        break;
      case 'grab': {
        this.#letGo();
        const body = 'body' in action.held ? this.#file.moving.get(action.held.body) : this.#toys.bodies.get(action.held.toy);
        this.#hand = body && new Hand(body, new Vector3(...action.point), this.#file.anchor);
        break;
      }
      case 'pull':
        this.#hand?.pullTo(new Vector3(...action.point));
        break;
      case 'release':
        this.#letGo();
        break;
      case 'stand':
        this.#standUnder(action.ray);
        break;
      case 'resume':
        this.#stand(new Vector3(...action.feet));
        break;
      case 'leave':
        this.#walkersStart = undefined;
        break;
    }
  }

  /** @param {Ray} ray */
  #aim(ray) {
    const from = new Vector3(...ray.from);
    const direction = new Vector3(...ray.direction);
    const length = from.distanceTo(this.#reach.center) + this.#reach.radius;
    return this.#world.castRay(from, direction.multiplyScalar(length));
  }

  /**
   * @param {Ray} ray
   * @returns {Hit | undefined}
   */
  #shoot(ray) {
    const contact = this.#aim(ray);
    if (!contact) return undefined;
    const { body, touched, point, normal } = contact;
    if (body.mass) {
      body.push(point, new Vector3(...ray.direction).multiplyScalar(Math.min(bullet.impulse, bullet.speed * body.mass)));
      point.copy(body.toLocal(point)).add(body.start);
      normal.applyQuaternion(body.pose.rotation.invert());
    }
    return { ...touched, point: point.toArray(), normal: normal.toArray() };
  }

  #letGo() {
    this.#hand?.release();
    this.#hand = undefined;
  }

  /** @param {Ray} ray */
  #standUnder(ray) {
    const contact = this.#aim(ray);
    if (!contact) return;
    // The capsule's lower end touches the place.
    this.#stand(contact.point.addScaledVector(contact.normal, person.radius).addScaledVector(this.#world.up, -person.radius));
  }

  /** @param {Vector3} feet */
  #stand(feet) {
    if (this.#walker.standAt(feet)) this.#walkersStart = this.#walker.feet.clone();
    else this.#notes.push('There is no room to stand there.');
  }

  /**
   * @param {Vector3} start
   * @param {Turn['steering']} steering
   */
  #stepWalker(start, steering) {
    this.#walker.step(steering);
    if (this.#walker.feet.dot(this.#world.up) < this.#world.floorLevel - abyss) this.#walker.standAt(start);
  }

  /** @returns {Frame['moved']} */
  #moved() {
    return [...this.#file.moving].filter(([, body]) => body.hasMoved()).map(([number, { start, pose }]) => {
      const position = pose.position.sub(start.clone().applyQuaternion(pose.rotation));
      if (!Number.isFinite(position.length())) throw new Error(`it lost body ${number}, whose place is no longer a number`);
      return { body: number, position: position.toArray(), rotation: pose.rotation.toArray() };
    });
  }
}
