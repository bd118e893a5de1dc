/**
 * Finds the nodes that are used more than once, and for each the smallest part of the formula that holds all
 * its uses (its immediate dominator). Outside that part it need not be remembered.
 *
 * @import { Node } from "./graph.js"
 */

import { isConstant } from "./graph.js";

/** @param {Node} root */
export function sharingIn(root) {
  /** @type {Map<Node, Node[]>} */
  const users = new Map([[root, []]]);
  /** Each node after its parts. @type {Node[]} */
  const order = [];
  /** @param {Node} node */
  function visit(node) {
    for (const part of node.parts) {
      if (isConstant(part)) continue;
      const isNew = !users.has(part);
      users.set(part, [...(users.get(part) ?? []), node]);
      if (isNew) visit(part);
    }
    order.push(node);
  }
  visit(root);

  const rank = new Map(order.map((node, at) => [node, at]));
  /** @type {Map<Node, Node>} */
  const holders = new Map();
  /** @param {Node} node */
  const holderOf = (node) => holders.get(node) ?? root;
  /** @param {Node} first @param {Node} second */
  function meeting(first, second) {
    let [a, b] = [first, second];
    while (a !== b) {
      if (Number(rank.get(a)) < Number(rank.get(b))) a = holderOf(a);
      else b = holderOf(b);
    }
    return a;
  }

  /** The shared nodes that each node holds, each after those that it needs. @type {Map<Node, Node[]>} */
  const held = new Map();
  for (const node of order.toReversed().slice(1)) {
    const uses = users.get(node) ?? [];
    let holder = uses.reduce(meeting);
    // What is rolled outside a `repeat` is shared by all its rounds, even if it is written once.
    while (holder.level > node.level) holder = holderOf(holder);
    holders.set(node, holder);
    if (uses.length > 1 || holder !== uses[0]) held.set(holder, [node, ...(held.get(holder) ?? [])]);
  }
  return { users, held };
}
