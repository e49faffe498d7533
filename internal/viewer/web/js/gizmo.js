// The axes in the corner of the view, and the number pad: both turn the view as they do in Blender.

import { Vector3 } from '../three.js';
import { cssColor, make, part } from './dom.js';
import { onKey } from './keys.js';
import { axisColors } from './materials.js';

/** @import { Camera } from './camera.js' */

const armPixels = 30;
const orbitStep = Math.PI / 12;
const zoomStep = 1.2;

/** @param {Camera} camera */
export function connectGizmo(camera) {
  const ends = [0, 1, 2].flatMap((axis) => [makeEnd(camera, axis, 1), makeEnd(camera, axis, -1)]);
  part('projection').addEventListener('click', () => (camera.orthographic = !camera.orthographic));
  part('up-axis').addEventListener('click', () => camera.setUpAxis(camera.upAxis === 2 ? 1 : 2));
  connectNumberPad(camera);

  function update() {
    for (const end of ends) placeEnd(camera, end);
    part('projection').textContent = camera.orthographic ? 'Orthographic' : 'Perspective';
    part('up-axis').textContent = `${'XYZ'[camera.upAxis]} up`;
    part('side').textContent = sideName(camera, camera.direction);
  }
  camera.addEventListener('change', update);
  update();
}

/**
 * @param {Camera} camera
 * @param {number} axis
 * @param {number} sign
 */
function makeEnd(camera, axis, sign) {
  const direction = new Vector3().setComponent(axis, sign);
  const name = `${sign < 0 ? '-' : ''}${'XYZ'[axis]}`;
  const ball = make('button', { value: name, className: sign < 0 ? 'negative' : '', tabIndex: -1 }, name);
  const arm = make('i', { hidden: sign < 0 });
  for (const element of [ball, arm]) element.style.setProperty('--axis', cssColor(axisColors[axis]));
  ball.addEventListener('click', () => {
    const alreadyThere = camera.alignedAxis === axis && camera.direction.dot(direction) > 0;
    camera.lookFrom(alreadyThere ? direction.clone().negate() : direction);
  });
  part('gizmo').append(arm, ball);
  return { direction, ball, arm };
}

/**
 * @param {Camera} camera
 * @param {ReturnType<typeof makeEnd>} end
 */
function placeEnd(camera, { direction, ball, arm }) {
  const tip = direction.clone().applyQuaternion(camera.perspective.quaternion.clone().invert()).multiplyScalar(armPixels);
  ball.style.translate = `${tip.x}px ${-tip.y}px`;
  ball.style.zIndex = String(Math.round(tip.z + armPixels + 1));
  ball.title = `${sideName(camera, direction)} view`;
  arm.style.width = `${Math.hypot(tip.x, tip.y)}px`;
  arm.style.rotate = `${Math.atan2(-tip.y, tip.x)}rad`;
}

/**
 * Returns '' for a direction between the axes.
 * @param {Camera} camera
 * @param {Vector3} direction
 */
function sideName({ sides }, direction) {
  const named = [
    { side: sides.front, name: 'Front', opposite: 'Back' },
    { side: sides.right, name: 'Right', opposite: 'Left' },
    { side: sides.top, name: 'Top', opposite: 'Bottom' },
  ];
  const along = named.find(({ side }) => Math.abs(side.dot(direction)) > 0.999999);
  if (!along) return '';
  return along.side.dot(direction) > 0 ? along.name : along.opposite;
}

/** @param {Camera} camera */
function connectNumberPad(camera) {
  for (const [key, side] of /** @type {const} */ ([['Numpad1', 'front'], ['Numpad3', 'right'], ['Numpad7', 'top']])) {
    onKey(key, () => camera.lookFrom(camera.sides[side]));
    onKey(`Ctrl+${key}`, () => camera.lookFrom(camera.sides[side].negate()));
  }
  onKey('Numpad9', () => (camera.alignedAxis < 0 ? camera.orbit(Math.PI, 0) : camera.lookFrom(camera.direction.round().negate())));
  onKey('Numpad5', () => (camera.orthographic = !camera.orthographic));
  onKey('Numpad4', () => camera.orbit(-orbitStep, 0));
  onKey('Numpad6', () => camera.orbit(orbitStep, 0));
  onKey('Numpad8', () => camera.orbit(0, orbitStep));
  onKey('Numpad2', () => camera.orbit(0, -orbitStep));
  onKey('NumpadAdd', () => camera.zoom(zoomStep));
  onKey('NumpadSubtract', () => camera.zoom(1 / zoomStep));
}
