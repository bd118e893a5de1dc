/** Exact odds: a whole-number weight for each outcome, out of a total. */

import { digitsOf, priceOf, spend } from "./budget.js";
import { Unique } from "./values.js";

export class Distribution extends Unique {
  /** @type {any[]} */
  outcomes = [];
  /** In the order of the outcomes. @type {bigint[]} */
  weights = [];
  // Where each outcome stands. Numbers are kept out of the Map, where QuickJS finds them 20 times slower.
  /** @type {Record<number, number>} */
  #numbers = {};
  /** @type {Map<unknown, number> | undefined} */
  #others;

  /** @param {bigint} total */
  constructor(total) {
    super();
    this.total = total;
  }

  get size() {
    return this.outcomes.length;
  }

  /** @param {any} outcome */
  weightOf(outcome) {
    const at = this.#placeOf(outcome);
    return at === undefined ? 0n : this.weights[at];
  }

  /** @param {any} outcome @param {bigint} weight */
  add(outcome, weight) {
    const at = this.#placeOf(outcome);
    if (at !== undefined) {
      this.weights[at] += weight;
      return this;
    }
    if (typeof outcome === "number") this.#numbers[outcome] = this.outcomes.length;
    else this.#others = (this.#others ?? new Map()).set(outcome, this.outcomes.length);
    this.outcomes.push(outcome);
    this.weights.push(weight);
    return this;
  }

  /** @param {any} outcome */
  #placeOf(outcome) {
    return typeof outcome === "number" ? this.#numbers[outcome] : this.#others?.get(outcome);
  }

  /** @param {(outcome: any) => any} change */
  map(change) {
    spend(2 * this.size);
    const changed = new Distribution(this.total);
    for (let at = 0; at < this.size; at++) changed.add(change(this.outcomes[at]), this.weights[at]);
    return changed;
  }

  /** @param {Distribution} other */
  equals(other) {
    if (other.total !== this.total || other.size !== this.size) return false;
    return this.outcomes.every((outcome, at) => other.weightOf(outcome) === this.weights[at]);
  }

  /** Returns the same odds in the smallest weights, which pays before many of these are multiplied. */
  reduced() {
    const divisor = this.weights.reduce((found, weight) => gcd(weight, found), this.total);
    if (divisor === 1n) return this;
    const reduced = new Distribution(this.total / divisor);
    for (let at = 0; at < this.size; at++) reduced.add(this.outcomes[at], this.weights[at] / divisor);
    return reduced;
  }

  /**
   * Works out the odds of a second roll that depends on this one.
   * @param {(outcome: any) => Distribution} next
   * @param {(first: any, second: any) => any} [join] what to make of the two outcomes; the second if left out
   */
  chain(next, join) {
    if (this.size === 1) {
      const first = this.outcomes[0];
      return join ? next(first).map((second) => join(first, second)) : next(first);
    }
    const branches = [];
    let common = 1n;
    let pairs = 0;
    for (const first of this.outcomes) {
      const branch = next(first);
      branches.push(branch);
      pairs += branch.size;
      if (common % branch.total !== 0n) common *= branch.total / gcd(common, branch.total);
    }
    const chained = new Distribution(this.total * common);
    spend((pairs + 2 * branches.length) * priceOf(digitsOf(chained.total)));
    branches.forEach(({ outcomes, weights, total }, branch) => {
      const first = this.outcomes[branch];
      const scale = this.weights[branch] * (common / total);
      for (let at = 0; at < outcomes.length; at++) {
        chained.add(join ? join(first, outcomes[at]) : outcomes[at], scale * weights[at]);
      }
    });
    // Very many different outcomes cost more in memory than in arithmetic.
    spend(2 * chained.size);
    return chained;
  }

  /**
   * Joins two independent numbers in one pass, for a `join` that depends only on which is ahead and its value.
   * @param {Distribution} other
   * @param {(mine: number, others: number) => any} join
   * @param {1 | -1} direction 1 where the higher number is ahead
   */
  race(other, join, direction) {
    const numbers = [...this.outcomes, ...other.outcomes.filter((number) => !this.weightOf(number))];
    const raced = new Distribution(this.total * other.total);
    spend(4 * numbers.length * priceOf(digitsOf(raced.total)));
    let [mineBehind, othersBehind] = [0n, 0n];
    for (const number of numbers.sort((a, b) => direction * (a - b))) {
      const [mine, others] = [this.weightOf(number), other.weightOf(number)];
      if (mine && others) raced.add(join(number, number), mine * others);
      if (mine && othersBehind) raced.add(join(number, number - direction), mine * othersBehind);
      if (others && mineBehind) raced.add(join(number - direction, number), mineBehind * others);
      mineBehind += mine;
      othersBehind += others;
    }
    return raced;
  }
}

/** @param {any} outcome */
export function certain(outcome) {
  return new Distribution(1n).add(outcome, 1n);
}

/** @param {any[]} outcomes */
export function evenly(outcomes) {
  spend(outcomes.length);
  const odds = new Distribution(BigInt(outcomes.length));
  for (const outcome of outcomes) odds.add(outcome, 1n);
  return odds;
}

/** @param {bigint} a @param {bigint} b */
function gcd(a, b) {
  let [larger, smaller, rounds] = [a, b, 0];
  for (; smaller > 0n; rounds++) [larger, smaller] = [smaller, larger % smaller];
  spend(2 * rounds);
  return larger;
}
