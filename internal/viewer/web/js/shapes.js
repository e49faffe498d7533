// The collision's shapes on the stage. The placements of one geometry are drawn together, as instances.

import { Group, InstancedBufferAttribute, InstancedMesh, Matrix4 } from '../three.js';
import { facesOf, maskFaces, paintFaces } from './faces.js';
import { channels, ghostMaterial, shapeMaterials, State } from './materials.js';

/** @import { Raycaster } from '../three.js' */
/** @import { Coloring } from './coloring.js' */
/** @import { Style } from './materials.js' */
/** @import { Collision, Placement } from './packets.js' */

/**
 * @typedef {{index: number, body: number, placement: Placement}} Member
 * @typedef {(shape: number) => ((triangle: number) => boolean) | null} FaceTest picks some of a shape's faces; null stands for all
 */

const white = 0xffffff;
const unmoved = new Matrix4();

class Batch {
  /**
   * @param {Collision} collision
   * @param {Member[]} members
   */
  constructor(collision, members) {
    this.members = members;
    const geometry = collision.geometries[members[0].placement.geometry];
    this.states = new InstancedBufferAttribute(new Float32Array(members.length).fill(State.shown), 1);
    this.colors = new InstancedBufferAttribute(new Float32Array(3 * members.length), 3);
    const faces = facesOf(collision, geometry).setAttribute('state', this.states);
    this.mesh = new InstancedMesh(faces, shapeMaterials.solid, members.length);
    this.ghost = new InstancedMesh(faces, ghostMaterial, members.length);
    this.ghost.instanceMatrix = this.mesh.instanceMatrix;
    this.mesh.instanceColor = this.colors;
    this.ghost.instanceColor = this.colors;
    this.ghost.renderOrder = 1;

    // Instances are float32, so they are placed from the first of them. Its own place stays float64 until the camera's is taken off.
    this.mesh.position.fromArray(members[0].placement.world, 12);
    this.ghost.position.copy(this.mesh.position);
    this.place(new Map());
  }

  /** @param {ReadonlyMap<number, Matrix4>} motions */
  place(motions) {
    const fromOrigin = new Matrix4().makeTranslation(this.mesh.position.clone().negate());
    this.members.forEach(({ body, placement }, i) => {
      const world = new Matrix4().fromArray(placement.world);
      this.mesh.setMatrixAt(i, world.premultiply(motions.get(body) ?? unmoved).premultiply(fromOrigin));
    });
    this.mesh.instanceMatrix.needsUpdate = true;
    this.mesh.boundingSphere = null;
    this.ghost.boundingSphere = null;
  }

  /** @param {Coloring} coloring */
  paint(coloring) {
    // The shader multiplies a face's colour by its instance's, so one of the two is white.
    const classOfFace = coloring.classOfFace(this.members[0].index);
    paintFaces(this.mesh.geometry, (triangle) => (classOfFace ? coloring.colorOf(classOfFace(triangle)) : white));
    this.members.forEach(({ index }, i) => {
      const color = classOfFace ? white : coloring.colorOf(coloring.classOfShape(index));
      channels(color).toArray(this.colors.array, 3 * i);
    });
    this.colors.needsUpdate = true;
  }

  /**
   * @param {(shape: number) => number} stateOf
   * @param {FaceTest} [faces]
   */
  setStates(stateOf, faces) {
    this.members.forEach(({ index }, i) => this.states.setX(i, stateOf(index)));
    this.states.needsUpdate = true;
    const marked = this.members.find(({ index }) => stateOf(index) >= State.marked);
    this.ghost.visible = marked !== undefined;
    if (marked) maskFaces(this.mesh.geometry, faces?.(marked.index) ?? (() => true));
  }
}

export class Shapes {
  group = new Group();
  /** @type {ReadonlyMap<number, Matrix4>} by body; empty outside Play */ motions = new Map();
  #batches;

  /** @param {Collision} collision */
  constructor(collision) {
    /** @type {Map<string, Member[]>} */
    const alike = new Map();
    collision.shapes.forEach((shape, index) => {
      const { placement } = shape;
      if (!placement) return;
      // Placements of a mesh whose faces have other surfaces can't share the faces' colours.
      const key = `${placement.geometry} ${collision.geometries[placement.geometry].surfaceOf[1] ? shape.surfaces : ''}`;
      if (!alike.has(key)) alike.set(key, []);
      alike.get(key)?.push({ index, body: shape.body, placement });
    });
    this.#batches = [...alike.values()].map((members) => new Batch(collision, members));
    for (const { mesh, ghost } of this.#batches) this.group.add(mesh, ghost);
  }

  /**
   * @param {Style} style
   * @param {Coloring} coloring
   */
  setLook(style, coloring) {
    for (const batch of this.#batches) {
      batch.mesh.material = shapeMaterials[style];
      batch.paint(coloring);
    }
  }

  /**
   * @param {(shape: number) => number} stateOf
   * @param {FaceTest} [faces] which faces of the marked shapes show the mark
   */
  setStates(stateOf, faces) {
    for (const batch of this.#batches) batch.setStates(stateOf, faces);
  }

  /** @param {ReadonlyMap<number, Matrix4>} motions take bodies from where the file has them to where they are; with none, all go back */
  move(motions) {
    this.motions = motions;
    for (const batch of this.#batches) {
      if (motions.size === 0 || batch.members.some(({ body }) => motions.has(body))) batch.place(motions);
    }
  }

  /**
   * Returns the first visible face on a ray.
   * @param {Raycaster} ray
   */
  pick(ray) {
    const hits = this.#batches.flatMap(({ mesh, members, states }) =>
      ray.intersectObject(mesh).flatMap(({ distance, instanceId = 0, faceIndex }) =>
        states.getX(instanceId) === State.hidden ? [] : [{ distance, shape: members[instanceId].index, triangle: faceIndex ?? 0 }],
      ),
    );
    return hits.sort((a, b) => a.distance - b.distance).at(0);
  }

  dispose() {
    this.group.removeFromParent();
    for (const { mesh, ghost } of this.#batches) [mesh.geometry, mesh, ghost].forEach((held) => held.dispose());
  }
}
