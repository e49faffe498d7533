// How faces are shaded. Colours stay in sRGB throughout, so that they match the legend's.

import { DoubleSide, ShaderMaterial, Vector3 } from '../three.js';

/** @typedef {'solid' | 'wire' | 'glass'} Style */

/** What the `state` attribute says about each placed shape. */
export const State = { hidden: 0, shown: 1, marked: 2 };

/** The colours of distance, from none to the end of the scale. */
export const ramp = [0x3f7fe8, 0x35c4c0, 0x8fdc5a, 0xffd23f, 0xf0443c];

/** @param {number} color 0xRRGGBB */
export const channels = (color) => new Vector3(color >> 16, (color >> 8) & 255, color & 255).divideScalar(255);

/** The colour of marked shapes. */
export const markColor = { value: new Vector3() };

/** Below 1, dims the other shapes, among whose colours a marked one would be lost. */
export const unmarkedLight = { value: 1 };

/** The distance at which the ramp ends. */
export const rampEnd = { value: 1 };

// A lamp above the viewer's shoulder, and some sky. Normals come from the faces, which shows them as the engine has them.
const lighting = `
  varying vec3 seen;
  float light() {
    vec3 normal = normalize(cross(normalize(dFdx(seen)), normalize(dFdy(seen))));
    float lamp = max(dot(normal, vec3(-0.39, 0.56, 0.73)), 0.0);
    return 0.47 + 0.45 * lamp + 0.14 * dot(normal, viewMatrix[2].xyz);
  }`;

const shapeVertex = `
  attribute vec4 corner, tint;
  attribute float state;
  uniform float unmarkedLight;
  varying vec3 seen, edges;
  flat varying vec3 paint;
  flat varying vec2 flags;
  void main() {
    seen = (modelViewMatrix * (instanceMatrix * vec4(position, 1.0))).xyz;
    edges = corner.xyz;
    paint = tint.rgb * instanceColor * (state == ${State.marked}.0 ? 1.0 : unmarkedLight);
    flags = vec2(state == ${State.marked}.0, determinant(mat3(instanceMatrix)) < 0.0);
    gl_Position = state < LEAST_STATE ? vec4(2.0, 2.0, 2.0, 1.0) : projectionMatrix * vec4(seen, 1.0);
  }`;

/** @param {string} color GLSL for the fragment's colour */
const shapeFragment = (color) => `
  ${lighting}
  uniform vec3 markColor;
  varying vec3 edges;
  flat varying vec3 paint;
  flat varying vec2 flags;
  void main() {
    float marked = flags.x;
    bool front = gl_FrontFacing != (flags.y > 0.5);
    vec3 perPixel = max(fwidth(edges), 1e-6), pixels = edges / perPixel;
    float edge = 1.0 - smoothstep(0.2, 1.1, min(pixels.x, min(pixels.y, pixels.z)));
    // Edges fade on faces of a few pixels, which they would fill.
    float room = 1.0 - smoothstep(0.06, 0.45, max(perPixel.x, max(perPixel.y, perPixel.z)));
    vec3 face = mix(paint, markColor, 0.7 * marked) * light() * (front ? 1.0 : 0.7);
    vec3 ink = mix(paint, markColor, marked);
    gl_FragColor = ${color};
  }`;

/**
 * @param {string} color GLSL for the fragment's colour
 * @param {number} leastState
 * @param {import('three').ShaderMaterialParameters} [settings]
 */
function shapeMaterial(color, leastState, settings) {
  const defines = { LEAST_STATE: leastState.toFixed(1) };
  const shaders = { vertexShader: shapeVertex, fragmentShader: shapeFragment(color) };
  return new ShaderMaterial({ ...shaders, defines, uniforms: { markColor, unmarkedLight }, side: DoubleSide, ...settings });
}

const blended = { transparent: true, depthWrite: false };

/** @type {Record<Style, ShaderMaterial>} */
export const shapeMaterials = {
  solid: shapeMaterial('vec4(mix(face, mix(0.68 * face, ink + 0.25, marked), edge * room), 1.0)', State.shown),
  wire: shapeMaterial('vec4(ink, edge * (0.3 + 0.6 * room) * (front ? 1.0 : 0.45))', State.shown, blended),
  glass: shapeMaterial('mix(vec4(face, 0.17), vec4(ink, front ? 0.7 : 0.35), edge * room)', State.shown, blended),
};

/** Lets marked shapes glow through whatever hides them. */
export const ghostMaterial = shapeMaterial('vec4(markColor, front ? 0.22 + 0.3 * edge * room : 0.0)', State.marked, {
  ...blended,
  depthTest: false,
});

export const overlayMaterial = new ShaderMaterial({
  uniforms: { rampEnd, ramp: { value: ramp.map(channels) } },
  side: DoubleSide,
  // Where the model lies exactly on the collision, the model wins.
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
      along = gap / rampEnd * ${ramp.length - 1}.0;
      gl_Position = projectionMatrix * vec4(seen, 1.0);
    }`,
  fragmentShader: `
    ${lighting}
    uniform vec3 ramp[${ramp.length}];
    varying float along;
    void main() {
      vec3 color = ramp[0];
      for (int i = 1; i < ${ramp.length}; i++) color = mix(color, ramp[i], clamp(along - float(i - 1), 0.0, 1.0));
      gl_FragColor = vec4(color * (0.25 + 0.78 * light()), 1.0);
    }`,
});
