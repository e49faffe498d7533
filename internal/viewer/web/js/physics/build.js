// Fills a world with a file's bodies and joints, on a floor.

import { Vector3 } from '../../three.js';
import { createShape, havok, setMaterial, unturned } from './havok.js';
import { addJoint, frameAt, link } from './joints.js';

/** @import { HP_ShapeId } from '@babylonjs/havok' */
/** @import { Plan, PlannedBody } from './protocol.js' */
/** @import { Body, Probe, World } from './world.js' */

/** @typedef {{body: Body, probe: Probe, position: Vector3}} ConvexPart */

const floorThickness = 4;
/** Contacts take the geometric mean of two materials, so these leave a body much as its file has it. */
const floorMaterial = { friction: 0.7, restitution: 0.4 };
/** Stands in for the friction of joints, which is not read. Without it a limb swings for ever. */
const jointDamping = 1;
/** Bodies that start deeper inside each other than this, in metres, can't have been meant to collide. */
const deepOverlap = 0.05;
/** A ragdoll that stands quite straight would stay so. In metres a second. */
const nudge = 0.5;
/** A limb's inertia, over the greatest that its shapes give. */
const limbInertia = 2;

/**
 * @param {World} world
 * @param {Plan} plan
 */
export function build(world, plan) {
  const floor = addFloor(world, plan);
  const jointed = new Set(plan.joints.flatMap(({ child, parent }) => [child, parent]));
  /** @type {Map<number, Body>} by the file's numbers */
  const bodies = new Map();
  /** @type {Map<string, HP_ShapeId>} */
  const sharedShapes = new Map();
  /** @type {ConvexPart[]} */
  const movingParts = [];
  for (const planned of plan.bodies) {
    if (planned.moves || (planned.number >= 0 && jointed.has(planned.number))) bodies.set(planned.number, addWhole(world, plan, planned, movingParts));
    else addScenery(world, plan, planned, sharedShapes);
  }

  // Two joined bodies don't collide, so joints to the world hang on a ball inside the floor, and not on the floor.
  const anchor = world.add(createShape({ kind: 'capsule', end: [0, 0, 0], radius: floorThickness / 4 }), floor.start);
  for (const joint of plan.joints) {
    const child = bodies.get(joint.child) ?? anchor;
    const parent = bodies.get(joint.parent) ?? anchor;
    if (!child.mass && !parent.mass) continue;
    addJoint(joint, child, parent);
    assemble(child, parent);
  }
  const overlapping = separate(world, movingParts, floor);
  const limbs = plan.joints.filter(({ kind }) => kind === 'ball').flatMap(({ child }) => bodies.get(child) ?? []);
  for (const ragdoll of new Set(limbs.filter(({ mass }) => mass > 0).map(({ assembly }) => assembly))) {
    ragdoll.forEach(steadyLimb);
    topple(world, ragdoll);
  }
  return { anchor, overlapping, moving: new Map([...bodies].filter(([, body]) => body.mass > 0)) };
}

/**
 * @param {World} world
 * @param {Plan} plan
 */
function addFloor(world, { floor }) {
  const size = new Vector3().setScalar(floor.width).addScaledVector(world.up, floorThickness - floor.width);
  const shape = havok.HP_Shape_CreateBox([0, 0, 0], unturned, size.toArray())[1];
  setMaterial(shape, floorMaterial);
  return world.add(shape, new Vector3(...floor.center).addScaledVector(world.up, -floorThickness / 2));
}

/**
 * Makes each part a body of its own. The placements of one form can then share a shape, and still be told apart in a hit.
 * @param {World} world
 * @param {Plan} plan
 * @param {PlannedBody} planned
 * @param {Map<string, HP_ShapeId>} sharedShapes
 */
function addScenery(world, { forms }, planned, sharedShapes) {
  for (const { shape: number, form, position, rotation } of planned.parts) {
    const key = `${form} ${planned.friction} ${planned.restitution}`;
    let shape = sharedShapes.get(key);
    if (!shape) {
      shape = createShape(forms[form]);
      setMaterial(shape, planned);
      sharedShapes.set(key, shape);
    }
    world.add(shape, new Vector3(...position), { rotation }).shapes.set(shape[0], number);
  }
}

/**
 * @param {World} world
 * @param {Plan} plan
 * @param {PlannedBody} planned
 * @param {ConvexPart[]} movingParts gets the body's
 */
function addWhole(world, { forms }, planned, movingParts) {
  const center = new Vector3(...planned.center);
  const container = havok.HP_Shape_CreateContainer()[1];
  const made = planned.parts.map((part) => ({ part, shape: createShape(forms[part.form]), position: new Vector3(...part.position) }));
  for (const { part, shape, position } of made) {
    setMaterial(shape, planned);
    havok.HP_Shape_AddChild(container, shape, [position.clone().sub(center).toArray(), part.rotation, [1, 1, 1]]);
  }
  const body = world.add(container, center, { mass: planned.moves ? planned.mass : undefined });
  for (const { part, shape, position } of made) {
    body.shapes.set(shape[0], part.shape);
    if (planned.moves && forms[part.form].kind !== 'mesh') movingParts.push({ body, position, probe: { shape, rotation: part.rotation } });
  }
  return body;
}

/**
 * @param {Body} child
 * @param {Body} parent
 */
function assemble(child, parent) {
  if (child.mass) havok.HP_Body_SetAngularDamping(child.id, jointDamping);
  if (!child.mass || !parent.mass) return;
  for (const body of child.assembly) {
    parent.assembly.add(body);
    body.assembly = parent.assembly;
  }
}

/**
 * Lets bodies that start inside each other pass through each other, or they would fly apart. A game does that with its filters,
 * whose meaning is not known. Returns whether there are any, besides the limbs of one assembly.
 * @param {World} world
 * @param {ConvexPart[]} movingParts
 * @param {Body} floor
 */
function separate(world, movingParts, floor) {
  const pairs = new Set();
  let strangers = false;
  for (const { body, probe, position } of movingParts) {
    for (const { body: other, distance } of world.near(probe, position, 0)) {
      const related = body.assembly.has(other);
      const pair = [body.id[0], other.id[0]].sort().join();
      if (other === body || other === floor || pairs.has(pair) || distance > (related ? 0 : -deepOverlap)) continue;
      pairs.add(pair);
      const frame = frameAt(position.toArray());
      link({ body, frame }, { body: other, frame });
      if (!related) strangers = true;
    }
  }
  return strangers;
}

/**
 * Makes a limb as hard to turn about its length as across it. The solver can't hold a chain of thin ones.
 * @param {Body} limb
 */
function steadyLimb({ id }) {
  const [center, mass, inertia, axes] = havok.HP_Body_GetMassProperties(id)[1];
  const even = limbInertia * Math.max(...inertia);
  havok.HP_Body_SetMassProperties(id, [center, mass, [even, even, even], axes]);
}

/**
 * @param {World} world
 * @param {Set<Body>} ragdoll
 */
function topple({ up }, ragdoll) {
  const sideways = new Vector3(1, 2, 2).projectOnPlane(up).setLength(nudge);
  const [highest] = [...ragdoll].sort((a, b) => b.start.dot(up) - a.start.dot(up));
  highest.velocity = sideways;
}
