// Turns a shape's triangles into what the shaders take: three corners each, so that each has its own colour and edges.

import { BufferAttribute, BufferGeometry, Vector3 } from '../three.js';

/** @import { Collision, Geometry } from './packets.js' */

/**
 * @param {Collision} collision
 * @param {Geometry} geometry
 */
export function facesOf(collision, geometry) {
  const vertices = collision.floats(geometry.vertices);
  const indices = collision.integers(geometry.triangles);
  const positions = new Float32Array(3 * indices.length);
  // Channel k is 0 along the edge opposite corner k.
  const corners = new Uint8Array(4 * indices.length);
  for (let i = 0; i < indices.length; i++) {
    for (let axis = 0; axis < 3; axis++) positions[3 * i + axis] = vertices[3 * indices[i] + axis];
    corners[4 * i + (i % 3)] = 255;
  }
  if (geometry.kind !== 'mesh') {
    for (const i of cornersFacingDiagonals(positions, indices)) {
      const first = i - (i % 3);
      for (let k = first; k < first + 3; k++) corners[4 * k + (i % 3)] = 255;
    }
  }
  return new BufferGeometry()
    .setAttribute('position', new BufferAttribute(positions, 3))
    .setAttribute('corner', new BufferAttribute(corners, 4, true))
    .setAttribute('tint', new BufferAttribute(new Uint8Array(corners.length), 4, true));
}

/**
 * Finds the edges inside a convex shape's flat faces. The file has no such edges, so they aren't drawn.
 * @param {Float32Array} positions
 * @param {Uint32Array} indices
 */
function* cornersFacingDiagonals(positions, indices) {
  /** @type {Map<number, {corner: number, normal: Vector3}>} */
  const edges = new Map();
  for (let first = 0; first < indices.length; first += 3) {
    const [a, b, c] = [0, 1, 2].map((k) => new Vector3().fromArray(positions, 3 * (first + k)));
    const normal = b.sub(a).cross(c.sub(a)).normalize();
    for (let k = 0; k < 3; k++) {
      const from = indices[first + ((k + 1) % 3)];
      const to = indices[first + ((k + 2) % 3)];
      const twin = edges.get(to * positions.length + from);
      if (twin && twin.normal.dot(normal) > 0.99999) yield* [twin.corner, first + k];
      edges.set(from * positions.length + to, { corner: first + k, normal });
    }
  }
}

/**
 * @param {BufferGeometry} faces
 * @param {(triangle: number) => number} colorOf
 */
export function paintFaces(faces, colorOf) {
  const tint = faces.getAttribute('tint');
  const bytes = tint.array;
  for (let i = 0; i < tint.count; i++) {
    const color = colorOf(Math.floor(i / 3));
    bytes[4 * i] = color >> 16;
    bytes[4 * i + 1] = color >> 8;
    bytes[4 * i + 2] = color;
  }
  tint.needsUpdate = true;
}

/**
 * Says which faces of a marked shape show the mark. That is kept in the tint's fourth channel.
 * @param {BufferGeometry} faces
 * @param {(triangle: number) => boolean} isMarked
 */
export function maskFaces(faces, isMarked) {
  const tint = faces.getAttribute('tint');
  for (let i = 0; i < tint.count; i++) tint.array[4 * i + 3] = isMarked(Math.floor(i / 3)) ? 255 : 0;
  tint.needsUpdate = true;
}
