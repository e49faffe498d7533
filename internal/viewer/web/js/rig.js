// Bones, and the pivots, axes and limits of joints.

import { Matrix4, Vector3 } from '../three.js';
import { boxOf } from './boxes.js';
import { onToggle, part } from './dom.js';
import { drawLimits } from './limits.js';
import { axisColors, selectionColor } from './materials.js';
import { Layer, Sketch } from './sketch.js';

/** @import { Box3 } from '../three.js' */
/** @import { Entry } from './entries.js' */
/** @import { Collision, Joint } from './packets.js' */
/** @import { Pen } from './sketch.js' */
/** @import { Stage } from './stage.js' */

/**
 * @typedef {{parent: number, position: Vector3 | undefined}} PosedBone
 * @typedef {{joint: Joint, number: number, frame: Matrix4, pivot: Vector3, radius: number, childCenter: Vector3 | undefined}} PlacedJoint
 */

const boneColor = 0xf2f4f8;
const pivotColor = 0xffe14d;
const pivotPixels = 10;
/** With more joints than this, only the selected one shows its limits: a ragdoll would vanish behind its cones. */
const fewJoints = 12;

export class Rig {
  /** @type {PlacedJoint[]} */ #joints = [];
  /** @type {PosedBone[][]} */ #skeletons = [];
  /** @type {PosedBone[] | undefined} an animation's, drawn in place of the skeletons */ #pose;
  /** @type {Entry | undefined} */ #selected;
  #stage;
  #sketch;
  #selection;

  /** @param {Stage} stage */
  constructor(stage) {
    this.#stage = stage;
    this.#sketch = new Sketch(stage, Layer.rig);
    this.#selection = new Sketch(stage, Layer.selection);
    onToggle(part('rig'), (on) => this.#sketch.setVisible(on));
  }

  /**
   * @param {Collision} collision
   * @param {number} extent the size of the scene, for joints whose child has no shapes
   */
  show(collision, extent) {
    const { joints, skeletons, clips } = collision;
    const boxes = bodyBoxes(collision);
    this.#joints = joints.flatMap((joint, number) => placeJoint(joint, number, boxes.get(joint.child), extent));
    this.#skeletons = skeletons.map(({ bones }) => bones.map(({ parent, position }) => ({ parent, position: position ? new Vector3(...position) : undefined })));
    part('rig').hidden = joints.length + skeletons.length + clips.length === 0;
    part('rig').textContent = joints.length ? 'Joints' : 'Bones';
    this.#draw();
  }

  clear() {
    this.#joints = [];
    this.#skeletons = [];
    part('rig').hidden = true;
    this.setSelected(undefined);
  }

  /** @param {Entry | undefined} entry */
  setSelected(entry) {
    this.#selected = entry;
    this.#draw();
  }

  /** @param {PosedBone[] | undefined} pose */
  setPose(pose) {
    this.#pose = pose;
    this.#draw();
  }

  /**
   * Returns the number of the joint whose pivot is drawn at a place on the canvas, or -1.
   * @param {MouseEvent} place
   */
  jointAt(place) {
    if (!this.#sketch.visible || this.#joints.length === 0) return -1;
    const pixels = this.#stage.pixelsTo(place, this.#joints.map(({ pivot }) => pivot));
    const nearest = pixels.reduce((best, distance, i) => (distance < pixels[best] ? i : best), 0);
    return pixels[nearest] <= pivotPixels ? this.#joints[nearest].number : -1;
  }

  #draw() {
    const entry = this.#selected;
    const selected = entry?.kind === 'joint' ? this.#joints.find(({ number }) => number === entry.number) : undefined;
    const allLimits = !selected && (this.#joints.length <= fewJoints || entry?.kind === 'joints');
    this.#sketch.draw((pen) => {
      for (const bones of this.#pose ? [this.#pose] : this.#skeletons) drawBones(pen, bones);
      for (const placed of this.#joints) {
        if (allLimits) drawLimits(pen, placed.joint, { ...placed, opacity: 0.6 });
        drawAxis(pen, placed, 0.3);
        pen.dot(placed.pivot, pivotColor, pivotPixels);
      }
    });
    this.#selection.draw((pen) => {
      if (selected) {
        drawLimits(pen, selected.joint, { ...selected, radius: 1.25 * selected.radius, opacity: 1 });
        drawAxis(pen, selected, 0.8);
      }
      for (const point of this.#pointsOf(entry)) pen.dot(point, selectionColor, 14);
    });
  }

  /** @param {Entry | undefined} entry */
  #pointsOf(entry) {
    if (this.#pose && entry?.kind === 'skeleton') return [];
    if (this.#pose && entry?.kind === 'bone') return [this.#pose[entry.number]?.position ?? []].flat();
    return entry?.points.map((point) => new Vector3(...point)) ?? [];
  }
}

/** @param {Collision} collision */
function bodyBoxes({ shapes }) {
  /** @type {Map<number, Box3>} */
  const boxes = new Map();
  for (const { body, placement } of shapes) {
    if (body < 0 || !placement) continue;
    const box = boxOf(placement.box);
    boxes.set(body, boxes.get(body)?.union(box) ?? box);
  }
  return boxes;
}

/**
 * Returns nothing for a joint whose place is not known.
 * @param {Joint} joint
 * @param {number} number
 * @param {Box3 | undefined} childBox
 * @param {number} extent
 * @returns {PlacedJoint[]}
 */
function placeJoint(joint, number, childBox, extent) {
  if (!joint.frame) return [];
  const frame = new Matrix4().fromArray(joint.frame);
  const longestEdge = Math.max(...(childBox?.getSize(new Vector3()).toArray() ?? []), extent / 12);
  const pivot = new Vector3().setFromMatrixPosition(frame);
  return [{ joint, number, frame, pivot, radius: 0.7 * longestEdge, childCenter: childBox?.getCenter(new Vector3()) }];
}

/**
 * @param {Pen} pen
 * @param {PosedBone[]} bones
 */
function drawBones(pen, bones) {
  for (const { position, parent } of bones) {
    if (!position) continue;
    const from = bones[parent]?.position;
    if (from) pen.line(from, position, boneColor, 0.9);
    pen.dot(position, boneColor, 7);
  }
}

/**
 * Draws the axis of the hinge or the twist.
 * @param {Pen} pen
 * @param {PlacedJoint} placed
 * @param {number} share of the joint's radius, on each side of the pivot
 */
function drawAxis(pen, { frame, pivot, radius }, share) {
  const half = new Vector3().setFromMatrixColumn(frame, 0).setLength(share * radius);
  pen.line(pivot.clone().sub(half), pivot.clone().add(half), axisColors[0]);
}
