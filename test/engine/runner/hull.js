// Gives the engine a file's hull, with every array as it is stored.
import { addressOf, havok, heap, put, setArray, shapeFields } from './heap.js';

/**
 * @typedef {object} StoredHull
 * @property {number} radius
 * @property {number[][]} vertices
 * @property {number[][]} planes
 * @property {number[][]} faces Each is its first index, its count and its minHalfAngle.
 * @property {number[]} indices
 * @property {number[][] | null} faceLinks Each is a face and an edge.
 * @property {number[][] | null} vertexEdges
 */

const hullFields = { vertices: 0x30, planes: 0x38, faces: 0x40, indices: 0x48, faceLinks: 0x50, vertexEdges: 0x58 };

/** Runs the engine's own builder. @param {number[][]} points */
export function buildHull(points) {
  return havok.HP_Shape_CreateConvexHull(put(new Float32Array(points.flat())), points.length)[1];
}

/**
 * @param {number} field
 * @param {number[][]} edges
 */
function setEdges(field, edges) {
  setArray(field, new Uint32Array(edges.map(([face, edge]) => face | (edge << 16))), edges.length);
}

/** Makes a small hull through the API, and points its arrays at the file's. @param {StoredHull} hull */
export function loadHull(hull) {
  const handle = buildHull([[0, 0, 0], [2, 0, 0], [0, 3, 0], [0, 0, 4], [2, 3, 4]]);
  const shape = addressOf(handle);
  heap().setFloat32(shape + shapeFields.convexRadius, hull.radius, true);
  // Without stored mass properties, the engine computes them from the arrays.
  heap().setInt32(shape + shapeFields.propertyCount, 0, true);
  const padded = [...hull.vertices, ...Array(3).fill(hull.vertices.at(-1))];
  const faces = hull.faces.map(([first, count, minHalfAngle]) => first | (count << 16) | (minHalfAngle << 24));
  setArray(shape + hullFields.vertices, new Float32Array(padded.flat()), hull.vertices.length);
  setArray(shape + hullFields.planes, new Float32Array(hull.planes.flat()), hull.planes.length);
  setArray(shape + hullFields.faces, new Uint32Array(faces), faces.length);
  setArray(shape + hullFields.indices, new Uint8Array(hull.indices), hull.indices.length);
  setEdges(shape + hullFields.faceLinks, hull.faceLinks ?? []);
  setEdges(shape + hullFields.vertexEdges, hull.vertexEdges ?? []);
  return handle;
}
