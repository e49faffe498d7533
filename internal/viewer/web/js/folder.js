// The searchable list of files.

import { byId, make, part } from './dom.js';
import { fillFileRow } from './filerow.js';
import { onKey } from './keys.js';
import { VirtualList } from './list.js';
import { isUnnamed, wrappable } from './names.js';
import { Latest } from './packets.js';
import { search } from './search.js';
import { counted, number } from './units.js';

/** @import { Catalog } from './catalog.js' */
/** @import { Result } from './search.js' */

/**
 * @typedef {object} Owner
 * @property {(file: string, passing: boolean) => void} choose passing is set while an arrow key is held down
 * @property {(text: string) => void} searched
 */

const searchHelp = 'Try part of a name, a pattern such as *bench*, or a condition such as mass>100, kind=vehicle or faults>0.';
const namesHelp = 'The files in __UNKNOWN have only numbers. To search their names, start hkx with --names and a list of the game’s files.';

export class Folder {
  #box = byId('search', HTMLInputElement);
  #group = byId('group', HTMLSelectElement);
  #searches = new Latest();
  /** Set from typing until a file is chosen. The arrow keys and Enter then start at the first result. */
  #typed = false;
  #enterPending = false;
  #searching = false;
  #wasOffline = false;
  #catalog;
  #owner;
  #list;

  /**
   * @param {Catalog} catalog
   * @param {Owner} owner
   */
  constructor(catalog, owner) {
    this.#catalog = catalog;
    this.#owner = owner;
    part('folder').hidden = false;
    this.#list = new VirtualList(part('files'), {
      rowHeight: 66,
      fill: (row, /** @type {string} */ file, gone) => fillFileRow(row, file, catalog.stamps.get(file) ?? '', gone),
      version: (file) => catalog.stamps.get(file),
      choose: (file, passing) => this.#choose(file, passing),
    });
    this.#showGroups();
    catalog.addEventListener('change', () => this.#catalogChanged());
    this.#group.addEventListener('change', () => this.#filter('top'));
    this.#box.addEventListener('input', () => this.#textChanged());
    this.#box.addEventListener('keydown', (event) => this.#keyInBox(event));
    for (const key of ['ArrowDown', 'ArrowUp']) {
      onKey(key, (event) => {
        this.focus();
        this.#list.step(event, this.#typed);
      });
    }
    for (const key of ['/', 'Ctrl+f']) onKey(key, () => this.#box.select());
  }

  focus() {
    part('files').focus();
  }

  /**
   * Shows a search and the open file's place, as the address has them.
   * @param {string} text
   * @param {string | undefined} file
   */
  restore(text, file) {
    this.#box.value = text;
    this.#typed = false;
    this.#list.setChosen(file);
    this.#filter('chosen');
  }

  /** @param {string} file */
  setChosen(file) {
    this.#list.setChosen(file);
  }

  #showGroups() {
    const { name = '', groups = [] } = this.#catalog.listing ?? {};
    part('folder-name').textContent = name;
    part('folder-name').title = name;
    this.#group.hidden = groups.length < 2;
    this.#group.replaceChildren(make('option', { value: '' }, 'All'), ...groups.map((group) => make('option', { value: `${group}/` }, group)));
  }

  #catalogChanged() {
    if (this.#wasOffline && !this.#catalog.offline) this.#list.refill(); // rows that got no picture ask again
    this.#wasOffline = this.#catalog.offline;
    if (this.#catalog.offline) this.#showNote([]);
    else this.#filter('stay');
  }

  #textChanged() {
    const cleared = this.#box.value.trim() === '';
    this.#typed = !cleared;
    this.#enterPending = false;
    this.#owner.searched(this.#box.value);
    this.#filter(cleared ? 'chosen' : 'top');
  }

  /** @param {KeyboardEvent} event */
  #keyInBox(event) {
    if (event.key === 'Enter') this.#enter();
    else this.#list.step(event, this.#typed);
  }

  #enter() {
    const { items, chosen } = this.#list;
    this.#enterPending = this.#searching;
    if (this.#searching || items.length === 0) return;
    const stays = !this.#typed && chosen !== undefined && items.includes(chosen);
    this.#choose(stays ? chosen : items[0], false);
    this.focus();
  }

  /**
   * @param {string} file
   * @param {boolean} passing
   */
  #choose(file, passing) {
    this.#typed = false;
    this.#enterPending = false;
    this.#owner.choose(file, passing);
  }

  /** @param {'top' | 'chosen' | 'stay'} scroll where the list goes */
  async #filter(scroll) {
    const signal = this.#searches.next();
    const files = this.#catalog.files.filter((file) => file.startsWith(this.#group.value));
    this.#setSearching(true);
    if (scroll === 'top') part('files').scrollTop = 0;
    for await (const result of search(this.#box.value, files, this.#group.value, signal)) {
      if (signal.aborted) return;
      if (scroll === 'stay' && result.progress) continue; // the old results stand until the new ones are whole
      this.#show(result, files.length);
      if (scroll === 'chosen') this.#list.centerChosen();
    }
    if (signal.aborted) return;
    this.#setSearching(false);
    if (this.#enterPending) this.#enter();
  }

  /** @param {boolean} searching */
  #setSearching(searching) {
    this.#searching = searching;
    part('files').ariaBusy = String(searching);
  }

  /**
   * @param {Result} result
   * @param {number} total
   */
  #show({ files, progress, unreadable, error }, total) {
    const text = this.#box.value.trim();
    this.#list.setItems(files);
    part('folder-count').textContent = (text ? `${number(files.length)} of ` : '') + counted(total, 'file');
    const notes = [];
    if (error) notes.push(error.message);
    else if (progress) notes.push(`Searching: ${number(progress.done)} of ${counted(progress.total, 'file')} read…`);
    else if (text && files.length === 0) notes.push(`No file matches ${text}.`, searchHelp);
    if (!error && !progress && text && files.length === 0 && this.#catalog.files.some(isUnnamed)) notes.push(namesHelp);
    if (unreadable) notes.push(`${counted(unreadable, 'file')} could not be opened, and so not searched.`);
    this.#showNote(notes);
  }

  /** @param {string[]} notes */
  #showNote(notes) {
    const { failure, listing } = this.#catalog;
    const all = new Set([...(failure ? [failure.message] : []), ...notes, ...(listing?.problems ?? [])]);
    part('folder-note').replaceChildren(...[...all].map((note) => make('p', {}, ...wrappable(note))));
  }
}
