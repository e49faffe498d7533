// The details panel.

import { make, part, swatch } from './dom.js';
import { wrappable } from './names.js';

/** @import { Entry } from './entries.js' */
/** @import { Card, Fact, Item } from './facts.js' */

/** @typedef {(entry: Entry) => void} Select */

/**
 * @param {Card[]} cards
 * @param {Select} select
 */
export function showCards(cards, select) {
  const elements = cards.flatMap((card) => cardElements(card, select));
  part('details').replaceChildren(...(cards.length ? elements : [make('p', {}, 'Click a shape to see its details.')]));
  part('details').scrollTop = 0;
}

/**
 * @param {Card} card
 * @param {Select} select
 */
function cardElements({ title, facts, notes = [], command }, select) {
  return [
    make('h2', {}, ...wrappable(title)),
    make('dl', {}, ...factElements(facts, select)),
    ...notes.filter(Boolean).map((note) => make('p', {}, note)),
    ...(command ? [make('code', {}, ...wrappable(command))] : []),
  ];
}

/**
 * @param {Fact[]} facts
 * @param {Select} select
 */
export const factElements = (facts, select) => facts.flatMap((fact) => factElement(fact, select));

/**
 * @param {Fact} fact
 * @param {Select} select
 */
function factElement([label, value], select) {
  if (!value?.length) return [];
  const content = typeof value === 'string' ? wrappable(value) : value.map((item) => itemElement(item, select));
  return [make('div', {}, make('dt', {}, label), make('dd', {}, ...content))];
}

/**
 * @param {Item} item
 * @param {Select} select
 */
function itemElement({ name, color, entry }, select) {
  const text = entry ? make('button', { className: 'link', onclick: () => select(entry) }, ...wrappable(name)) : make('span', {}, ...wrappable(name));
  return make('div', {}, color === undefined ? '' : swatch(color), text);
}
