// Turns the file on show into what the engine is to build.

import { Matrix4, Vector3 } from '../../three.js';
import { diagonal, shapeBoxes, union } from '../boxes.js';
import { counted } from '../units.js';
import { convexRadiusOf, Forms } from './forms.js';

/** @import { Body, Collision, Joint, Range } from '../packets.js' */
/** @import { JointFrame, Plan, PlannedBody, PlannedJoint } from '../physics/protocol.js' */

/** For a file that states none. */
const usual = { friction: 0.5, restitution: 0.4 };
/** How far the floor reaches beyond the file, in metres. */
const floorMargin = 100;
/** @type {Record<string, PlannedJoint['kind'] | undefined>} */
const jointKinds = { hinge: 'hinge', 'limited hinge': 'hinge', ragdoll: 'ball', 'ball and socket': 'ball', hkpFixedConstraintData: 'rigid' };

/**
 * The notes say where the plan differs from the file.
 * @param {Collision} collision
 * @param {Vector3} up
 * @param {ReadonlySet<number>} hidden the shapes to leave out
 */
export function planOf(collision, up, hidden) {
  const drawn = [...collision.shapes.keys()].filter((shape) => collision.shapes[shape].placement);
  const forms = new Forms(collision);
  const shapesByBody = Map.groupBy(drawn.filter((shape) => !hidden.has(shape)), (shape) => collision.shapes[shape].body);
  const bodies = new Map([...shapesByBody].map(([number, shapes]) => [number, planBody(collision, number, shapes, forms)]));
  const present = (/** @type {number} */ body) => body < 0 || bodies.has(body);
  const joints = collision.joints.filter(({ child, parent }) => child !== parent && present(child) && present(parent));

  const bounds = union(drawn.flatMap((shape) => shapeBoxes(collision, [shape])[0].expandByScalar(convexRadiusOf(collision, shape))));
  const origin = bounds.getCenter(new Vector3());
  const floorCenter = origin.clone().addScaledVector(up, -bounds.getSize(new Vector3()).dot(up) / 2);
  /** @type {Plan} */
  const plan = {
    up: up.toArray(),
    origin: origin.toArray(),
    floor: { center: floorCenter.toArray(), width: diagonal(bounds) + 2 * floorMargin },
    forms: forms.all,
    bodies: [...bodies.values()],
    joints: joints.map((joint) => planJoint(joint, bodies.get(joint.child) ?? bodies.get(joint.parent))),
  };

  const leftOut = [
    { count: hidden.size, what: 'hidden shape' },
    { count: collision.shapes.length - drawn.length, what: 'unreadable shape' },
    { count: collision.joints.length - joints.length, what: 'joint' },
    { count: joints.flatMap(({ ranges }) => ranges.filter((range) => !canBeMet(range, ranges))).length, what: 'impossible joint limit' },
  ].filter(({ count }) => count > 0).map(({ count, what }) => counted(count, what));
  const unknown = joints.filter(({ kind, frame, parentFrame }) => jointKinds[kind] !== 'rigid' && !(jointKinds[kind] && frame && parentFrame));
  const keyframed = collision.bodies.filter(({ motion }) => motion === 'keyframed');
  const notes = [
    leftOut.length ? `Left out: ${leftOut.join(', ')}.` : '',
    unknown.length ? `Held rigid, as hkx can’t read how they turn: ${counted(unknown.length, 'joint')}.` : '',
    keyframed.length ? `Held still, as only the game moves them: ${counted(keyframed.length, 'keyframed body', 'keyframed bodies')}.` : '',
  ];
  return { plan, notes: notes.filter(Boolean) };
}

/**
 * @param {string | undefined} text
 * @param {number} otherwise for a setting that is not stated, or is no usable number
 */
function setting(text, otherwise) {
  const value = Number.parseFloat(text ?? '');
  return Number.isFinite(value) && value >= 0 ? value : otherwise;
}

/**
 * @param {Collision} collision
 * @param {number} number -1 for the shapes that have no body
 * @param {number[]} shapes
 * @param {Forms} forms
 * @returns {PlannedBody}
 */
function planBody(collision, number, shapes, forms) {
  /** @type {Body | undefined} */
  const body = collision.bodies[number];
  return {
    number,
    moves: body?.motion === 'dynamic',
    mass: setting(body?.mass, 0),
    friction: setting(body?.friction, usual.friction),
    restitution: setting(body?.restitution, usual.restitution),
    center: union(shapeBoxes(collision, shapes)).getCenter(new Vector3()).toArray(),
    parts: shapes.flatMap((shape) => forms.partOf(shape) ?? []),
  };
}

/**
 * A limit that no pose meets, or none within the joint's cone, would keep the bodies thrashing.
 * @param {Range} range
 * @param {Range[]} all those of its joint
 */
function canBeMet({ name, min, max }, all) {
  const opening = name === 'plane' ? Math.min(all.find((each) => each.name === 'cone')?.max ?? Infinity, Math.PI / 2) : Infinity;
  return min <= max && min <= opening && max >= -opening;
}

/**
 * @param {Joint} joint
 * @param {PlannedBody | undefined} body one of its two
 * @returns {PlannedJoint}
 */
function planJoint({ kind, child, parent, frame, parentFrame, ranges }, body) {
  const known = jointKinds[kind];
  if (known && frame && parentFrame) {
    const limits = Object.fromEntries(ranges.filter((range) => canBeMet(range, ranges)).map((range) => [range.name, range]));
    return { kind: known, child, parent, limits, childFrame: jointFrame(frame), parentFrame: jointFrame(parentFrame) };
  }
  const middle = jointFrame(new Matrix4().setPosition(new Vector3(...(body?.center ?? []))).toArray());
  return { kind: 'rigid', child, parent, limits: {}, childFrame: middle, parentFrame: middle };
}

/**
 * @param {number[]} matrix
 * @returns {JointFrame}
 */
function jointFrame(matrix) {
  const column = (/** @type {number} */ index) => new Vector3().fromArray(matrix, 4 * index);
  return { pivot: column(3).toArray(), x: column(0).normalize().toArray(), y: column(1).normalize().toArray() };
}
