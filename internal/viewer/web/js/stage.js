// The renderer and the camera. It draws only after something has changed.

import { Box3, OrbitControls, PerspectiveCamera, Raycaster, Scene, Vector2, Vector3, WebGLRenderer } from '../three.js';
import { drawCompass } from './compass.js';
import { Grid } from './grid.js';

const background = 0x1b1e24;
const firstDirection = new Vector3(1, -1.35, 0.85).normalize();

export class Stage {
  scene = new Scene();
  #camera = new PerspectiveCamera(35);
  #grid = new Grid();
  #bounds = new Box3();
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
   * Says where the collision lies, which places the grid.
   * @param {Box3} bounds
   */
  setBounds(bounds) {
    this.#bounds.copy(bounds);
    this.redraw();
  }

  /**
   * Moves the camera until a box fills the view.
   * @param {Box3} box
   * @param {{turn?: boolean}} [options] turn also restores the first direction of view
   */
  frame(box, { turn = false } = {}) {
    if (box.isEmpty()) return;
    this.#resize();
    const camera = this.#camera;
    const direction = turn ? firstDirection : camera.getWorldDirection(new Vector3()).negate();
    const center = box.getCenter(this.#controls.target);
    camera.position.copy(center).add(direction);
    camera.lookAt(center);

    const filled = 0.86 * Math.tan((camera.fov * Math.PI) / 360);
    const half = box.getSize(new Vector3()).multiplyScalar(0.5);
    const toCamera = camera.quaternion.clone().invert();
    let distance = 0;
    for (let i = 0; i < 8; i++) {
      const corner = new Vector3(i & 1 ? 1 : -1, i & 2 ? 1 : -1, i & 4 ? 1 : -1).multiply(half).applyQuaternion(toCamera);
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
      this.#draw();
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

  #draw() {
    this.#resize();
    const camera = this.#camera;
    const { target } = this.#controls;
    const empty = this.#bounds.isEmpty();
    const gridReach = this.#grid.follow(camera.position, target, empty ? 0 : this.#bounds.min.z);
    const sceneReach = empty ? 0 : this.#bounds.distanceToPoint(camera.position) + this.#bounds.min.distanceTo(this.#bounds.max);
    // The depth range follows the zoom, so that a district and a bolt both get all of its precision.
    camera.near = camera.position.distanceTo(target) / 100;
    camera.far = 100 * Math.max(gridReach, sceneReach);
    camera.updateProjectionMatrix();
    this.#renderer.render(this.scene, camera);
    drawCompass(camera);
  }
}
