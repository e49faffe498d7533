// Draws how far a joint lets its child turn: a hinge's arc, and a ragdoll joint's cone and twist.
// Angles are the child's frame's in the parent's. X is the axis of a hinge or a twist, and 0° lies along Y.

import { Matrix4, Quaternion, Vector3 } from '../three.js';

/** @import { Joint, Range } from './packets.js' */
/** @import { Pen } from './sketch.js' */

/** @type {Record<string, number>} */
export const limitColors = { angle: 0xffe14d, cone: 0xffe14d, plane: 0xffe14d, twist: 0xc792ff };

const needleColor = 0xffffff;
const segmentsInATurn = 72;

/**
 * @param {Pen} pen
 * @param {Joint} joint
 * @param {{radius: number, childCenter: Vector3 | undefined, opacity: number}} how
 */
export function drawLimits(pen, joint, { radius, childCenter, opacity }) {
  if (!joint.frame || !joint.parentFrame) return;
  const child = new Matrix4().fromArray(joint.frame);
  const pivot = new Vector3().setFromMatrixPosition(child);
  const parent = new Matrix4().fromArray(joint.parentFrame).setPosition(pivot);
  const range = (/** @type {string} */ name) => joint.ranges.find((each) => each.name === name);
  const toward = childCenter?.clone().applyMatrix4(child.clone().invert()) ?? new Vector3(0, 1, 0);

  /** @type {(frame: Matrix4, direction: Vector3, length: number) => Vector3} */
  const placed = (frame, direction, length) => direction.clone().multiplyScalar(length).applyMatrix4(frame);

  /** @type {(frame: Matrix4, swept: Range, zero: number, length: number) => void} */
  function drawArc(frame, { name, min, max }, zero, length) {
    const curve = arc(zero + min, zero + max).map((direction) => placed(frame, direction, length));
    pen.fan(pivot, curve, limitColors[name], opacity);
    for (const end of [curve[0], curve[curve.length - 1]]) pen.line(pivot, end, limitColors[name], opacity);
    pen.line(pivot, placed(child, aroundX(zero), 1.12 * length), needleColor, opacity);
  }

  const angle = range('angle');
  // The arc starts where the child lies rather than along Y, so that it shows the sweep of a door.
  if (angle) drawArc(parent, angle, Math.atan2(toward.z, toward.y), radius);

  if (range('cone') || range('plane')) {
    // A limb may lie along the axis or against it. The cone is the same either way, and is drawn on the limb's side.
    const side = 0.7 * (toward.x < 0 ? -radius : radius);
    const rim = coneRim(range('cone'), range('plane')).map((direction) => placed(parent, direction, side));
    pen.fan(pivot, rim, limitColors.cone, opacity);
    for (let i = 0; i < segmentsInATurn; i += segmentsInATurn / 8) pen.line(pivot, rim[i], limitColors.cone, opacity / 2);
    pen.line(pivot, placed(child, new Vector3(1, 0, 0), 1.12 * side), needleColor, opacity);
  }

  const twist = range('twist');
  if (twist) drawArc(swung(parent, child), twist, 0, 0.4 * radius);
}

/** @param {number} angle */
const aroundX = (angle) => new Vector3(0, Math.cos(angle), Math.sin(angle));

/**
 * @param {number} from
 * @param {number} to
 */
function arc(from, to) {
  const sweep = Math.min(Math.max(to - from, 0), 2 * Math.PI);
  const steps = Math.ceil((sweep / (2 * Math.PI)) * segmentsInATurn) || 1;
  return Array.from({ length: steps + 1 }, (_, i) => aroundX(from + (sweep * i) / steps));
}

/**
 * Returns the edge of the directions that lie within the cone about X, and within the plane limit's angles from the XZ plane.
 * @param {Range | undefined} cone
 * @param {Range | undefined} plane
 */
function coneRim(cone, plane) {
  const opening = Math.min(cone?.max ?? Math.PI, Math.PI);
  const lowest = Math.sin(Math.max(plane?.min ?? -Infinity, -Math.PI / 2));
  const highest = Math.sin(Math.min(plane?.max ?? Infinity, Math.PI / 2));
  return arc(0, 2 * Math.PI).map((around) => {
    const direction = around.multiplyScalar(Math.sin(opening)).setX(Math.cos(opening));
    const y = Math.min(Math.max(direction.y, lowest), highest);
    return direction.setY(0).setLength(Math.sqrt(1 - y * y)).setY(y);
  });
}

/**
 * Returns the parent's frame, turned the shortest way until its X axis is the child's. What is left between the two is twist.
 * @param {Matrix4} parent
 * @param {Matrix4} child
 */
function swung(parent, child) {
  const [from, to] = [parent, child].map((frame) => new Vector3().setFromMatrixColumn(frame, 0).normalize());
  const turn = new Matrix4().makeRotationFromQuaternion(new Quaternion().setFromUnitVectors(from, to));
  return turn.multiply(parent).copyPosition(parent);
}
