// A person-sized capsule. The engine has no character, so this one feels its way with shape casts, and is no body of the world.

import { Vector3 } from '../../three.js';
import { havok, unturned } from './havok.js';
import { person } from './protocol.js';
import { gravity, stepSeconds } from './world.js';

/** @import { Stance, Steering } from './protocol.js' */
/** @import { Contact, World } from './world.js' */

/**
 * @typedef {Contact & {slope: number}} Ground
 * @typedef {{feet: Vector3, obstacle: Contact | undefined, ground?: Ground}} Move
 */

// In metres a second.
const walkingSpeed = 2;
const runningSpeed = 5;
const jumpingSpeed = 4;
const fastestFall = 50;

/** The gap that is kept to everything, so that the next cast starts in the clear. */
const skin = 0.005;
/** A move shorter than this, in metres, is none. */
const negligible = 1e-4;
/** Lets a slope of exactly the steepest angle pass, in radians. */
const slopeSlack = 0.01;
/** How far beyond an edge, and how far above and below it, its top is looked for. */
const edgeReach = 0.02;
const mostSlides = 4;
const mostEscapes = 12;
const pushNewtons = 400;
/** Keeps the eye this far from walls. */
const eyeRadius = 0.15;

export class Walker {
  feet = new Vector3();
  /** @type {Ground | undefined} */ #ground;
  /** @type {Contact | undefined} */ #obstacle;
  #risingSpeed = 0;
  #world;
  #capsule;
  #eye = { shape: havok.HP_Shape_CreateSphere([0, 0, 0], eyeRadius)[1], rotation: unturned };

