// Decodes a compressed mesh from its stored fields, independently of the Go decoder.

/**
 * @typedef {{min: number[], max: number[]}} Box
 * @typedef {{box: Box, leaf: number, children: TreeNode[]}} TreeNode A leaf has no children.
 *
 * @typedef {object} StoredSection
 * @property {string} nodes In base64, as all bytes are.
 * @property {Box} domain
 * @property {number[]} offset
 * @property {number[]} step
 * @property {number} firstPacked
 * @property {number} numPacked
 * @property {number} firstShared
 * @property {number} page
 * @property {string} primitives
 *
 * @typedef {object} StoredMesh
 * @property {string} nodes
 * @property {Box} domain
 * @property {StoredSection[]} sections
 * @property {number[]} packedVertices
 * @property {number[]} sharedIndices
 * @property {string} sharedVertices Little-endian.
 *
 * @typedef {object} Section
 * @property {(number[] | null)[]} primitives One without triangles is null.
 * @property {number[][]} vertices
 * @property {TreeNode} tree
 *
 * @typedef {{sections: Section[], tree: TreeNode}} Mesh
 */

const boxParts = 226;
const sectionNodeBytes = 4;
const topNodeBytes = 5;
const pageSize = 65536;

/**
 * @param {string} base64
 * @param {number} size
 */
function records(base64, size) {
  const bytes = Buffer.from(base64, 'base64');
  return Array.from({ length: bytes.length / size }, (_, i) => [...bytes.subarray(size * i, size * (i + 1))]);
}

/**
 * @param {Box} parent
 * @param {number[]} node
 * @returns {Box}
 */
function shrink(parent, node) {
  const part = parent.min.map((low, axis) => (parent.max[axis] - low) / boxParts);
  return {
    min: parent.min.map((low, axis) => low + (node[axis] >> 4) ** 2 * part[axis]),
    max: parent.max.map((high, axis) => high - (node[axis] & 15) ** 2 * part[axis]),
  };
}

/** @param {number[]} node */
function linkOf(node) {
  if (node.length === sectionNodeBytes) {
    return { inner: (node[3] & 1) !== 0, payload: node[3] >> 1 };
  }
  return { inner: (node[3] & 0x80) !== 0, payload: ((node[3] & 0x7f) << 8) | node[4] };
}

/**
 * @param {number[][]} nodes
 * @param {Box} parent
 * @returns {TreeNode}
 */
function decodeTree(nodes, parent, index = 0) {
  const box = shrink(parent, nodes[index]);
  const { inner, payload } = linkOf(nodes[index]);
  const children = inner ? [index + 1, index + 2 * payload] : [];
  return { box, leaf: payload, children: children.map((child) => decodeTree(nodes, box, child)) };
}

/**
 * @param {StoredSection} section
 * @param {number} code 11, 11 and 10 bits.
 */
function packedVertex(section, code) {
  const steps = [code & 0x7ff, (code >>> 11) & 0x7ff, code >>> 22];
  return steps.map((count, axis) => section.offset[axis] + count * section.step[axis]);
}

/**
 * @param {Box} domain
 * @param {bigint} code 21, 21 and 22 bits.
 */
function sharedVertex(domain, code) {
  const fractions = [Number(code & 0x1fffffn) / 0x1fffff, Number((code >> 21n) & 0x1fffffn) / 0x1fffff, Number(code >> 42n) / 0x3fffff];
  return fractions.map((fraction, axis) => domain.min[axis] + fraction * (domain.max[axis] - domain.min[axis]));
}

/**
 * @param {StoredMesh} stored
 * @returns {Mesh}
 */
export function decodeMesh(stored) {
  const shared = Buffer.from(stored.sharedVertices, 'base64');
  const sections = stored.sections.map((section) => {
    const primitives = records(section.primitives, 4).map((corners) => (corners[1] === corners[3] ? null : corners));
    const highest = Math.max(-1, ...primitives.flatMap((corners) => corners ?? []));
    const vertices = Array.from({ length: highest + 1 }, (_, index) => {
      if (index < section.numPacked) {
        return packedVertex(section, stored.packedVertices[section.firstPacked + index]);
      }
      const number = section.page * pageSize + stored.sharedIndices[section.firstShared + index - section.numPacked];
      return sharedVertex(stored.domain, shared.readBigUInt64LE(8 * number));
    });
    return { primitives, vertices, tree: decodeTree(records(section.nodes, sectionNodeBytes), section.domain) };
  });
  return { sections, tree: decodeTree(records(stored.nodes, topNodeBytes), stored.domain) };
}

/**
 * Returns a tree with each leaf replaced by a subtree, or left out for null.
 * @param {TreeNode} node
 * @param {(leaf: TreeNode) => TreeNode | null} replace
 * @returns {TreeNode | null}
 */
export function mapLeaves(node, replace) {
  if (node.children.length === 0) {
    return replace(node);
  }
  const children = node.children.flatMap((child) => mapLeaves(child, replace) ?? []);
  return children.length > 1 ? { ...node, children } : (children[0] ?? null);
}
