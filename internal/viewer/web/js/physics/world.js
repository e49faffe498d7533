// The engine's world: its bodies, and the questions that can be asked of it.
// It has float32 numbers, so its own coordinates are measured from the middle of the file. None of them leave this module.

import { Quaternion, Vector3 } from '../../three.js';
import { havok, unturned } from './havok.js';

/** @import { ContactPoint, HP_BodyId, HP_ShapeId } from '@babylonjs/havok' */
/** @import { Plan, Pose, Touched, Toy } from './protocol.js' */

/**
 * @typedef {{shape: HP_ShapeId, rotation: Pose['rotation']}} Probe a convex shape that is in no body
 * @typedef {{body: Body, touched: Touched, point: Vector3, normal: Vector3, distance: number}} Contact the normal points out of the body
 */

export const gravity = 9.81;
export const stepSeconds = 1 / 60;

/** @type {HP_BodyId} */
const nobody = [0n];
const mostNeighbours = 64;
/** With one, the joints of real ragdolls open by centimetres. */
const ragdollSubsteps = 4;

export class Body {
  id = havok.HP_Body_Create()[1];
  /** 0 for a body that doesn't move. */
  mass = 0;
  /** @type {Map<bigint, number>} the file's shapes, by their handles */ shapes = new Map();
  /** @type {Toy | undefined} */ toy;
  /** @type {Set<Body>} those that move with it through joints, and itself */ assembly = new Set([this]);
  /** @type {number[]} */ #lastSeen = [];
  #origin;

  /**
   * @param {Vector3} origin the world's
   * @param {Vector3} start
   */
  constructor(origin, start) {
    this.#origin = origin;
    this.start = start;
  }

  /** Returns whether the body has moved since this was last asked. */
  hasMoved() {
    const before = this.#lastSeen;
    this.#lastSeen = havok.HP_Body_GetQTransform(this.id)[1].flat();
    return this.#lastSeen.some((value, i) => value !== before[i]);
  }

  get velocity() {
    return new Vector3(...havok.HP_Body_GetLinearVelocity(this.id)[1]);
  }

  set velocity(velocity) {
    havok.HP_Body_SetLinearVelocity(this.id, velocity.toArray());
  }

