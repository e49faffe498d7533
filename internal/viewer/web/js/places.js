// Which file is open and what is searched for. Both stand in the address, so that Back and a reload keep them.

import { Folder } from './folder.js';
import { showNotice } from './status.js';
import { number } from './units.js';

/** @import { Catalog } from './catalog.js' */
/** @import { View } from './view.js' */

export class Places {
  /** @type {Folder | undefined} */ #folder;
  /** @type {string | undefined} */ #file;
  #started = false;
  #catalog;
  #view;

  /**
   * @param {Catalog} catalog
   * @param {View} view
   */
  constructor(catalog, view) {
    this.#catalog = catalog;
    this.#view = view;
    catalog.addEventListener('progress', () => this.#showProgress());
    catalog.addEventListener('change', () => this.#catalogChanged());
    window.addEventListener('popstate', () => this.#followAddress());
  }

  #showProgress() {
    const { listing, failure } = this.#catalog;
    if (!listing || failure) return;
    const { done, total } = listing.progress;
    showNotice(`Looking through ${listing.name}…`, total ? `${number(done)} of ${number(total)} files` : '');
  }

  #catalogChanged() {
    const { failure, ready } = this.#catalog;
    if (failure && this.#file === undefined) showNotice('The files can’t be listed', failure);
    if (failure || !ready) return;
    if (!this.#started) this.#start();
    else if (this.#file === undefined) this.#followAddress();
  }

  #start() {
    this.#started = true;
    const { folder, overlay } = this.#catalog.listing ?? {};
    if (overlay) this.#view.overlay.setModel({ name: overlay, source: 'given' });
    if (folder) {
      this.#folder = new Folder(this.#catalog, {
        choose: (file, passing) => this.#choose(file, passing),
        searched: (text) => history.replaceState(null, '', addressWith('search', text)),
      });
      this.#folder.focus();
    }
    this.#followAddress();
  }

  #followAddress() {
    const query = new URLSearchParams(location.search);
    const named = this.#folder ? query.get('file') : null;
    const file = named ?? this.#catalog.files.at(0);
    this.#folder?.restore(query.get('search') ?? '', file);
    if (file === undefined) {
      this.#showEmpty();
      return;
    }
    if (this.#folder && named === null) history.replaceState(null, '', addressWith('file', file));
    this.#open(file);
  }

  #showEmpty() {
    const { name = '', problems = [] } = this.#catalog.listing ?? {};
    if (problems.length) showNotice(`${name} can’t be read`, new Error(problems.join('\n\n')));
    else showNotice('No collision files', `hkx found none in ${name} or the folders inside it. Any that you put there will show up here.`);
  }

  /**
   * @param {string} file
   * @param {boolean} passing leaves no step for Back
   */
  #choose(file, passing) {
    this.#folder?.setChosen(file);
    if (file === this.#file) return;
    if (passing) history.replaceState(null, '', addressWith('file', file));
    else history.pushState(null, '', addressWith('file', file));
    this.#open(file);
  }

  /** @param {string} file */
  #open(file) {
    if (file === this.#file) return;
    this.#file = file;
    this.#view.open(file);
  }
}

/**
 * @param {string} name
 * @param {string} value
 */
function addressWith(name, value) {
  const address = new URL(location.href);
  if (value) address.searchParams.set(name, value);
  else address.searchParams.delete(name);
  return address;
}
