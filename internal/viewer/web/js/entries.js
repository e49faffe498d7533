// Lists everything in a file that can be selected, as the outline shows it.

import { bodyFacts, boneFacts, groupFacts, jointFacts, shapeFacts } from './facts.js';

/** @import { Card } from './facts.js' */
/** @import { Collision, Point } from './packets.js' */

/**
 * @typedef {object} Entry
 * @property {string} key the same after a reload
 * @property {string} name
 * @property {Entry | undefined} parent
 * @property {Entry[]} children
 * @property {number[]} shapes those that it holds, or joins
 * @property {boolean} holds whether the shapes are its own, to hide
 * @property {number} shape the shape that it is, or -1
 * @property {Point[]} points where its bones or pivots are
 * @property {(triangle?: number) => Card[]} cards
 */

/**
 * Returns the entries depth first.
 * @param {Collision} collision
 */
export function entriesOf(collision) {
  /** @type {Entry[]} */
  const entries = [];
  /** @type {Adder} */
  const add = (name, parent, rest) => {
    /** @type {Entry} */
    const entry = { key: name, name, parent, children: [], shapes: [], holds: false, shape: -1, points: [], cards: () => [], ...rest };
    parent?.children.push(entry);
    entries.push(entry);
    return entry;
  };
  const bodies = addNodes(collision, add);
  addJoints(collision, bodies, add);
  addSkeletons(collision, bodies, add);
  return entries;
}

/** @typedef {(name: string, parent: Entry | undefined, rest: Partial<Entry>) => Entry} Adder */

/**
 * Returns the entries of the bodies, by number.
 * @param {Collision} collision
 * @param {Adder} add
 */
function addNodes(collision, add) {
  const [bodies, path] = /** @type {Entry[][]} */ ([[], []]);
  for (const node of collision.nodes) {
    path.length = node.depth;
    const entry = add(node.name, path.at(-1), { holds: true, shape: node.shape });
    path.push(entry);
    if (node.shape >= 0) {
      const shape = collision.shapes[node.shape];
      for (const holder of path) holder.shapes.push(node.shape);
      entry.cards = (triangle) => [
        { title: node.name, facts: shapeFacts(collision, shape, triangle) },
        ...(shape.body < 0 ? [] : [{ title: bodies[shape.body].name, facts: bodyFacts(collision.bodies[shape.body]) }]),
      ];
    } else {
      const body = collision.bodies[node.body];
      if (body) bodies[node.body] = entry;
      entry.cards = () => [{ title: node.name, facts: [...groupFacts(collision, node, entry.shapes), ...(body ? bodyFacts(body) : [])] }];
    }
  }
  return bodies;
}

/**
 * @param {Collision} collision
 * @param {Entry[]} bodies
 * @param {Adder} add
 */
function addJoints({ joints }, bodies, add) {
  if (joints.length === 0) return;
  const all = add('Joints', undefined, { cards: () => [{ title: 'Joints', facts: [['Count', String(joints.length)]] }] });
  for (const joint of joints) {
    const [child, parent] = [bodies[joint.child], bodies[joint.parent]];
    /** @type {Point[]} */
    const points = joint.frame ? [[joint.frame[12], joint.frame[13], joint.frame[14]]] : [];
    all.points.push(...points);
    add(joint.name, all, {
      points,
      shapes: [child, parent].flatMap((body) => body?.shapes ?? []),
      cards: () => [{ title: joint.name, facts: jointFacts(joint, child?.name, parent?.name) }],
    });
  }
}

/**
 * @param {Collision} collision
 * @param {Entry[]} bodies
 * @param {Adder} add
 */
function addSkeletons({ skeletons }, bodies, add) {
  skeletons.forEach(({ name, bones }, s) => {
    const title = `Skeleton ${name || s}`;
    const all = add(title, undefined, { key: `skeleton ${s}`, cards: () => [{ title, facts: [['Bones', String(bones.length)]] }] });
    bones.forEach((bone, b) => {
      const points = bone.position ? [bone.position] : [];
      const label = bone.name || `bone ${b}`;
      all.points.push(...points);
      add(label, all, {
        key: `bone ${s} ${b}`,
        points,
        shapes: bodies[bone.body]?.shapes ?? [],
        cards: () => [{ title: label, facts: boneFacts(bone, bones[bone.parent]?.name, bodies[bone.body]?.name) }],
      });
    });
  });
}
