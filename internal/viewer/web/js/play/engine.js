// The page's end of the line to the engine's worker.

/** @import { Frame, Plan, Turn } from '../physics/protocol.js' */

/** How long the engine may take before it counts as hung. The first includes building a large mesh on a slow machine. */
const startSeconds = 90;
const turnSeconds = 10;

const script = 'js/physics/worker.js';
// The page's content policy wants a script's address vouched for, in the browsers that know Trusted Types.
/** @type {{createPolicy: (name: string, rules: object) => {createScriptURL: (text: string) => string}} | undefined} */
const trustedTypes = Reflect.get(globalThis, 'trustedTypes');
const vouchedScript = trustedTypes?.createPolicy('engine', { createScriptURL: () => script }).createScriptURL('') ?? script;

/** One run of the engine. Each has a worker of its own, so nothing is left over from the run before. */
export class Engine {
  #worker = new Worker(vouchedScript, { type: 'module' });
  /** @type {(answer: Frame | Error) => void} */ #settle = () => {};

  constructor() {
    this.#worker.addEventListener('message', ({ data }) => this.#settle(data.error === undefined ? data : new Error(`Havok failed: ${data.error}`)));
    this.#worker.addEventListener('error', () => this.#settle(new Error('Havok could not be loaded. Is hkx still running?')));
  }

  /** @param {Plan} plan */
  start(plan) {
    return this.#ask(plan, startSeconds);
  }

  /** @param {Turn} turn */
  play(turn) {
    return this.#ask(turn, turnSeconds);
  }

  stop() {
    this.#worker.terminate();
    this.#settle(new Error('Havok was stopped'));
  }

  /**
   * @param {Plan | Turn} request
   * @param {number} seconds
   * @returns {Promise<Frame | Error>}
   */
  #ask(request, seconds) {
    return new Promise((resolve) => {
      const hung = () => this.#settle(new Error(`Havok did not answer for ${seconds} seconds, so it was stopped. A damaged shape can cause that: see Checks.`));
      const watchdog = setTimeout(hung, 1000 * seconds);
      this.#settle = (answer) => {
        clearTimeout(watchdog);
        if (answer instanceof Error) this.#worker.terminate();
        resolve(answer);
      };
      this.#worker.postMessage(request);
    });
  }
}
