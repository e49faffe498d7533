// The grid under the collision. Its cells are a power of ten metres, chosen by the zoom.

import { DoubleSide, Mesh, PlaneGeometry, ShaderMaterial, Vector2 } from '../three.js';
import { part } from './dom.js';
import { lengths } from './units.js';

/** @import { Vector3 } from '../three.js' */

const vertexShader = `
  varying vec2 place;
  void main() {
    place = position.xy;
    gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
  }`;

const fragmentShader = `
  uniform vec2 center, origin;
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
    ink = mix(ink, vec4(0.94, 0.38, 0.42, 0.45), axis.y);
    ink = mix(ink, vec4(0.5, 0.8, 0.35, 0.4), axis.x);
    gl_FragColor = vec4(ink.rgb, ink.a * (1.0 - smoothstep(0.2, 1.0, length(place))));
  }`;

export class Grid {
  // In cells, and from a major line nearby, which keeps the numbers small enough for float32.
  #uniforms = { center: { value: new Vector2() }, origin: { value: new Vector2() }, reach: { value: 1 } };
  mesh = new Mesh(
    new PlaneGeometry(2, 2),
    new ShaderMaterial({ uniforms: this.#uniforms, vertexShader, fragmentShader, transparent: true, depthWrite: false, side: DoubleSide }),
  );

  /**
   * Lays the grid under what the camera looks at, and returns how far from the camera it reaches.
   * @param {Vector3} eye
   * @param {Vector3} target
   * @param {number} floor
   */
  follow(eye, target, floor) {
    const distance = eye.distanceTo(target) + Math.abs(target.z - floor);
    const [step, reach] = [10 ** Math.floor(Math.log10(distance / 5)), 0.7 * distance];
    // A little lower than the floor, or it would flicker through flat ground.
    this.mesh.position.set(target.x, target.y, floor - distance / 2000);
    this.mesh.scale.setScalar(reach);
    const { center, origin } = this.#uniforms;
    origin.value.set(target.x, target.y).divideScalar(10 * step).round().multiplyScalar(-10);
    center.value.set(target.x, target.y).divideScalar(step).add(origin.value);
    this.#uniforms.reach.value = reach / step;

    const label = `Grid ${lengths(step)}`;
    if (part('grid').textContent !== label) part('grid').textContent = label;
    return distance + reach;
  }
}
