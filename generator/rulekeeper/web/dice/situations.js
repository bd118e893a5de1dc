/**
 * Settles shared nodes one at a time, in a table of situations. A situation holds only what is still to be
 * used, boiled down as far as it can be, so situations merge as soon as their differences stop mattering.
 *
 * @import { Distribution } from "./distribution.js"
 * @import { Node } from "./graph.js"
 * @import { View } from "./view.js"
 * @typedef {() => Distribution} Plan the odds of a node, given the values of the settled ones
 * @typedef {object} Stage the settling of one shared node
 * @property {Node} shared
 * @property {Plan} plan
 * @property {() => View} view of it, if it is a pool
 * @property {Node[]} alone what follows from it by itself
 * @property {Node[]} mixed what follows from it together with the situation
 * @property {Node[]} before what a situation holds
 * @property {Node[]} after
 */

import { spend } from "./budget.js";
import { certain } from "./distribution.js";
import { apply } from "./operations.js";
import { List } from "./values.js";
import { Unrolled } from "./view.js";

export class Situations {
  /** The settled nodes' values in the present situation, by id. @type {any[]} */
  #values = [];

  /** @param {Stage[]} stages @param {Plan} rest */
  run(stages, rest) {
    let situations = certain([]);
    for (const stage of stages) situations = this.#advance(situations, stage);
    const { after } = stages[stages.length - 1];
    return situations.chain((situation) => {
      this.#enter(after, situation);
      return rest();
    });
  }

  /** @param {Distribution} situations @param {Stage} stage */
  #advance(situations, { shared, plan, view, alone, mixed, before, after }) {
    /** @type {Map<Distribution, Distribution>} */
    const laidOut = new Map();
    /** @type {Map<string, any[]>} */
    const met = new Map();
    /** What follows from each value, whatever the situation. @type {Map<any, any[]>} */
    const consequences = new Map();
    const price = 2 + 1.5 * mixed.length + (before.length + alone.length) / 5 + after.length / 2;
    return situations.chain(
      (situation) => {
        this.#enter(before, situation);
        const odds = plan();
        const rolled = laidOut.get(odds) ?? layOut(odds, view);
        laidOut.set(odds, rolled);
        spend(rolled.size * price);
        return rolled;
      },
      (situation, value) => {
        this.#enter(before, situation);
        this.#values[shared.id] = value;
        const follows = consequences.get(value);
        if (follows) this.#enter(alone, follows);
        else {
          spend(alone.length * (value instanceof List ? 2 + value.runs.length : 2));
          this.#workOut(alone);
          consequences.set(value, this.valuesOf(alone));
        }
        this.#workOut(mixed);
        const next = this.valuesOf(after);
        const key = next.join("\0");
        if (!met.has(key)) met.set(key, next);
        return met.get(key);
      },
    );
  }

  /** @param {Node[]} nodes each after its parts */
  #workOut(nodes) {
    for (let at = 0; at < nodes.length; at++) {
      this.#values[nodes[at].id] = apply(nodes[at].operation, this.valuesOf(nodes[at].parts));
    }
  }

  /** @param {Node[]} nodes @param {any[]} situation */
  #enter(nodes, situation) {
    for (let at = 0; at < nodes.length; at++) this.#values[nodes[at].id] = situation[at];
  }

  /** @param {Node[]} nodes */
  valuesOf(nodes) {
    const values = new Array(nodes.length);
    for (let at = 0; at < nodes.length; at++) values[at] = nodes[at].value ?? this.#values[nodes[at].id];
    return values;
  }
}

/** @param {Distribution} odds @param {() => View} view */
function layOut(odds, view) {
  const isInHand = odds.outcomes.some((value) => value instanceof Unrolled);
  return isInHand ? odds.chain((pool) => view().layOut(pool)) : odds;
}
