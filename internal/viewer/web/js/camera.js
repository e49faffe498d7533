// Where the view looks from, and how the mouse moves it.

import { MOUSE, OrbitControls, OrthographicCamera, PerspectiveCamera, Vector3 } from '../three.js';
import { cornersOf, union } from './boxes.js';

/** @import { Box3 } from '../three.js' */

const fieldOfView = 35;
const halfHeightAtOneMetre = Math.tan((fieldOfView * Math.PI) / 360);
/** How much of the view a framed thing fills. */
const filled = 0.86;
/** Two directions count as one when their dot product is above this. */
const parallel = 0.999999;
/** Straight above, an orbit has no heading. Leaning this far gives it one, and can't be seen. */
const lean = 1e-5;
/** How a walker is followed: through a wider lens, as in a game, from this many metres away and this many radians above. */
const chase = { fieldOfView: 60, distance: 3.5, elevation: 0.3, near: 0.05 };

/** Sends 'change' whenever the view moves, and 'up-axis' when that is switched. */
export class Camera extends EventTarget {
  /** What the mouse moves. The orthographic view is derived from it. */
  perspective = new PerspectiveCamera(fieldOfView);
  #parallelView = new OrthographicCamera();
  /** @type {'off' | 'on' | 'until turned'} */ #orthographic = 'off';
  #chasingView = new PerspectiveCamera(chase.fieldOfView);
  /** @type {{clearance: number, before: {target: Vector3, direction: Vector3, distance: number}} | undefined} */ #following;
  #canvas;

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    super();
    this.#canvas = canvas;
    this.perspective.up.set(0, 0, 1);
    this.perspective.position.copy(this.#firstDirection()).multiplyScalar(5);
    this.controls = this.#newControls(new Vector3());
    // As in Blender, the middle button orbits, and zooms with Ctrl. The controls make it pan with Shift.
    canvas.addEventListener('pointerdown', (event) => {
      this.controls.mouseButtons.MIDDLE = event.ctrlKey ? MOUSE.DOLLY : MOUSE.ROTATE;
    }, { capture: true });
    canvas.addEventListener('mousedown', (event) => {
      const middleButton = 1;
      if (event.button === middleButton) event.preventDefault(); // or Windows starts to scroll
    });
  }

  get target() {
    return this.controls.target;
  }

  get up() {
    return this.perspective.up;
  }

  /** The number of the axis that points up: 1 for Y, 2 for Z. */
  get upAxis() {
    return this.up.z === 1 ? 2 : 1;
  }

  /** From the target towards the eye. */
  get direction() {
    return this.perspective.position.clone().sub(this.target).normalize();
  }

  get distance() {
    return this.perspective.position.distanceTo(this.target);
  }

  /** Where each side is seen from, as in Blender and glTF. */
  get sides() {
    const right = new Vector3(1, 0, 0);
    return { right, front: right.clone().cross(this.up), top: this.up.clone() };
  }

  /** The number of the axis along which the view looks, or -1. */
  get alignedAxis() {
    return this.direction.toArray().findIndex((component) => Math.abs(component) > parallel);
  }

  get orthographic() {
    return this.#orthographic !== 'off' && !this.following;
  }

  set orthographic(on) {
    this.#orthographic = on ? 'on' : 'off';
    this.#changed();
  }

  get following() {
    return this.#following !== undefined;
  }

