// Lays out a file's mesh as the engine's own kind of mesh, under the file's boxes. The engine has no compressed mesh.
import { byteTree, simdNodeBytes, simdTree } from './fourway.js';
import { addressOf, havok, heap, put, setArray, shapeFields } from './heap.js';
import { decodeMesh, mapLeaves } from './tree.js';

/** @import { Box, Mesh, Section, StoredMesh, TreeNode } from './tree.js' */

/**
 * @typedef {object} MeshRequest
 * @property {StoredMesh} stored
 * @property {'exact' | 'sections' | 'simd'} form
 * @property {string} [simdTree] The file's own, for the form simd.
 * @property {number[] | null} flatQuads A bit for each primitive. With null, each quad keeps its written order.
 * @property {number} lift Moves the vertices up and leaves the boxes, as a careless edit would.
 *
 * @typedef {{sections: (Section | undefined)[], top: Uint8Array}} Layout
 */

const meshFields = { tags: 0x60, topNodes: 0x68, topNodeCount: 0x70, sections: 0x80, inputTriangles: 0x88 };
const sectionFields = { nodes: 0x00, primitives: 0x08, vertices: 0x10, vertexOffset: 0x20, boxStep: 0x2c, boxOffset: 0x38 };
const sectionBytes = 64;
const keyBitsInSection = 9;

/** Returns a function that runs the engine's own builder. @param {{vertices: number[][], triangles: number[][]}} mesh */
export function meshBuilder({ vertices, triangles }) {
  const vertexAddress = put(new Float32Array(vertices.flat()));
  const triangleAddress = put(new Int32Array(triangles.flat()));
  return () => havok.HP_Shape_CreateMesh(vertexAddress, vertices.length, triangleAddress, triangles.length)[1];
}

/**
 * The engine reads b > d as "flat and convex", and (c, d, a, b) is the same two triangles.
 * @param {Mesh} mesh
 * @param {number[]} flatQuads
 */
function reorderQuads(mesh, flatQuads) {
  mesh.sections.forEach((section, number) => {
    section.primitives = section.primitives.map((corners, index) => {
      if (!corners) {
        return null;
      }
      const [a, b, c, d] = corners;
      const bit = (number << 7) | index;
      const isFlat = ((flatQuads[bit >> 5] >>> (bit & 31)) & 1) === 1;
      return c === d || b > d === isFlat ? corners : [c, d, a, b];
    });
  });
}

/**
 * Returns a section of one primitive, in a roomy box of its own. Its corners keep their order.
 * @param {number[][]} allVertices
 * @param {number[]} corners
 * @returns {Section}
 */
function alone(allVertices, corners) {
  const room = 0.01;
  const used = [...new Set(corners)].sort((a, b) => a - b);
  const vertices = used.map((index) => allVertices[index]);
  const along = [0, 1, 2].map((axis) => vertices.map((vertex) => vertex[axis]));
  const box = { min: along.map((values) => Math.min(...values) - room), max: along.map((values) => Math.max(...values) + room) };
  return { vertices, primitives: [corners.map((index) => used.indexOf(index))], tree: { box, leaf: 0, children: [] } };
}

/**
 * @param {Box} a
 * @param {Box} b
 */
function intersection(a, b) {
  return { min: a.min.map((low, axis) => Math.max(low, b.min[axis])), max: a.max.map((high, axis) => Math.min(high, b.max[axis])) };
}

/** @param {TreeNode | null} tree */
function topTree(tree) {
  if (!tree) {
    throw new Error('the mesh has no triangles');
  }
  return simdTree(tree);
}

/**
 * Every decoded box as floats, over one primitive to a section, so that no rounding hides a hole.
 * @param {Mesh} mesh
 * @returns {Layout}
 */
function exactLayout(mesh) {
  /** @type {Section[]} */
  const sections = [];
  const tree = mapLeaves(mesh.tree, (outer) => {
    const { primitives, vertices, tree: inner } = mesh.sections[outer.leaf];
    return mapLeaves(inner, ({ box, leaf }) => {
      const corners = primitives[leaf];
      if (!corners) {
        return null;
      }
      sections.push(alone(vertices, corners));
      return { box: intersection(box, outer.box), leaf: sections.length - 1, children: [] };
    });
  });
  return { sections, top: topTree(tree) };
}

