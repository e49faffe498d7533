// Keeps the shapes that the tests have loaded, by number.
import { havok } from './heap.js';
import { buildHull, loadHull } from './hull.js';
import { loadMesh, meshBuilder } from './mesh.js';

/** @import { HP_ShapeId } from '@babylonjs/havok' */

/**
 * A request has one of these. The first two are a file's own data; the engine builds the others itself.
 * @typedef {object} ShapeRequest
 * @property {import('./mesh.js').MeshRequest} [mesh]
 * @property {import('./hull.js').StoredHull} [hull]
 * @property {{vertices: number[][], triangles: number[][]}} [triangles]
 * @property {number[][]} [points]
 * @property {number} [ballRadius]
 */

/** @type {HP_ShapeId[]} */
export const shapes = [];

/** @param {ShapeRequest} request */
function create(request) {
  if (request.mesh) {
    return loadMesh(request.mesh);
  }
  if (request.hull) {
    return loadHull(request.hull);
  }
  if (request.triangles) {
    return meshBuilder(request.triangles)();
  }
  if (request.points) {
    return buildHull(request.points);
  }
  if (request.ballRadius) {
    return havok.HP_Shape_CreateSphere([0, 0, 0], request.ballRadius)[1];
  }
  throw new Error('the request names no shape');
}

/** Returns the new shape's number. @param {ShapeRequest} request */
export function load(request) {
  return shapes.push(create(request)) - 1;
}
