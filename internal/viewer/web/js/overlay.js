// The visual model over the collision. Each is coloured by its distance from the other, which the server measures.

import { BufferAttribute, BufferGeometry, Mesh, Triangle, Vector3 } from '../three.js';
import { boxOf } from './boxes.js';
import { byId, cssColor, make, onToggle, part } from './dom.js';
import { modelMaterial, ramp, rampEnd, wallMaterial } from './materials.js';
import { inHalves } from './names.js';
import { ask, Latest } from './packets.js';
import { lengths } from './units.js';

/** @import { ShaderMaterial } from '../three.js' */
/** @import { Measured, Side } from './packets.js' */
/** @import { Stage } from './stage.js' */

/**
 * @typedef {object} Model
 * @property {string} name
 * @property {'given' | 'own' | 'snapshot'} source given to hkx, the open file's own, or dropped or chosen on the page
 * @property {Blob} [bytes] of a snapshot
 * @property {Date} [taken]
 */

// The scale never ends sooner, or rounding would paint a perfect fit red.
const shortestScale = 0.01;

/** One direction of measuring: its surface on the stage, and its row on the card. */
class Direction {
  largest = 0;
  #on = true;
  #measured = false;
  #id;

  /**
   * @param {string} id
   * @param {ShaderMaterial} material
   * @param {() => void} switched
   */
  constructor(id, material, switched) {
    this.#id = id;
    this.mesh = new Mesh(new BufferGeometry(), material);
    this.mesh.visible = false;
    onToggle(part(`${id}-shown`), (on) => {
      this.#on = on;
      this.mesh.visible = on && this.#measured;
      switched();
    });
  }

  /**
   * @param {Measured} packet
   * @param {Side | null} side
   */
  show({ floats, integers }, side) {
    this.hide();
    part(`${this.#id}-mean`).textContent = lengths(side?.mean ?? 0);
    part(`${this.#id}-largest`).textContent = lengths(side?.largest ?? 0);
    if (!side) return;
    this.mesh.geometry = new BufferGeometry()
      .setAttribute('position', new BufferAttribute(floats(side.vertices), 3))
      .setAttribute('gap', new BufferAttribute(floats(side.distances), 1))
      .setIndex(new BufferAttribute(integers(side.triangles), 1));
    boxOf(side.box).getCenter(this.mesh.position);
    this.largest = side.largest;
    this.#measured = true;
    this.mesh.visible = this.#on;
  }

  hide() {
    this.mesh.geometry.dispose();
    this.#measured = false;
    this.mesh.visible = false;
  }
}

