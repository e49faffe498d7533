// The outline: a tree of entries that fold, and that can be selected and hidden.

import { make, part, swatch } from './dom.js';
import { VirtualList } from './list.js';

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
  /** @type {Set<string>} */ #unfolded = new Set();
  #owner;
  #list;

  /** @param {Owner} owner */
  constructor(owner) {
    this.#owner = owner;
    this.#list = new VirtualList(part('outline'), { rowHeight: 24, fill: this.#fill.bind(this), choose: owner.select });
  }

  /**
   * @param {Entry[]} entries
   * @param {boolean} fresh false keeps the folds of the entries before
   */
  show(entries, fresh) {
    this.#entries = entries;
    if (fresh) {
      const roots = entries.filter(({ parent }) => !parent);
      const alone = (/** @type {Entry} */ { parent }) => (parent?.children ?? roots).length === 1;
      const unfolded = entries.length <= fewEntries ? entries : entries.filter(alone);
      this.#unfolded = new Set(unfolded.map(({ key }) => key));
      part('outline').scrollTop = 0;
    }
    this.refresh();
  }

  /** @param {Entry | undefined} entry */
  reveal(entry) {
    const unfolded = this.#unfolded.size;
    for (let above = entry?.parent; above; above = above.parent) this.#unfolded.add(above.key);
    if (this.#unfolded.size > unfolded) this.refresh();
    this.#list.setChosen(entry);
  }

  refresh() {
    /** @type {(entry: Entry) => boolean} */
    const inSight = ({ parent }) => !parent || (this.#unfolded.has(parent.key) && inSight(parent));
    this.#list.setItems(this.#entries.filter(inSight));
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

    const fold = iconButton('fold', 'Fold or unfold', () => {
      if (!this.#unfolded.delete(entry.key)) this.#unfolded.add(entry.key);
      this.refresh();
    });
    fold.disabled = entry.children.length === 0;
    fold.ariaExpanded = String(this.#unfolded.has(entry.key));
    const color = this.#owner.colorOf(entry);
    row.append(fold, color === undefined ? '' : swatch(color), make('span', { title: entry.name, ondblclick: this.#owner.frame }, entry.name));
    if (entry.holds && entry.shapes.length) row.append(iconButton('eye', 'Hide or show. Key: H', () => this.#owner.toggleHidden(entry)));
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
