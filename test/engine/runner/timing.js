// Measures processor time, in seconds.
import { havok, put } from './heap.js';
import { meshBuilder } from './mesh.js';
import { World } from './world.js';

/** @param {() => void} work */
function timed(work) {
  const start = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1e6;
}

/** Returns the time of one run of the engine's own builder. @param {{vertices: number[][], triangles: number[][]}} mesh */
export function timeBuild(mesh) {
  const build = meshBuilder(mesh);
  return timed(build);
}

/**
 * Returns, for each round, the time that all the rays take on each shape. Taking turns spreads the machine's noise evenly.
 * @param {{shapes: number[], segments: import('./queries.js').Segment[], rounds: number}} request
 */
export function timeRays({ shapes, segments, rounds }) {
  // A query is its two ends, two filter masks, and zeros. Passing addresses leaves out the cost of the bindings.
  const wordsEachQuery = 12;
  const maskWord = 6;
  const floats = new Float32Array(wordsEachQuery * segments.length);
  const words = new Int32Array(floats.buffer);
  segments.forEach(({ from, to }, index) => {
    floats.set([...from, ...to], wordsEachQuery * index);
    words.set([~0, ~0], wordsEachQuery * index + maskWord);
  });
  const queries = put(floats);
  const result = put(new Uint8Array(128));
  const worlds = shapes.map((shape) => new World(shape));
  /** @param {World} world */
  const castAll = (world) => {
    const address = Number(world.id[0]);
    for (let index = 0; index < segments.length; index++) {
      havok.HP_World_CastRay(address, queries + 4 * wordsEachQuery * index, result, 1);
    }
  };
  const times = Array.from({ length: rounds }, () => worlds.map((world) => timed(() => castAll(world))));
  for (const world of worlds) {
    world.release();
  }
  return times;
}
