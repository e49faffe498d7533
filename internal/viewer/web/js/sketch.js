// Lines, dots and veils that are drawn over everything else: boxes, bones, pivots and limits.

import { BufferAttribute, BufferGeometry, DoubleSide, Group, LineSegments, Mesh, Points, ShaderMaterial, Vector3 } from '../three.js';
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
const plainMaterial = new ShaderMaterial({
  ...onTop,
  side: DoubleSide,
  fragmentShader: 'varying vec4 paint; void main() { gl_FragColor = paint; }',
});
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
   * @param {number} weight a dot's size, or the opacity of anything else
   */
  add(point, color, weight) {
    if (this.#positions.length === 0) this.origin.copy(point);
    this.#positions.push(point.x - this.origin.x, point.y - this.origin.y, point.z - this.origin.z);
    this.#inks.push(...channels(color), weight);
  }

  /** @param {LineSegments | Mesh | Points} object */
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
  veils = new Strokes();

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
   * Draws the see-through surface between a point and a curve, and the curve.
   * @param {Vector3} apex
   * @param {Vector3[]} curve
   * @param {number} color
   * @param {number} opacity of the curve
   */
  fan(apex, curve, color, opacity) {
    for (let i = 1; i < curve.length; i++) {
      this.line(curve[i - 1], curve[i], color, opacity);
      for (const corner of [apex, curve[i - 1], curve[i]]) this.veils.add(corner, color, 0.28 * opacity);
    }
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

/** The layers of sketches. A higher one covers a lower one. */
export const Layer = { trees: 1, rig: 2, faults: 3, selection: 4, play: 5 };

/** One layer of drawing. */
export class Sketch {
  #stage;
  #group = new Group();
  #lines = new LineSegments(new BufferGeometry(), plainMaterial);
  #dots = new Points(new BufferGeometry(), dotMaterial);
  #veils = new Mesh(new BufferGeometry(), plainMaterial);

  /**
   * @param {Stage} stage
   * @param {number} layer
   */
  constructor(stage, layer) {
    this.#stage = stage;
    this.#group.renderOrder = layer;
    this.#lines.renderOrder = 1;
    this.#dots.renderOrder = 2;
    this.#group.add(this.#veils, this.#lines, this.#dots);
    (layer === Layer.play ? stage.scene : stage.atRest).add(this.#group);
    this.clear();
  }

  /**
   * Replaces the drawing.
   * @param {(pen: Pen) => void} drawing
   */
  draw(drawing) {
    const pen = new Pen();
    drawing(pen);
    const wasEmpty = this.#isEmpty();
    pen.lines.fill(this.#lines);
    pen.dots.fill(this.#dots);
    pen.veils.fill(this.#veils);
    if (!wasEmpty || !this.#isEmpty()) this.#stage.redraw();
  }

  get visible() {
    return this.#group.visible;
  }

  /** @param {boolean} visible */
  setVisible(visible) {
    this.#group.visible = visible;
    this.#stage.redraw();
  }

  clear() {
    this.draw(() => {});
  }

  #isEmpty() {
    return !this.#group.children.some(({ visible }) => visible);
  }
}
