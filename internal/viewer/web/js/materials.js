// How faces are shaded. Colours stay in sRGB throughout, so that they match the legend's.

import { DoubleSide, ShaderMaterial, Vector3 } from '../three.js';

/** @typedef {'solid' | 'wire' | 'glass'} Style */

export const axisColors = [0xf0616b, 0x80cc59, 0x5c9dff];
export const selectionColor = 0xff9f38;
export const parentColor = 0x5c9ce0;
export const faultColor = 0xff4d4d;

/** What the `state` attribute says about each placed shape. The parent is that of the selected joint. */
export const State = { hidden: 0, shown: 1, marked: 2, parent: 3 };

/** The colours of distance, from none to the end of the scale. */
export const ramp = [0x3f7fe8, 0x35c4c0, 0x8fdc5a, 0xffd23f, 0xf0443c];

/** @param {number} color 0xRRGGBB */
export const channels = (color) => new Vector3(color >> 16, (color >> 8) & 255, color & 255).divideScalar(255);

/** How marked faces are told from the rest. */
export const marking = {
  markColor: { value: new Vector3() },
  parentColor: { value: channels(parentColor) },
  /** At 1, marked faces keep their colours, between stripes of the mark's. */
  hatched: { value: 0 },
  /** Below 1, dims the other faces, among whose colours a marked one would be lost. */
  unmarkedLight: { value: 1 },
  /** At 1, the other faces are grey. */
  drained: { value: 0 },
};

/** The distance at which the ramp ends. */
export const rampEnd = { value: 1 };

/** The up axis. */
export const skyward = { value: new Vector3(0, 0, 1) };

// A lamp above the viewer's shoulder, and some sky. Normals come from the faces, which shows them as the engine has them.
const lighting = `
  uniform vec3 skyward;
  varying vec3 seen;
  float light() {
    vec3 normal = normalize(cross(normalize(dFdx(seen)), normalize(dFdy(seen))));
    float lamp = max(dot(normal, vec3(-0.39, 0.56, 0.73)), 0.0);
    return 0.47 + 0.45 * lamp + 0.14 * dot(normal, mat3(viewMatrix) * skyward);
  }
  float stripe() {
    return step(mod(gl_FragCoord.x + gl_FragCoord.y, 10.0), 2.5);
  }`;

const shapeVertex = `
  attribute vec4 corner, tint;
  attribute float state;
  uniform vec3 markColor, parentColor;
  uniform float unmarkedLight, drained;
  varying vec3 seen, edges;
  flat varying vec3 paint, mark;
  flat varying vec2 flags;
  void main() {
    seen = (modelViewMatrix * (instanceMatrix * vec4(position, 1.0))).xyz;
    edges = corner.xyz;
    bool marked = state >= ${State.marked}.0 && tint.a > 0.5;
    paint = mix(tint.rgb * instanceColor, vec3(0.66, 0.69, 0.75), drained) * (marked ? 1.0 : unmarkedLight);
    mark = state == ${State.parent}.0 ? parentColor : markColor;
    flags = vec2(marked, determinant(mat3(instanceMatrix)) < 0.0);
    bool drawn = ONLY_MARKED ? marked && state == ${State.marked}.0 : state != ${State.hidden}.0;
    gl_Position = drawn ? projectionMatrix * vec4(seen, 1.0) : vec4(2.0, 2.0, 2.0, 1.0);
  }`;

/** @param {string} color GLSL for the fragment's colour */
const shapeFragment = (color) => `
  ${lighting}
  uniform float hatched, drained;
  varying vec3 edges;
  flat varying vec3 paint, mark;
  flat varying vec2 flags;
  void main() {
    float marked = flags.x;
    float covered = marked * mix(1.0, stripe(), hatched);
    bool front = gl_FrontFacing != (flags.y > 0.5);
    vec3 perPixel = max(fwidth(edges), 1e-6), pixels = edges / perPixel;
    float edge = 1.0 - smoothstep(0.2, 1.1, min(pixels.x, min(pixels.y, pixels.z)));
    // Edges fade on faces of a few pixels, which they would fill.
    float room = 1.0 - smoothstep(0.06, 0.45, max(perPixel.x, max(perPixel.y, perPixel.z)));
    vec3 face = mix(paint, mark, mix(0.78, 1.0, drained) * covered) * (1.0 - 0.18 * drained * marked) * light() * (front ? 1.0 : 0.7);
    vec3 ink = mix(paint, mark, marked);
    gl_FragColor = ${color};
  }`;

