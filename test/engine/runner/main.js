// Runs Havok Physics for the Go tests. Each line of input is a request in JSON, and gets one line of JSON in answer.
// It holds no judgement: the tests compare its answers with their own.
import { createInterface } from 'node:readline';
import { castBalls, castRays, distances, volume } from './queries.js';
import { load } from './shapes.js';
import { simulate } from './simulate.js';
import { timeBuild, timeRays } from './timing.js';

/** @type {Record<string, (request: any) => unknown>} */
const operations = { load, castRays, castBalls, distances, volume, simulate, timeBuild, timeRays };

for await (const line of createInterface({ input: process.stdin })) {
  const { operation, request } = JSON.parse(line);
  process.stdout.write(JSON.stringify(operations[operation](request)) + '\n');
}
