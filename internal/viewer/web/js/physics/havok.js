// Loads the engine, and makes its shapes.

import loadHavok from '../../havok.js';

/** @import { HP_ShapeId, Quaternion } from '@babylonjs/havok' */
/** @import { Form } from './protocol.js' */

export const havok = await loadHavok();

/** @type {Quaternion} */
export const unturned = [0, 0, 0, 1];

// The API has no convex radius. These are where the pinned version keeps it, in bytes.
const shapeInHandle = 0x20;
const radiusInShape = 0x14;

/** @param {Form} form */
export function createShape(form) {
  if (form.kind === 'capsule') {
    const [x, y, z] = form.end;
    return havok.HP_Shape_CreateCapsule([-x, -y, -z], form.end, form.radius)[1];
  }
  const vertices = copyIn(form.vertices);
  const count = form.vertices.length / 3;
  let shape;
  if (form.kind === 'hull') {
    shape = havok.HP_Shape_CreateConvexHull(vertices, count)[1];
    addConvexRadius(shape, form.radius);
  } else {
    const triangles = copyIn(form.triangles);
    shape = havok.HP_Shape_CreateMesh(vertices, count, triangles, form.triangles.length / 3)[1];
    havok._free(triangles);
  }
  havok._free(vertices);
  return shape;
}

/**
 * @param {HP_ShapeId} shape
 * @param {{friction: number, restitution: number}} material
 */
export function setMaterial(shape, { friction, restitution }) {
  const { GEOMETRIC_MEAN } = havok.MaterialCombine;
  havok.HP_Shape_SetMaterial(shape, [friction, friction, restitution, GEOMETRIC_MEAN, GEOMETRIC_MEAN]);
}

/** @param {Float32Array | Uint32Array} array */
function copyIn(array) {
  const address = havok._malloc(array.byteLength);
  havok.HEAPU8.set(new Uint8Array(array.buffer, array.byteOffset, array.byteLength), address);
  return address;
}

/**
 * The engine shrinks a hull by a radius of its own choice, so the file's is added to that.
 * @param {HP_ShapeId} hull
 * @param {number} radius
 */
function addConvexRadius(hull, radius) {
  if (!hull[0]) throw new Error('it could not build a hull');
  const heap = new DataView(havok.HEAPU8.buffer);
  const field = heap.getUint32(Number(hull[0]) + shapeInHandle, true) + radiusInShape;
  heap.setFloat32(field, heap.getFloat32(field, true) + radius, true);
}
