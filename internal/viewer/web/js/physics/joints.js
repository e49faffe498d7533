// The file's joints, as the engine's constraints.

import { Vector3 } from '../../three.js';
import { havok } from './havok.js';

/** @import { ConstraintAxis, HP_ConstraintId } from '@babylonjs/havok' */
/** @import { JointFrame, PlannedJoint, Point, Range } from './protocol.js' */
/** @import { Body } from './world.js' */

/** @typedef {{body: Body, frame: JointFrame}} End the frame is as the file places the body */

const { ConstraintAxis: Axis, ConstraintAxisLimitMode: Mode } = havok;
export const linearAxes = [Axis.LINEAR_X, Axis.LINEAR_Y, Axis.LINEAR_Z];

/** How far from the pivot the ends of a tether lie, in metres. */
const lever = 0.5;

/**
 * @param {Point} pivot
 * @returns {JointFrame}
 */
export const frameAt = (pivot) => ({ pivot, x: [1, 0, 0], y: [0, 1, 0] });

/**
 * Returns a constraint that holds nothing yet. Its two bodies no longer collide.
 * @param {End} child
 * @param {End} parent
 */
export function link(child, parent) {
  /** @type {(end: End) => Point} */
  const localPivot = ({ body, frame }) => new Vector3(...frame.pivot).sub(body.start).toArray();
  const id = havok.HP_Constraint_Create()[1];
  havok.HP_Constraint_SetParentBody(id, parent.body.id);
  havok.HP_Constraint_SetChildBody(id, child.body.id);
  havok.HP_Constraint_SetAnchorInParent(id, localPivot(parent), parent.frame.x, parent.frame.y);
  havok.HP_Constraint_SetAnchorInChild(id, localPivot(child), child.frame.x, child.frame.y);
  havok.HP_Constraint_SetEnabled(id, 1);
  return id;
}

/**
 * @param {PlannedJoint} joint
 * @param {Body} childBody
 * @param {Body} parentBody
 */
export function addJoint({ kind, childFrame, parentFrame, limits }, childBody, parentBody) {
  const child = { body: childBody, frame: childFrame };
  const parent = { body: parentBody, frame: parentFrame };
  const id = link(child, parent);
  const lockedTurns = { rigid: [Axis.ANGULAR_X, Axis.ANGULAR_Y, Axis.ANGULAR_Z], hinge: [Axis.ANGULAR_Y, Axis.ANGULAR_Z], ball: [] };
  for (const axis of [...linearAxes, ...lockedTurns[kind]]) havok.HP_Constraint_SetAxisMode(id, axis, Mode.LOCKED);

  const { angle, twist, cone, plane } = limits;
  const aboutX = angle ?? twist;
  if (aboutX) limit(id, Axis.ANGULAR_X, aboutX);
  if (cone) tether(child, parent, parentFrame.x, cone);
  if (plane) tether(child, parent, parentFrame.y, { min: Math.PI / 2 - plane.max, max: Math.PI / 2 - plane.min });
}

/**
 * @param {HP_ConstraintId} id
 * @param {ConstraintAxis} axis
 * @param {Range} range
 */
function limit(id, axis, { min, max }) {
  havok.HP_Constraint_SetAxisMode(id, axis, Mode.LIMITED);
  havok.HP_Constraint_SetAxisMinLimit(id, axis, min);
  havok.HP_Constraint_SetAxisMaxLimit(id, axis, max);
}

/**
 * Limits the angle between the child's X axis and one of the parent's axes. The API has no cone, but a range
 * for the distance between the tips of the two axes says the same.
 * @param {End} child
 * @param {End} parent
 * @param {Point} parentAxis
 * @param {Range} angles
 */
function tether(child, parent, parentAxis, { min, max }) {
  /** @type {(end: End, axis: Point) => End} */
  const tip = ({ body, frame }, axis) => ({ body, frame: frameAt(new Vector3(...axis).multiplyScalar(lever).add(new Vector3(...frame.pivot)).toArray()) });
  const chord = (/** @type {number} */ angle) => 2 * lever * Math.sin(Math.min(Math.max(angle, 0), Math.PI) / 2);
  limit(link(tip(child, child.frame.x), tip(parent, parentAxis)), Axis.LINEAR_DISTANCE, { min: chord(min), max: chord(max) });
}
