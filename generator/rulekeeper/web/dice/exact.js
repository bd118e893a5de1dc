/**
 * Exact odds for a graph.
 *
 * Parts that share nothing are worked out apart and then joined. What parts share is settled first.
 * Each part's odds are remembered for the values that reach it from outside.
 *
 * @import { Distribution } from "./distribution.js"
 * @import { Node } from "./graph.js"
 * @import { Plan, Stage } from "./situations.js"
 */

import { spend } from "./budget.js";
import { combine } from "./combine.js";
import { certain } from "./distribution.js";
import { isConstant } from "./graph.js";
import { distinct, readingsBy } from "./readings.js";
import { sharingIn } from "./sharing.js";
import { Situations } from "./situations.js";
import { View } from "./view.js";

/**
 * @param {Node} root
 * @param {Map<Node, Distribution>} solved earlier results of the same graph, which this one may build on
 */
export function oddsOf(root, solved) {
  const odds = new Planner(root, solved).plan(root)();
  solved.set(root, odds);
  return odds;
}

class Planner {
  /** The nodes whose value is known at the place being planned. @type {Set<Node>} */
  #settled = new Set();
  #situations = new Situations();
  /** @type {Map<Node, View>} */
  #views = new Map();

  /** @param {Node} root @param {Map<Node, Distribution>} solved */
  constructor(root, solved) {
    this.sharing = sharingIn(root);
    this.solved = solved;
  }

  /** @param {Node} node @returns {Plan} */
  plan(node) {
    if (this.#isKnown(node)) return () => certain(this.#situations.valuesOf([node])[0]);
    const outside = this.#knownUnder(node);
    const solved = this.solved.get(node);
    if (solved && outside.length === 0) return () => solved;

    const stages = this.#stagesOf(node, outside);
    const rest = this.#isKnown(node) ? this.plan(node) : this.#planOperation(node);
    for (const { shared, alone, mixed } of stages) {
      for (const each of [shared, ...alone, ...mixed]) this.#settled.delete(each);
    }

    /** @type {Map<string, Distribution>} */
    const remembered = new Map();
    return () => {
      spend(2 + outside.length / 2);
      const key = this.#situations.valuesOf(outside).join("\0");
      let odds = remembered.get(key);
      if (!odds) {
        spend(15);
        odds = stages.length ? this.#situations.run(stages, rest) : rest();
        remembered.set(key, odds);
      }
      return odds;
    };
  }

  /** @param {Node} node @returns {Plan} */
  #planOperation(node) {
    const parts = [];
    for (const part of node.parts) parts.push(this.plan(part));
    const views = { given: () => this.#viewOf(node.parts[0]), made: () => this.#viewOf(node) };
    return combine.bind(null, node.operation, parts, views);
  }

  /** @param {Node} node @param {Node[]} outside */
  #stagesOf(node, outside) {
    /** @type {Stage[]} */
    const stages = [];
    for (const shared of this.sharing.held.get(node) ?? []) {
      if (this.#isKnown(shared)) continue;
      const plan = this.plan(shared);
      const follows = this.#settle(shared, node);
      const after = this.#knownUnder(node).filter((known) => !outside.includes(known));
      const before = stages.at(-1)?.after ?? [];
      const varying = new Set(before);
      for (const each of follows) if (each.parts.some((part) => varying.has(part))) varying.add(each);
      const alone = follows.filter((each) => !varying.has(each));
      const mixed = follows.filter((each) => varying.has(each));
      stages.push({ shared, plan, view: () => this.#viewOf(shared), alone, mixed, before, after });
    }
    return stages;
  }

  /** Marks a node as known, and returns all that follows from it without a roll. @param {Node} shared @param {Node} top */
  #settle(shared, top) {
    const known = [shared];
    this.#settled.add(shared);
    for (const node of known) {
      for (const user of node === top ? [] : (this.sharing.users.get(node) ?? [])) {
        if (user.rolls || this.#isKnown(user) || !user.parts.every((part) => this.#isKnown(part))) continue;
        this.#settled.add(user);
        known.push(user);
      }
    }
    return known.slice(1);
  }

  /** Collects the known values that a node still needs. @param {Node} top */
  #knownUnder(top) {
    const seen = new Set([top]);
    for (const node of seen) if (!this.#isKnown(node)) for (const part of node.parts) seen.add(part);
    spend(seen.size);
    return [...seen].filter((node) => this.#settled.has(node));
  }

  /** @param {Node} pool @returns {View} */
  #viewOf(pool) {
    let view = this.#views.get(pool);
    if (!view) {
      const users = this.sharing.users.get(pool) ?? [];
      const readings = users.flatMap((user) => readingsBy(user, () => this.#viewOf(user).readings));
      spend(readings.length ** 2);
      view = new View(distinct(readings));
      this.#views.set(pool, view);
    }
    return view;
  }

  /** @param {Node} node */
  #isKnown(node) {
    return isConstant(node) || this.#settled.has(node);
  }
}
