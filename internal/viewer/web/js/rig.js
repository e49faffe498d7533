// Bones, and the pivots and axes of joints.

import { Matrix4, Vector3 } from '../three.js';
import { axisColors } from './compass.js';
import { onToggle, part } from './dom.js';
import { Sketch } from './sketch.js';

/** @import { Collision, Joint, Skeleton } from './packets.js' */
/** @import { Pen } from './sketch.js' */
/** @import { Stage } from './stage.js' */

const boneColor = 0xf2f4f8;
const pivotColor = 0xffe14d;

export class Rig {
  #sketch;
  #button = part('rig');

  /** @param {Stage} stage */
  constructor(stage) {
    this.#sketch = new Sketch(stage, 2);
    onToggle(this.#button, (on) => this.#sketch.setVisible(on));
  }

  /**
   * @param {Pick<Collision, 'joints' | 'skeletons'>} rig
   * @param {number} extent the size of the scene, which sets the length of the axes
   */
  show({ joints, skeletons }, extent) {
    part('rig-group').hidden = joints.length + skeletons.length === 0;
    this.#button.textContent = skeletons.length === 0 ? 'Joints' : 'Bones';
    this.#sketch.draw((pen) => {
      for (const skeleton of skeletons) drawBones(pen, skeleton);
      for (const joint of joints) drawPivot(pen, joint, extent / 50);
    });
  }
}

/**
 * @param {Pen} pen
 * @param {Skeleton} skeleton
 */
function drawBones(pen, { bones }) {
  for (const { position, parent } of bones) {
    if (!position) continue;
    const from = bones[parent]?.position;
    if (from) pen.line(new Vector3(...from), new Vector3(...position), boneColor, 0.9);
    pen.dot(new Vector3(...position), boneColor, 7);
  }
}

/**
 * @param {Pen} pen
 * @param {Joint} joint
 * @param {number} length
 */
function drawPivot(pen, { frame }, length) {
  if (!frame) return;
  const matrix = new Matrix4().fromArray(frame);
  const pivot = new Vector3().setFromMatrixPosition(matrix);
  axisColors.forEach((color, axis) => pen.line(pivot, new Vector3().setFromMatrixColumn(matrix, axis).setLength(length).add(pivot), color));
  pen.dot(pivot, pivotColor, 10);
}
