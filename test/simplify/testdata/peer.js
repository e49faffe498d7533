// Usage: node peer.js IN BUDGET OUT
// Simplifies the mesh in the file IN with each of meshoptimizer's promising modes, and writes the results to OUT as JSON.
import { readFileSync, writeFileSync } from 'node:fs';
import { MeshoptSimplifier } from 'meshoptimizer';

const modes = [
  ['Prune', 'Permissive'],
  ['Prune', 'Permissive', 'ErrorClamped'],
  ['Prune', 'Permissive', 'PreserveFolds'],
  ['Permissive'],
];
// So large an error never stops it before the budget does.
const anyError = 1;

const [input, budget, output] = process.argv.slice(2);
const model = JSON.parse(readFileSync(input, 'utf8'));
await MeshoptSimplifier.ready;

const results = modes.map((flags) => {
  const indices = Uint32Array.from(model.indices);
  const positions = Float32Array.from(model.positions);
  const began = process.cpuUsage();
  const [count] = MeshoptSimplifier.simplifyWithUpdate(
    indices, positions, 3, new Float32Array(), 0, [], null, 3 * Number(budget), anyError, flags);
  const used = process.cpuUsage(began);
  const kept = indices.slice(0, count);
  const [remap, vertices] = MeshoptSimplifier.compactMesh(kept);
  const compact = new Float32Array(3 * vertices);
  remap.forEach((to, from) => {
    if (to < vertices) {
      compact.set(positions.subarray(3 * from, 3 * from + 3), 3 * to);
    }
  });
  return { mode: flags.join('+'), ms: (used.user + used.system) / 1000, indices: [...kept], positions: [...compact] };
});
writeFileSync(output, JSON.stringify(results));
