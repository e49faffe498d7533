// The file on show: loads it, hands it to the page's parts, and loads it again when it changes on disk.

import { diagonal, union } from './boxes.js';
import { Checks } from './checks.js';
import { part } from './dom.js';
import { Explorer } from './explorer.js';
import { Overlay } from './overlay.js';
import { ask, Latest, NoAnswer } from './packets.js';
import { Rig } from './rig.js';
import { showNotice, showStatus } from './status.js';
import { TreeBoxes } from './trees.js';

/** @import { Collision, Stamps } from './packets.js' */
/** @import { Stage } from './stage.js' */

const watchMilliseconds = 400;

export class View {
  /** @type {string | undefined} the file that the camera was placed for */ #framed;
  #files = new Latest();
  #stage;
  #checks;
  #trees;
  #rig;

  /** @param {Stage} stage */
  constructor(stage) {
    this.#stage = stage;
    this.explorer = new Explorer(stage);
    this.overlay = new Overlay(stage, (shown) => this.explorer.look.setOverlaid(shown));
    this.#trees = new TreeBoxes(stage);
    this.#rig = new Rig(stage);
    this.#checks = new Checks(stage, (finding, place) => {
      this.explorer.selectFault(finding);
      stage.frame([place.clone().expandByScalar(diagonal(place) / 4)]);
    });
    this.explorer.addEventListener('select', () => this.#checks.unchoose());
  }

  /** Fits the selection in the view, or else everything. */
  frame() {
    this.#stage.frame([...this.explorer.focusBoxes(), ...(this.explorer.hasSelection ? [] : [this.overlay.bounds])]);
  }

  /** Steps back when the overlay lies well outside the collision, as one of the wrong scale does. */
  includeOverlay() {
    const bounds = union(this.explorer.boxes());
    const near = bounds.clone().expandByScalar(diagonal(bounds) / 10);
    if (!this.overlay.bounds.isEmpty() && !near.containsBox(this.overlay.bounds)) this.#stage.frame([bounds, this.overlay.bounds]);
  }

  /**
   * Shows a file, and follows it until another is opened.
   * @param {string} file
   */
  async open(file) {
    const signal = this.#files.next();
    /** @type {Stamps | undefined} */
    let seen;
    while (!signal.aborted) {
      const stamps = await ask('stamps', file, { signal });
      if (signal.aborted) return;
      // What is on show stays there when hkx stops.
      const stopped = stamps instanceof NoAnswer && seen !== undefined;
      part('offline').hidden = !stopped;
      if (stamps instanceof Error) {
        if (!stopped) {
          this.#fail(file, stamps);
          seen = undefined;
        }
      } else {
        if (stamps.file !== seen?.file) await this.#load(file, signal);
        else if (stamps.overlay !== seen.overlay) this.overlay.modelChanged();
        seen = stamps;
      }
      await new Promise((resolve) => setTimeout(resolve, watchMilliseconds * (stamps instanceof Error ? 10 : 1)));
    }
  }

  /**
   * @param {string} file
   * @param {AbortSignal} signal
   */
  async #load(file, signal) {
    const collision = await ask('scene', file, { signal });
    if (signal.aborted) return;
    if (collision instanceof Error) return this.#fail(file, collision);
    const fresh = file !== this.#framed;
    this.#show(file, collision, fresh);
    // The rest waits until the shapes are on screen.
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    if (signal.aborted) return;
    this.#checks.show(file, collision);
    this.#trees.show(file);
    this.overlay.measure(file).then(() => fresh && this.includeOverlay());
  }

  /**
   * @param {string} file
   * @param {Collision} collision
   * @param {boolean} fresh false keeps the camera and the selection
   */
  #show(file, collision, fresh) {
    this.#checks.clear();
    if (fresh) this.#trees.show(undefined);
    this.explorer.show(collision, fresh);
    const boxes = this.explorer.boxes();
    const bounds = union(boxes);
    this.#framed = bounds.isEmpty() ? undefined : file;
    this.#rig.show(collision, diagonal(bounds));
    this.#stage.setBounds(bounds);
    if (fresh) this.#stage.frame(boxes, { turn: true });
    showStatus(file, collision, bounds);
    showNotice(bounds.isEmpty() ? 'Nothing to draw' : '', 'This file has no shapes or bones that hkx can show.');
  }

  /**
   * @param {string} file
   * @param {Error} error
   */
  #fail(file, error) {
    this.explorer.clear();
    this.#checks.clear();
    this.#trees.show(undefined);
    this.overlay.measure(undefined);
    this.#rig.show({ joints: [], skeletons: [] }, 0);
    this.#stage.redraw();
    showStatus(file, undefined, union([]));
    showNotice('This file can’t be opened', error);
  }
}
