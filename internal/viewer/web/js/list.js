// A scrolling list that has elements only for the rows in sight, however many there are.

import { make } from './dom.js';

const spareRows = 2;

/** @template Item */
export class VirtualList {
  /** @type {Item[]} */ items = [];
  /** @type {Item | undefined} */ chosen;
  /** @type {Map<Item, {element: HTMLElement, version: unknown, gone: AbortController}>} */ #rows = new Map();
  #content = make('div', {});
  #viewport;
  #options;

  /**
   * @param {HTMLElement} viewport
   * @param {object} options
   * @param {number} options.rowHeight
   * @param {(row: HTMLElement, item: Item, gone: AbortSignal) => void} options.fill
   * @param {(item: Item) => unknown} [options.version] a row is made afresh when this changes
   * @param {(item: Item, passing: boolean) => void} options.choose called for a click, or an arrow key, which may be held down
   */
  constructor(viewport, options) {
    this.#viewport = viewport;
    this.#options = options;
    viewport.role = 'listbox';
    viewport.append(this.#content);
    viewport.addEventListener('scroll', () => this.#update());
    viewport.addEventListener('keydown', (event) => this.step(event));
    new ResizeObserver(() => this.#update()).observe(viewport);
  }

  /**
   * Rows of items that stay in sight are kept.
   * @param {Item[]} items
   */
  setItems(items) {
    this.items = items;
    this.#content.style.height = `${items.length * this.#options.rowHeight}px`;
    this.#update();
  }

  /** Makes the rows in sight afresh. */
  refill() {
    for (const item of this.#rows.keys()) this.#remove(item);
    this.#update();
  }

  /**
   * Marks an item, and scrolls no further than is needed to show it.
   * @param {Item | undefined} item
   */
  setChosen(item) {
    this.chosen = item;
    const top = this.#chosenIndex() * this.#options.rowHeight;
    if (top >= 0) {
      const lowest = top + this.#options.rowHeight - this.#viewport.clientHeight;
      this.#viewport.scrollTop = Math.min(top, Math.max(this.#viewport.scrollTop, lowest));
    }
    this.#update();
  }

  centerChosen() {
    this.#viewport.scrollTop = (this.#chosenIndex() + 0.5) * this.#options.rowHeight - this.#viewport.clientHeight / 2;
    this.#update();
  }

  /**
   * Chooses the next or previous item, if the key is an arrow.
   * @param {KeyboardEvent} event
   * @param {boolean} [fromTop] starts above the first item, wherever the chosen one is
   */
  step(event, fromTop = false) {
    // By its code, since the number pad's keys are arrows too while Num Lock is off.
    const by = { ArrowDown: 1, ArrowUp: -1 }[event.code];
    if (!by) return;
    event.preventDefault();
    const item = this.items[(fromTop ? -1 : this.#chosenIndex()) + by];
    if (item !== undefined) this.#options.choose(item, event.repeat);
  }

  #chosenIndex() {
    return this.chosen === undefined ? -1 : this.items.indexOf(this.chosen);
  }

  #update() {
    const { rowHeight, version } = this.#options;
    const { scrollTop, clientHeight } = this.#viewport;
    const first = Math.max(Math.floor(scrollTop / rowHeight) - spareRows, 0);
    const inSight = this.items.slice(first, Math.ceil((scrollTop + clientHeight) / rowHeight) + spareRows);
    for (const [item, row] of this.#rows) {
      if (!inSight.includes(item) || row.version !== version?.(item)) this.#remove(item);
    }
    /** @type {Element | null} */
    let next = this.#content.firstElementChild;
    inSight.forEach((item, i) => {
      const { element } = this.#rows.get(item) ?? this.#add(item);
      element.style.top = `${(first + i) * rowHeight}px`;
      element.classList.toggle('chosen', item === this.chosen);
      element.ariaSelected = String(item === this.chosen);
      // Rows stand in the page in their order, for those who have it read aloud.
      if (element === next) next = element.nextElementSibling;
      else this.#content.insertBefore(element, next);
    });
  }

  /** @param {Item} item */
  #add(item) {
    const { rowHeight, fill, version, choose } = this.#options;
    const element = make('div', { className: 'row', role: 'option', onclick: () => choose(item, false) });
    element.style.height = `${rowHeight}px`;
    const row = { element, version: version?.(item), gone: new AbortController() };
    fill(element, item, row.gone.signal);
    this.#rows.set(item, row);
    return row;
  }

  /** @param {Item} item */
  #remove(item) {
    this.#rows.get(item)?.gone.abort();
    this.#rows.get(item)?.element.remove();
    this.#rows.delete(item);
  }
}