export class Overlay {
  /** @type {Model | undefined} */ #model;
  /** @type {string | undefined} */ #file;
  #ownModel = '';
  /** Set from a change of model or of file until it has been measured. */
  #anew = false;
  #directions = {
    model: new Direction('overlay', modelMaterial, () => this.#rescale()),
    walls: new Direction('walls', wallMaterial, () => this.#rescale()),
  };
  #scale = byId('overlay-scale', HTMLSelectElement);
  #requests = new Latest();
  #stage;
  #changed;

  /**
   * @param {Stage} stage
   * @param {(shown: boolean, anew: boolean) => void} changed anew is false when only the collision was saved again
   */
  constructor(stage, changed) {
    this.#stage = stage;
    this.#changed = changed;
    stage.scene.add(this.#directions.model.mesh, this.#directions.walls.mesh);
    part('overlay-ramp').style.background = `linear-gradient(to right, ${ramp.map(cssColor)})`;
    part('overlay-close').addEventListener('click', () => this.setModel(undefined));
    part('overlay-own').addEventListener('click', () => this.setModel({ name: '', source: 'own' }));
    this.#scale.addEventListener('change', () => this.#rescale());
  }

  get bounds() {
    return this.#stage.overlayBounds;
  }

  /** The query and the request that give the server this overlay, or nothing when there is none. */
  get request() {
    const model = this.#model;
    if (!model || this.#file === undefined) return undefined;
    if (model.source === 'own' && !this.#ownModel) return undefined;
    const query = { file: this.#file, model: model.source, name: model.name };
    return { query, init: model.bytes ? { method: 'POST', body: model.bytes } : {} };
  }

  /** @param {Model | undefined} model */
  setModel(model) {
    this.#model = model;
    this.#anew = true;
    this.#measure();
  }

  /**
   * @param {string | undefined} file the collision to measure against
   * @param {string} ownModel the name of the model that belongs to it, or ''
   */
  setCollision(file, ownModel) {
    if (file !== this.#file) {
      this.#hide();
      this.#anew = true;
    }
    this.#file = file;
    this.#ownModel = ownModel;
    this.#measure();
  }

  /**
   * Returns the point of the model that is nearest to a point, or nothing when there is no model.
   * @param {Vector3} point
   */
  nearestTo(point) {
    const { geometry, position } = this.#directions.model.mesh;
    if (this.bounds.isEmpty() || !geometry.index) return undefined;
    const vertices = geometry.getAttribute('position');
    const corners = geometry.index.array;
    const local = point.clone().sub(position);
    const triangle = new Triangle();
    const candidate = new Vector3();
    const nearest = new Vector3().setScalar(Infinity);
    for (let i = 0; i < corners.length; i += 3) {
      triangle.setFromAttributeAndIndices(vertices, corners[i], corners[i + 1], corners[i + 2]).closestPointToPoint(local, candidate);
      if (candidate.distanceToSquared(local) < nearest.distanceToSquared(local)) nearest.copy(candidate);
    }
    return nearest.add(position);
  }

  givenModelChanged() {
    if (this.#model?.source === 'given') this.setModel(this.#model);
  }

  async #measure() {
    const signal = this.#requests.next();
    const { request } = this;
    this.#showCard(request && this.#model);
    if (this.#file === undefined) return;
    if (!request) {
      this.#finish(undefined, '');
      return;
    }
    part('overlay-note').textContent = 'Measuring…';
    const answer = await ask('overlay', request.query, { ...request.init, signal });
    if (signal.aborted) return;
    if (answer instanceof Error) this.#finish(undefined, answer.message);
    else this.#finish(answer, answer.warnings.join('\n'));
  }

  /** @param {Model | undefined} model */
  #showCard(model) {
    part('overlay-own').hidden = !this.#ownModel || model?.source === 'own';
    part('overlay-own').title = `Compare ${this.#ownModel} with the collision`;
    part('overlay').hidden = !model;
    if (!model) return;
    const name = model.source === 'own' ? this.#ownModel : model.name;
    part('overlay-name').replaceChildren(inHalves(name));
    part('overlay-name').title = name;
    part('overlay-snapshot').hidden = !model.taken;
    part('overlay-taken').textContent = model.taken?.toLocaleTimeString([], { timeStyle: 'short' }) ?? '';
  }

  /**
   * @param {Measured | undefined} measured
   * @param {string} note
   */
  #finish(measured, note) {
    this.#hide();
    part('overlay-note').textContent = note;
    if (measured) {
      this.#directions.model.show(measured, measured);
      this.#directions.walls.show(measured, measured.collision);
      this.bounds.copy(boxOf(measured.box));
      part('overlay-result').hidden = false;
      this.#rescale();
    }
    this.#changed(measured !== undefined, this.#anew);
    this.#anew = false;
  }

  #hide() {
    if (this.bounds.isEmpty()) return;
    for (const direction of Object.values(this.#directions)) direction.hide();
    this.bounds.makeEmpty();
    part('overlay-result').hidden = true;
    this.#stage.redraw();
  }

  #rescale() {
    const shown = Object.values(this.#directions).filter(({ mesh }) => mesh.visible);
    const end = Number(this.#scale.value) || Math.max(shortestScale, ...shown.map(({ largest }) => largest));
    rampEnd.value = end;
    part('overlay-ticks').replaceChildren(...['0', lengths(end / 2), lengths(end)].map((tick) => make('span', {}, tick)));
    this.#stage.redraw();
  }
}
