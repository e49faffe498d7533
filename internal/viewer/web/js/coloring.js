// The ways to colour shapes, and the legend of each.

import { make, part, swatch } from './dom.js';
import { number } from './units.js';

/** @import { Collision, Geometry, Shape } from './packets.js' */

/**
 * @typedef {object} Coloring
 * @property {(shape: Shape, index: number) => number} ofShape
 * @property {(shape: Shape, geometry: Geometry) => ((triangle: number) => number) | null} [ofFaces] overrides ofShape
 * @property {{name: string, color: number}[]} legend
 */

const grey = 0xaab2c0;
const legendLines = 256;

/** @type {Record<string, (collision: Collision, palette: Uint32Array) => Coloring>} */
const colorings = {
  shape: ({ shapes }, palette) => ({
    ofShape: (_, index) => palette[index],
    legend: shapes.flatMap(({ name, placement }, i) => (placement ? [{ name, color: palette[i] }] : [])),
  }),

  body: ({ shapes, nodes }, palette) => ({
    ofShape: ({ body }) => palette[body] ?? grey,
    legend: [
      ...nodes.filter(({ body }) => body >= 0).map(({ name, body }) => ({ name, color: palette[body] })),
      ...(shapes.some(({ body }) => body < 0) ? [{ name: 'no body', color: grey }] : []),
    ],
  }),

  surface: ({ surfaces, integers }) => ({
    ofShape: (shape) => surfaces[shape.surfaces[0]]?.color ?? grey,
    ofFaces(shape, geometry) {
      const surfaceOf = integers(geometry.surfaceOf);
      return surfaceOf.length ? (triangle) => surfaces[shape.surfaces[surfaceOf[triangle]]].color : null;
    },
    legend: surfaces.toSorted((a, b) => a.name.localeCompare(b.name, 'en', { numeric: true })),
  }),

  section({ geometries, integers }, palette) {
    const count = geometries.reduce((most, { sectionOf }) => Math.max(most, sectionCount(integers(sectionOf))), 0);
    return {
      ofShape: () => grey,
      ofFaces(_, geometry) {
        const sectionOf = integers(geometry.sectionOf);
        return sectionOf.length ? (triangle) => palette[sectionOf[triangle]] : null;
      },
      legend: [
        ...(geometries.some(({ sectionOf }) => sectionOf[1] === 0) ? [{ name: 'no sections', color: grey }] : []),
        ...Array.from({ length: count }, (_, i) => ({ name: `section ${i}`, color: palette[i] })),
      ],
    };
  },

  plain: () => ({ ofShape: () => grey, legend: [] }),
};

/** @param {Uint32Array} sectionOf */
export const sectionCount = (sectionOf) => sectionOf.reduce((count, section) => Math.max(count, section + 1), 0);

/**
 * @param {string} name
 * @param {Collision} collision
 */
export const coloringBy = (name, collision) => colorings[name](collision, collision.integers(collision.palette));

/** @param {Coloring['legend']} entries */
export function showLegend(entries) {
  const shown = entries.slice(0, legendLines);
  const legend = part('legend');
  legend.hidden = entries.length === 0;
  legend.replaceChildren(...shown.map(({ name, color }) => make('div', {}, swatch(color), make('span', {}, name))));
  if (shown.length < entries.length) legend.append(make('small', {}, `and ${number(entries.length - shown.length)} more`));
}
