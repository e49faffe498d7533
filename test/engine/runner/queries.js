import { havok } from './heap.js';
import { shapes } from './shapes.js';
import { World, unturned } from './world.js';

/** @import { FilterInfo, HP_BodyId, HP_WorldId, Vector3 } from '@babylonjs/havok' */

/** @typedef {{from: Vector3, to: Vector3}} Segment */

const collector = havok.HP_QueryCollector_Create(1)[1];
/** @type {FilterInfo} */
const everything = [~0, ~0];
/** @type {HP_BodyId} */
const nobody = [0n];

/**
 * Runs a query for each item against a shape. One that finds nothing gives null.
 * @template Item, Result
 * @param {number} shape
 * @param {Item[]} items
 * @param {(world: HP_WorldId, item: Item) => void} query
 * @param {() => Result} readHit
 */
function queryEach(shape, items, query, readHit) {
  const world = new World(shape);
  const results = items.map((item) => {
    query(world.id, item);
    const hits = havok.HP_QueryCollector_GetNumHits(collector)[1];
    return hits > 0 ? readHit() : null;
  });
  world.release();
  return results;
}

/** @param {{shape: number, segments: Segment[]}} request */
export function castRays({ shape, segments }) {
  return queryEach(
    shape,
    segments,
    (world, { from, to }) => havok.HP_World_CastRayWithCollector(world, collector, [from, to, everything, false, nobody]),
    () => {
      const [fraction, [, , , , normal]] = havok.HP_QueryCollector_GetCastRayResult(collector, 0)[1];
      return { fraction, normal };
    },
  );
}

/** @param {{shape: number, ball: number, segments: Segment[]}} request */
export function castBalls({ shape, ball, segments }) {
  return queryEach(
    shape,
    segments,
    (world, { from, to }) => havok.HP_World_ShapeCastWithCollector(world, collector, [shapes[ball], unturned, from, to, false, nobody]),
    () => {
      const [fraction] = havok.HP_QueryCollector_GetShapeCastResult(collector, 0)[1];
      return { fraction };
    },
  );
}

/** @param {{shape: number, points: Vector3[], limit: number}} request */
export function distances({ shape, points, limit }) {
  return queryEach(
    shape,
    points,
    (world, point) => havok.HP_World_PointProximityWithCollector(world, collector, [point, limit, everything, false, nobody]),
    () => {
      const [distance] = havok.HP_QueryCollector_GetPointProximityResult(collector, 0)[1];
      return distance;
    },
  );
}

/** @param {{shape: number}} request */
export function volume({ shape }) {
  const defaultDensity = 1000;
  const [, mass] = havok.HP_Shape_BuildMassProperties(shapes[shape])[1];
  return mass / defaultDensity;
}
