// A scrolling list that has elements only for the rows in sight, however many there are.

import { make } from './dom.js';

const spareRows = 2;

/** @template Item */
export class VirtualList {
  /** @type {Item[]} */ items = [];
  /** @type {Item | undefined} */ #chosen;
  /** @type {Map<number, {element: HTMLElement, gone: AbortController}>} */ #rows = new Map();
  #content = make('div', {});
  #viewport;
  #options;

  /**
   * @param {HTMLElement} viewport
   * @param {object} options
   * @param {number} options.rowHeight
   * @param {(row: HTMLElement, item: Item, gone: AbortSignal) => void} options.fill
   * @param {(item: Item) => void} options.choose called for a click, or an arrow key
   */
  constructor(viewport, options) {
    this.#viewport = viewport;
    this.#options = options;
    viewport.append(this.#content);
    viewport.addEventListener('scroll', () => this.#update());
    viewport.addEventListener('keydown', (event) => this.step(event));
    new ResizeObserver(() => this.#update()).observe(viewport);
  }

  /** @param {Item[]} items */
  setItems(items) {
    this.items = items;
    this.#content.style.height = `${items.length * this.#options.rowHeight}px`;
    this.refill();
  }

  /** Makes the rows in sight afresh. */
  refill() {
    for (const index of this.#rows.keys()) this.#remove(index);
    this.#update();
  }

  /**
   * Marks an item, and scrolls to it.
   * @param {Item | undefined} item
   */
  setChosen(item) {
    this.#chosen = item;
    const top = item === undefined ? -1 : this.items.indexOf(item) * this.#options.rowHeight;
    if (top >= 0) {
      const lowest = top + this.#options.rowHeight - this.#viewport.clientHeight;
      this.#viewport.scrollTop = Math.min(top, Math.max(this.#viewport.scrollTop, lowest));
    }
    this.#update();
  }

  /**
   * Chooses the next or previous item, if the key is an arrow.
   * @param {KeyboardEvent} event
   */
  step(event) {
    const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!by) return;
    event.preventDefault();
    const item = this.items[this.items.findIndex((item) => item === this.#chosen) + by];
    if (item !== undefined) this.#options.choose(item);
  }

  #update() {
    const { rowHeight } = this.#options;
    const { scrollTop, clientHeight } = this.#viewport;
    const first = Math.max(Math.floor(scrollTop / rowHeight) - spareRows, 0);
    const end = Math.min(Math.ceil((scrollTop + clientHeight) / rowHeight) + spareRows, this.items.length);
    for (const index of this.#rows.keys()) if (index < first || index >= end) this.#remove(index);
    for (let index = first; index < end; index++) {
      const { element } = this.#rows.get(index) ?? this.#add(index);
      element.classList.toggle('chosen', this.items[index] === this.#chosen);
    }
  }

  /** @param {number} index */
  #add(index) {
    const { rowHeight, fill, choose } = this.#options;
    const item = this.items[index];
    const row = { element: make('div', { className: 'row', onclick: () => choose(item) }), gone: new AbortController() };
    Object.assign(row.element.style, { top: `${index * rowHeight}px`, height: `${rowHeight}px` });
    fill(row.element, item, row.gone.signal);
    this.#content.append(row.element);
    this.#rows.set(index, row);
    return row;
  }

  /** @param {number} index */
  #remove(index) {
    this.#rows.get(index)?.gone.abort();
    this.#rows.get(index)?.element.remove();
    this.#rows.delete(index);
  }
}
