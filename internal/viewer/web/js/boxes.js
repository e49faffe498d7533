// Boxes around things.

import { Box3, Matrix4, Vector3 } from '../three.js';

/** @import { Collision, Corners } from './packets.js' */

/** @param {Corners} corners */
export const boxOf = ([least, greatest]) => new Box3(new Vector3(...least), new Vector3(...greatest));

/** @param {Box3[]} boxes */
export const union = (boxes) => boxes.reduce((all, box) => all.union(box), new Box3());

/** @param {Box3} box */
export const diagonal = (box) => box.getSize(new Vector3()).length();

/**
 * Bit k of a corner's index is set where it has the maximum on axis k.
 * @param {Box3} box
 */
export const cornersOf = ({ min, max }) =>
  Array.from({ length: 8 }, (_, i) => new Vector3((i & 1 ? max : min).x, (i & 2 ? max : min).y, (i & 4 ? max : min).z));

/**
 * Returns a box for each of the shapes that is drawn.
 * @param {Collision} collision
 * @param {number[]} shapes
 */
export const shapeBoxes = (collision, shapes) =>
  shapes.flatMap((index) => collision.shapes[index]?.placement ?? []).map(({ box }) => boxOf(box));

/**
 * Returns the box of a shape that is drawn, where Play has moved it.
 * @param {Collision} collision
 * @param {number} shape
 * @param {ReadonlyMap<number, Matrix4>} motions by body
 */
export const movedBoxes = (collision, shape, motions) =>
  shapeBoxes(collision, [shape]).map((box) => box.applyMatrix4(motions.get(collision.shapes[shape].body) ?? new Matrix4()));

/**
 * Returns the box around some of a shape's faces.
 * @param {Collision} collision
 * @param {number} shape
 * @param {(triangle: number) => boolean} isChosen
 */
export function facesBox(collision, shape, isChosen) {
  const box = new Box3();
  const { placement } = collision.shapes[shape];
  if (!placement) return box;
  const geometry = collision.geometries[placement.geometry];
  const vertices = collision.floats(geometry.vertices);
  const world = new Matrix4().fromArray(placement.world);
  const point = new Vector3();
  collision.integers(geometry.triangles).forEach((vertex, corner) => {
    if (isChosen(Math.floor(corner / 3))) box.expandByPoint(point.fromArray(vertices, 3 * vertex).applyMatrix4(world));
  });
  return box;
}
