// The file's warnings, and the findings of `hkx verify`, each with a box around its place.

import { Vector3 } from '../three.js';
import { boxOf, shapeBoxes, union } from './boxes.js';
import { make, onToggle, part } from './dom.js';
import { ask, Latest } from './packets.js';
import { Sketch } from './sketch.js';
import { counted, number } from './units.js';

/** @import { Box3 } from '../three.js' */
/** @import { Collision, Finding } from './packets.js' */
/** @import { Stage } from './stage.js' */

export const faultColor = 0xff4d4d;
const mostListed = 500;

export class Checks {
  #sketch;
  #choose;
  #requests = new Latest();

  /**
   * @param {Stage} stage
   * @param {(finding: Finding, place: Box3) => void} choose
   */
  constructor(stage, choose) {
    this.#sketch = new Sketch(stage, 3);
    this.#choose = choose;
    onToggle(part('faults'), (on) => this.#sketch.setVisible(on));
  }

  clear() {
    this.#requests.next();
    this.#draw([]);
    part('findings').replaceChildren();
    setVerdict('', '');
  }

  unchoose() {
    part('findings').querySelector('.chosen')?.classList.remove('chosen');
  }

  /**
   * @param {string} file
   * @param {Collision} collision
   */
  async show(file, collision) {
    const signal = this.#requests.next();
    part('findings').replaceChildren(...listed(collision.warnings, warning));
    setVerdict('checking…', '');
    const answer = await ask('findings', file, { signal });
    if (signal.aborted) return;
    if (answer instanceof Error) {
      setVerdict('not checked', 'bad');
      part('findings').prepend(make('p', {}, answer.message));
      return;
    }
    const faults = answer.findings.map((finding) => ({
      finding,
      place: finding.box ? boxOf(finding.box) : union(shapeBoxes(collision, finding.shapes)),
    }));
    setVerdict(faults.length ? counted(faults.length, 'fault') : 'no faults', faults.length ? 'bad' : 'good');
    part('findings').prepend(...listed(faults, ({ finding, place }) => this.#button(finding, place)));
    part('findings').append(...listed(answer.unchecked, warning));
    this.#draw(faults.map(({ place }) => place).filter((place) => !place.isEmpty()));
  }

  /** @param {Box3[]} places */
  #draw(places) {
    part('faults-group').hidden = places.length === 0;
    this.#sketch.draw((pen) => {
      for (const place of places) {
        pen.box(place, faultColor, 0.75);
        pen.dot(place.getCenter(new Vector3()), faultColor, 11); // for a box too small to see
      }
    });
  }

  /**
   * @param {Finding} finding
   * @param {Box3} place
   */
  #button(finding, place) {
    const button = make('button', {}, make('b', {}, `${finding.subject}: ${finding.rule}`), finding.message);
    button.addEventListener('click', () => {
      this.#choose(finding, place);
      button.classList.add('chosen');
    });
    return button;
  }
}

/** @param {string} text */
const warning = (text) => make('p', {}, text);

/**
 * @template Item
 * @param {Item[]} items
 * @param {(item: Item) => HTMLElement} element
 */
function listed(items, element) {
  const rest = items.length > mostListed ? [make('small', {}, `and ${number(items.length - mostListed)} more; hkx verify lists them all`)] : [];
  return [...items.slice(0, mostListed).map(element), ...rest];
}

/**
 * @param {string} textContent
 * @param {string} className
 */
function setVerdict(textContent, className) {
  Object.assign(part('verdict'), { textContent, className });
}
