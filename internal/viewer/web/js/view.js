// The file on show: loads it, hands it to the page's parts, and loads it again when it changes on disk.

import { diagonal, union } from './boxes.js';
import { Checks } from './checks.js';
import { Clips } from './clips.js';
import { pause } from './dom.js';
import { Explorer } from './explorer.js';
import { Overlay } from './overlay.js';
import { ask, Latest, NoAnswer } from './packets.js';
import { Rig } from './rig.js';
import { showNotice, showStatus } from './status.js';
import { TreeBoxes } from './trees.js';

/** @import { Box3 } from '../three.js' */
/** @import { Catalog } from './catalog.js' */
/** @import { Collision, Stamps } from './packets.js' */
/** @import { Stage } from './stage.js' */

const watchMilliseconds = 400;
/** A file that takes longer than this to open is said to be opening. */
const slowMilliseconds = 600;

/** Sends 'show' when a file has been loaded, loaded again, or has failed to load. */
export class View extends EventTarget {
  /** @type {{file: string, collision: Collision} | undefined} */ shown;
  /** @type {string | undefined} the file that the camera was placed for */ #framed;
  /** Set while the camera stands back for an overlay that lies far outside the collision. */
  #steppedBack = false;
  #files = new Latest();
  #catalog;
  #checks;
  #trees;
  #clips;

  /**
   * @param {Stage} stage
   * @param {Catalog} catalog
   */
  constructor(stage, catalog) {
    super();
    this.stage = stage;
    this.#catalog = catalog;
    this.explorer = new Explorer(stage);
    this.overlay = new Overlay(stage, (shown, anew) => this.#overlayChanged(shown, anew));
    this.rig = new Rig(stage);
    this.#trees = new TreeBoxes(stage);
    this.#clips = new Clips(this.rig, (box) => this.#clipLoaded(box));
    this.#checks = new Checks(stage, (fault) => {
      this.explorer.selectFault(fault);
      stage.camera.frame([fault.place.clone().expandByScalar(diagonal(fault.place) / 40)]);
    });
    this.explorer.addEventListener('select', () => {
      this.#checks.unchoose();
      const { selected } = this.explorer;
      this.rig.setSelected(selected);
      if (selected?.kind === 'clip') this.#clips.choose(selected.number);
    });
  }

  /** Fits the selection in the view, or else everything. */
  frame() {
    const boxes = this.explorer.focusBoxes();
    if (boxes.length) this.stage.camera.frame(boxes);
    else this.frameAll();
  }

  frameAll() {
    this.stage.camera.frame([...this.explorer.visibleBoxes(), this.overlay.bounds, this.#clips.bounds]);
  }

  /** @param {MouseEvent} event */
  selectAt(event) {
    const joint = this.rig.jointAt(event);
    if (joint >= 0) this.explorer.selectJoint(joint);
    else this.explorer.selectAt(event);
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
      // Once hkx has known a file, it is asked even while the file is gone.
      const absence = seen ? undefined : this.#catalog.absence(file);
      const stamps = absence ?? (await ask('stamps', file, { signal }));
      if (signal.aborted) return;
      if (stamps instanceof NoAnswer && seen) {
        // What is on show stays there.
      } else if (stamps instanceof Error) {
        this.#fail(file, stamps);
        seen = undefined;
      } else if (stamps.file !== seen?.file || stamps.ownModel !== seen.ownModel) {
        const answered = await this.#load(file, signal);
        seen = answered ? stamps : undefined;
      } else if (stamps.overlay !== seen.overlay) {
        this.overlay.givenModelChanged();
        seen = stamps;
      }
      await pause(watchMilliseconds * (stamps instanceof NoAnswer ? 5 : 1));
    }
  }

  /**
   * Returns whether hkx answered.
   * @param {string} file
   * @param {AbortSignal} signal
   */
  async #load(file, signal) {
    const slow = setTimeout(() => file !== this.shown?.file && showNotice('Opening…', file), slowMilliseconds);
    const collision = await ask('scene', file, { signal });
    clearTimeout(slow);
    if (signal.aborted) return false;
    if (collision instanceof Error) {
      this.#fail(file, collision);
      return !(collision instanceof NoAnswer);
    }
    const fresh = file !== this.#framed;
    this.#show(file, collision, fresh);
    // The rest waits until the shapes are on screen.
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    if (signal.aborted) return false;
    this.#checks.show(file, collision);
    this.#trees.show(file);
    this.overlay.setCollision(file, collision.ownModel);
    return true;
  }

  /**
   * @param {string} file
   * @param {Collision} collision
   * @param {boolean} fresh false keeps the camera and the selection
   */
  #show(file, collision, fresh) {
    this.shown = { file, collision };
    this.#checks.clear();
    if (fresh) {
      this.#trees.show(undefined);
      this.overlay.setCollision(undefined, '');
    }
    this.explorer.show(collision, fresh);
    const boxes = this.explorer.boxes();
    const bounds = union(boxes);
    const empty = bounds.isEmpty() && collision.clips.length === 0;
    this.#framed = empty ? undefined : file;
    this.rig.show(collision, diagonal(bounds));
    this.#clips.show(file, collision.clips, fresh);
    this.stage.setBounds(bounds);
    if (fresh) {
      this.#steppedBack = false;
      this.stage.camera.stopFollowing();
      this.stage.camera.frame(boxes, { turn: true });
    }
    showStatus(file, collision, bounds);
    showNotice(empty ? 'Nothing to draw' : '', 'This file has no shapes or bones that hkx can show.');
    this.dispatchEvent(new Event('show'));
  }

  /**
   * @param {string} file
   * @param {Error} error
   */
  #fail(file, error) {
    showStatus(file, undefined, union([]));
    showNotice(error instanceof NoAnswer ? 'hkx does not answer' : 'This file can’t be opened', error);
    if (!this.shown) return;
    this.shown = undefined;
    this.explorer.clear();
    this.#checks.clear();
    this.#trees.show(undefined);
    this.overlay.setCollision(undefined, '');
    this.#clips.show(file, [], false);
    this.rig.clear();
    this.stage.redraw();
    this.dispatchEvent(new Event('show'));
  }

  /**
   * Steps back when the overlay lies well outside the collision, as one of the wrong scale does, and returns when it no longer does.
   * @param {boolean} shown
   * @param {boolean} anew false when only the collision was saved again
   */
  #overlayChanged(shown, anew) {
    this.explorer.look.setOverlaid(shown);
    if (!anew) return;
    const boxes = this.explorer.boxes();
    const bounds = union(boxes);
    const outside = shown && !bounds.expandByScalar(diagonal(bounds) / 10).containsBox(this.overlay.bounds);
    if (outside || this.#steppedBack) this.stage.camera.frame([...boxes, this.overlay.bounds]);
    this.#steppedBack = outside;
  }

  /** @param {Box3} box around every pose of a clip that is shown for the first time */
  #clipLoaded(box) {
    const boxes = [...this.explorer.boxes(), box];
    this.stage.setBounds(union(boxes));
    this.stage.camera.frame(boxes);
  }
}
