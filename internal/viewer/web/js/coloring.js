// The ways to colour shapes, and the rows of the legend that each has.

import { compareNames } from './names.js';

/** @import { Collision, Geometry, Shape } from './packets.js' */

/**
 * A colouring sorts shapes, or their faces, into numbered classes: by shape, body, surface or section. Class -1 is the rest.
 * @typedef {object} Scheme
 * @property {(shape: Shape, index: number) => number} classOfShape
 * @property {(shape: Shape, geometry: Geometry) => ((triangle: number) => number) | null} [classOfFace] overrides classOfShape
 * @property {(number: number) => string} nameOf
 * @property {(number: number) => number | undefined} colorOf
 * @property {'triangles' | 'shapes'} counts
 *
 * @typedef {{number: number, name: string, color: number, shapes: number[], triangles: number}} LegendRow
 */

const grey = 0xaab2c0;

/** @type {Record<string, (collision: Collision, palette: Uint32Array) => Scheme>} */
const schemes = {
  shape: ({ shapes }, palette) => ({
    classOfShape: (_, index) => index,
    nameOf: (shape) => shapes[shape].name,
    colorOf: (shape) => palette[shape],
    counts: 'triangles',
  }),

  body({ nodes }, palette) {
    const names = new Map(nodes.filter(({ body }) => body >= 0).map(({ body, name }) => [body, name]));
    return {
      classOfShape: ({ body }) => body,
      nameOf: (body) => names.get(body) ?? 'no body',
      colorOf: (body) => palette[body],
      counts: 'shapes',
    };
  },

  surface: ({ surfaces, integers }) => ({
    classOfShape: (shape) => shape.surfaces[0] ?? -1,
    classOfFace(shape, geometry) {
      const surfaceOf = integers(geometry.surfaceOf);
      return surfaceOf.length ? (triangle) => shape.surfaces[surfaceOf[triangle]] : null;
    },
    nameOf: (surface) => surfaces[surface]?.name ?? 'no surface',
    colorOf: (surface) => surfaces[surface]?.color,
    counts: 'triangles',
  }),

  section: ({ integers }, palette) => ({
    classOfShape: () => -1,
    classOfFace(_, geometry) {
      const sectionOf = integers(geometry.sectionOf);
      return sectionOf.length ? (triangle) => sectionOf[triangle] : null;
    },
    nameOf: (section) => (section < 0 ? 'no sections' : `section ${section}`),
    colorOf: (section) => palette[section],
    counts: 'triangles',
  }),

  plain: () => ({ classOfShape: () => -1, nameOf: () => '', colorOf: () => undefined, counts: 'shapes' }),
};

export class Coloring {
  #collision;
  #scheme;

  /**
   * @param {string} name
   * @param {Collision} collision
   */
  constructor(name, collision) {
    this.name = name;
    this.#collision = collision;
    this.#scheme = schemes[name](collision, collision.integers(collision.palette));
    this.counts = this.#scheme.counts;
  }

  /** @param {number} shape */
  classOfShape(shape) {
    return this.#scheme.classOfShape(this.#collision.shapes[shape], shape);
  }

  /**
   * Returns null for a shape whose faces are all of its own class.
   * @param {number} index
   */
  classOfFace(index) {
    const shape = this.#collision.shapes[index];
    if (!shape.placement) return null;
    return this.#scheme.classOfFace?.(shape, this.#collision.geometries[shape.placement.geometry]) ?? null;
  }

  /** @param {number} number a class */
  colorOf(number) {
    return this.#scheme.colorOf(number) ?? grey;
  }

  /**
   * Picks the faces of one class.
   * @param {number} number
   * @returns {import('./shapes.js').FaceTest}
   */
  facesOf(number) {
    return (shape) => {
      const classOf = this.classOfFace(shape);
      return classOf && ((triangle) => classOf(triangle) === number);
    };
  }

  legend() {
    if (this.name === 'plain') return [];
    /** @type {Map<number, LegendRow>} */
    const rows = new Map();
    /** @type {Map<string, Map<number, number>>} */
    const tallies = new Map(); // a mesh may be placed thousands of times
    for (const [index, shape] of this.#collision.shapes.entries()) {
      if (!shape.placement) continue;
      const key = `${shape.placement.geometry} ${shape.surfaces} ${this.classOfShape(index)}`;
      const tally = tallies.get(key) ?? this.#tally(index, this.#collision.geometries[shape.placement.geometry]);
      tallies.set(key, tally);
      for (const [number, triangles] of tally) {
        const row = rows.get(number) ?? { number, name: this.#scheme.nameOf(number), color: this.colorOf(number), shapes: [], triangles: 0 };
        row.shapes.push(index);
        row.triangles += triangles;
        rows.set(number, row);
      }
    }
    return [...rows.values()].sort((a, b) => (this.name === 'surface' ? compareNames(a.name, b.name) : a.number - b.number));
  }

  /**
   * Counts a shape's triangles by class.
   * @param {number} shape
   * @param {Geometry} geometry
   */
  #tally(shape, geometry) {
    const triangles = geometry.triangles[1] / 3;
    const classOf = this.classOfFace(shape);
    if (!classOf) return new Map([[this.classOfShape(shape), triangles]]);
    /** @type {Map<number, number>} */
    const tally = new Map();
    for (let triangle = 0; triangle < triangles; triangle++) {
      const number = classOf(triangle);
      tally.set(number, (tally.get(number) ?? 0) + 1);
    }
    return tally;
  }
}
