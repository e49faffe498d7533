// What the page and the engine's worker say to each other, and the sizes that both must know.
// Places are on the file's own axes, in metres. An index of -1 stands for none.

/**
 * @typedef {[number, number, number]} Point
 * @typedef {{position: Point, rotation: [number, number, number, number]}} Pose
 * @typedef {{from: Point, direction: Point}} Ray
 *
 * @typedef {{kind: 'mesh', vertices: Float32Array, triangles: Uint32Array} | {kind: 'hull', vertices: Float32Array, radius: number} |
 *   {kind: 'capsule', end: Point, radius: number}} Form a shape around its own centre; a capsule runs from -end to end
 * @typedef {Pose & {shape: number, form: number}} Part
 * @typedef {{number: number, moves: boolean, mass: number, friction: number, restitution: number, center: Point, parts: Part[]}} PlannedBody
 *   number is the file's; a mass of 0 follows from the volume
 * @typedef {{pivot: Point, x: Point, y: Point}} JointFrame
 * @typedef {{min: number, max: number}} Range
 * @typedef {object} PlannedJoint
 * @property {'hinge' | 'ball' | 'rigid'} kind
 * @property {number} child
 * @property {number} parent -1 for the world
 * @property {JointFrame} childFrame
 * @property {JointFrame} parentFrame
 * @property {Partial<Record<string, Range>>} limits by the library's names
 * @typedef {{up: Point, origin: Point, floor: {center: Point, width: number}, forms: Form[], bodies: PlannedBody[], joints: PlannedJoint[]}} Plan
 *
 * @typedef {keyof typeof toys} Toy
 * @typedef {{body: number} | {toy: number}} Holdable
 * @typedef {{kind: 'shoot', ray: Ray} | {kind: 'throw', toy: Toy, ray: Ray} | {kind: 'grab', held: Holdable, point: Point} |
 *   {kind: 'pull', point: Point} | {kind: 'release'} | {kind: 'stand', ray: Ray} | {kind: 'resume', feet: Point} | {kind: 'leave'}} Action
 * @typedef {{heading: Point, running: boolean, jumping: boolean, toEye: Point}} Steering heading has the length 1 or 0; toEye is from the head
 * @typedef {{seconds: number, actions: Action[], steering?: Steering}} Turn
 *
 * @typedef {{shape: number, triangle: number, toy?: Toy}} Touched without a shape or a toy, it is the floor
 * @typedef {Touched & {point: Point, normal: Point}} Hit on a moving body, these are as the file places that body
 * @typedef {{feet: Point, ground?: Touched & {slope: number}, obstacle?: Touched, eyeDistance: number}} Stance
 * @typedef {object} Frame
 * @property {number} time in seconds since the start
 * @property {(Pose & {body: number})[]} moved each pose takes a body from where the file has it to where it is
 * @property {(Pose & {number: number, toy: Toy})[]} [toys] all of them, when any has moved
 * @property {(Hit | undefined)[]} shots
 * @property {Point} [held] the point by which something is dragged
 * @property {Stance} [walker]
 * @property {string[]} notes
 */

/** Sizes are widths in metres, and masses are in kilograms. */
export const toys = {
  ball: { size: 0.2, mass: 1, friction: 0.6, restitution: 0.5 },
  box: { size: 0.3, mass: 5, friction: 0.6, restitution: 0.1 },
};

/** In metres and radians. */
export const person = { height: 1.8, radius: 0.3, eyeHeight: 1.65, step: 0.35, slope: Math.PI / 4 };
