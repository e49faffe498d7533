// Selecting, hiding and framing the parts of the collision on show.

import { Vector3 } from '../three.js';
import { boxOf, shapeBoxes } from './boxes.js';
import { faultColor } from './checks.js';
import { coloringBy, showLegend } from './coloring.js';
import { byId } from './dom.js';
import { entriesOf } from './entries.js';
import { showCards } from './facts.js';
import { Look } from './look.js';
import { channels, markColor, State, unmarkedLight } from './materials.js';
import { Outliner } from './outliner.js';
import { Shapes } from './shapes.js';
import { Sketch } from './sketch.js';

/** @import { Coloring } from './coloring.js' */
/** @import { Entry } from './entries.js' */
/** @import { Collision, Finding } from './packets.js' */
/** @import { Stage } from './stage.js' */

const selectionColor = 0xff9f38;

/** Sends 'select' whenever the selection changes. */
export class Explorer extends EventTarget {
  look = new Look(() => this.#applyLook());
  /** @type {{collision: Collision, shapes: Shapes, entries: Entry[], coloring?: Coloring} | undefined} */ #shown;
  /** @type {Entry | undefined} */ #selected;
  /** @type {Set<number>} */ #marked = new Set();
  /** @type {Set<number>} */ #hidden = new Set();
  #stage;
  #points;
  #outliner = new Outliner({
    select: (entry) => this.select(entry),
    frame: () => this.#stage.frame(this.focusBoxes()),
    toggleHidden: (entry) => this.toggleHidden(entry),
    isHidden: (entry) => this.#isHidden(entry),
    colorOf: (entry) => this.#colorOf(entry),
  });

  /** @param {Stage} stage */
  constructor(stage) {
    super();
    this.#stage = stage;
    this.#points = new Sketch(stage, 4);
  }

  /**
   * @param {Collision} collision
   * @param {boolean} fresh false keeps what was selected, hidden and folded
   */
  show(collision, fresh) {
    this.#shown?.shapes.dispose();
    const [shapes, entries] = [new Shapes(collision), entriesOf(collision)];
    this.#shown = { collision, shapes, entries };
    this.#stage.scene.add(shapes.group);
    this.#hidden = new Set(fresh ? [] : [...this.#hidden].filter((shape) => shape < collision.shapes.length));
    this.#outliner.show(entries, fresh);
    this.#applyLook();
    this.select(fresh ? undefined : entries.find(({ key }) => key === this.#selected?.key));
  }

  /** Empties the view, but remembers its state for when the file can be read again. */
  clear() {
    this.#shown?.shapes.dispose();
    this.#shown = undefined;
    this.#outliner.show([], false);
    this.#points.clear();
    showLegend([]);
    showCards([]);
  }

  /**
   * @param {Entry | undefined} entry
   * @param {number} [triangle]
   */
  select(entry, triangle) {
    this.#selected = entry;
    showCards(entry?.cards(triangle) ?? []);
    this.#outliner.reveal(entry);
    this.#points.draw((pen) => entry?.points.forEach((point) => pen.dot(new Vector3(...point), selectionColor, 14)));
    this.#mark(entry?.shapes ?? [], selectionColor);
    this.dispatchEvent(new Event('select'));
  }

  /** @param {MouseEvent} event */
  selectAt(event) {
    const hit = this.#shown?.shapes.pick(this.#stage.rayAt(event));
    this.select(hit && this.#shown?.entries.find(({ shape }) => shape === hit.shape), hit?.triangle);
  }

  /** @param {Finding} finding */
  selectFault({ subject, shapes }) {
    this.select(this.#shown?.entries.find(({ key }) => key === subject));
    for (const shape of shapes) this.#hidden.delete(shape);
    this.#outliner.refresh();
    this.#mark(shapes, faultColor);
  }

  toggleHidden(entry = this.#selected) {
    if (!entry?.holds) return;
    const own = new Set(entry.shapes);
    this.#setHidden(this.#isHidden(entry) ? [...this.#hidden].filter((shape) => !own.has(shape)) : [...this.#hidden, ...own]);
  }

  isolate() {
    if (this.#marked.size) this.#setHidden(this.#allShapes().filter((shape) => !this.#marked.has(shape)));
  }

  showAll() {
    this.#setHidden([]);
  }

  get hasSelection() {
    return this.#selected !== undefined;
  }

  /** Returns a box for every shape, bone and pivot. */
  boxes() {
    return this.#boxesOf(this.#allShapes(), this.#shown?.entries ?? []);
  }

  /** Returns the boxes of the selection, or without one, of what is not hidden. */
  focusBoxes() {
    if (this.#selected) return this.#boxesOf(this.#selected.shapes, [this.#selected]);
    return this.#hidden.size ? this.#boxesOf(this.#allShapes().filter((shape) => !this.#hidden.has(shape)), []) : this.boxes();
  }

  #allShapes() {
    return [...(this.#shown?.collision.shapes.keys() ?? [])];
  }

  /**
   * @param {number[]} shapes
   * @param {Entry[]} entries
   */
  #boxesOf(shapes, entries) {
    const points = entries.flatMap((entry) => entry.points).map((point) => boxOf([point, point]));
    return this.#shown ? [...shapeBoxes(this.#shown.collision, shapes), ...points] : [];
  }

  /** @param {Entry} entry */
  #isHidden({ holds, shapes }) {
    return holds && shapes.length > 0 && shapes.every((shape) => this.#hidden.has(shape));
  }

  /**
   * Returns the colour of an entry that has just one.
   * @param {Entry} entry
   */
  #colorOf({ holds, shapes }) {
    if (!this.#shown?.coloring || !holds) return undefined;
    const { collision, coloring } = this.#shown;
    const colors = new Set(shapes.map((index) => {
      const shape = collision.shapes[index];
      const single = shape.placement && !coloring.ofFaces?.(shape, collision.geometries[shape.placement.geometry]);
      return single ? coloring.ofShape(shape, index) : undefined;
    }));
    return colors.size === 1 ? [...colors][0] : undefined;
  }

  /** @param {number[]} shapes */
  #setHidden(shapes) {
    this.#hidden = new Set(shapes);
    this.#outliner.refresh();
    this.#applyStates();
  }

  /**
   * @param {number[]} shapes
   * @param {number} color
   */
  #mark(shapes, color) {
    this.#marked = new Set(shapes);
    markColor.value = channels(color);
    this.#applyStates();
  }

  #applyStates() {
    this.#shown?.shapes.setStates((shape) => (this.#hidden.has(shape) ? State.hidden : this.#marked.has(shape) ? State.marked : State.shown));
    unmarkedLight.value = [...this.#marked].some((shape) => !this.#hidden.has(shape)) ? 0.72 : 1;
    byId('isolate', HTMLButtonElement).disabled = this.#marked.size === 0;
    byId('show-all', HTMLButtonElement).disabled = this.#hidden.size === 0;
    this.#stage.redraw();
  }

  #applyLook() {
    if (!this.#shown) return;
    const { style, coloring } = this.look.choice;
    this.#shown.coloring = coloringBy(coloring, this.#shown.collision);
    this.#shown.shapes.setLook(style, this.#shown.coloring);
    showLegend(this.#shown.coloring.legend);
    this.#outliner.refresh();
    this.#stage.redraw();
  }
}
