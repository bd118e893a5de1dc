/**
 * Exact odds for a graph.
 *
 * Parts that share nothing are worked out apart and then joined. Where they share, the shared nodes are
 * settled one at a time in a table of situations. A situation holds only what is still to be used, already
 * boiled down as far as it can be, so situations merge as soon as their differences stop mattering.
 * Each part's odds are remembered for the values that reach it from outside.
 *
 * @import { Distribution } from "./distribution.js"
 * @import { Node } from "./graph.js"
 * @typedef {() => Distribution} Plan the odds of a node, given the values of the settled ones
 * @typedef {{shared: Node, plan: Plan, follows: Node[], before: Node[], after: Node[]}} Stage
 */

import { spend } from "./budget.js";
import { combine } from "./combine.js";
import { certain } from "./distribution.js";
import { isConstant } from "./graph.js";
import { apply } from "./operations.js";
import { distinct, readingsBy } from "./readings.js";
import { sharingIn } from "./sharing.js";
import { Unrolled, View } from "./view.js";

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
  /** Their values while a plan runs, by id. @type {any[]} */
  #values = [];
  /** @type {Map<Node, View>} */
  #views = new Map();

  /** @param {Node} root @param {Map<Node, Distribution>} solved */
  constructor(root, solved) {
    this.sharing = sharingIn(root);
    this.solved = solved;
  }

  /** @param {Node} node @returns {Plan} */
  plan(node) {
    if (this.#isKnown(node)) return () => certain(this.#valueOf(node));
    const outside = this.#knownUnder(node);
    const solved = this.solved.get(node);
    if (solved && outside.length === 0) return () => solved;

    const stages = this.#stagesOf(node, outside);
    const rest = this.#isKnown(node) ? this.plan(node) : this.#planOperation(node);
    for (const { shared, follows } of stages)
      for (const each of [shared, ...follows]) this.#settled.delete(each);

    /** @type {Map<string, Distribution>} */
    const remembered = new Map();
    return () => {
      spend(1 + outside.length / 2);
      const key = this.#valuesOf(outside).join("\0");
      let odds = remembered.get(key);
      if (!odds) {
        spend(8);
        odds = stages.length ? this.#run(stages, rest) : rest();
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
      stages.push({ shared, plan, follows, before: stages.at(-1)?.after ?? [], after });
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

  /** The known values that a node still needs. @param {Node} top */
  #knownUnder(top) {
    const seen = new Set([top]);
    for (const node of seen) if (!this.#isKnown(node)) for (const part of node.parts) seen.add(part);
    spend(seen.size);
    return [...seen].filter((node) => this.#settled.has(node));
  }

  /** @param {Stage[]} stages @param {Plan} rest */
  #run(stages, rest) {
    let situations = certain([]);
    for (const stage of stages) situations = this.#advance(situations, stage);
    const { after } = stages[stages.length - 1];
    return situations.chain((situation) => {
      this.#enter(after, situation);
      return rest();
    });
  }

  /** @param {Distribution} situations @param {Stage} stage */
  #advance(situations, { shared, plan, follows, before, after }) {
    /** @type {Map<Distribution, Distribution>} */
    const laidOut = new Map();
    /** @type {Map<string, any[]>} */
    const met = new Map();
    const price = 1 + follows.length + after.length / 2;
    return situations.chain(
      (situation) => {
        this.#enter(before, situation);
        const odds = plan();
        const rolled = laidOut.get(odds) ?? this.#layOut(shared, odds);
        laidOut.set(odds, rolled);
        spend(rolled.weights.size * price);
        return rolled;
      },
      (situation, value) => {
        this.#enter(before, situation);
        this.#values[shared.id] = value;
        for (const node of follows) this.#values[node.id] = apply(node.operation, this.#valuesOf(node.parts));
        const next = this.#valuesOf(after);
        const key = next.join("\0");
        if (!met.has(key)) met.set(key, next);
        return met.get(key);
      },
    );
  }

  /** @param {Node} node @param {Distribution} odds */
  #layOut(node, odds) {
    const isInHand = [...odds.weights.keys()].some((value) => value instanceof Unrolled);
    return isInHand ? odds.chain((pool) => this.#viewOf(node).layOut(pool)) : odds;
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

  /** @param {Node[]} nodes @param {any[]} situation */
  #enter(nodes, situation) {
    for (let at = 0; at < nodes.length; at++) this.#values[nodes[at].id] = situation[at];
  }

  /** @param {Node} node */
  #isKnown(node) {
    return isConstant(node) || this.#settled.has(node);
  }

  /** @param {Node} node */
  #valueOf(node) {
    return node.value ?? this.#values[node.id];
  }

  /** @param {Node[]} nodes */
  #valuesOf(nodes) {
    return nodes.map((node) => this.#valueOf(node));
  }
}
