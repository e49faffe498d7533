// The three axes in the corner of the view.

import { Vector3 } from '../three.js';
import { byId, cssColor } from './dom.js';

/** @import { PerspectiveCamera } from '../three.js' */

export const axisColors = [0xf0616b, 0x80cc59, 0x5c9dff];

/** @param {PerspectiveCamera} camera */
export function drawCompass(camera) {
  const canvas = byId('compass', HTMLCanvasElement);
  // The hint keeps this small canvas off the GPU, where its first use is slow.
  const pen = canvas.getContext('2d', { willReadFrequently: true });
  if (!pen) return;
  pen.reset();
  pen.translate(canvas.width / 2, canvas.height / 2);
  Object.assign(pen, { lineWidth: 4, font: 'bold 20px sans-serif', textAlign: 'center', textBaseline: 'middle' });
  const toCamera = camera.quaternion.clone().invert();
  const axes = axisColors.map((color, i) => ({ color, name: 'XYZ'[i], tip: new Vector3().setComponent(i, 52).applyQuaternion(toCamera) }));
  for (const { color, name, tip } of axes.sort((a, b) => a.tip.z - b.tip.z)) {
    pen.strokeStyle = pen.fillStyle = cssColor(color);
    pen.beginPath();
    pen.moveTo(0, 0);
    pen.lineTo(tip.x, -tip.y);
    pen.stroke();
    pen.beginPath();
    pen.arc(tip.x, -tip.y, 16, 0, 2 * Math.PI);
    pen.fill();
    pen.fillStyle = '#15171c';
    pen.fillText(name, tip.x, 1 - tip.y);
  }
}
