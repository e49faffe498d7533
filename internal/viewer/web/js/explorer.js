// Selecting, hiding and framing the parts of the collision on show.

import { boxOf, facesBox, movedBoxes, shapeBoxes } from './boxes.js';
import { showCards } from './cards.js';
import { Coloring } from './coloring.js';
import { byId } from './dom.js';
import { Entries, newEntry } from './entries.js';
import { Legend } from './legend.js';
import { Look } from './look.js';
import { Mark } from './mark.js';
import { State } from './materials.js';
import { Outliner } from './outliner.js';
import { Shapes } from './shapes.js';
import { Succession } from './succession.js';
import { number } from './units.js';

/** @import { Fault } from './checks.js' */
/** @import { LegendRow } from './coloring.js' */
/** @import { Entry } from './entries.js' */
/** @import { Collision } from './packets.js' */
/** @import { Stage } from './stage.js' */

/** Sends 'select' whenever the selection changes, and 'hide' when shapes are hidden or shown. */
export class Explorer extends EventTarget {
  look = new Look(() => this.#lookChanged());
  /** @type {Entry | undefined} */ selected;
  /** @type {{collision: Collision, shapes: Shapes, entries: Entries, coloring: Coloring} | undefined} */ #shown;
  /** @type {Entries | undefined} of the last file that could be read */ #entries;
  /** @type {number | undefined} the one that was clicked */ #triangle;
  /** @type {Set<number>} */ #hidden = new Set();
  #mark = new Mark();
  #stage;
  #legend = new Legend((row) => this.#selectRow(row));
  #outliner = new Outliner({
    select: (entry) => this.select(entry),
    frame: () => this.#stage.camera.frame(this.focusBoxes()),
    toggleHidden: (entry) => this.toggleHidden(entry),
    isHidden: (entry) => this.#isHidden(entry),
    colorOf: (entry) => this.#colorOf(entry),
  });

  /** @param {Stage} stage */
  constructor(stage) {
    super();
    this.#stage = stage;
  }

  /** The shapes on the stage. */
  get shapes() {
    return this.#shown?.shapes;
  }

  /** @returns {ReadonlySet<number>} */
  get hidden() {
    return this.#hidden;
  }

  /**
   * @param {Collision} collision
   * @param {boolean} fresh false keeps what was selected, hidden and folded
   */
  show(collision, fresh) {
    const entries = new Entries(collision);
    const succession = fresh || !this.#entries ? undefined : new Succession(this.#entries, entries);
    const before = fresh ? undefined : this.selected;
    this.#shown?.shapes.dispose();
    this.#entries = entries;
    this.#shown = { collision, entries, shapes: new Shapes(collision), coloring: new Coloring(this.look.choice.coloring, collision) };
    this.#stage.scene.add(this.#shown.shapes.group);
    this.#hidden = new Set(succession?.ofShapes(this.#hidden));
    this.#outliner.show(entries.all, succession && ((entry) => succession.ofEntry(entry)));
    this.#paint();

    const row = before?.kind === 'faces' && this.#legend.rows.find(({ name }) => name === before.name);
    if (row) this.#selectRow(row);
    else this.select(before && succession?.ofEntry(before));
  }

  /** Empties the view, but remembers its state for when the file can be read again. */
  clear() {
    this.#shown?.shapes.dispose();
    this.#shown = undefined;
    this.#outliner.clear();
    this.#legend.show(undefined);
    showCards([], () => {});
  }

  /**
   * @param {Entry | undefined} entry
   * @param {number} [triangle] the one that was clicked
   */
  select(entry, triangle) {
    if (!this.#shown) return;
    this.#triangle = triangle;
    this.#setSelection(entry, Mark.ofEntry(entry, this.#shown.coloring, triangle));
  }

  /** @param {MouseEvent} event */
  selectAt(event) {
    const hit = this.#shown?.shapes.pick(this.#stage.rayAt(event));
    this.select(hit && this.#entries?.shapes[hit.shape], hit?.triangle);
  }

  /** @param {number} joint */
  selectJoint(joint) {
    this.select(this.#entries?.joints[joint]);
  }

  /** @param {Fault} fault */
  selectFault(fault) {
    const { subject, shapes } = fault.finding;
    this.#setHidden([...this.#hidden].filter((shape) => !shapes.includes(shape)));
    const entry = this.#entries?.all.find(({ name, holds }) => holds && name === subject);
    this.#setSelection(entry, Mark.ofFault(fault), [fault.card]);
  }

  /** @param {KeyboardEvent} event an arrow key, for the outline */
  step(event) {
    this.#outliner.step(event);
  }

  toggleHidden(entry = this.selected) {
    if (!entry?.holds) return;
    const own = new Set(entry.shapes);
    this.#setHidden(this.#isHidden(entry) ? [...this.#hidden].filter((shape) => !own.has(shape)) : [...this.#hidden, ...own]);
  }

  isolate() {
    if (this.#mark.all.length) this.#setHidden(this.#allShapes().filter((shape) => this.#mark.stateOf(shape) === State.shown));
  }

  showAll() {
    this.#setHidden([]);
  }

  /** Returns a box for every shape, bone and pivot. */
  boxes() {
    return this.#boxesOf(this.#allShapes(), this.#shown?.entries.all ?? []);
  }

  /** Returns the boxes of what is not hidden. */
  visibleBoxes() {
    return this.#hidden.size ? this.#boxesOf(this.#allShapes().filter((shape) => !this.#hidden.has(shape)), []) : this.boxes();
  }

  /** Returns the boxes of the selection. */
  focusBoxes() {
    if (!this.#shown || !this.selected) return [];
    const { collision } = this.#shown;
    const { faces, all } = this.#mark;
    if (!faces) return this.#boxesOf(all, [this.selected]);
    return all.flatMap((shape) => {
      const isMarked = faces(shape);
      return isMarked ? facesBox(collision, shape, isMarked) : shapeBoxes(collision, [shape]);
    });
  }

  /** @param {LegendRow} row */
  #selectRow(row) {
    if (!this.#shown) return;
    const { entries, coloring } = this.#shown;
    const listed = { shape: entries.shapes, body: entries.bodies }[coloring.name]?.[row.number];
    /** @type {Entry['cards']} */
    const cards = () => [{ title: row.name, facts: [['Shapes', number(row.shapes.length)], ['Triangles', number(row.triangles)]] }];
    const whole = row.shapes.every((shape) => !coloring.classOfFace(shape));
    this.select(listed ?? newEntry({ kind: 'faces', number: row.number, name: row.name, shapes: row.shapes, holds: whole, cards }));
  }

  /**
   * @param {Entry | undefined} entry
   * @param {Mark} mark
   * @param {import('./facts.js').Card[]} [cards]
   */
  #setSelection(entry, mark, cards = entry?.cards(this.#triangle) ?? []) {
    this.selected = entry;
    this.#mark = mark;
    showCards(cards, (linked) => this.select(linked));
    this.#outliner.reveal(entry);
    this.#legend.setChosen(mark.legendClass);
    this.#applyStates();
    this.dispatchEvent(new Event('select'));
  }

  #allShapes() {
    return [...(this.#shown?.collision.shapes.keys() ?? [])];
  }

  /**
   * @param {number[]} shapes
   * @param {Entry[]} entries
   */
  #boxesOf(shapes, entries) {
    if (!this.#shown) return [];
    const { collision, shapes: { motions } } = this.#shown;
    if (motions.size > 0) return shapes.flatMap((shape) => movedBoxes(collision, shape, motions));
    const points = entries.flatMap((entry) => entry.points).map((point) => boxOf([point, point]));
    return [...shapeBoxes(collision, shapes), ...points];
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
    if (!this.#shown || !holds) return undefined;
    const { collision, coloring } = this.#shown;
    const colors = new Set(shapes.map((shape) => {
      const single = collision.shapes[shape].placement && !coloring.classOfFace(shape);
      return single ? coloring.colorOf(coloring.classOfShape(shape)) : undefined;
    }));
    return colors.size === 1 ? [...colors][0] : undefined;
  }

  /** @param {number[]} shapes */
  #setHidden(shapes) {
    const before = this.#hidden;
    this.#hidden = new Set(shapes);
    if (before.size === this.#hidden.size && shapes.every((shape) => before.has(shape))) return;
    this.#outliner.refresh();
    this.#applyStates();
    this.dispatchEvent(new Event('hide'));
  }

  #applyStates() {
    const mark = this.#mark;
    this.#shown?.shapes.setStates((shape) => (this.#hidden.has(shape) ? State.hidden : mark.stateOf(shape)), mark.faces);
    mark.setShading(mark.all.some((shape) => !this.#hidden.has(shape)));
    byId('isolate', HTMLButtonElement).disabled = mark.all.length === 0;
    byId('show-all', HTMLButtonElement).disabled = this.#hidden.size === 0;
    this.#stage.redraw();
  }

  #lookChanged() {
    if (!this.#shown) return;
    const recolored = this.look.choice.coloring !== this.#shown.coloring.name;
    if (recolored) this.#shown.coloring = new Coloring(this.look.choice.coloring, this.#shown.collision);
    this.#paint();
    if (recolored) this.select(this.selected?.kind === 'faces' ? undefined : this.selected, this.#triangle);
    else this.#legend.setChosen(this.#mark.legendClass);
  }

  #paint() {
    this.#shown?.shapes.setLook(this.look.choice.style, this.#shown.coloring);
    this.#legend.show(this.#shown?.coloring);
    this.#outliner.refresh();
    this.#stage.redraw();
  }
}
