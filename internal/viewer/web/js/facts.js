// What the details panel says about each kind of thing.

import { Vector3 } from '../three.js';
import { boxOf, shapeBoxes, union } from './boxes.js';
import { limitColors } from './limits.js';
import { parentColor, selectionColor } from './materials.js';
import { degrees, lengths, number, position, size } from './units.js';

/** @import { Entry } from './entries.js' */
/** @import { Body, Bone, Clip, Collision, Joint, Range, SceneNode, Shape } from './packets.js' */

/**
 * @typedef {{name: string, color?: number, entry?: Entry}} Item one line of a fact; a click on it selects its entry
 * @typedef {[label: string, value: string | Item[] | undefined]} Fact left out when it has no value
 * @typedef {{title: string, facts: Fact[], notes?: string[], command?: string}} Card
 */

/** @param {Uint32Array} sectionOf */
const sectionCount = (sectionOf) => sectionOf.reduce((count, section) => Math.max(count, section + 1), 0);

/**
 * @param {Entry | undefined} entry
 * @param {number} [color]
 * @returns {Item[]}
 */
const linkTo = (entry, color) => (entry ? [{ name: entry.name, color, entry }] : []);

/** @param {number} filter */
const filterText = (filter) => (filter < 10 ? String(filter) : `${filter} (0x${filter.toString(16).toUpperCase()})`);

/**
 * @param {Collision} collision
 * @param {Shape} shape
 * @param {number} [triangle] the one that was clicked
 * @returns {Fact[]}
 */
export function shapeFacts(collision, shape, triangle) {
  if (!shape.placement) return [['Class', shape.class], ['Geometry', 'none that can be drawn']];
  const geometry = collision.geometries[shape.placement.geometry];
  const box = boxOf(shape.placement.box);
  const surfaces = shape.surfaces.map((index) => collision.surfaces[index]);
  const surfaceOf = collision.integers(geometry.surfaceOf);
  const sectionOf = collision.integers(geometry.sectionOf);
  const faceted = ['mesh', 'hull', 'box'].includes(geometry.kind); // the others' triangles are only for show
  const clicked = geometry.kind === 'mesh' && triangle !== undefined;
  return [
    ['Class', shape.class],
    ['Vertices', faceted ? number(geometry.vertices[1] / 3) : ''],
    ['Triangles', faceted ? number(geometry.triangles[1] / 3) : ''],
    ['Sections', sectionOf.length ? number(sectionCount(sectionOf)) : ''],
    ['Size', size(box)],
    ['Centre', position(box.getCenter(new Vector3()).toArray())],
    [faceted ? 'Convex radius' : 'Radius', lengths(Number(geometry.radius))],
    ['Filter', filterText(shape.filter)],
    ['Clicked section', clicked ? sectionOf[triangle]?.toString() : ''],
    ['Clicked surface', clicked && surfaces.length > 1 ? [surfaces[surfaceOf[triangle] ?? 0]] : ''],
    [surfaces.length > 1 ? 'Surfaces' : 'Surface', surfaces],
  ];
}

/**
 * @param {Collision} collision
 * @param {SceneNode} node
 * @param {number[]} shapes
 * @returns {Fact[]}
 */
export function groupFacts(collision, node, shapes) {
  const box = union(shapeBoxes(collision, shapes));
  return [['Class', node.class], ['Shapes', number(shapes.length)], ['Size', box.isEmpty() ? '' : size(box)]];
}

/**
 * @param {Body} body
 * @param {Entry[]} joints those that hold it, or hang on it
 * @returns {Fact[]}
 */
export const bodyFacts = (body, joints) => [
  ['Name', body.name],
  ['Motion', body.motion],
  ['Mass', body.mass && `${body.mass} kg`],
  ['Friction', body.friction],
  ['Restitution', body.restitution],
  ['Filter', filterText(body.filter)],
  [joints.length > 1 ? 'Joints' : 'Joint', joints.flatMap((joint) => linkTo(joint))],
];

/** @type {Record<string, {label: string, note: string}>} */
const limitWords = {
  angle: { label: 'Swing', note: 'The child swings about the hinge, within the arc.' },
  cone: { label: 'Cone', note: 'The child leans away from the joint’s axis, within the cone.' },
  plane: { label: 'Sideways', note: 'The sideways limit flattens the cone.' },
  twist: { label: 'Twist', note: 'It twists about its own axis, within the small arc.' },
};

/**
 * @param {Range} range
 * @returns {Fact}
 */
function limitFact({ name, min, max }) {
  const text = name === 'cone' && min === 0 ? `up to ${degrees(max)}` : `${degrees(min)} to ${degrees(max)}`;
  return [limitWords[name]?.label ?? name, [{ name: text, color: limitColors[name] }]];
}

/**
 * @param {string} title
 * @param {Joint} joint
 * @param {Entry | undefined} child
 * @param {Entry | undefined} parent
 * @returns {Card}
 */
export const jointCard = (title, joint, child, parent) => ({
  title,
  facts: [
    ['Name', joint.name],
    ['Kind', joint.kind],
    ['Class', joint.class],
    ['Child', child ? linkTo(child, selectionColor) : 'the world'],
    ['Parent', parent ? linkTo(parent, parentColor) : 'the world'],
    ['Pivot', joint.frame ? position(joint.frame.slice(12, 15)) : 'not known'],
    ...joint.ranges.map(limitFact),
  ],
  notes: [Object.keys(limitWords).filter((limit) => joint.ranges.some(({ name }) => name === limit)).map((limit) => limitWords[limit].note).join(' ')],
});

/**
 * @param {Bone} bone
 * @param {Entry | undefined} parent
 * @param {Entry | undefined} body
 * @returns {Fact[]}
 */
export const boneFacts = (bone, parent, body) => [
  ['Parent', linkTo(parent)],
  ['Body', linkTo(body)],
  ['Position', bone.position ? position(bone.position) : ''],
];

const mostAnnotations = 200;

/**
 * @param {Clip} clip
 * @returns {Card[]}
 */
export function clipCards(clip) {
  /** @type {Fact[]} */
  const facts = [
    ['Class', clip.class],
    ['Compression', clip.codec],
    ['Length', `${clip.duration} s`],
    ['Frames', clip.frames ? number(clip.frames) : ''],
    ['Tracks', number(clip.tracks)],
    ['Skeleton', clip.skeleton],
    ['Blend', clip.blend],
  ];
  const { annotations } = clip;
  /** @type {Card} */
  const annotated = {
    title: 'Annotations',
    facts: annotations.toSorted((a, b) => a.time - b.time).slice(0, mostAnnotations).map(({ time, text }) => [`${time.toFixed(2)} s`, text]),
    notes: annotations.length > mostAnnotations ? [`and ${number(annotations.length - mostAnnotations)} more; hkx info lists them all`] : [],
  };
  return [{ title: clip.name, facts }, ...(annotations.length ? [annotated] : [])];
}
