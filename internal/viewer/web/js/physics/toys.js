// The balls and boxes that are thrown.

import { havok, setMaterial, unturned } from './havok.js';
import { toys } from './protocol.js';
import { gravity } from './world.js';

/** @import { Vector3 } from '../../three.js' */
/** @import { Frame, Toy } from './protocol.js' */
/** @import { Body, World } from './world.js' */

const mostToys = 50;
/** The eye may be far away, so a throw starts at most this many metres from its target. */
const longestThrow = 4;
const metresASecond = 9;
/** Lets a ball come to rest on level ground. */
const rollingDamping = 0.8;

export class Toys {
  /** @type {Map<number, Body>} by number, the oldest first */ bodies = new Map();
  #thrown = 0;
  #world;
  #shapes = {
    ball: havok.HP_Shape_CreateSphere([0, 0, 0], toys.ball.size / 2)[1],
    box: havok.HP_Shape_CreateBox([0, 0, 0], unturned, [toys.box.size, toys.box.size, toys.box.size])[1],
  };

  /** @param {World} world */
  constructor(world) {
    this.#world = world;
    setMaterial(this.#shapes.ball, toys.ball);
    setMaterial(this.#shapes.box, toys.box);
  }

  /**
   * Throws in an arc that ends at a distance along a ray.
   * @param {Toy} toy
   * @param {Vector3} from
   * @param {Vector3} direction
   * @param {number} [distance]
   */
  throw(toy, from, direction, distance = longestThrow) {
    const flight = Math.min(distance, longestThrow);
    const body = this.#world.add(this.#shapes[toy], from.clone().addScaledVector(direction, distance - flight), { mass: toys[toy].mass });
    body.toy = toy;
    body.velocity = direction.clone().multiplyScalar(metresASecond).addScaledVector(this.#world.up, (gravity * flight) / metresASecond / 2);
    havok.HP_Body_SetAngularDamping(body.id, rollingDamping);
    this.bodies.set(this.#thrown, body);
    this.#thrown++;

    const oldest = this.#thrown - mostToys - 1;
    const spent = this.bodies.get(oldest);
    if (spent) this.#world.remove(spent);
    this.bodies.delete(oldest);
  }

  /** @returns {Frame['toys']} */
  poses() {
    const moved = [...this.bodies.values()].filter((body) => body.hasMoved());
    if (moved.length === 0) return undefined;
    return [...this.bodies].map(([number, { toy = 'ball', pose }]) => ({ number, toy, position: pose.position.toArray(), rotation: pose.rotation.toArray() }));
  }
}