  /** @param {World} world */
  constructor(world) {
    this.#world = world;
    const { radius, height } = person;
    const shape = havok.HP_Shape_CreateCapsule(this.#upBy(radius).toArray(), this.#upBy(height - radius).toArray(), radius)[1];
    this.#capsule = { shape, rotation: unturned };
  }

  /**
   * Stands at a place or close to it. Returns false, and stays, when there is no room.
   * @param {Vector3} feet
   */
  standAt(feet) {
    const clear = this.#escape(feet);
    if (!clear) return false;
    this.feet = clear;
    this.#ground = undefined;
    this.#obstacle = undefined;
    this.#risingSpeed = 0;
    return true;
  }

  /** @param {Steering | undefined} steering */
  step(steering) {
    this.feet = this.#escape(this.feet) ?? this.feet; // a door may have swung into it
    if (steering?.jumping && this.#ground) {
      this.#ground = undefined;
      this.#risingSpeed = jumpingSpeed;
    }
    const velocity = new Vector3(...(steering?.heading ?? [])).multiplyScalar(steering?.running ? runningSpeed : walkingSpeed);
    if (velocity.length() > 0) this.#walk(velocity);
    if (this.#ground) this.#keepToGround();
    if (!this.#ground) this.#fall();
  }

  /**
   * @param {Steering | undefined} steering
   * @returns {Stance}
   */
  stance(steering) {
    const toEye = new Vector3(...(steering?.toEye ?? []));
    const inTheWay = toEye.length() > 0 ? this.#world.sweep(this.#eye, this.#upBy(person.eyeHeight).add(this.feet), toEye) : undefined;
    return {
      feet: this.feet.toArray(),
      ground: this.#ground && { ...this.#ground.touched, slope: this.#ground.slope },
      obstacle: this.#obstacle?.touched,
      eyeDistance: inTheWay?.distance ?? Infinity,
    };
  }

  /** @param {Vector3} velocity */
  #walk(velocity) {
    const path = velocity.clone().multiplyScalar(stepSeconds);
    const progress = (/** @type {Move} */ { feet }) => feet.clone().sub(this.feet).dot(path) / path.length();
    let move = this.#slide(this.feet, path, true);
    const stepped = move.obstacle && this.#stepUp(path);
    if (stepped && progress(stepped) > progress(move) + negligible) move = stepped;
    this.#obstacle = progress(move) < path.length() / 2 ? move.obstacle : undefined;
    this.#ground = move.ground ?? this.#ground;
    this.feet = move.feet;
    if (move.obstacle?.body.mass) push(move.obstacle, velocity);
  }

  /**
   * Tries a move from a step's height, and comes down again.
   * @param {Vector3} path
   * @returns {Move | undefined}
   */
  #stepUp(path) {
    if (!this.#ground) return undefined;
    const raised = this.#advance(this.feet, this.#upBy(person.step)).feet;
    const across = this.#slide(raised, path, true);
    const { feet, contact } = this.#advance(across.feet, this.#upBy(-person.step - skin));
    const ground = this.#groundAt(contact);
    // The capsule's round end could ride up an edge that is higher than it was lifted.
    if (!ground || ground.point.clone().sub(this.#ground.point).dot(this.#world.up) > person.step + skin) return undefined;
    return { feet, ground, obstacle: across.obstacle };
  }

  /** Follows the ground down slopes and steps. */
  #keepToGround() {
    const { feet, contact } = this.#advance(this.feet, this.#upBy(-person.step));
    this.#ground = this.#groundAt(contact);
    if (this.#ground) this.feet = feet;
  }

  #fall() {
    this.#risingSpeed = Math.max(this.#risingSpeed - gravity * stepSeconds, -fastestFall);
    const path = this.#upBy(this.#risingSpeed * stepSeconds);
    const { feet, contact } = this.#advance(this.feet, path);
    if (!contact) {
      this.feet = feet;
      return;
    }
    this.#ground = this.#risingSpeed < 0 ? this.#groundAt(contact) : undefined;
    const landed = this.#ground ? feet : this.#slide(this.feet, path, false).feet;
    const wedged = this.#risingSpeed < 0 && landed.distanceTo(this.feet) < negligible;
    // Between two steep faces it can't fall further, and may jump out.
    if (wedged) this.#ground ??= { ...contact, slope: contact.normal.angleTo(this.#world.up) };
    if (this.#ground || this.#risingSpeed > 0) this.#risingSpeed = 0;
    this.feet = landed;
  }

  /**
   * Moves along a path, and along whatever is in the way.
   * @param {Vector3} from
   * @param {Vector3} path
   * @param {boolean} walking makes a face that is too steep a wall, which can't lift the capsule
   * @returns {Move}
   */
  #slide(from, path, walking) {
    /** @type {Move} */
    const move = { feet: from, obstacle: undefined };
    let rest = path.clone();
    /** @type {Vector3 | undefined} */
    let before;
    for (let i = 0; i < mostSlides && rest.length() > negligible && rest.dot(path) > 0; i++) {
      const { feet, contact } = this.#advance(move.feet, rest);
      rest.sub(feet.clone().sub(move.feet));
      move.feet = feet;
      if (!contact) break;
      const normal = contact.normal.clone();
      if (walking && !this.#isGentle(normal)) {
        move.obstacle ??= contact;
        normal.projectOnPlane(this.#world.up).normalize();
      }
      rest.projectOnPlane(normal);
      const intoCorner = before !== undefined && rest.dot(before) < -negligible;
      if (before && intoCorner) rest = rest.projectOnVector(before.cross(normal));
      before = normal;
    }
    return move;
  }

  /**
   * Moves along a path until something is in the way.
   * @param {Vector3} from
   * @param {Vector3} path
   */
  #advance(from, path) {
    const contact = this.#world.sweep(this.#capsule, from, path);
    if (!contact) return { feet: from.clone().add(path), contact };
    const direction = path.clone().normalize();
    const backOff = skin / Math.max(-direction.dot(contact.normal), negligible);
    return { feet: from.clone().addScaledVector(direction, Math.max(contact.distance - backOff, 0)), contact };
  }

  /**
   * Returns the nearest place where the capsule is clear of everything, if there is one.
   * @param {Vector3} feet
   */
  #escape(feet) {
    const clear = feet.clone();
    for (let i = 0; i < mostEscapes; i++) {
      const [deepest] = this.#world.near(this.#capsule, clear, skin / 2);
      if (!deepest) return clear;
      clear.addScaledVector(deepest.normal, skin - deepest.distance);
    }
    return undefined;
  }

  /**
   * Returns a contact that can be stood on. On the edge of a step the contact's normal is steep, so the step's top decides.
   * @param {Contact | undefined} contact
   * @returns {Ground | undefined}
   */
  #groundAt(contact) {
    if (!contact) return undefined;
    const { up } = this.#world;
    const beyond = contact.normal.clone().projectOnPlane(up).setLength(-edgeReach).add(contact.point);
    const top = this.#world.castRay(beyond.addScaledVector(up, 2 * edgeReach), this.#upBy(-4 * edgeReach));
    const normal = [top?.normal, contact.normal].find((each) => each && this.#isGentle(each));
    return normal && { ...contact, slope: normal.angleTo(up) };
  }

  /** @param {Vector3} normal */
  #isGentle(normal) {
    return normal.angleTo(this.#world.up) <= person.slope + slopeSlack;
  }

  /** @param {number} metres */
  #upBy(metres) {
    return this.#world.up.clone().multiplyScalar(metres);
  }
}

/**
 * Pushes as hard as a person does, but never so that the body gets faster than the walker.
 * @param {Contact} obstacle
 * @param {Vector3} velocity the walker's
 */
function push({ body, point, normal }, velocity) {
  const closing = body.velocity.sub(velocity).dot(normal);
  if (closing > 0) body.push(point, normal.clone().multiplyScalar(-Math.min(pushNewtons * stepSeconds, closing * body.mass)));
}
