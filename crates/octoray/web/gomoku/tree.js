// A game's moves and variations. A node's first child continues the main line.
// Nothing here recurses, since an opening library may be very deep.

import { sameSquare } from '../board/square.js';

/**
 * @import { Square } from '../board/square.js'
 * @typedef {'black' | 'white'} Color
 * @typedef {{ black?: Square[], white?: Square[], empty?: Square[], to_move?: Color }} Setup
 * @typedef {'place_two' | { take: Color }} Choice A decision in the Swap2 opening.
 *
 * @typedef {object} Step What happens at a node, and what is noted there.
 * @property {Square} [move]
 * @property {boolean} [pass]
 * @property {Setup} [setup]
 * @property {Choice} [choice]
 * @property {string} [comment]
 * @property {[Square, string][]} [labels]
 * @property {[name: string, values: string[]][]} [properties] SGF's others, kept to be saved again.
 * @property {number[]} [clocks] The milliseconds that each player has left.
 * @property {import('./wording.js').Reason} [reason] Why the line player moved here.
 *
 * @typedef {{ step: Step, parent?: TreeNode, children: TreeNode[] }} TreeNode
 * @typedef {Step & { parent?: number }} FlatNode Its parent comes earlier in the list.
 */

/**
 * The nodes from the root to `node`, both included.
 * @param {TreeNode} node
 */
export function pathTo(node) {
  const path = [node];
  while (node.parent) path.push((node = node.parent));
  return path.reverse();
}

/**
 * The last node of the line that continues from `node`.
 * @param {TreeNode} node
 */
export function lineEnd(node) {
  while (node.children.length > 0) node = node.children[0];
  return node;
}

/**
 * The child of `parent` that makes this move or choice, which is added last if there is none.
 * @param {TreeNode} parent
 * @param {Step} step
 */
export function addChild(parent, step) {
  const alike = (/** @type {TreeNode} */ { step: other }) =>
    step.move
      ? sameSquare(step.move, other.move)
      : JSON.stringify(step.choice) === JSON.stringify(other.choice);
  const known = parent.children.find(alike);
  if (known) return known;
  parent.children.push({ step, parent, children: [] });
  return parent.children[parent.children.length - 1];
}

/** @param {TreeNode} node */
export function detach(node) {
  node.parent?.children.splice(node.parent.children.indexOf(node), 1);
}

/** @param {TreeNode} node */
export const isMainLine = (node) =>
  pathTo(node).every((it) => !it.parent || it.parent.children[0] === it);

/**
 * Makes the path to `node` the main line.
 * @param {TreeNode} node
 */
export function promote(node) {
  for (const it of pathTo(node)) {
    detach(it);
    it.parent?.children.unshift(it);
  }
}

/**
 * Which child to take at each node, to get from the root to `node`.
 * @param {TreeNode} node
 */
export const addressOf = (node) =>
  pathTo(node).flatMap((it) => it.parent?.children.indexOf(it) ?? []);

/**
 * Follows an address as far as it leads.
 * @param {TreeNode} root
 * @param {number[]} address
 */
export function nodeAt(root, address) {
  let node = root;
  for (const index of address) {
    if (!node.children[index]) break;
    node = node.children[index];
  }
  return node;
}

/**
 * @param {TreeNode} root
 * @param {number} limit
 */
export function hasMoreNodesThan(root, limit) {
  const nodes = [root];
  for (const node of nodes) {
    if (nodes.push(...node.children) > limit) return true;
  }
  return false;
}

/**
 * The tree as a list, main line first.
 * @param {TreeNode} root
 */
export function flatten(root) {
  /** @type {FlatNode[]} */
  const list = [];
  /** @type {[TreeNode, number?][]} */
  const pending = [[root]];
  for (let next; (next = pending.pop());) {
    const [node, parent] = next;
    for (const child of node.children.toReversed()) pending.push([child, list.length]);
    list.push({ parent, ...node.step });
  }
  return list;
}

/** @param {FlatNode[]} list */
export function unflatten(list) {
  /** @type {TreeNode[]} */
  const nodes = [];
  for (const { parent: index, ...step } of list) {
    const node = { step, parent: index === undefined ? undefined : nodes[index], children: [] };
    node.parent?.children.push(node);
    nodes.push(node);
  }
  return nodes[0];
}
