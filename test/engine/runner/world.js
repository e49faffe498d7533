import { havok } from './heap.js';
import { shapes } from './shapes.js';

/** @import { HP_BodyId, Quaternion, QTransform, Vector3 } from '@babylonjs/havok' */

/** @type {Quaternion} */
export const unturned = [0, 0, 0, 1];

/** A world that starts with one static shape at the origin. */
export class World {
  /**
   * @param {number} shape
   * @param {Vector3} gravity
   */
  constructor(shape, gravity = [0, 0, 0]) {
    this.id = havok.HP_World_Create()[1];
    /** @type {HP_BodyId[]} */
    this.bodies = [];
    havok.HP_World_SetGravity(this.id, gravity);
    this.add(shape, [[0, 0, 0], unturned], true);
    // Queries see a body only after a step.
    this.step();
  }

  /**
   * @param {number} shape
   * @param {QTransform} pose
   * @param {boolean} isStatic
   */
  add(shape, pose, isStatic) {
    const body = havok.HP_Body_Create()[1];
    havok.HP_Body_SetShape(body, shapes[shape]);
    havok.HP_Body_SetMotionType(body, isStatic ? havok.MotionType.STATIC : havok.MotionType.DYNAMIC);
    havok.HP_Body_SetQTransform(body, pose);
    havok.HP_World_AddBody(this.id, body, false);
    this.bodies.push(body);
    return body;
  }

  step() {
    havok.HP_World_Step(this.id, 1 / 60);
  }

  release() {
    for (const body of this.bodies) {
      havok.HP_World_RemoveBody(this.id, body);
      havok.HP_Body_Release(body);
    }
    havok.HP_World_Release(this.id);
  }
}
