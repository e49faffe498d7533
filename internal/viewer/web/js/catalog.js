// The names of the files that can be shown. It follows the folder by asking, which works on every file system.

import { part, pause } from './dom.js';
import { sortFiles } from './names.js';
import { ask, NoAnswer } from './packets.js';

/** @import { Listing } from './packets.js' */

const watchMilliseconds = 500;

/** Sends 'progress' until the first listing is done, and then 'change' whenever a file, or the server, comes, goes or changes. */
export class Catalog extends EventTarget {
  /** @type {Listing | undefined} */ listing;
  /** @type {string[]} */ files = [];
  /** @type {Map<string, string>} */ stamps = new Map();
  /** @type {Error | undefined} why the server gives no listing */ failure;

  async follow() {
    for (;;) {
      const since = this.listing?.revision ?? '';
      // A page that has just been loaded has hkx look for compendiums afresh.
      const answer = await ask('files', this.listing ? { since } : { afresh: 'true' });
      const failed = this.failure !== undefined;
      this.failure = answer instanceof Error ? answer : undefined;
      part('offline').hidden = !this.offline;
      if (!(answer instanceof Error)) this.#take(answer);
      const changed = failed !== (this.failure !== undefined) || since !== (this.listing?.revision ?? '');
      if (changed) this.dispatchEvent(new Event('change'));
      else if (!this.ready) this.dispatchEvent(new Event('progress'));
      await pause(watchMilliseconds * (this.failure ? 4 : 1));
    }
  }

  get ready() {
    return Boolean(this.listing?.revision);
  }

  get offline() {
    return this.failure instanceof NoAnswer;
  }

  /**
   * Returns why a file is not among the files, or nothing if it is.
   * @param {string} file
   */
  absence(file) {
    if (this.stamps.has(file)) return undefined;
    const { name = '', problems = [] } = this.listing ?? {};
    const gone = `${file} is not among the collision files of ${name}. It may have been renamed, moved or deleted. It opens here if it comes back.`;
    return new Error([gone, ...(this.files.length ? [] : problems)].join('\n\n'));
  }

  /** @param {Listing} listing */
  #take(listing) {
    this.listing = listing;
    const { files, stamps } = listing;
    if (!files || !stamps) return;
    const sameNames = files.length === this.stamps.size && files.every((file) => this.stamps.has(file));
    if (!sameNames) this.files = sortFiles(files);
    this.stamps = new Map(files.map((file, i) => [file, stamps[i]]));
  }
}
