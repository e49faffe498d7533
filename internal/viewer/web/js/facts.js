// What the details panel says about each kind of thing.

import { Vector3 } from '../three.js';
import { boxOf, shapeBoxes, union } from './boxes.js';
import { sectionCount } from './coloring.js';
import { make, part, swatch } from './dom.js';
import { lengths, number, position, size } from './units.js';

/** @import { Body, Bone, Collision, Joint, SceneNode, Shape, Surface } from './packets.js' */

/**
 * @typedef {[label: string, value: string | Surface[] | undefined]} Fact left out when it has no value
 * @typedef {{title: string, facts: Fact[]}} Card
 */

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
  const [surfaceOf, sectionOf] = [collision.integers(geometry.surfaceOf), collision.integers(geometry.sectionOf)];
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
 * @returns {Fact[]}
 */
export const bodyFacts = (body) => [
  ['Name', body.name],
  ['Motion', body.motion],
  ['Mass', body.mass && `${body.mass} kg`],
  ['Friction', body.friction],
  ['Restitution', body.restitution],
  ['Filter', filterText(body.filter)],
];

/**
 * @param {Joint} joint
 * @returns {Fact[]}
 */
export const jointFacts = (joint, child = 'the world', parent = 'the world') => [
  ['Kind', joint.kind],
  ['Class', joint.class],
  ['Child', child],
  ['Parent', parent],
  ['Pivot', joint.frame ? position(joint.frame.slice(12, 15)) : 'not known'],
  ...joint.limits.map(([name, range]) => /** @type {Fact} */ ([`Limit: ${name}`, range])),
];

/**
 * @param {Bone} bone
 * @param {string} [parent]
 * @param {string} [body]
 * @returns {Fact[]}
 */
export const boneFacts = (bone, parent, body) => [
  ['Parent', parent],
  ['Body', body],
  ['Position', bone.position ? position(bone.position) : ''],
];

/** @param {Card[]} cards */
export function showCards(cards) {
  const elements = cards.flatMap(({ title, facts }) => [make('h2', { title }, make('span', {}, title)), make('dl', {}, ...facts.flatMap(factElements))]);
  part('details').replaceChildren(...(cards.length ? elements : [make('p', {}, 'Click a shape to see its details.')]));
}

/** @param {Fact} fact */
function factElements([label, value]) {
  if (!value?.length) return [];
  const content = typeof value === 'string' ? [value] : value.map(({ name, color }) => make('div', {}, swatch(color), name));
  return [make('dt', {}, label), make('dd', {}, ...content)];
}
