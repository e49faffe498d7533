// The engine's own thread, which the page can end if the engine hangs. Its first message is a plan, and the rest are turns.

/** @import { Plan, Turn } from './protocol.js' */
/** @import { Simulation } from './simulation.js' */

/** @type {Simulation | undefined} */
let simulation;

/** @param {Plan | Turn} request */
async function answer(request) {
  if (!('forms' in request)) return simulation?.play(request);
  // A static import would wait for the engine, and the first message would be lost meanwhile.
  const { Simulation } = await import('./simulation.js');
  simulation = new Simulation(request);
  return simulation.play({ seconds: 0, actions: [] });
}

self.addEventListener('message', async ({ data }) => {
  try {
    self.postMessage(await answer(data));
  } catch (error) {
    self.postMessage({ error: error instanceof Error ? error.message : String(error) });
  }
});
