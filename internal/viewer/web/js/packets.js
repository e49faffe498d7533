// Asks the server, and describes its answers. packet.go writes them. An index of -1 stands for none.

/**
 * @typedef {[first: number, count: number]} Span where an array lies in its packet
 * @typedef {[number, number, number]} Point
 * @typedef {[least: Point, greatest: Point]} Corners
 *
 * @typedef {{name: string, folder: boolean, files: string[], overlay: string}} Start
 * @typedef {{file: string, overlay: string}} Stamps
 *
 * @typedef {{name: string, class: string, depth: number, body: number, shape: number}} SceneNode listed depth first
 * @typedef {{name: string, motion: string, filter: number, mass: string, friction: string, restitution: string}} Body
 * @typedef {{geometry: number, world: number[], box: Corners}} Placement
 * @typedef {{name: string, class: string, body: number, filter: number, surfaces: number[], placement: Placement | null}} Shape
 * @typedef {{kind: string, radius: string, vertices: Span, triangles: Span, surfaceOf: Span, sectionOf: Span}} Geometry
 * @typedef {{name: string, color: number}} Surface
 * @typedef {{name: string, kind: string, class: string, child: number, parent: number, frame: number[] | null,
 *   limits: [name: string, range: string][]}} Joint
 * @typedef {{name: string, parent: number, body: number, position: Point | null}} Bone
 * @typedef {{name: string, bones: Bone[]}} Skeleton
 * @typedef {Packet<{summary: string, warnings: string[], nodes: SceneNode[], bodies: Body[], shapes: Shape[],
 *   geometries: Geometry[], surfaces: Surface[], joints: Joint[], skeletons: Skeleton[], palette: Span}>} Collision
 *
 * @typedef {{rule: string, subject: string, message: string, shapes: number[], box: Corners | null}} Finding
 * @typedef {Packet<{trees: {world: number[], corners: Span, depths: Span}[]}>} Trees
 * @typedef {Packet<{warnings: string[], box: Corners, vertices: Span, triangles: Span, distances: Span,
 *   mean: number, largest: number}>} Measured
 *
 * @typedef {{start: Start, stamps: Stamps, scene: Collision, trees: Trees,
 *   findings: {findings: Finding[], unchecked: string[]}, overlay: Measured}} Answers
 */

/**
 * @template Header
 * @typedef {Header & {floats: (span: Span) => Float32Array, integers: (span: Span) => Uint32Array}} Packet
 */

/**
 * @param {string} topic
 * @param {string} file
 */
export const address = (topic, file) => `api/${topic}?${new URLSearchParams({ file })}`;

export class NoAnswer extends Error {}

/**
 * Returns the server's answer, or the Error that says why there is none.
 * @template {keyof Answers} Topic
 * @param {Topic} topic
 * @param {string} file
 * @param {RequestInit} [request]
 * @returns {Promise<Answers[Topic] | Error>}
 */
export async function ask(topic, file, request) {
  /** @type {ArrayBuffer} */
  let bytes;
  try {
    const response = await fetch(address(topic, file), request);
    if (!response.ok) return new Error(await response.text());
    bytes = await response.arrayBuffer();
  } catch {
    return new NoAnswer('hkx does not answer; start it again');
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
