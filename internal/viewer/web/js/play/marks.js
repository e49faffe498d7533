// Where shots have hit, and the line by which something is dragged.

import { Vector3 } from '../../three.js';
import { faultColor, selectionColor } from '../materials.js';
import { Layer, Sketch } from '../sketch.js';

/** @import { Matrix4 } from '../../three.js' */
/** @import { Hit } from '../physics/protocol.js' */
/** @import { Stage } from '../stage.js' */

/** @typedef {{hit: Hit, body: number, onModel: Vector3 | undefined}} Shot onModel is the overlay's nearest point */

const mostShots = 30;
const lineColor = 0xffffff;
/** The length of a hit's normal, as a share of the distance to the eye. */
const normalShare = 0.03;

export class Marks {
  /** @type {Shot[]} */ #shots = [];
  #stage;
  #sketch;
  #cord;

  /** @param {Stage} stage */
  constructor(stage) {
    this.#stage = stage;
    this.#sketch = new Sketch(stage, Layer.play);
    this.#cord = new Sketch(stage, Layer.play);
  }

  /** @param {Shot} shot */
  add(shot) {
    this.#shots = [...this.#shots, shot].slice(-mostShots);
  }

  clear() {
    this.#shots = [];
    this.#sketch.clear();
    this.#cord.clear();
  }

  /** @param {ReadonlyMap<number, Matrix4>} motions of the bodies, which carry their marks along */
  draw(motions) {
    this.#sketch.draw((pen) => {
      for (const shot of this.#shots) {
        const motion = motions.get(shot.body);
        const moved = (/** @type {Vector3} */ point) => (motion ? point.clone().applyMatrix4(motion) : point);
        const point = new Vector3(...shot.hit.point);
        const latest = shot === this.#shots.at(-1);
        pen.dot(moved(point), faultColor, latest ? 14 : 8);
        if (!latest) continue;
        const tip = shot.onModel ?? point.clone().addScaledVector(new Vector3(...shot.hit.normal), normalShare * this.#stage.camera.distance);
        pen.line(moved(point), moved(tip), lineColor);
        if (shot.onModel) pen.dot(moved(tip), lineColor, 8);
      }
    });
  }

  /**
   * @param {Vector3 | undefined} held
   * @param {Vector3 | undefined} target
   */
  drawCord(held, target) {
    this.#cord.draw((pen) => {
      if (!held || !target) return;
      pen.line(held, target, lineColor);
      pen.dot(held, selectionColor, 12);
    });
  }
}
