// The boxes of the search trees, one depth at a time. They are fetched when first wanted.

import { Box3, Matrix4 } from '../three.js';
import { byId, onToggle, part } from './dom.js';
import { ask, Latest } from './packets.js';
import { Layer, Sketch } from './sketch.js';
import { counted, number } from './units.js';

/** @import { Trees } from './packets.js' */
/** @import { Stage } from './stage.js' */

const boxColor = 0x7fe7ff;
const mostBoxes = 50_000;

export class TreeBoxes {
  #sketch;
  #slider = byId('tree-depth', HTMLInputElement);
  #requests = new Latest();
  #on = false;
  /** @type {string | undefined} */ #file;
  /** @type {Trees | undefined} */ #trees;

  /** @param {Stage} stage */
  constructor(stage) {
    this.#sketch = new Sketch(stage, Layer.trees);
    this.#slider.addEventListener('input', () => this.#draw());
    onToggle(part('tree'), (on) => {
      this.#on = on;
      this.show(this.#file);
    });
  }

  /** @param {string | undefined} file */
  async show(file) {
    const signal = this.#requests.next();
    this.#file = file;
    this.#sketch.clear();
    part('tree-controls').hidden = !this.#on || file === undefined;
    if (!this.#on || file === undefined) return;

    this.#slider.hidden = true;
    part('tree-label').textContent = 'loading…';
    const answer = await ask('trees', file, { signal });
    if (signal.aborted) return;
    if (answer instanceof Error || answer.trees.length === 0) {
      part('tree-label').textContent = answer instanceof Error ? answer.message : 'this file has none';
      return;
    }
    this.#trees = answer;
    const deepest = answer.trees.reduce((most, { depths }) => answer.integers(depths).reduce((a, b) => Math.max(a, b), most), 0);
    this.#slider.max = String(deepest);
    this.#slider.hidden = false;
    this.#draw();
  }

  #draw() {
    if (!this.#trees) return;
    const { trees, floats, integers } = this.#trees;
    const depth = this.#slider.valueAsNumber;
    const box = new Box3();
    let count = 0;
    this.#sketch.draw((pen) => {
      for (const tree of trees) {
        const corners = floats(tree.corners);
        const world = new Matrix4().fromArray(tree.world);
        integers(tree.depths).forEach((boxDepth, i) => {
          if (boxDepth !== depth) return;
          count++;
          if (count > mostBoxes) return;
          box.min.fromArray(corners, 6 * i);
          box.max.fromArray(corners, 6 * i + 3);
          if (Number.isFinite(box.min.distanceTo(box.max))) pen.box(box, boxColor, 0.6, world);
        });
      }
    });
    part('tree-label').textContent = `depth ${depth}: ${count > mostBoxes ? `${number(mostBoxes)} of ` : ''}${counted(count, 'box', 'boxes')}`;
  }
}
