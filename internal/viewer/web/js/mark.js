// Which shapes and faces stand out for a selection, and how.

import { channels, faultColor, marking, selectionColor, State } from './materials.js';

/** @import { Fault } from './checks.js' */
/** @import { Coloring } from './coloring.js' */
/** @import { Entry } from './entries.js' */
/** @import { FaceTest } from './shapes.js' */

/**
 * @typedef {object} Manner
 * @property {number} color
 * @property {boolean} hatched the marked faces keep their colours, which mean something
 * @property {boolean} drained the others lose theirs, which could be taken for the mark's
 */

/** @type {Record<string, Manner>} */
const manners = {
  plain: { color: selectionColor, hatched: false, drained: false },
  hatched: { color: selectionColor, hatched: true, drained: false },
  joint: { color: selectionColor, hatched: false, drained: true },
  fault: { color: faultColor, hatched: false, drained: true },
};

export class Mark {
  /** @type {FaceTest | undefined} */ faces;
  /** @type {number | undefined} the class of the colouring that is marked */ legendClass;
  #manner = manners.plain;
  #shapes;
  #parentShapes;

  /**
   * @param {number[]} shapes
   * @param {number[]} parentShapes
   */
  constructor(shapes = [], parentShapes = []) {
    this.all = [...shapes, ...parentShapes];
    this.#shapes = new Set(shapes);
    this.#parentShapes = new Set(parentShapes);
  }

  /**
   * @param {Entry | undefined} entry
   * @param {Coloring} coloring
   * @param {number} [triangle] the one that was clicked
   */
  static ofEntry(entry, coloring, triangle) {
    if (!entry) return new Mark();
    const mark = new Mark(entry.shapes, entry.parentShapes);
    if (entry.kind === 'joint') mark.#manner = manners.joint;
    else if (entry.shapes.some((shape) => coloring.classOfFace(shape))) mark.#manner = manners.hatched;

    const clickedClass = entry.kind === 'shape' && triangle !== undefined ? coloring.classOfFace(entry.number)?.(triangle) : undefined;
    const facesClass = entry.kind === 'faces' ? entry.number : clickedClass;
    if (facesClass !== undefined) mark.faces = coloring.facesOf(facesClass);
    mark.legendClass = entry.kind === coloring.name ? entry.number : facesClass;
    return mark;
  }

  /** @param {Fault} fault */
  static ofFault({ finding, faces }) {
    const mark = new Mark(faces.size ? [...faces.keys()] : finding.shapes);
    mark.#manner = manners.fault;
    mark.faces = (shape) => {
      const triangles = new Set(faces.get(shape));
      return triangles.size ? (triangle) => triangles.has(triangle) : null;
    };
    return mark;
  }

  /** @param {number} shape */
  stateOf(shape) {
    if (this.#shapes.has(shape)) return State.marked;
    return this.#parentShapes.has(shape) ? State.parent : State.shown;
  }

  /** @param {boolean} inSight whether any marked shape is */
  setShading(inSight) {
    const { color, hatched, drained } = this.#manner;
    marking.markColor.value = channels(color);
    marking.hatched.value = Number(hatched);
    marking.drained.value = Number(drained && inSight);
    marking.unmarkedLight.value = inSight ? 0.68 : 1;
  }
}
