// Lines and dots that are drawn over everything else: boxes, bones and pivots.

import { BufferAttribute, BufferGeometry, Group, LineSegments, Points, ShaderMaterial, Vector3 } from '../three.js';
import { cornersOf } from './boxes.js';
import { channels } from './materials.js';

/** @import { Box3, Matrix4 } from '../three.js' */
/** @import { Stage } from './stage.js' */

const vertexShader = `
  attribute vec4 ink;
  varying vec4 paint;
  void main() {
    paint = ink;
    gl_PointSize = ink.a;
    gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
  }`;
const onTop = { vertexShader, transparent: true, depthTest: false };
const lineMaterial = new ShaderMaterial({ ...onTop, fragmentShader: 'varying vec4 paint; void main() { gl_FragColor = paint; }' });
const dotMaterial = new ShaderMaterial({
  ...onTop,
  fragmentShader: `
    varying vec4 paint;
    void main() {
      float radius = 2.0 * distance(gl_PointCoord, vec2(0.5));
      gl_FragColor = vec4(paint.rgb * (1.0 - 0.85 * smoothstep(0.55, 0.75, radius)), 1.0 - smoothstep(0.85, 1.0, radius));
    }`,
});

/** Collects the points of one drawing. They are kept from the first, for precision far from the origin. */
class Strokes {
  origin = new Vector3();
  /** @type {number[]} */ #positions = [];
  /** @type {number[]} */ #inks = [];

  /**
   * @param {Vector3} point
   * @param {number} color
   * @param {number} weight a line's opacity, or a dot's size
   */
  add(point, color, weight) {
    if (this.#positions.length === 0) this.origin.copy(point);
    this.#positions.push(point.x - this.origin.x, point.y - this.origin.y, point.z - this.origin.z);
    this.#inks.push(...channels(color), weight);
  }

  /** @param {LineSegments | Points} object */
  fill(object) {
    object.geometry.dispose();
    object.geometry = new BufferGeometry()
      .setAttribute('position', new BufferAttribute(new Float32Array(this.#positions), 3))
      .setAttribute('ink', new BufferAttribute(new Float32Array(this.#inks), 4));
    object.position.copy(this.origin);
    object.visible = this.#positions.length > 0;
  }
}

export class Pen {
  lines = new Strokes();
  dots = new Strokes();

  /**
   * @param {Vector3} from
   * @param {Vector3} to
   * @param {number} color
   */
  line(from, to, color, opacity = 1) {
    this.lines.add(from, color, opacity);
    this.lines.add(to, color, opacity);
  }

  /**
   * @param {Vector3} point
   * @param {number} color
   * @param {number} pixels
   */
  dot(point, color, pixels) {
    this.dots.add(point, color, pixels * Math.min(devicePixelRatio, 2));
  }

  /**
   * @param {Box3} box
   * @param {number} color
   * @param {number} opacity
   * @param {Matrix4} [world]
   */
  box(box, color, opacity, world) {
    const corners = cornersOf(box);
    if (world) corners.forEach((corner) => corner.applyMatrix4(world));
    corners.forEach((corner, i) => {
      for (const bit of [1, 2, 4]) if (!(i & bit)) this.line(corner, corners[i | bit], color, opacity);
    });
  }
}

/** One layer of lines and dots. */
export class Sketch {
  #stage;
  #group = new Group();
  #lines = new LineSegments(new BufferGeometry(), lineMaterial);
  #dots = new Points(new BufferGeometry(), dotMaterial);

  /**
   * @param {Stage} stage
   * @param {number} layer a higher one covers a lower one
   */
  constructor(stage, layer) {
    this.#stage = stage;
    this.#group.renderOrder = layer;
    this.#dots.renderOrder = 1;
    stage.scene.add(this.#group.add(this.#lines, this.#dots));
    this.clear();
  }

  /**
   * Replaces the drawing.
   * @param {(pen: Pen) => void} drawing
   */
  draw(drawing) {
    const pen = new Pen();
    drawing(pen);
    const wasEmpty = !this.#lines.visible && !this.#dots.visible;
    pen.lines.fill(this.#lines);
    pen.dots.fill(this.#dots);
    if (!wasEmpty || this.#lines.visible || this.#dots.visible) this.#stage.redraw();
  }

  /** @param {boolean} visible */
  setVisible(visible) {
    this.#group.visible = visible;
    this.#stage.redraw();
  }

  clear() {
    this.draw(() => {});
  }
}
