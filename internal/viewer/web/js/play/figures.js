// Draws what Play adds to the file: the thrown things and the walker.

import { BoxGeometry, CapsuleGeometry, Group, Mesh, SphereGeometry, Vector3 } from '../../three.js';
import { figureMaterial } from '../materials.js';
import { person, toys } from '../physics/protocol.js';

/** @import { Raycaster } from '../../three.js' */
/** @import { Frame } from '../physics/protocol.js' */
/** @import { Stage } from '../stage.js' */

const toyGeometries = {
  ball: new SphereGeometry(toys.ball.size / 2, 16, 10),
  box: new BoxGeometry(toys.box.size, toys.box.size, toys.box.size),
};
const toyMaterial = figureMaterial(0xff5fd0);
const capsuleAxis = new Vector3(0, 1, 0);

export class Figures {
  #toys = new Group();
  #walker = new Mesh(new CapsuleGeometry(person.radius, person.height - 2 * person.radius, 8, 24), figureMaterial(0xf2f4f8));
  #stage;

  /** @param {Stage} stage */
  constructor(stage) {
    this.#stage = stage;
    stage.scene.add(this.#toys, this.#walker);
    this.#walker.visible = false;
  }

  /** @param {NonNullable<Frame['toys']>} poses */
  setToys(poses) {
    this.#toys.clear();
    for (const { number, toy, position, rotation } of poses) {
      const mesh = new Mesh(toyGeometries[toy], toyMaterial);
      mesh.userData.number = number;
      mesh.position.fromArray(position);
      mesh.quaternion.fromArray(rotation);
      mesh.updateMatrixWorld();
      this.#toys.add(mesh);
    }
    this.#stage.redraw();
  }

  /** @param {Vector3 | undefined} feet */
  setWalker(feet) {
    const { up } = this.#stage.camera;
    const center = feet?.clone().addScaledVector(up, person.height / 2);
    const unchanged = center ? this.#walker.visible && center.equals(this.#walker.position) : !this.#walker.visible;
    if (unchanged) return;
    this.#walker.visible = center !== undefined;
    if (center) this.#walker.position.copy(center);
    this.#walker.quaternion.setFromUnitVectors(capsuleAxis, up);
    this.#stage.redraw();
  }

  /**
   * Returns the first thrown thing on a ray.
   * @param {Raycaster} ray
   */
  pick(ray) {
    const hit = ray.intersectObjects(this.#toys.children).at(0);
    return hit && { toy: Number(hit.object.userData.number), distance: hit.distance };
  }
}
