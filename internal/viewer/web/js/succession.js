// Finds the shapes, bodies and joints of a file again after it was saved anew. Their numbers shift when one is added or removed.

import { Vector3 } from '../three.js';
import { boxOf, diagonal } from './boxes.js';

/** @import { Box3 } from '../three.js' */
/** @import { Entries, Entry } from './entries.js' */
/** @import { Collision } from './packets.js' */

/** @typedef {{index: number, name: string, form: string, place: string, box: Box3}} Trait */

/** With more pairs of changed shapes than this, the file as a whole has changed, and names are all there is to go by. */
const mostPairs = 250_000;
/** Boxes that share less than this part of their volume are not one shape, reshaped. */
const leastOverlap = 0.25;

/** @param {number[]} metres */
const inMillimetres = (metres) => metres.map((value) => Math.round(value * 1000)).join();

/**
 * @param {Collision} collision
 * @returns {Trait[]}
 */
function traitsOf({ shapes, geometries }) {
  return shapes.flatMap(({ name, placement }, index) => {
    if (!placement) return [];
    const { kind, triangles } = geometries[placement.geometry];
    const box = boxOf(placement.box);
    const form = `${kind} ${triangles[1]} ${inMillimetres(box.getSize(new Vector3()).toArray())}`;
    return [{ index, name, form, place: inMillimetres(placement.box[0]), box }];
  });
}

/**
 * Returns the part of two boxes' volume that they share. They are thickened first, since a floor has none.
 * @param {Box3} a
 * @param {Box3} b
 */
function overlap(a, b) {
  const margin = Math.max(diagonal(a), diagonal(b)) / 100;
  const [first, second] = [a, b].map((box) => box.clone().expandByScalar(margin));
  const volume = (/** @type {Box3} */ box) => box.getSize(new Vector3()).toArray().reduce((product, edge) => product * edge);
  const shared = volume(first.clone().intersect(second));
  return shared / (volume(first) + volume(second) - shared);
}

/**
 * Returns each old shape's new number: first of those that are unchanged, then reshaped, then moved, then named alike.
 * @param {Collision} before
 * @param {Collision} after
 */
function matchShapes(before, after) {
  /** @type {Map<number, number>} */
  const successors = new Map();
  const old = new Set(traitsOf(before));
  const fresh = new Set(traitsOf(after));
  /** @type {(from: Trait, to: Trait | undefined) => void} */
  const pair = (from, to) => {
    if (!to || !old.has(from) || !fresh.has(to)) return;
    successors.set(from.index, to.index);
    old.delete(from);
    fresh.delete(to);
  };
  /** @param {(trait: Trait) => string} keyOf */
  function pairAlike(keyOf) {
    const alike = Map.groupBy(fresh, keyOf);
    for (const from of old) pair(from, alike.get(keyOf(from))?.shift());
  }

  pairAlike(({ form, place }) => `${form} ${place}`);
  const sameCount = before.shapes.length === after.shapes.length;
  if (sameCount) pairAlike(({ name, form }) => `${name} ${form}`);
  if (old.size * fresh.size <= mostPairs) {
    const pairs = [...old].flatMap((from) => [...fresh].map((to) => ({ from, to, shared: overlap(from.box, to.box) })));
    for (const { from, to } of pairs.filter(({ shared }) => shared > leastOverlap).sort((a, b) => b.shared - a.shared)) pair(from, to);
  }
  pairAlike(({ form }) => form);
  if (sameCount) pairAlike(({ name }) => name);
  return successors;
}

/** @type {(entry: Entry) => Entry[]} from the top down */
const pathOf = (entry) => (entry.parent ? [...pathOf(entry.parent), entry] : [entry]);

export class Succession {
  #before;
  #after;
  #shapes;

  /**
   * @param {Entries} before
   * @param {Entries} after
   */
  constructor(before, after) {
    this.#before = before;
    this.#after = after;
    this.#shapes = matchShapes(before.collision, after.collision);
  }

  /** @param {Iterable<number>} shapes */
  ofShapes(shapes) {
    return [...shapes].flatMap((shape) => this.#shapes.get(shape) ?? []);
  }

  /**
   * @param {Entry} entry
   * @returns {Entry | undefined}
   */
  ofEntry(entry) {
    if (entry.kind === 'joint') return this.#ofJoint(entry);
    const drawn = entry.shapes.some((shape) => this.#before.collision.shapes[shape].placement);
    if (!entry.holds || !drawn) return this.#after.all.find(({ kind, name }) => kind === entry.kind && name === entry.name);
    const [shape] = this.ofShapes(entry.shapes);
    if (shape === undefined) return undefined;
    if (entry.kind === 'shape') return this.#after.shapes[shape];
    const above = pathOf(this.#after.shapes[shape])[pathOf(entry).length - 1];
    return above?.kind === entry.kind ? above : undefined;
  }

  /** @param {Entry} entry */
  #ofJoint(entry) {
    const old = this.#before.collision.joints[entry.number];
    const [child, parent] = [old.child, old.parent].map((body) => (body < 0 ? -1 : this.ofEntry(this.#before.bodies[body])?.number));
    const { joints } = this.#after.collision;
    const alike = this.#after.joints.filter(({ number }) => joints[number].child === child && joints[number].parent === parent);
    return alike.find(({ number }) => number === entry.number) ?? alike.at(0);
  }
}
