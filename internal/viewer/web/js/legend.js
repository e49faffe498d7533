// The key to the colours. Each row counts what it names, and selects it.

import { make, part, swatch } from './dom.js';
import { VirtualList } from './list.js';
import { inHalves } from './names.js';
import { number } from './units.js';

/** @import { Coloring, LegendRow } from './coloring.js' */

export class Legend {
  /** @type {Coloring['counts']} */ #counts = 'triangles';
  #list;

  /** @param {(row: LegendRow) => void} choose */
  constructor(choose) {
    this.#list = new VirtualList(part('legend-rows'), { rowHeight: 20, fill: this.#fill.bind(this), choose });
  }

  get rows() {
    return this.#list.items;
  }

  /** @param {Coloring | undefined} coloring */
  show(coloring) {
    const rows = coloring?.legend() ?? [];
    this.#counts = coloring?.counts ?? 'triangles';
    part('legend').hidden = rows.length === 0;
    part('legend-counts').textContent = this.#counts;
    this.#list.setItems(rows);
  }

  /** @param {number | undefined} chosen a class of the colouring */
  setChosen(chosen) {
    this.#list.setChosen(this.rows.find((row) => row.number === chosen));
  }

  /**
   * @param {HTMLElement} element
   * @param {LegendRow} row
   */
  #fill(element, row) {
    const count = this.#counts === 'shapes' ? row.shapes.length : row.triangles;
    element.title = row.name;
    element.append(swatch(row.color), inHalves(row.name), make('small', {}, number(count)));
  }
}
