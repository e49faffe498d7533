// The outline: a tree of entries that fold, and that can be selected and hidden.

import { make, part, swatch } from './dom.js';
import { VirtualList } from './list.js';
import { inHalves } from './names.js';

/** @import { Entry } from './entries.js' */

/**
 * @typedef {object} Owner
 * @property {(entry: Entry) => void} select
 * @property {() => void} frame
 * @property {(entry: Entry) => void} toggleHidden
 * @property {(entry: Entry) => boolean} isHidden
 * @property {(entry: Entry) => number | undefined} colorOf
 */

// An outline of more rows than this starts folded, but for entries that have no siblings.
const fewEntries = 24;

export class Outliner {
  /** @type {Entry[]} */ #entries = [];
  /** @type {Set<Entry>} */ #unfolded = new Set();
  #owner;
  #list;

  /** @param {Owner} owner */
  constructor(owner) {
    this.#owner = owner;
    this.#list = new VirtualList(part('outline'), { rowHeight: 24, fill: this.#fill.bind(this), choose: (entry) => owner.select(entry) });
  }

  /**
   * @param {Entry[]} entries
   * @param {(entry: Entry) => Entry | undefined} [successorOf] keeps the folds of the entries before
   */
  show(entries, successorOf) {
    this.#entries = entries;
    if (successorOf) {
      this.#unfolded = new Set([...this.#unfolded].flatMap((entry) => successorOf(entry) ?? []));
    } else {
      const roots = entries.filter(({ parent }) => !parent);
      const alone = (/** @type {Entry} */ { parent }) => (parent?.children ?? roots).length === 1;
      const unfolded = entries.length <= fewEntries ? entries : entries.filter(alone);
      this.#unfolded = new Set(unfolded.filter(({ children }) => children.length));
      part('outline').scrollTop = 0;
    }
    this.refresh();
  }

  /** Empties the list, and keeps the folds. */
  clear() {
    this.#entries = [];
    this.refresh();
  }

  /** @param {Entry | undefined} entry */
  reveal(entry) {
    const unfolded = this.#unfolded.size;
    for (let above = entry?.parent; above; above = above.parent) this.#unfolded.add(above);
    if (this.#unfolded.size > unfolded) this.refresh();
    this.#list.setChosen(entry);
  }

  /** @param {KeyboardEvent} event */
  step(event) {
    part('outline').focus();
    this.#list.step(event);
  }

  refresh() {
    /** @type {(entry: Entry) => boolean} */
    const inSight = ({ parent }) => !parent || (this.#unfolded.has(parent) && inSight(parent));
    this.#list.setItems(this.#entries.filter(inSight));
    this.#list.refill();
  }

  /**
   * @param {HTMLElement} row
   * @param {Entry} entry
   */
  #fill(row, entry) {
    let depth = 0;
    for (let above = entry.parent; above; above = above.parent) depth++;
    row.style.paddingLeft = `${6 + 14 * Math.min(depth, 8)}px`;
    row.classList.toggle('off', this.#owner.isHidden(entry));
    row.title = entry.name;
    const color = this.#owner.colorOf(entry);
    const name = inHalves(entry.name);
    name.addEventListener('dblclick', this.#owner.frame);
    row.append(this.#fold(entry), color === undefined ? '' : swatch(color), name);
    if (entry.holds && entry.shapes.length) row.append(iconButton('eye', 'Hide or show. Key: H', () => this.#owner.toggleHidden(entry)));
  }

  /** @param {Entry} entry */
  #fold(entry) {
    if (entry.children.length === 0) return make('i', { className: 'leaf' });
    const fold = iconButton('fold', 'Fold or unfold', () => {
      if (this.#unfolded.has(entry)) this.#unfolded.delete(entry);
      else this.#unfolded.add(entry);
      this.refresh();
    });
    fold.ariaExpanded = String(this.#unfolded.has(entry));
    return fold;
  }
}

/**
 * @param {string} className
 * @param {string} title
 * @param {() => void} action
 */
function iconButton(className, title, action) {
  const button = make('button', { className, title, tabIndex: -1 });
  button.addEventListener('click', (event) => {
    event.stopPropagation();
    action();
  });
  return button;
}
