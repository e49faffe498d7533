// Asks the server, and describes its answers. packet.go writes them. An index of -1 stands for none.

/**
 * @typedef {[first: number, count: number]} Span where an array lies in its packet
 * @typedef {[number, number, number]} Point
 * @typedef {[least: Point, greatest: Point]} Corners
 *
 * @typedef {{done: number, total: number}} Progress
 * @typedef {object} Listing
 * @property {string} name
 * @property {boolean} folder false when one file is shown
 * @property {string[]} groups the folders and games, when there are several; their files' names start with them
 * @property {string} overlay
 * @property {string[]} modelExtensions
 * @property {string} revision '' until the first listing is done
 * @property {string[] | null} files null when the revision is the one that the page has
 * @property {string[] | null} stamps for each file, text that changes when it does
 * @property {string[]} problems
 * @property {Progress} progress
 * @typedef {{file: string, overlay: string, ownModel: string}} Stamps
 * @typedef {{faults: number, clips: number, problem: string, picture: boolean}} Glance
 * @typedef {Progress & {found: string[], unreadable: number, error?: string}} Matches
 *
 * @typedef {{name: string, class: string, depth: number, body: number, shape: number}} SceneNode listed depth first
 * @typedef {{name: string, motion: string, filter: number, mass: string, friction: string, restitution: string}} Body
 * @typedef {{geometry: number, world: number[], box: Corners}} Placement
 * @typedef {{name: string, class: string, body: number, filter: number, surfaces: number[], placement: Placement | null}} Shape
 * @typedef {{kind: string, radius: string, vertices: Span, triangles: Span, surfaceOf: Span, sectionOf: Span}} Geometry
 * @typedef {{name: string, color: number}} Surface
 * @typedef {{name: string, min: number, max: number}} Range in radians
 * @typedef {{name: string, kind: string, class: string, child: number, parent: number, frame: number[] | null,
 *   parentFrame: number[] | null, ranges: Range[]}} Joint both frames are in the world; the first is the child's
 * @typedef {{name: string, parent: number, body: number, position: Point | null}} Bone
 * @typedef {{name: string, bones: Bone[]}} Skeleton
 * @typedef {{name: string, class: string, codec: string, duration: string, frames: number, tracks: number, skeleton: string,
 *   blend: string, annotations: Annotation[]}} Clip
 * @typedef {{format: string, title: string, refusal: string}} Download
 * @typedef {Packet<{summary: string, warnings: string[], nodes: SceneNode[], bodies: Body[], shapes: Shape[],
 *   geometries: Geometry[], surfaces: Surface[], joints: Joint[], skeletons: Skeleton[], palette: Span,
 *   downloads: Download[], ownModel: string, clips: Clip[]}>} Collision
 *
 * @typedef {{rule: string, subject: string, message: string, shapes: number[], box: Corners | null,
 *   places: number, bounds: Corners | null, faces: {shape: number, triangles: Span}[]}} Finding box is the first place, and bounds holds them all
 * @typedef {Packet<{findings: Finding[], unchecked: string[]}>} Findings
 * @typedef {Packet<{trees: {world: number[], corners: Span, depths: Span}[]}>} Trees
 * @typedef {{box: Corners, vertices: Span, triangles: Span, distances: Span, mean: number, largest: number}} Side
 * @typedef {Packet<Side & {warnings: string[], collision: Side | null}>} Measured
 * @typedef {{time: number, text: string}} Annotation
 * @typedef {Packet<{duration: number, frames: number, parents: number[], positions: Span, box: Corners, travels: boolean,
 *   annotations: Annotation[], warnings: string[]}>} Motion positions has every bone of the first frame, then of the second
 *
 * @typedef {{files: Listing, stamps: Stamps, glance: Glance, scene: Collision, trees: Trees, findings: Findings,
 *   overlay: Measured, clip: Motion}} Answers
 */

/**
 * @template Header
 * @typedef {Header & {floats: (span: Span) => Float32Array, integers: (span: Span) => Uint32Array}} Packet
 */

/**
 * @param {string} topic
 * @param {string | Record<string, string>} about a file's name, or the whole query
 */
export const address = (topic, about) => `api/${topic}?${new URLSearchParams(typeof about === 'string' ? { file: about } : about)}`;

export class NoAnswer extends Error {
  constructor() {
    super('hkx has stopped, or its window was closed. Start it again.');
  }
}

/**
 * Returns the server's answer, or the Error that says why there is none.
 * @template {keyof Answers} Topic
 * @param {Topic} topic
 * @param {string | Record<string, string>} about
 * @param {RequestInit} [request]
 * @returns {Promise<Answers[Topic] | Error>}
 */
export async function ask(topic, about, request) {
  /** @type {ArrayBuffer} */
  let bytes;
  try {
    const response = await fetch(address(topic, about), request);
    if (!response.ok) return new Error(await response.text());
    bytes = await response.arrayBuffer();
  } catch {
    return new NoAnswer();
  }
  const length = new DataView(bytes).getUint32(0, true);
  const header = JSON.parse(new TextDecoder().decode(new Uint8Array(bytes, 4, length)));
  if (header.error !== undefined) return new Error(header.error);
  return {
    ...header,
    floats: (/** @type {Span} */ [first, count]) => new Float32Array(bytes, 4 + length + 4 * first, count),
    integers: (/** @type {Span} */ [first, count]) => new Uint32Array(bytes, 4 + length + 4 * first, count),
  };
}

/**
 * Yields the files that meet some conditions as the server finds them, or an Error and no more.
 * @param {string[]} conditions
 * @param {string[]} words spare the server the files whose names lack them
 * @param {AbortSignal} signal
 * @returns {AsyncGenerator<Matches | Error>}
 */
export async function* find(conditions, words, signal) {
  const query = new URLSearchParams([...conditions.map((each) => ['condition', each]), ...words.map((each) => ['word', each])]);
  try {
    const response = await fetch(`api/find?${query}`, { signal });
    const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
    let unfinished = '';
    for (let chunk = await reader?.read(); chunk?.value !== undefined; chunk = await reader?.read()) {
      const lines = (unfinished + chunk.value).split('\n');
      unfinished = lines.pop() ?? '';
      for (const matches of lines.map((line) => JSON.parse(line))) yield matches.error ? new Error(matches.error) : matches;
    }
  } catch {
    yield new NoAnswer();
  }
}

/** Lets only the latest of a series of requests count. */
export class Latest {
  #controller = new AbortController();

  /** Abandons the request before, and returns the signal for the next. */
  next() {
    this.#controller.abort();
    this.#controller = new AbortController();
    return this.#controller.signal;
  }
}
