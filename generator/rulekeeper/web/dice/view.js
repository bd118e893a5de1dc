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

  /** @param {Reading[]} readings */
  constructor(readings) {
    this.readings = readings;
  }

  /** Rolls a pool if it is still in the hand. @param {unknown} pool */
  layOut(pool) {
    if (!(pool instanceof Unrolled)) return certain(pool);
    return this.#roll(pool.size, pool.each, this.readings).map((runs) => this.standIn(runs, pool.die));
  }

  /** Fresh dice that are to join others. @param {number} count @param {Distribution} each */
  fresh(count, each) {
    const key = `${count} ${each}`;
    const odds = this.#fresh.get(key) ?? this.#roll(count, each, beforeJoining(this.readings));
    this.#fresh.set(key, odds);
    return odds;
  }

  /** @param {Run[]} standing @param {number} count of the dice that are rolled again @param {Distribution} die */
  rerolled(standing, count, die) {
    return this.fresh(count, die).map((runs) => this.standIn([...standing, ...runs], die));
  }

  /** @param {number} size @param {Distribution} each @param {Reading[]} readings */
  #roll(size, each, readings) {
    const { cases, total } = sweep(size, each, readings);
    const odds = new Distribution(total);
    for (const found of cases) odds.add(runsOf(found), found.weight);
    return odds;
  }

  /** The first pool met that reads as this one does. @param {Run[]} unsorted @param {Distribution} die */
  standIn(unsorted, die) {
    const runs = ranked(unsorted);
    spend(5 + runs.length * (4 + this.readings.length));
    const size = tally(runs, () => 1);
    let read = this.readings.map(() => 0);
    let placed = 0;
    for (const [face, times] of runs) {
      read = readOn(this.readings, read, 1, size, placed, face, times);
      placed += times;
    }
    const key = `${die.key}\n${read.join("\n")}`;
    const standIn = this.#standIns.get(key) ?? new List(runs, die);
    this.#standIns.set(key, standIn);
    return standIn;
  }
}
