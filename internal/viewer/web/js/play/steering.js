// The keys that walk. They go by their place on the keyboard, as in a game.

import { Vector3 } from '../../three.js';
import { belongsToControl } from '../keys.js';

/** @import { Camera } from '../camera.js' */
/** @import { Steering } from '../physics/protocol.js' */

/** @type {Record<string, 'ahead' | 'back' | 'left' | 'right' | 'jump' | undefined>} */
const meanings = {
  KeyW: 'ahead', ArrowUp: 'ahead', KeyS: 'back', ArrowDown: 'back',
  KeyA: 'left', ArrowLeft: 'left', KeyD: 'right', ArrowRight: 'right', Space: 'jump',
};

export class WalkingKeys {
  /** While set, these keys are taken from the rest of the page. */
  active = false;
  /** @type {Set<string>} */ #held = new Set();
  /** @type {Set<string>} since the last turn, so that a tap between two turns counts */ #tapped = new Set();
  #running = false;

  constructor() {
    window.addEventListener('keydown', (event) => {
      this.#running = event.shiftKey;
      if (!this.active || !meanings[event.code] || event.ctrlKey || event.altKey || event.metaKey || belongsToControl(event)) return;
      event.preventDefault();
      event.stopPropagation();
      this.#held.add(event.code);
      this.#tapped.add(event.code);
    }, { capture: true });
    window.addEventListener('keyup', (event) => {
      this.#running = event.shiftKey;
      this.#held.delete(event.code);
    });
    window.addEventListener('blur', () => this.#held.clear());
  }

  /**
   * @param {Camera} camera
   * @returns {Steering}
   */
  read(camera) {
    const wanted = new Set([...this.#held, ...this.#tapped].map((code) => meanings[code]));
    this.#tapped.clear();
    const right = new Vector3(1, 0, 0).applyQuaternion(camera.perspective.quaternion);
    const ahead = camera.up.clone().cross(right);
    const heading = new Vector3()
      .addScaledVector(ahead, Number(wanted.has('ahead')) - Number(wanted.has('back')))
      .addScaledVector(right, Number(wanted.has('right')) - Number(wanted.has('left')));
    return {
      heading: heading.normalize().toArray(),
      running: this.#running,
      jumping: wanted.has('jump'),
      toEye: camera.direction.multiplyScalar(camera.distance).toArray(),
    };
  }
}
