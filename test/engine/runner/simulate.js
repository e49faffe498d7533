import { havok } from './heap.js';
import { shapes } from './shapes.js';
import { World } from './world.js';

/** @import { ConstraintAxis, HP_BodyId, Quaternion, Vector3 } from '@babylonjs/havok' */

/**
 * @typedef {object} Body
 * @property {number} shape
 * @property {Vector3} position
 * @property {Quaternion} rotation
 * @property {boolean} static
 * @property {number} mass With 0, it follows from the volume.
 * @property {number} angularDamping
 * @property {Vector3} velocity It gets this once it has settled.
 *
 * @typedef {{pivot: Vector3, x: Vector3, y: Vector3}} Frame
 * @typedef {{min: number, max: number}} Range
 *
 * @typedef {object} Joint
 * @property {number} child
 * @property {number} parent
 * @property {Frame} inChild
 * @property {Frame} inParent
 * @property {(Range | null)[]} ranges About x, y and z. An axis without one is locked.
 *
 * @typedef {{ground: number, gravity: Vector3, bodies: Body[], joints: Joint[] | null, settleSteps: number, steps: number}} Simulation
 */

/**
 * Bodies collide with the ground, and pass through each other.
 * @param {World} world
 * @param {Body} body
 */
function addBody(world, body) {
  const bodyGroup = 2;
  havok.HP_Shape_SetFilterInfo(shapes[body.shape], [bodyGroup, ~bodyGroup]);
  const id = world.add(body.shape, [body.position, body.rotation], body.static);
  if (!body.static) {
    const [centre, massOfVolume, inertia, axes] = havok.HP_Shape_BuildMassProperties(shapes[body.shape])[1];
    havok.HP_Body_SetMassProperties(id, [centre, body.mass || massOfVolume, inertia, axes]);
    havok.HP_Body_SetActivationControl(id, havok.ActivationControl.ALWAYS_ACTIVE);
    havok.HP_Body_SetAngularDamping(id, body.angularDamping);
  }
  return id;
}

/**
 * @param {HP_BodyId[]} bodies
 * @param {Joint} joint
 */
function addJoint(bodies, { child, parent, inChild, inParent, ranges }) {
  const { ConstraintAxis: Axis, ConstraintAxisLimitMode: Mode } = havok;
  const id = havok.HP_Constraint_Create()[1];
  havok.HP_Constraint_SetParentBody(id, bodies[parent]);
  havok.HP_Constraint_SetChildBody(id, bodies[child]);
  havok.HP_Constraint_SetAnchorInParent(id, inParent.pivot, inParent.x, inParent.y);
  havok.HP_Constraint_SetAnchorInChild(id, inChild.pivot, inChild.x, inChild.y);
  /** @type {ConstraintAxis[]} */
  const axes = [Axis.ANGULAR_X, Axis.ANGULAR_Y, Axis.ANGULAR_Z, Axis.LINEAR_X, Axis.LINEAR_Y, Axis.LINEAR_Z];
  axes.forEach((axis, index) => {
    const range = ranges[index];
    havok.HP_Constraint_SetAxisMode(id, axis, range ? Mode.LIMITED : Mode.LOCKED);
    if (range) {
      havok.HP_Constraint_SetAxisMinLimit(id, axis, range.min);
      havok.HP_Constraint_SetAxisMaxLimit(id, axis, range.max);
    }
  });
  havok.HP_Constraint_SetEnabled(id, 1);
  return id;
}

/** @param {HP_BodyId} body */
function poseOf(body) {
  const [position, rotation] = havok.HP_Body_GetQTransform(body)[1];
  return { position, rotation };
}

/** Returns the pose of each body once they have settled, and after each further step. @param {Simulation} request */
export function simulate(request) {
  const world = new World(request.ground, request.gravity);
  const bodies = request.bodies.map((body) => addBody(world, body));
  const joints = (request.joints ?? []).map((joint) => addJoint(bodies, joint));
  for (let step = 0; step < request.settleSteps; step++) {
    world.step();
  }
  request.bodies.forEach(({ velocity }, index) => havok.HP_Body_SetLinearVelocity(bodies[index], velocity));
  const frames = [bodies.map(poseOf)];
  for (let step = 0; step < request.steps; step++) {
    world.step();
    frames.push(bodies.map(poseOf));
  }
  for (const joint of joints) {
    havok.HP_Constraint_SetEnabled(joint, 0);
    havok.HP_Constraint_Release(joint);
  }
  world.release();
  return frames;
}