/**
 * @param {string} color GLSL for the fragment's colour
 * @param {import('three').ShaderMaterialParameters} [settings]
 */
const shapeMaterial = (color, settings) =>
  new ShaderMaterial({
    vertexShader: shapeVertex,
    fragmentShader: shapeFragment(color),
    defines: { ONLY_MARKED: 'false' },
    uniforms: { ...marking, skyward },
    side: DoubleSide,
    ...settings,
  });

const blended = { transparent: true, depthWrite: false };

/** @type {Record<Style, ShaderMaterial>} */
export const shapeMaterials = {
  solid: shapeMaterial('vec4(mix(face, mix(0.68 * face, ink + 0.25 + 0.12 * drained, marked), edge * room), 1.0)'),
  wire: shapeMaterial('vec4(ink, edge * (0.3 + 0.6 * room) * (front ? 1.0 : 0.45))', blended),
  glass: shapeMaterial('mix(vec4(face, 0.17), vec4(ink, front ? 0.7 : 0.35), edge * room)', blended),
};

/** Lets marked faces glow through whatever hides them. */
export const ghostMaterial = shapeMaterial('vec4(mark, front ? 0.22 * covered + 0.3 * edge * room : 0.0)', {
  ...blended,
  defines: { ONLY_MARKED: 'true' },
  depthTest: false,
});

/**
 * For what is no part of the file, such as a thrown ball.
 * @param {number} color
 */
export const figureMaterial = (color) =>
  new ShaderMaterial({
    uniforms: { skyward, paint: { value: channels(color) } },
    vertexShader: `
      varying vec3 seen;
      void main() {
        seen = (modelViewMatrix * vec4(position, 1.0)).xyz;
        gl_Position = projectionMatrix * vec4(seen, 1.0);
      }`,
    fragmentShader: `
      ${lighting}
      uniform vec3 paint;
      void main() { gl_FragColor = vec4(paint * light(), 1.0); }`,
  });

/**
 * Colours a surface by its distance from another.
 * @param {string} opacity GLSL, which can use `along`, from 0 to 1 over the ramp
 * @param {import('three').ShaderMaterialParameters} [settings]
 */
const distanceMaterial = (opacity, settings) =>
  new ShaderMaterial({
    uniforms: { rampEnd, skyward, ramp: { value: ramp.map(channels) } },
    side: DoubleSide,
    // Where it lies exactly on the collision, it wins.
    polygonOffset: true,
    polygonOffsetFactor: -1,
    polygonOffsetUnits: -4,
    vertexShader: `
      attribute float gap;
      uniform float rampEnd;
      varying vec3 seen;
      varying float along;
      void main() {
        seen = (modelViewMatrix * vec4(position, 1.0)).xyz;
        along = gap / rampEnd;
        gl_Position = projectionMatrix * vec4(seen, 1.0);
      }`,
    fragmentShader: `
      ${lighting}
      uniform vec3 ramp[${ramp.length}];
      varying float along;
      void main() {
        vec3 color = ramp[0];
        for (int i = 1; i < ${ramp.length}; i++) color = mix(color, ramp[i], clamp(along * ${ramp.length - 1}.0 - float(i - 1), 0.0, 1.0));
        gl_FragColor = vec4(color * (0.25 + 0.78 * light()), ${opacity});
      }`,
    ...settings,
  });

export const modelMaterial = distanceMaterial('1.0');

/** Shows the collision only where it stands away from the model, and striped, to tell it from the model. */
export const wallMaterial = distanceMaterial('smoothstep(0.04, 0.25, along) * mix(0.38, 0.95, stripe())', blended);