  get pose() {
    const [position, rotation] = havok.HP_Body_GetQTransform(this.id)[1];
    return { position: new Vector3(...position).add(this.#origin), rotation: new Quaternion(...rotation) };
  }

  /** @param {Vector3} point */
  toLocal(point) {
    const { position, rotation } = this.pose;
    return point.clone().sub(position).applyQuaternion(rotation.invert());
  }

  /** @param {Vector3} local */
  toWorld(local) {
    const { position, rotation } = this.pose;
    return local.clone().applyQuaternion(rotation).add(position);
  }

  /**
   * @param {Vector3} point
   * @param {Vector3} impulse
   */
  push(point, impulse) {
    havok.HP_Body_ApplyImpulse(this.id, point.clone().sub(this.#origin).toArray(), impulse.toArray());
  }
}

export class World {
  #id = havok.HP_World_Create()[1];
  #nearest = havok.HP_QueryCollector_Create(1)[1];
  #several = havok.HP_QueryCollector_Create(mostNeighbours)[1];
  /** @type {Map<bigint, Body>} */ #bodies = new Map();
  #origin;
  #substeps;

  /** @param {Plan} plan */
  constructor({ up, origin, floor, joints }) {
    this.#substeps = joints.some(({ kind }) => kind === 'ball') ? ragdollSubsteps : 1;
    havok.HP_World_SetIdealStepTime(this.#id, stepSeconds / this.#substeps);
    this.up = new Vector3(...up);
    this.#origin = new Vector3(...origin);
    this.floorLevel = this.up.dot(new Vector3(...floor.center));
    havok.HP_World_SetGravity(this.#id, this.up.clone().multiplyScalar(-gravity).toArray());
  }

  /**
   * @param {HP_ShapeId} shape
   * @param {Vector3} position
   * @param {{rotation?: Pose['rotation'], mass?: number}} [options] without a mass it doesn't move, and 0 takes the mass from the volume
   */
  add(shape, position, { rotation = unturned, mass } = {}) {
    const body = new Body(this.#origin, position);
    havok.HP_Body_SetShape(body.id, shape);
    havok.HP_Body_SetMotionType(body.id, mass === undefined ? havok.MotionType.STATIC : havok.MotionType.DYNAMIC);
    havok.HP_Body_SetQTransform(body.id, [this.#inward(position), rotation]);
    if (mass !== undefined) {
      const [center, massOfVolume, inertia, axes] = havok.HP_Shape_BuildMassProperties(shape)[1];
      body.mass = mass || massOfVolume;
      havok.HP_Body_SetMassProperties(body.id, [center, body.mass, inertia, axes]);
    }
    havok.HP_World_AddBody(this.#id, body.id, false);
    this.#bodies.set(body.id[0], body);
    return body;
  }

  /** @param {Body} body */
  remove(body) {
    this.#bodies.delete(body.id[0]);
    havok.HP_World_RemoveBody(this.#id, body.id);
    havok.HP_Body_Release(body.id);
  }

  step() {
    for (let i = 0; i < this.#substeps; i++) havok.HP_World_Step(this.#id, stepSeconds / this.#substeps);
  }

  /**
   * @param {Vector3} from
   * @param {Vector3} path
   */
  castRay(from, path) {
    const to = from.clone().add(path);
    havok.HP_World_CastRayWithCollector(this.#id, this.#nearest, [this.#inward(from), this.#inward(to), [~0, ~0], false, nobody]);
    if (havok.HP_QueryCollector_GetNumHits(this.#nearest)[1] === 0) return undefined;
    const [fraction, point] = havok.HP_QueryCollector_GetCastRayResult(this.#nearest, 0)[1];
    return this.#contact(point, fraction * path.length());
  }

  /**
   * @param {Probe} probe
   * @param {Vector3} from
   * @param {Vector3} path
   */
  sweep({ shape, rotation }, from, path) {
    const to = from.clone().add(path);
    havok.HP_World_ShapeCastWithCollector(this.#id, this.#nearest, [shape, rotation, this.#inward(from), this.#inward(to), false, nobody]);
    if (havok.HP_QueryCollector_GetNumHits(this.#nearest)[1] === 0) return undefined;
    const [fraction, , point] = havok.HP_QueryCollector_GetShapeCastResult(this.#nearest, 0)[1];
    return this.#contact(point, fraction * path.length());
  }

  /**
   * Returns what lies within a distance of a probe, the nearest first. Distances are negative where the two overlap.
   * @param {Probe} probe
   * @param {Vector3} position
   * @param {number} within
   */
  near({ shape, rotation }, position, within) {
    havok.HP_World_ShapeProximityWithCollector(this.#id, this.#several, [shape, this.#inward(position), rotation, within, false, nobody]);
    const contacts = Array.from({ length: havok.HP_QueryCollector_GetNumHits(this.#several)[1] }, (_, i) => {
      const [distance, , point] = havok.HP_QueryCollector_GetShapeProximityResult(this.#several, i)[1];
      return this.#contact(point, distance);
    });
    return contacts.sort((a, b) => a.distance - b.distance);
  }

  /** @param {Vector3} point */
  #inward(point) {
    return point.clone().sub(this.#origin).toArray();
  }

  /**
   * @param {ContactPoint} contactPoint
   * @param {number} distance
   * @returns {Contact}
   */
  #contact([[bodyHandle], [shapeHandle], , point, normal, triangle], distance) {
    const body = /** @type {Body} */ (this.#bodies.get(bodyHandle));
    // For a body of one shape, the engine doesn't always give that shape's handle.
    const [only] = body.shapes.values();
    const touched = { shape: body.shapes.get(shapeHandle) ?? only ?? -1, triangle, toy: body.toy };
    return { body, touched, point: new Vector3(...point).add(this.#origin), normal: new Vector3(...normal), distance };
  }
}
