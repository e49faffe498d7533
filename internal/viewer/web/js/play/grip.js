// Drags a body with the mouse, in the plane that faces the eye.

import { Plane, Vector3 } from '../../three.js';

/** @import { Raycaster } from '../../three.js' */
/** @import { Action, Holdable } from '../physics/protocol.js' */
/** @import { Stage } from '../stage.js' */

const leftButton = 0;

export class Grip {
  /** @type {Vector3 | undefined} where the mouse wants the held point, while it holds one */ target;
  #plane = new Plane();

  /**
   * @param {Stage} stage
   * @param {(ray: Raycaster) => {held: Holdable, distance: number} | undefined} find returns what can be dragged there
   * @param {(action: Action) => void} act
   */
  constructor(stage, find, act) {
    const { canvas, camera } = stage;
    canvas.addEventListener('pointerdown', (event) => {
      if (event.button !== leftButton) return;
      const raycaster = stage.rayAt(event);
      const found = find(raycaster);
      if (!found) return;
      event.stopImmediatePropagation(); // or the view would turn too
      canvas.setPointerCapture(event.pointerId);
      this.target = raycaster.ray.at(found.distance, new Vector3());
      this.#plane.setFromNormalAndCoplanarPoint(camera.direction, this.target);
      act({ kind: 'grab', held: found.held, point: this.target.toArray() });
    }, { capture: true });

    canvas.addEventListener('pointermove', (event) => {
      if (this.target && stage.rayAt(event).ray.intersectPlane(this.#plane, this.target)) act({ kind: 'pull', point: this.target.toArray() });
    });
    for (const type of ['pointerup', 'pointercancel']) {
      canvas.addEventListener(type, () => {
        if (this.target) act({ kind: 'release' });
        this.target = undefined;
      });
    }
  }
}
