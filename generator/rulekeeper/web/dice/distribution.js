/** Exact odds: a whole-number weight for each outcome, out of a total. */

import { digitsOf, priceOf, spend } from "./budget.js";
import { Unique } from "./values.js";

export class Distribution extends Unique {
  /** @type {Map<any, bigint>} */
  weights = new Map();

  /** @param {bigint} total */
  constructor(total) {
    super();
    this.total = total;
  }

  /** @param {any} outcome @param {bigint} weight */
  add(outcome, weight) {
    const before = this.weights.get(outcome);
    this.weights.set(outcome, before === undefined ? weight : before + weight);
    return this;
  }

  /** @param {(outcome: any) => any} change */
  map(change) {
    spend(this.weights.size);
    const changed = new Distribution(this.total);
    for (const [outcome, weight] of this.weights) changed.add(change(outcome), weight);
    return changed;
  }

  /** The same odds in the smallest weights, which pays before many of these are multiplied. */
  reduced() {
    let divisor = this.total;
    for (const weight of this.weights.values()) divisor = gcd(weight, divisor);
    if (divisor === 1n) return this;
    const reduced = new Distribution(this.total / divisor);
    for (const [outcome, weight] of this.weights) reduced.add(outcome, weight / divisor);
    return reduced;
  }

  /**
   * The odds of a second roll that depends on this one.
   * @param {(outcome: any) => Distribution} next
   * @param {(first: any, second: any) => any} [join] what to make of the two outcomes; the second if left out
   */
  chain(next, join) {
    if (this.weights.size === 1) {
      const [first] = this.weights.keys();
      return join ? next(first).map((second) => join(first, second)) : next(first);
    }
    const branches = [];
    let common = 1n;
    let pairs = 0;
    for (const first of this.weights.keys()) {
      const branch = next(first);
      branches.push(branch);
      pairs += branch.weights.size;
      if (common % branch.total !== 0n) common *= branch.total / gcd(common, branch.total);
    }
    const chained = new Distribution(this.total * common);
    spend((pairs + branches.length) * priceOf(digitsOf(chained.total)));
    let at = 0;
    for (const [first, weight] of this.weights) {
      const branch = branches[at++];
      const scale = weight * (common / branch.total);
      for (const [second, share] of branch.weights)
        chained.add(join ? join(first, second) : second, scale * share);
    }
    return chained;
  }

  /**
   * Joins two independent numbers in one pass, for a `join` that depends only on which is ahead and its value.
   * @param {Distribution} other
   * @param {(mine: number, others: number) => any} join
   * @param {1 | -1} direction 1 where the higher number is ahead
   */
  race(other, join, direction) {
    const numbers = [...new Set([...this.weights.keys(), ...other.weights.keys()])];
    const raced = new Distribution(this.total * other.total);
    spend(3 * numbers.length * priceOf(digitsOf(raced.total)));
    let [mineBehind, othersBehind] = [0n, 0n];
    for (const number of numbers.sort((a, b) => direction * (a - b))) {
      const [mine, others] = [this.weights.get(number) ?? 0n, other.weights.get(number) ?? 0n];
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
  spend(rounds);
  return larger;
}
