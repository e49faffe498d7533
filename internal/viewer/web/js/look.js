// The controls for how shapes are drawn and coloured.

import { byId, part } from './dom.js';
import { onKey } from './keys.js';

/** @import { Style } from './materials.js' */

/** @typedef {{style: Style, coloring: string}} Choice */

export class Look {
  /** @type {Choice} */ choice = { style: 'solid', coloring: 'shape' };
  /** @type {Choice | undefined} */ #beforeOverlay;
  #buttons = [...part('styles').querySelectorAll('button')];
  #select = byId('coloring', HTMLSelectElement);
  #changed;

  /** @param {() => void} changed */
  constructor(changed) {
    this.#changed = changed;
    this.#select.value = this.choice.coloring; // a browser may have restored another
    this.#select.addEventListener('change', () => this.#set({ coloring: this.#select.value }));
    this.#buttons.forEach((button, i) => {
      button.addEventListener('click', () => this.#set({ style: /** @type {Style} */ (button.value) }));
      onKey(`Digit${i + 1}`, () => button.click());
    });
  }

  /**
   * Makes the collision plain and see-through while an overlay is shown, whose colours it would hide.
   * @param {boolean} shown
   */
  setOverlaid(shown) {
    if (shown && !this.#beforeOverlay) {
      this.#beforeOverlay = this.choice;
      this.#set({ style: 'glass', coloring: 'plain' });
    } else if (!shown && this.#beforeOverlay) {
      this.#set(this.#beforeOverlay);
      this.#beforeOverlay = undefined;
    }
  }

  /** @param {Partial<Choice>} change */
  #set(change) {
    this.choice = { ...this.choice, ...change };
    for (const button of this.#buttons) button.ariaPressed = String(button.value === this.choice.style);
    this.#select.value = this.choice.coloring;
    this.#changed();
  }
}
