// Turns binary trees into the engine's two kinds of four-way tree.

/** @import { Box, TreeNode } from './tree.js' */

/**
 * @typedef {{box: Box, data: number}} Lane
 * @typedef {{isLeaf: boolean, lanes: Lane[]}} FourWayNode Its lanes are all leaves, or all nodes.
 */

const lanesEachNode = 4;

/** @param {Box} box */
function halfArea(box) {
  const [x, y, z] = box.max.map((high, axis) => high - box.min[axis]);
  return x * y + y * z + z * x;
}

/**
 * Returns a subtree's leaves if one node can hold them all.
 * @param {TreeNode} root
 */
function fewLeaves(root) {
  let nodes = [root];
  while (nodes.length <= lanesEachNode && nodes.some((node) => node.children.length > 0)) {
    nodes = nodes.flatMap((node) => (node.children.length > 0 ? node.children : [node]));
  }
  return nodes.length <= lanesEachNode ? nodes : null;
}

/**
 * Opens the largest boxes below a node until there are four.
 * @param {TreeNode} root
 */
function innerLanes(root) {
  let lanes = root.children;
  while (lanes.length < lanesEachNode) {
    const [widest] = lanes.filter((node) => !fewLeaves(node)).sort((a, b) => halfArea(b.box) - halfArea(a.box));
    if (!widest) {
      break;
    }
    lanes = lanes.flatMap((node) => (node === widest ? node.children : [node]));
  }
  return lanes;
}

/**
 * Appends the nodes of a subtree, and returns the index of the first.
 * @param {TreeNode} root
 * @param {FourWayNode[]} nodes
 * @returns {number}
 */
function appendNodes(root, nodes) {
  const leaves = fewLeaves(root);
  /** @type {FourWayNode} */
  const node = { isLeaf: leaves !== null, lanes: [] };
  const index = nodes.push(node) - 1;
  node.lanes = leaves
    ? leaves.map((leaf) => ({ box: leaf.box, data: leaf.leaf }))
    : innerLanes(root).map((child) => ({ box: child.box, data: appendNodes(child, nodes) }));
  return index;
}

export const simdNodeBytes = 128;

/**
 * Returns a tree of float boxes, laid out as Havok 2018 stores it. Node 0 is empty.
 * @param {TreeNode} root
 */
export function simdTree(root) {
  const largest = 3.40282e38;
  const wordsEachNode = simdNodeBytes / 4;
  const dataWord = 24;
  const isLeafWord = 28;
  /** @type {FourWayNode[]} */
  const nodes = [{ isLeaf: false, lanes: [] }];
  appendNodes(root, nodes);
  const floats = new Float32Array(wordsEachNode * nodes.length);
  const words = new Uint32Array(floats.buffer);
  nodes.forEach(({ isLeaf, lanes }, index) => {
    const start = wordsEachNode * index;
    for (let lane = 0; lane < lanesEachNode; lane++) {
      for (let axis = 0; axis < 3; axis++) {
        floats[start + 8 * axis + lane] = lanes[lane]?.box.min[axis] ?? largest;
        floats[start + 8 * axis + 4 + lane] = lanes[lane]?.box.max[axis] ?? -largest;
      }
      words[start + dataWord + lane] = lanes[lane]?.data ?? (isLeaf ? 0xffffffff : 0);
    }
    words[start + isLeafWord] = Number(isLeaf);
  });
  return new Uint8Array(floats.buffer);
}

/**
 * The engine takes a node for a leaf when its third datum is greater than its fourth.
 * @param {FourWayNode} node
 */
function orderedLanes({ isLeaf, lanes }) {
  const ordered = lanes.toSorted((a, b) => a.data - b.data);
  if (isLeaf && ordered.length === lanesEachNode) {
    ordered.push(...ordered.splice(2, 1));
  }
  const padding = isLeaf ? [0, 0, 1, 0] : Array(lanesEachNode).fill(ordered[2]?.data ?? 0);
  return padding.map((data, lane) => ({ box: ordered[lane]?.box, data: ordered[lane]?.data ?? data }));
}

/**
 * Returns a section's tree, whose sides are (byte + offset) × step, rounded outward.
 * @param {TreeNode} root
 */
export function byteTree(root) {
  const nodeBytes = 28;
  const dataByte = 24;
  const { min, max } = root.box;
  // The steps leave two spare on each side, and keep the offsets within 16 bits.
  const step = min.map((low, axis) => Math.fround(Math.max((max[axis] - low) / 251, Math.max(-low, max[axis]) / 32000, 1e-5)));
  const offset = min.map((low, axis) => Math.floor(low / step[axis]) - 2);
  /** @type {FourWayNode[]} */
  const nodes = [];
  appendNodes(root, nodes);
  const bytes = new Uint8Array(nodeBytes * nodes.length);
  nodes.forEach((node, index) => {
    const start = nodeBytes * index;
    orderedLanes(node).forEach(({ box, data }, lane) => {
      for (let axis = 0; axis < 3; axis++) {
        bytes[start + 8 * axis + lane] = box ? Math.floor(box.min[axis] / step[axis] - 0.01) - offset[axis] : 255;
        bytes[start + 8 * axis + 4 + lane] = box ? Math.ceil(box.max[axis] / step[axis] + 0.01) - offset[axis] : 0;
      }
      bytes[start + dataByte + lane] = data;
    });
  });
  return { bytes, count: nodes.length, step, offset };
}
