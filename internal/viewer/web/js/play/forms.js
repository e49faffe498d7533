// The file's shapes as the engine takes them. It can only move and turn a shape, so any scale or mirror goes into the vertices.

import { Matrix4, Quaternion, Vector3 } from '../../three.js';

/** @import { Collision, Geometry } from '../packets.js' */
/** @import { Form, Part } from '../physics/protocol.js' */

/** Two scales count as one when they agree to this many decimals. */
const scaleDecimals = 5;
/** A round shape whose scales differ by less than this share stays round. */
const roundEnough = 1e-3;

/**
 * Returns how far a shape reaches beyond its triangles. Those of round shapes include their radius.
 * @param {Collision} collision
 * @param {number} shape
 */
export function convexRadiusOf({ shapes, geometries }, shape) {
  const { placement } = shapes[shape];
  return placement ? marginOf(geometries[placement.geometry]) : 0;
}

/** @param {Geometry} geometry */
function marginOf({ kind, radius }) {
  const stated = Number(radius);
  return (kind === 'hull' || kind === 'box') && stated > 0 && Number.isFinite(stated) ? stated : 0;
}

export class Forms {
  /** @type {Form[]} */ all = [];
  /** @type {Map<string, number>} */ #numbers = new Map();
  #collision;

  /** @param {Collision} collision */
  constructor(collision) {
    this.#collision = collision;
  }

  /**
   * @param {number} shape
   * @returns {Part | undefined}
   */
  partOf(shape) {
    const { placement } = this.#collision.shapes[shape];
    if (!placement) return undefined;
    const world = new Matrix4().fromArray(placement.world);
    const position = new Vector3();
    const rotation = new Quaternion();
    world.decompose(position, rotation, new Vector3());
    rotation.normalize();
    const stretch = new Matrix4().compose(position, rotation, new Vector3(1, 1, 1)).invert().multiply(world).setPosition(0, 0, 0);

    const key = `${placement.geometry} ${stretch.elements.map((value) => Math.round(value * 10 ** scaleDecimals))}`;
    const form = this.#numbers.get(key) ?? this.all.length;
    if (form === this.all.length) this.all.push(formOf(this.#collision, this.#collision.geometries[placement.geometry], stretch));
    this.#numbers.set(key, form);
    return { shape, form, position: position.toArray(), rotation: rotation.toArray() };
  }
}

/**
 * @param {Collision} collision
 * @param {Geometry} geometry
 * @param {Matrix4} stretch
 * @returns {Form}
 */
function formOf(collision, geometry, stretch) {
  const vertices = collision.floats(geometry.vertices).slice();
  const point = new Vector3();
  const farthest = new Vector3();
  for (let i = 0; i < vertices.length; i += 3) {
    point.fromArray(vertices, i).applyMatrix4(stretch).toArray(vertices, i);
    if (point.lengthSq() > farthest.lengthSq()) farthest.copy(point);
  }
  if (geometry.kind === 'mesh') return { kind: 'mesh', vertices, triangles: collision.integers(geometry.triangles).slice() };

  const scales = new Vector3().setFromMatrixScale(stretch).toArray();
  const scale = Math.max(...scales);
  const radius = scale * Number(geometry.radius);
  const round = (geometry.kind === 'sphere' || geometry.kind === 'capsule') && Math.min(...scales) > scale * (1 - roundEnough);
  // The vertex farthest from a capsule's centre is a pole.
  if (round && radius > 0) return { kind: 'capsule', radius, end: farthest.setLength(Math.max(farthest.length() - radius, 0)).toArray() };
  return { kind: 'hull', vertices, radius: marginOf(geometry) };
}
