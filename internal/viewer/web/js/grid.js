// The grid under the collision, or behind it in a view along an axis. Its cells are a power of ten metres, chosen by the zoom.

import { DoubleSide, Matrix4, Mesh, PlaneGeometry, ShaderMaterial, Vector2, Vector3 } from '../three.js';
import { part } from './dom.js';
import { axisColors, channels } from './materials.js';
import { lengths } from './units.js';

/** @import { Box3 } from '../three.js' */
/** @import { Camera } from './camera.js' */

const vertexShader = `
  varying vec2 place;
  void main() {
    place = position.xy;
    gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
  }`;

const fragmentShader = `
  uniform vec2 center, origin;
  uniform vec3 uColor, vColor;
  uniform float reach;
  varying vec2 place;
  void main() {
    vec2 cell = center + reach * place, pixel = fwidth(cell);
    vec2 minor = 1.0 - abs(cell - round(cell)) / pixel;
    vec2 major = 1.0 - abs(cell - 10.0 * round(cell / 10.0)) / pixel;
    vec2 axis = clamp(1.2 - abs(cell - origin) / pixel, 0.0, 1.0);
    // Lines fade before they crowd together.
    vec2 lines = max(0.2 * minor * (1.0 - smoothstep(0.08, 0.4, pixel)), 0.36 * major * (1.0 - smoothstep(0.8, 4.0, pixel)));
    vec4 ink = vec4(0.6, 0.66, 0.76, max(max(lines.x, lines.y), 0.0));
    ink = mix(ink, vec4(uColor, 0.42), axis.y);
    ink = mix(ink, vec4(vColor, 0.42), axis.x);
    gl_FragColor = vec4(ink.rgb, ink.a * (1.0 - smoothstep(0.2, 1.0, length(place))));
  }`;

/** A walker sees the grid as if from this many metres, since it is all that shows of the floor. */
const walkersView = 30;

/** @param {number} axis */
const unit = (axis) => new Vector3().setComponent(axis, 1);

export class Grid {
  #uniforms = {
    // In cells, and from a major line nearby, which keeps the numbers small enough for float32.
    center: { value: new Vector2() },
    origin: { value: new Vector2() },
    reach: { value: 1 },
    uColor: { value: new Vector3() },
    vColor: { value: new Vector3() },
  };
  mesh = new Mesh(
    new PlaneGeometry(2, 2),
    new ShaderMaterial({ uniforms: this.#uniforms, vertexShader, fragmentShader, transparent: true, depthWrite: false, side: DoubleSide }),
  );

  constructor() {
    this.mesh.renderOrder = -1;
  }

  /** @param {Vector3} eye */
  reachFrom(eye) {
    return eye.distanceTo(this.mesh.position) + this.mesh.scale.x;
  }

  /**
   * Lays the grid under what the camera looks at.
   * @param {Camera} camera
   * @param {Box3} bounds
   */
  follow(camera, bounds) {
    const { target } = camera;
    const facing = camera.orthographic && camera.alignedAxis >= 0;
    const normal = facing ? camera.alignedAxis : camera.upAxis;
    const side = facing ? Math.sign(camera.direction.getComponent(normal)) : 1;
    const level = bounds.isEmpty() ? 0 : (side > 0 ? bounds.min : bounds.max).getComponent(normal);
    const distance = Math.max(camera.distance, camera.following ? walkersView : 0) + (facing ? 0 : Math.abs(target.getComponent(normal) - level));
    const step = 10 ** Math.floor(Math.log10(distance / (facing ? 12 : 5)));
    const reach = (facing ? 1.5 : 0.7) * distance;

    const u = (normal + 1) % 3;
    const v = (normal + 2) % 3;
    this.mesh.setRotationFromMatrix(new Matrix4().makeBasis(unit(u), unit(v), unit(normal)));
    // A little beyond the level, or it would flicker through flat ground.
    this.mesh.position.copy(target).setComponent(normal, level - (side * distance) / 2000);
    this.mesh.scale.setScalar(reach);

    const { center, origin, uColor, vColor } = this.#uniforms;
    const middle = new Vector2(target.getComponent(u), target.getComponent(v));
    origin.value.copy(middle).divideScalar(10 * step).round().multiplyScalar(-10);
    center.value.copy(middle).divideScalar(step).add(origin.value);
    this.#uniforms.reach.value = reach / step;
    uColor.value = channels(axisColors[u]);
    vColor.value = channels(axisColors[v]);

    const label = `Grid ${lengths(step)}`;
    if (part('grid').textContent !== label) part('grid').textContent = label;
  }
}