/**
 * The file's sections, with the engine's one-byte boxes inside. This is nearest to a game's speed.
 * @param {Mesh} mesh
 * @returns {Layout}
 */
function sectionsLayout(mesh) {
  const sections = mesh.sections.map((section) => {
    const tree = mapLeaves(section.tree, (node) => (section.primitives[node.leaf] ? node : null));
    return tree ? { ...section, tree } : undefined;
  });
  return { sections, top: topTree(mapLeaves(mesh.tree, (node) => (sections[node.leaf] ? node : null))) };
}

/**
 * The file's own simd tree, byte for byte. Its leaves hold keys, so each primitive becomes the section of that number.
 * @param {Mesh} mesh
 * @param {string} storedTree
 * @returns {Layout}
 */
function simdLayout(mesh, storedTree) {
  /** @type {Section[]} */
  const sections = [];
  mesh.sections.forEach(({ primitives, vertices }, number) => {
    primitives.forEach((corners, index) => {
      if (corners) {
        sections[(number << 8) | (index << 1)] = alone(vertices, corners);
      }
    });
  });
  return { sections, top: Buffer.from(storedTree, 'base64') };
}

/**
 * @param {number} address
 * @param {Section} section
 */
function writeSection(address, { tree, primitives, vertices }) {
  const verticesAreFloats = 0x7fffffff;
  const { bytes, count, step, offset } = byteTree(tree);
  const corners = new Uint8Array(primitives.flatMap((primitive) => primitive ?? [0, 0, 0, 0]));
  const coordinates = new Float32Array(vertices.flat());
  setArray(address + sectionFields.nodes, bytes, count);
  setArray(address + sectionFields.primitives, corners, primitives.length);
  setArray(address + sectionFields.vertices, coordinates, coordinates.byteLength);
  const memory = heap();
  for (let axis = 0; axis < 3; axis++) {
    memory.setInt32(address + sectionFields.vertexOffset + 4 * axis, verticesAreFloats, true);
    memory.setFloat32(address + sectionFields.boxStep + 4 * axis, step[axis], true);
    memory.setInt16(address + sectionFields.boxOffset + 2 * axis, offset[axis], true);
  }
}

/**
 * Makes a mesh of one triangle through the API, and points its arrays at the layout.
 * @param {Layout} layout
 */
function install({ sections, top }) {
  const noTag = 0xffff;
  const handle = meshBuilder({ vertices: [[0, 0, 0], [1, 0, 0], [0, 1, 0]], triangles: [[0, 1, 2]] })();
  const shape = addressOf(handle);
  setArray(shape + meshFields.sections, new Uint8Array(sectionBytes * sections.length), sections.length);
  const table = shape + meshFields.sections + heap().getInt32(shape + meshFields.sections, true);
  sections.forEach((section, index) => {
    if (section) {
      writeSection(table + sectionBytes * index, section);
    }
  });
  const lastKey = (sections.length << keyBitsInSection) | 0x1fe;
  setArray(shape + meshFields.tags, new Uint32Array([0, noTag, lastKey, noTag]), 2);
  const topAddress = put(top);
  const memory = heap();
  memory.setUint8(shape + shapeFields.keyBits, keyBitsInSection + 32 - Math.clz32(sections.length));
  memory.setBigInt64(shape + meshFields.topNodes, BigInt(topAddress - (shape + meshFields.topNodes)), true);
  memory.setInt32(shape + meshFields.topNodeCount, top.length / simdNodeBytes, true);
  // With the small mesh's map from keys to input triangles, reading a hit could trap.
  memory.setBigInt64(shape + meshFields.inputTriangles, 0n, true);
  return handle;
}

/** @param {MeshRequest} request */
export function loadMesh({ stored, form, simdTree: storedTree = '', flatQuads, lift }) {
  const mesh = decodeMesh(stored);
  if (flatQuads) {
    reorderQuads(mesh, flatQuads);
  }
  for (const vertex of mesh.sections.flatMap((section) => section.vertices)) {
    vertex[2] += lift;
  }
  const layouts = { exact: exactLayout, sections: sectionsLayout, simd: simdLayout };
  return install(layouts[form](mesh, storedTree));
}
