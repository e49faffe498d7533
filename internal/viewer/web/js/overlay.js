// The visual model over the collision, coloured by the distances that the server measures.

import { Box3, BufferAttribute, BufferGeometry, Mesh } from '../three.js';
import { boxOf } from './boxes.js';
import { byId, cssColor, make, part } from './dom.js';
import { overlayMaterial, ramp, rampEnd } from './materials.js';
import { ask, Latest } from './packets.js';
import { lengths } from './units.js';

/** @import { Measured } from './packets.js' */
/** @import { Stage } from './stage.js' */

// The scale never ends sooner, or rounding would paint a perfect fit red.
const shortestScale = 0.01;

export class Overlay {
  bounds = new Box3();
  /** @type {{name: string, dropped?: Blob} | undefined} */ #model;
  /** @type {string | undefined} */ #file;
  #mesh = new Mesh(undefined, overlayMaterial);
  #scale = byId('overlay-scale', HTMLSelectElement);
  #requests = new Latest();
  #largest = 0;
  #stage;
  #changed;

  /**
   * @param {Stage} stage
   * @param {(shown: boolean) => void} changed
   */
  constructor(stage, changed) {
    this.#stage = stage;
    this.#changed = changed;
    this.#mesh.visible = false;
    stage.scene.add(this.#mesh);
    part('overlay-ramp').style.background = `linear-gradient(to right, ${ramp.map(cssColor)})`;
    part('overlay-close').addEventListener('click', () => this.setModel(undefined));
    this.#scale.addEventListener('change', () => this.#rescale());
  }

  /** @param {{name: string, dropped?: Blob} | undefined} model without bytes, the one that hkx was given */
  setModel(model) {
    this.#model = model;
    return this.measure(this.#file);
  }

  /** Measures again if the model is the one on disk. */
  modelChanged() {
    if (!this.#model?.dropped) this.measure(this.#file);
  }

  /** @param {string | undefined} file the collision to measure against */
  async measure(file) {
    const signal = this.#requests.next();
    const model = this.#model;
    if (file !== this.#file) this.#hide();
    this.#file = file;
    part('overlay').hidden = !model || file === undefined;
    if (!model) this.#fail('');
    if (!model || file === undefined) return;

    part('overlay-name').textContent = model.name;
    part('overlay-note').textContent = 'Measuring…';
    const answer = await ask('overlay', file, model.dropped ? { signal, method: 'POST', body: model.dropped } : { signal });
    if (signal.aborted) return;
    if (answer instanceof Error) this.#fail(answer.message);
    else this.#show(answer);
  }

  /** @param {string} why */
  #fail(why) {
    part('overlay-note').textContent = why;
    this.#hide();
    this.#changed(false);
  }

  #hide() {
    if (!this.#mesh.visible) return;
    this.#mesh.geometry.dispose();
    this.#mesh.visible = false;
    this.bounds.makeEmpty();
    part('overlay-result').hidden = true;
    this.#stage.redraw();
  }

  /** @param {Measured} measured */
  #show({ floats, integers, vertices, triangles, distances, box, mean, largest, warnings }) {
    this.#mesh.geometry.dispose();
    this.#mesh.geometry = new BufferGeometry()
      .setAttribute('position', new BufferAttribute(floats(vertices), 3))
      .setAttribute('gap', new BufferAttribute(floats(distances), 1))
      .setIndex(new BufferAttribute(integers(triangles), 1));
    this.bounds = boxOf(box);
    this.bounds.getCenter(this.#mesh.position);
    this.#mesh.visible = true;
    this.#largest = largest;
    part('overlay-note').textContent = warnings.join('\n');
    part('overlay-mean').textContent = lengths(mean);
    part('overlay-largest').textContent = lengths(largest);
    part('overlay-result').hidden = false;
    this.#rescale();
    this.#changed(true);
  }

  #rescale() {
    const end = Number(this.#scale.value) || Math.max(this.#largest, shortestScale);
    rampEnd.value = end;
    part('overlay-ticks').replaceChildren(...['0', lengths(end / 2), lengths(end)].map((tick) => make('span', {}, tick)));
    this.#stage.redraw();
  }
}
