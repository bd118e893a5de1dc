/**
 * A pool as one place in a formula sees it.
 *
 * @import { Reading } from "./readings.js"
 * @import { Run } from "./values.js"
 */

import { spend } from "./budget.js";
import { certain, Distribution } from "./distribution.js";
import { beforeJoining, readOn } from "./readings.js";
import { runsOf, sweep } from "./sweep.js";
import { List, ranked, tally, Unique } from "./values.js";

/** Dice still in the hand. Most pools are read once, straight from here, and never need to be laid out. */
export class Unrolled extends Unique {
  /** @param {number} size @param {Distribution} each the odds of each die @param {Distribution} die of a re-roll */
  constructor(size, each, die) {
    super();
    this.size = size;
    this.each = each;
    this.die = die;
  }
}

export class View {
  /** @type {Map<string, List>} */
  #standIns = new Map();
  /** @type {Map<string, Distribution>} */
  #fresh = new Map();
  /** @type {Map<string, Distribution>} */
  #rerolled = new Map();
  #joining;

  /** @param {Reading[]} readings */
  constructor(readings) {
    this.readings = readings;
    this.#joining = beforeJoining(readings);
  }

  /** Rolls a pool if it is still in the hand. @param {unknown} pool */
  layOut(pool) {
    if (!(pool instanceof Unrolled)) return certain(pool);
    return this.#roll(pool.size, pool.each, this.readings).map((runs) => this.standIn(runs, pool.die));
  }

  /**
   * Returns the odds of fresh dice that are to join others.
   * @param {number} count
   * @param {Distribution} each
   */
  fresh(count, each) {
    const key = `${count} ${each}`;
    const odds = this.#fresh.get(key) ?? this.#roll(count, each, this.#joining);
    this.#fresh.set(key, odds);
    return odds;
  }

  /** @param {Run[]} standing @param {number} count of the dice that are rolled again @param {Distribution} die */
  rerolled(standing, count, die) {
    // Many pools leave standing dice that read alike.
    const key = `${count} ${keyOf(ranked(standing), die, this.#joining)}`;
    const odds =
      this.#rerolled.get(key) ??
      this.fresh(count, die).map((runs) => this.standIn(standing.concat(runs), die));
    this.#rerolled.set(key, odds);
    return odds;
  }

  /** @param {number} size @param {Distribution} each @param {Reading[]} readings */
  #roll(size, each, readings) {
    const { cases, total } = sweep(size, each, readings);
    const odds = new Distribution(total);
    for (const found of cases) odds.add(runsOf(found), found.weight);
    return odds;
  }

  /**
   * Returns the first pool met that reads as this one does.
   * @param {Run[]} unsorted
   * @param {Distribution} die
   */
  standIn(unsorted, die) {
    const runs = ranked(unsorted);
    const key = keyOf(runs, die, this.readings);
    const standIn = this.#standIns.get(key) ?? new List(runs, die);
    this.#standIns.set(key, standIn);
    return standIn;
  }
}

/**
 * Makes a key that is the same for pools that read alike.
 * @param {Run[]} runs highest first
 * @param {Distribution} die
 * @param {Reading[]} readings
 */
function keyOf(runs, die, readings) {
  spend(5 + runs.length * (4 + readings.length));
  const size = tally(runs, () => 1);
  const read = readings.map(() => 0);
  for (let at = 0, placed = 0; at < runs.length; placed += runs[at++][1]) {
    readOn(readings, read, 1, size, placed, runs[at][0], runs[at][1]);
  }
  return `${die.key}\n${read.join("\n")}`;
}
