// Play's buttons, and its card: what to do, what was hit, and what the walker stands on.

import { factElements } from '../cards.js';
import { make, part } from '../dom.js';
import { person, toys } from '../physics/protocol.js';
import { degrees, lengths, position } from '../units.js';

/** @import { Fact } from '../facts.js' */
/** @import { Collision } from '../packets.js' */
/** @import { Hit, Stance, Touched } from '../physics/protocol.js' */

/** @typedef {keyof typeof hints} Tool */

const hints = {
  shoot: 'Click to shoot.',
  ball: `Click to throw a ball of ${lengths(toys.ball.size)} and ${toys.ball.mass} kg.`,
  box: `Click to throw a box of ${lengths(toys.box.size)} and ${toys.box.mass} kg.`,
  drag: 'Drag a moving body, or something that you have thrown.',
  walk: `Click where to stand. You are ${lengths(person.height)} tall and ${lengths(2 * person.radius)} wide.`,
};
const walkingHint = 'W A S D walk, Shift runs, Space jumps. Drag to look around. Esc leaves.';

/**
 * Leaves the same words alone, so that they can be selected and copied.
 * @param {string} id
 * @param {string} text
 */
function setText(id, text) {
  if (part(id).textContent !== text) part(id).textContent = text;
}

export class Panel {
  #buttons = [...part('play-tools').querySelectorAll('button')];
  #shownFacts = '';

  /** @param {(tool: Tool) => void} choose */
  constructor(choose) {
    for (const button of this.#buttons) button.addEventListener('click', () => choose(/** @type {Tool} */ (button.value)));
  }

  /** @param {{on: boolean, paused: boolean, tool: Tool, walking: boolean}} state */
  show({ on, paused, tool, walking }) {
    document.body.classList.toggle('in-play', on);
    setText('play', on ? 'Stop' : 'Play');
    part('play-pause').ariaPressed = String(paused);
    for (const button of this.#buttons) button.ariaPressed = String(button.value === tool);
    part('canvas').dataset.tool = on ? tool : '';
    setText('play-hint', walking ? walkingHint : hints[tool]);
  }

  /** @param {string} text */
  setClock(text) {
    setText('play-clock', text);
  }

  /** @param {(string | Error)[]} notes */
  setNotes(notes) {
    const paragraphs = notes.map((note) => (note instanceof Error ? make('p', { className: 'failed' }, note.message) : make('p', {}, note)));
    part('play-notes').replaceChildren(...paragraphs);
  }

  /** @param {Fact[]} facts */
  setFacts(facts) {
    const key = JSON.stringify(facts);
    if (key === this.#shownFacts) return;
    this.#shownFacts = key;
    part('play-facts').replaceChildren(...factElements(facts, () => {}));
  }
}

/**
 * @param {Collision} collision
 * @param {Touched} touched
 */
const nameOf = ({ shapes }, { shape, toy }) => shapes[shape]?.name ?? (toy ? `a thrown ${toy}` : 'the viewer’s floor');

/**
 * @param {Collision} collision
 * @param {Touched} touched
 */
function surfaceOf(collision, { shape, triangle }) {
  const { placement, surfaces } = collision.shapes[shape] ?? {};
  if (!placement) return undefined;
  const slot = collision.integers(collision.geometries[placement.geometry].surfaceOf)[triangle] ?? 0;
  const surface = collision.surfaces[surfaces[slot]];
  return surface && [surface];
}

/**
 * @param {Collision} collision
 * @param {Hit | undefined} hit
 * @param {number} [fromModel] in metres
 * @returns {Fact[]}
 */
export function hitFacts(collision, hit, fromModel) {
  if (!hit) return [['Hit', 'nothing']];
  return [
    ['Hit', nameOf(collision, hit)],
    ['Surface', surfaceOf(collision, hit)],
    ['At', hit.toy ? '' : position(hit.point)],
    ['From the model', fromModel === undefined ? '' : lengths(fromModel)],
  ];
}

/**
 * @param {Collision} collision
 * @param {Stance} stance
 * @returns {Fact[]}
 */
export const stanceFacts = (collision, { feet, ground, obstacle }) => [
  ['Standing on', ground ? nameOf(collision, ground) : 'nothing'],
  ['Surface', (ground && surfaceOf(collision, ground)) ?? '–'],
  ['Slope', ground ? degrees(ground.slope) : '–'],
  ['At', feet.map((value) => value.toFixed(2).replace(/^-(0\.00)$/, '$1')).join(', ')],
  ['Stopped by', obstacle ? nameOf(collision, obstacle) : '–'],
];
