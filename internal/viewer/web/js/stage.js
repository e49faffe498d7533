// The renderer and the camera. It draws only after something has changed.

import { OrbitControls, PerspectiveCamera, Raycaster, Scene, Vector2, Vector3, WebGLRenderer } from '../three.js';
import { cornersOf, diagonal, union } from './boxes.js';
import { drawCompass } from './compass.js';
import { Grid } from './grid.js';

/** @import { Box3 } from '../three.js' */

const background = 0x1b1e24; // --stage in base.css
const firstDirection = new Vector3(1, -1.35, 0.85).normalize();

export class Stage {
  scene = new Scene();
  #camera = new PerspectiveCamera(35);
  #grid = new Grid();
  /** @type {Box3 | undefined} */ #bounds;
  #renderer;
  #controls;
  #requested = false;

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.canvas = canvas;
    this.#renderer = new WebGLRenderer({ canvas, antialias: true });
    this.#renderer.setClearColor(background);
    this.#camera.up.set(0, 0, 1);
    this.#camera.position.copy(firstDirection).multiplyScalar(5);
    this.#controls = new OrbitControls(this.#camera, canvas);
    this.#controls.zoomToCursor = true;
    this.#controls.minDistance = 1e-3;
    this.#controls.addEventListener('change', () => this.redraw());
    this.#grid.mesh.renderOrder = -1;
    this.scene.add(this.#grid.mesh);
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

  /**
   * Moves the camera until the boxes fill the view.
   * @param {Box3[]} boxes
   * @param {{turn?: boolean}} [options] turn also restores the first direction of view
   */
  frame(boxes, { turn = false } = {}) {
    const box = union(boxes);
    if (box.isEmpty()) return;
    this.#resize();
    const camera = this.#camera;
    const direction = turn ? firstDirection : camera.getWorldDirection(new Vector3()).negate();
    const center = box.getCenter(this.#controls.target);
    camera.position.copy(center).add(direction);
    camera.lookAt(center);

    const filled = 0.86 * Math.tan((camera.fov * Math.PI) / 360);
    const toCamera = camera.quaternion.clone().invert();
    let distance = 0;
    for (const corner of boxes.filter((each) => !each.isEmpty()).flatMap(cornersOf)) {
      corner.sub(center).applyQuaternion(toCamera);
      distance = Math.max(distance, corner.z + Math.max(Math.abs(corner.x) / camera.aspect, Math.abs(corner.y)) / filled);
    }
    camera.position.copy(center).addScaledVector(direction, distance || 1);
    this.#controls.update();
    this.redraw();
  }

  /**
   * Returns the ray through a place on the canvas.
   * @param {MouseEvent} event
   */
  rayAt({ offsetX, offsetY }) {
    const raycaster = new Raycaster();
    const { clientWidth, clientHeight } = this.canvas;
    raycaster.setFromCamera(new Vector2((2 * offsetX) / clientWidth - 1, 1 - (2 * offsetY) / clientHeight), this.#camera);
    return raycaster;
  }

  redraw() {
    if (this.#requested) return;
    this.#requested = true;
    requestAnimationFrame(() => {
      this.#requested = false;
      if (this.#bounds) this.#draw(this.#bounds);
    });
  }

  #resize() {
    const [width, height] = [Math.max(this.canvas.clientWidth, 1), Math.max(this.canvas.clientHeight, 1)];
    const ratio = Math.min(devicePixelRatio, 2);
    if (this.canvas.width !== Math.floor(width * ratio) || this.canvas.height !== Math.floor(height * ratio)) {
      this.#renderer.setDrawingBufferSize(width, height, ratio);
    }
    this.#camera.aspect = width / height;
  }

  /** @param {Box3} bounds */
  #draw(bounds) {
    this.#resize();
    const camera = this.#camera;
    const { target } = this.#controls;
    const empty = bounds.isEmpty();
    const gridReach = this.#grid.follow(camera.position, target, empty ? 0 : bounds.min.z);
    const sceneReach = empty ? 0 : bounds.distanceToPoint(camera.position) + diagonal(bounds);
    // The depth range follows the zoom, so that a district and a bolt both get all of its precision.
    camera.near = camera.position.distanceTo(target) / 100;
    camera.far = 100 * Math.max(gridReach, sceneReach);
    camera.updateProjectionMatrix();
    this.#renderer.render(this.scene, camera);
    drawCompass(camera);
  }
}