  /**
   * Keeps looking at a point that moves. The mouse still orbits and zooms.
   * @param {Vector3} point
   * @param {number} clearance how far the eye can be from it with nothing between them
   */
  follow(point, clearance) {
    if (this.#following?.clearance === clearance && this.target.distanceTo(point) < lean) return;
    let { direction, distance } = this;
    const before = this.#following?.before ?? { target: this.target.clone(), direction, distance };
    if (!this.#following) {
      const behind = new Vector3(1, 0, 0).applyQuaternion(this.perspective.quaternion).cross(this.up);
      direction = behind.addScaledVector(this.up, Math.tan(chase.elevation)).normalize();
      distance = chase.distance;
    }
    this.#following = { clearance, before };
    this.controls.zoomToCursor = false;
    this.target.copy(point);
    this.#place(direction, distance);
  }

  /** Returns to the view from before. */
  stopFollowing() {
    if (!this.#following) return;
    const { target, direction, distance } = this.#following.before;
    this.#following = undefined;
    this.controls.zoomToCursor = true;
    this.target.copy(target);
    this.#place(direction, distance);
  }

  /** @param {number} axis 1 for Y, 2 for Z */
  setUpAxis(axis) {
    this.stopFollowing();
    const { target, distance } = this;
    this.controls.dispose();
    this.up.set(0, 0, 0).setComponent(axis, 1);
    this.controls = this.#newControls(target); // they read the up axis only when made
    this.#place(this.#firstDirection(), distance);
    this.dispatchEvent(new Event('up-axis'));
  }

  /**
   * Looks along an axis, without perspective until the view is turned again.
   * @param {Vector3} side
   */
  lookFrom(side) {
    this.#place(side.clone().addScaledVector(this.sides.front, lean), this.distance);
    if (this.#orthographic === 'off') this.#orthographic = 'until turned';
    this.#changed();
  }

  /**
   * @param {number} rightwards in radians
   * @param {number} upwards
   */
  orbit(rightwards, upwards) {
    const right = new Vector3(1, 0, 0).applyQuaternion(this.perspective.quaternion);
    const fromTop = this.direction.angleTo(this.up);
    const rise = Math.min(Math.max(upwards, fromTop - Math.PI + lean), fromTop - lean);
    this.#place(this.direction.applyAxisAngle(right, -rise).applyAxisAngle(this.up, rightwards), this.distance);
  }

  /** @param {number} factor above 1 comes closer */
  zoom(factor) {
    this.#place(this.direction, this.distance / factor);
  }

  /**
   * Moves until the boxes fill the view.
   * @param {Box3[]} boxes
   * @param {{turn?: boolean}} [options] turn also restores the first direction of view, unless the view is along an axis
   */
  frame(boxes, { turn = false } = {}) {
    const box = union(boxes);
    if (box.isEmpty() || this.following) return;
    const direction = turn && this.alignedAxis < 0 ? this.#firstDirection() : this.direction;
    const center = box.getCenter(this.target);
    this.#place(direction, 1);

    const toCamera = this.perspective.quaternion.clone().invert();
    let distance = 0;
    for (const corner of boxes.filter((each) => !each.isEmpty()).flatMap(cornersOf)) {
      corner.sub(center).applyQuaternion(toCamera);
      const halfHeight = Math.max(Math.abs(corner.x) / this.#aspect, Math.abs(corner.y));
      const depth = this.orthographic ? 0 : corner.z;
      distance = Math.max(distance, depth + halfHeight / (filled * halfHeightAtOneMetre));
    }
    this.#place(direction, distance || 1);
  }

  /**
   * Returns the camera to draw with. Its depth range follows the zoom, so that a district and a bolt both get all of its precision.
   * @param {number} reach how far from the eye anything lies
   */
  lens(reach) {
    const camera = this.orthographic ? this.#parallelLens(reach) : this.#perspectiveLens(reach);
    camera.updateProjectionMatrix();
    camera.updateMatrixWorld();
    return camera;
  }

  /** @param {number} reach */
  #perspectiveLens(reach) {
    const far = 100 * reach;
    if (!this.#following) return Object.assign(this.perspective, { aspect: this.#aspect, near: this.distance / 100, far });
    const camera = Object.assign(this.#chasingView, { aspect: this.#aspect, near: chase.near, far });
    camera.position.copy(this.target).addScaledVector(this.direction, Math.min(this.distance, this.#following.clearance));
    camera.quaternion.copy(this.perspective.quaternion);
    return camera;
  }

  /** @param {number} reach */
  #parallelLens(reach) {
    const top = this.distance * halfHeightAtOneMetre;
    const right = top * this.#aspect;
    const camera = Object.assign(this.#parallelView, { top, bottom: -top, right, left: -right, near: 0, far: 2 * reach });
    // It stands behind everything, since zooming in must not cut anything away.
    camera.position.copy(this.perspective.position).addScaledVector(this.direction, reach);
    camera.quaternion.copy(this.perspective.quaternion);
    return camera;
  }

  get #aspect() {
    return Math.max(this.#canvas.clientWidth, 1) / Math.max(this.#canvas.clientHeight, 1);
  }

  #firstDirection() {
    const { right, front, top } = this.sides;
    return right.addScaledVector(front, 1.35).addScaledVector(top, 0.85).normalize();
  }

  /**
   * @param {Vector3} direction
   * @param {number} distance
   */
  #place(direction, distance) {
    this.perspective.position.copy(this.target).addScaledVector(direction, distance);
    this.controls.update();
    this.#changed();
  }

  /** @param {Vector3} target */
  #newControls(target) {
    const controls = new OrbitControls(this.perspective, this.#canvas);
    controls.target.copy(target);
    controls.zoomToCursor = true;
    controls.minDistance = 1e-3;
    controls.addEventListener('change', () => this.#changed());
    return controls;
  }

  #changed() {
    if (this.#orthographic === 'until turned' && this.alignedAxis < 0) this.#orthographic = 'off';
    this.dispatchEvent(new Event('change'));
  }
}
