// Lists everything in a file that can be selected, as the outline shows it.

import { bodyFacts, boneFacts, clipCards, groupFacts, jointCard, shapeFacts } from './facts.js';

/** @import { Card } from './facts.js' */
/** @import { Collision } from './packets.js' */

/**
 * @typedef {object} Entry
 * @property {'body' | 'group' | 'shape' | 'joints' | 'joint' | 'skeleton' | 'bone' | 'clip' | 'faces'} kind
 * @property {number} number of the body, shape, joint, skeleton, bone or clip that it is, or of the colouring's class; else -1
 * @property {string} name
 * @property {Entry | undefined} parent
 * @property {Entry[]} children
 * @property {number[]} shapes those that it holds, or moves
 * @property {number[]} parentShapes those that a joint hangs on
 * @property {boolean} holds whether the shapes are its own, to hide
 * @property {import('./packets.js').Point[]} points where its bones or pivots are
 * @property {(triangle?: number) => Card[]} cards
 */

/**
 * @param {Pick<Entry, 'kind' | 'name'> & Partial<Entry>} fields
 * @returns {Entry}
 */
export const newEntry = (fields) => ({
  number: -1,
  parent: undefined,
  children: [],
  shapes: [],
  parentShapes: [],
  holds: false,
  points: [],
  cards: () => [],
  ...fields,
});

export class Entries {
  /** @type {Entry[]} depth first */ all = [];
  /** @type {Entry[]} by number */ bodies = [];
  /** @type {Entry[]} by number */ shapes = [];
  /** @type {Entry[]} by number */ joints = [];

  /** @param {Collision} collision */
  constructor(collision) {
    this.collision = collision;
    this.#addNodes();
    this.#addJoints();
    collision.clips.forEach((clip, number) => this.#add({ kind: 'clip', number, name: clip.name, cards: () => clipCards(clip) }));
    collision.skeletons.forEach((_, number) => this.#addSkeleton(number));
  }

  /** @param {Parameters<typeof newEntry>[0]} fields */
  #add(fields) {
    const entry = newEntry(fields);
    entry.parent?.children.push(entry);
    this.all.push(entry);
    return entry;
  }

  #addNodes() {
    const { collision } = this;
    /** @type {Entry[]} */
    const path = [];
    for (const node of collision.nodes) {
      path.length = node.depth;
      const entry = this.#add({ kind: 'group', name: node.name, parent: path.at(-1), holds: true });
      path.push(entry);
      if (node.shape >= 0) {
        const shape = collision.shapes[node.shape];
        Object.assign(entry, { kind: 'shape', number: node.shape });
        this.shapes[node.shape] = entry;
        for (const holder of path) holder.shapes.push(node.shape);
        entry.cards = (triangle) => [
          { title: node.name, facts: shapeFacts(collision, shape, triangle) },
          ...(shape.body < 0 ? [] : [{ title: this.bodies[shape.body].name, facts: this.#bodyFacts(shape.body) }]),
        ];
        continue;
      }
      if (node.body >= 0) {
        Object.assign(entry, { kind: 'body', number: node.body });
        this.bodies[node.body] = entry;
      }
      entry.cards = () => [{ title: node.name, facts: [...groupFacts(collision, node, entry.shapes), ...this.#bodyFacts(node.body)] }];
    }
  }

  /** @param {number} body */
  #bodyFacts(body) {
    if (body < 0) return [];
    const { bodies, joints } = this.collision;
    const own = this.joints.filter(({ number }) => joints[number].child === body || joints[number].parent === body);
    return bodyFacts(bodies[body], own);
  }

  /** @param {number} body */
  #bodyLabel(body) {
    if (body < 0) return 'the world';
    return this.collision.bodies[body].name || this.bodies[body].name;
  }

  #addJoints() {
    const { joints } = this.collision;
    if (joints.length === 0) return;
    const all = this.#add({ kind: 'joints', name: 'Joints', cards: () => [{ title: 'Joints', facts: [['Count', String(joints.length)]] }] });
    this.joints = joints.map((joint, number) => {
      const child = this.bodies[joint.child];
      const parent = this.bodies[joint.parent];
      const name = `${this.#bodyLabel(joint.child)} → ${this.#bodyLabel(joint.parent)}`;
      const entry = this.#add({
        kind: 'joint',
        number,
        name,
        parent: all,
        points: joint.frame ? [[joint.frame[12], joint.frame[13], joint.frame[14]]] : [],
        shapes: child?.shapes ?? [],
        parentShapes: parent?.shapes ?? [],
        cards: () => [jointCard(name, joint, child, parent)],
      });
      all.points.push(...entry.points);
      return entry;
    });
  }

  /** @param {number} number */
  #addSkeleton(number) {
    const { name, bones } = this.collision.skeletons[number];
    const title = `Skeleton ${name || number}`;
    const all = this.#add({ kind: 'skeleton', number, name: title, cards: () => [{ title, facts: [['Bones', String(bones.length)]] }] });
    bones.forEach((bone, index) => {
      const label = bone.name || `bone ${index}`;
      const entry = this.#add({
        kind: 'bone',
        number: index,
        name: label,
        parent: all,
        points: bone.position ? [bone.position] : [],
        shapes: this.bodies[bone.body]?.shapes ?? [],
        cards: () => [{ title: label, facts: boneFacts(bone, all.children[bone.parent], this.bodies[bone.body]) }],
      });
      all.points.push(...entry.points);
    });
  }
}
