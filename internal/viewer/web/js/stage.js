// The renderer. It draws only after something has changed.

import { Box3, Group, Raycaster, Scene, Vector2, WebGLRenderer } from '../three.js';
import { diagonal } from './boxes.js';
import { Camera } from './camera.js';
import { Grid } from './grid.js';
import { skyward } from './materials.js';

/** @import { Vector3 } from '../three.js' */

const background = 0x1b1e24; // --stage in base.css

export class Stage {
  scene = new Scene();
  /** Holds the drawings that are true only while the bodies are where the file has them. */
  atRest = new Group();
  /** Where the overlay lies, which must not be cut off however far that is. */
  overlayBounds = new Box3();
  #grid = new Grid();
  /** @type {Box3 | undefined} */ #bounds;
  #renderer;
  #requested = false;

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.canvas = canvas;
    this.#renderer = new WebGLRenderer({ canvas, antialias: true });
    this.#renderer.setClearColor(background);
    this.camera = new Camera(canvas);
    this.camera.addEventListener('change', () => this.redraw());
    this.scene.add(this.#grid.mesh, this.atRest);
    canvas.addEventListener('webglcontextrestored', () => this.redraw());
    new ResizeObserver(() => this.redraw()).observe(canvas);
  }

  /**
   * Says where the collision lies, which places the grid. Nothing is drawn before, since an empty frame would only delay the first.
   * @param {Box3} bounds
   */
  setBounds(bounds) {
    this.#bounds = bounds;
    this.redraw();
  }

  /** @param {boolean} atRest false while the bodies can move */
  setAtRest(atRest) {
    this.atRest.visible = atRest;
    this.redraw();
  }

  /**
   * Returns the ray through a place on the canvas.
   * @param {{offsetX: number, offsetY: number}} place
   */
  rayAt({ offsetX, offsetY }) {
    const { clientWidth, clientHeight } = this.canvas;
    const raycaster = new Raycaster();
    raycaster.setFromCamera(new Vector2((2 * offsetX) / clientWidth - 1, 1 - (2 * offsetY) / clientHeight), this.#lens());
    return raycaster;
  }

  /**
   * Returns how many pixels lie between a place on the canvas and each point. It is Infinity for one behind the eye.
   * @param {{offsetX: number, offsetY: number}} place
   * @param {Vector3[]} points
   */
  pixelsTo({ offsetX, offsetY }, points) {
    const { clientWidth, clientHeight } = this.canvas;
    const lens = this.#lens();
    return points.map((point) => {
      const { x, y, z } = point.clone().project(lens);
      if (Math.abs(z) > 1) return Infinity;
      return Math.hypot(((1 + x) * clientWidth) / 2 - offsetX, ((1 - y) * clientHeight) / 2 - offsetY);
    });
  }

  redraw() {
    if (this.#requested) return;
    this.#requested = true;
    requestAnimationFrame(() => {
      this.#requested = false;
      if (this.#bounds) this.#draw(this.#bounds);
    });
  }

  #lens() {
    const eye = this.camera.perspective.position;
    const boxes = [this.#bounds ?? new Box3(), this.overlayBounds].filter((box) => !box.isEmpty());
    const reaches = boxes.map((box) => box.distanceToPoint(eye) + diagonal(box));
    return this.camera.lens(Math.max(this.#grid.reachFrom(eye), ...reaches));
  }

  #resize() {
    const width = Math.max(this.canvas.clientWidth, 1);
    const height = Math.max(this.canvas.clientHeight, 1);
    const ratio = Math.min(devicePixelRatio, 2);
    if (this.canvas.width !== Math.floor(width * ratio) || this.canvas.height !== Math.floor(height * ratio)) {
      this.#renderer.setDrawingBufferSize(width, height, ratio);
    }
  }

  /** @param {Box3} bounds */
  #draw(bounds) {
    this.#resize();
    this.#grid.follow(this.camera, bounds);
    skyward.value.copy(this.camera.up);
    this.#renderer.render(this.scene, this.#lens());
  }
}
