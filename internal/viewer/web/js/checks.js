// The file's warnings, and the findings of `hkx verify`, each with a box around its places.

import { Vector3 } from '../three.js';
import { boxOf, shapeBoxes, union } from './boxes.js';
import { make, onToggle, part } from './dom.js';
import { faultColor } from './materials.js';
import { splitPath, wrappable } from './names.js';
import { ask, Latest } from './packets.js';
import { Layer, Sketch } from './sketch.js';
import { counted, number } from './units.js';

/** @import { Box3 } from '../three.js' */
/** @import { Card } from './facts.js' */
/** @import { Collision, Finding, Findings } from './packets.js' */
/** @import { Stage } from './stage.js' */

/**
 * @typedef {object} Fault
 * @property {Finding} finding
 * @property {Box3} place
 * @property {Map<number, Uint32Array>} faces the triangles at fault, by shape; empty when no face can be blamed
 * @property {Card} card
 */

const mostListed = 500;
const chosenBoxColor = 0xffffff;

export class Checks {
  /** @type {Fault[]} */ #faults = [];
  #sketch;
  #choose;
  #requests = new Latest();

  /**
   * @param {Stage} stage
   * @param {(fault: Fault) => void} choose
   */
  constructor(stage, choose) {
    this.#sketch = new Sketch(stage, Layer.faults);
    this.#choose = choose;
    onToggle(part('faults'), (on) => this.#sketch.setVisible(on));
  }

  clear() {
    this.#requests.next();
    this.#faults = [];
    this.#draw(undefined);
    part('findings').replaceChildren();
    setVerdict('', '');
  }

  unchoose() {
    part('findings').querySelector('.chosen')?.classList.remove('chosen');
    this.#draw(undefined);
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
      part('findings').prepend(warning(answer.message));
      return;
    }
    const faults = answer.findings.map((finding) => faultOf(file, collision, answer, finding));
    setVerdict(faults.length ? counted(faults.length, 'fault') : 'no faults', faults.length ? 'bad' : 'good');
    part('findings').prepend(...listed(faults, (fault) => this.#button(fault)));
    part('findings').append(...listed(answer.unchecked, warning));
    this.#faults = faults;
    this.#draw(undefined);
  }

  /** @param {Fault | undefined} chosen its faces are red, so it stands alone, in a box of another colour */
  #draw(chosen) {
    const placed = this.#faults.filter(({ place }) => !place.isEmpty());
    const color = chosen ? chosenBoxColor : faultColor;
    part('faults').hidden = placed.length === 0;
    this.#sketch.draw((pen) => {
      for (const { place } of placed.filter((fault) => !chosen || fault === chosen)) {
        pen.box(place, color, chosen ? 0.5 : 0.75);
        if (!chosen) pen.dot(place.getCenter(new Vector3()), color, 11); // for a box too small to see
      }
    });
  }

  /** @param {Fault} fault */
  #button(fault) {
    const { subject, rule, message } = fault.finding;
    const button = make('button', {}, make('b', {}, ...wrappable(`${subject}: ${rule}`)), make('span', {}, message));
    button.addEventListener('click', () => {
      this.#choose(fault);
      button.classList.add('chosen');
      this.#draw(fault);
    });
    return button;
  }
}

/**
 * @param {string} file
 * @param {Collision} collision
 * @param {Findings} packet
 * @param {Finding} finding
 * @returns {Fault}
 */
function faultOf(file, collision, packet, finding) {
  const faces = new Map(finding.faces.map(({ shape, triangles }) => [shape, packet.integers(triangles)]));
  const count = [...faces.values()].reduce((sum, triangles) => sum + triangles.length, 0);
  const { base } = splitPath(file);
  const quote = /^[\w.-]+$/.test(base) ? '' : '"';
  return {
    finding,
    faces,
    place: finding.bounds ? boxOf(finding.bounds) : union(shapeBoxes(collision, finding.shapes)),
    card: {
      title: `Fault in ${finding.subject}`,
      facts: [['Rule', finding.rule], ['Places', finding.places > 1 ? number(finding.places) : ''], ['Triangles in red', count ? number(count) : '']],
      notes: ['To repair it, have hkx rebuild what it can from the geometry:'],
      command: `hkx repair ${quote}${base}${quote} -o ${quote}repaired/${base}${quote}`,
    },
  };
}

/** @param {string} text */
const warning = (text) => make('p', {}, ...wrappable(text));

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
