// Drags a body by one of its points. The pull is a motor of limited strength, so walls and joints still hold.

import { havok } from './havok.js';
import { frameAt, linearAxes, link } from './joints.js';
import { gravity } from './world.js';

/** @import { Vector3 } from '../../three.js' */
/** @import { Body } from './world.js' */

/** How many times its load's weight the hand can pull with. */
const strength = 3;
/** A light body can pull this many kilograms of its assembly along: a ragdoll by its wrist, but not a car by its door. */
const mostTowed = 100;
/** Of the spring between the hand and the point, in radians a second. */
const frequency = 15;
const heldDamping = 4;

export class Hand {
  #anchor;
  #local;
  #constraint;
  #dampingBefore;

  /**
   * @param {Body} body
   * @param {Vector3} point
   * @param {Body} anchor one that doesn't move
   */
  constructor(body, point, anchor) {
    this.body = body;
    this.#anchor = anchor;
    this.#local = body.toLocal(point);
    const frame = frameAt(this.#local.clone().add(body.start).toArray());
    this.#constraint = link({ body, frame }, { body: anchor, frame: frameAt(point.toArray()) });
    const assemblyMass = [...body.assembly].reduce((sum, { mass }) => sum + mass, 0);
    const load = Math.min(assemblyMass, Math.max(body.mass, mostTowed));
    for (const axis of linearAxes) {
      havok.HP_Constraint_SetAxisMotorType(this.#constraint, axis, havok.ConstraintMotorType.SPRING_FORCE);
      havok.HP_Constraint_SetAxisMotorStiffness(this.#constraint, axis, load * frequency ** 2);
      havok.HP_Constraint_SetAxisMotorDamping(this.#constraint, axis, 2 * load * frequency);
      havok.HP_Constraint_SetAxisMotorMaxForce(this.#constraint, axis, strength * load * gravity);
    }
    this.#dampingBefore = havok.HP_Body_GetAngularDamping(body.id)[1];
    havok.HP_Body_SetAngularDamping(body.id, heldDamping);
  }

  get point() {
    return this.body.toWorld(this.#local);
  }

  /** @param {Vector3} target */
  pullTo(target) {
    const { pivot, x, y } = frameAt(this.#anchor.toLocal(target).toArray());
    havok.HP_Constraint_SetAnchorInParent(this.#constraint, pivot, x, y);
    havok.HP_Body_SetActivationState(this.body.id, havok.ActivationState.ACTIVE);
  }

  release() {
    havok.HP_Constraint_SetEnabled(this.#constraint, 0);
    havok.HP_Constraint_Release(this.#constraint);
    havok.HP_Body_SetAngularDamping(this.body.id, this.#dampingBefore);
    havok.HP_Body_SetActivationState(this.body.id, havok.ActivationState.ACTIVE);
  }
}
