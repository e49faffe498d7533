// Writes long names so that they can be told apart, and orders them as people do.

import { make } from './dom.js';

const collator = new Intl.Collator('en', { numeric: true });

/** Compares in any letter case, with wall_2 before wall_10. */
export const compareNames = collator.compare;

/**
 * Sorts the names of files. A folder's stay together, wall.hkx comes before wall_2.hkx, and those without a name come last.
 * @param {string[]} files
 */
export function sortFiles(files) {
  // A tab sorts before every other sign.
  const keyed = files.map((file) => ({ file, key: file.replace(/\/|\.(?=[^./]*$)/g, '\t') }));
  const sorted = keyed.sort((a, b) => compareNames(a.key, b.key)).map(({ file }) => file);
  return [...sorted.filter((file) => !isUnnamed(file)), ...sorted.filter(isUnnamed)];
}

/**
 * Reports whether a file is one of a game that no list names.
 * @param {string} file
 */
export const isUnnamed = (file) => /(^|\/)__UNKNOWN\//.test(file);

/** @param {string} file */
export function splitPath(file) {
  const cut = file.lastIndexOf('/') + 1;
  return { folder: file.slice(0, cut), base: file.slice(cut) };
}

/**
 * Returns text that loses its start, not its end, where there is no room.
 * @param {string} text
 */
export const keepingEnd = (text) => make('span', { className: 'keep-end' }, make('bdi', { dir: 'ltr' }, text));

/** Where one word of a name ends and the next begins. */
const betweenWords = /(?<=[_\- ])(?=.)|(?<=[a-z])(?=[A-Z])|(?<=.)(?=\.)/g;

/**
 * Returns a name in two halves, parted between words where it has any. What is cut, where there is no room, is its middle.
 * @param {string} name
 */
export function inHalves(name) {
  const letters = [...name];
  const middle = letters.slice(0, letters.length / 2).join('').length;
  const offMiddle = (/** @type {number} */ gap) => Math.abs(gap - middle);
  const gaps = [...name.matchAll(betweenWords)].map(({ index }) => index).filter((gap) => offMiddle(gap) <= Math.max(middle / 2, 6));
  const cut = gaps.sort((a, b) => offMiddle(a) - offMiddle(b)).at(0) ?? middle;
  return make('span', { className: 'halves' }, make('span', {}, name.slice(0, cut)), keepingEnd(name.slice(cut)));
}

/**
 * Returns text that may wrap between the words of a name or a path, and before the capitals of a long one such as a class.
 * @param {string} text
 */
export function wrappable(text) {
  const longWord = 24;
  const words = text.split(/(?<=[_/\\]|::)/).flatMap((word) => (word.length > longWord ? word.split(/(?<=[a-z])(?=[A-Z])/) : word));
  return words.flatMap((word, i) => (i ? [make('wbr', {}), word] : [word]));
}
