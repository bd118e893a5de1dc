/**
 * The exact odds of the operations that roll or read dice. Each is given values that are certain.
 *
 * @import { Value } from "./values.js"
 * @typedef {Unrolled | List & {die: Distribution}} Pool
 * @typedef {{given: () => View, made: () => View}} Views of the pool that an operation takes, and the one it makes
 */

import { explosionDepth, facesOf, NO_SIDES, NOTHING_TO_PICK, poolSize } from "./dice.js";
import { certain, Distribution, evenly } from "./distribution.js";
import { bounded, countOf, PLAIN } from "./operations.js";
import { keeping } from "./readings.js";
import { sumOf } from "./sum.js";
import { sweep } from "./sweep.js";
import { isFault, matchesAny, split, tally } from "./values.js";
import { Unrolled } from "./view.js";

/** @import { Faces, List } from "./values.js" @import { View } from "./view.js" */

/** @type {Record<string, (views: Views, ...values: any[]) => Distribution>} */
export const POOLS = {
  dice: (_, count, sides) => (sides < 1 ? certain(NO_SIDES) : handful(count, dieWith(sides))),
  amount(_, cells, text, heading) {
    const { dice } = cells.read(text);
    if (!dice) return certain(cells.number(text, heading));
    return sumOf(poolSize(dice.count), dieWith(dice.sides)).map((sum) =>
      bounded(sum * dice.factor + dice.bonus),
    );
  },
  total: (_, pool) => (pool instanceof Unrolled ? sum(pool, Number) : certain(PLAIN.total(pool))),
  count: (_, pool, ...wanted) =>
    pool instanceof Unrolled ? sum(pool, countOf(wanted)) : certain(PLAIN.count(pool, ...wanted)),
  score: (_, pool, score) =>
    pool instanceof Unrolled ? sum(pool, score.worth) : certain(PLAIN.score(pool, score)),
  highest: (_, pool, count) =>
    pool instanceof Unrolled ? keep(pool, 1, count) : certain(PLAIN.highest(pool, count)),
  lowest: (_, pool, count) =>
    pool instanceof Unrolled ? keep(pool, -1, count) : certain(PLAIN.lowest(pool, count)),
  names: ({ given }, pool) => given().layOut(pool).map(PLAIN.names),
  random: ({ given }, pool) =>
    given()
      .layOut(pool)
      .chain(({ items }) => (items.length ? evenly(items) : certain(NOTHING_TO_PICK))),
  reroll_highest: (views, pool, count) => rerollAt(views, pool, 1, count),
  reroll_lowest: (views, pool, count) => rerollAt(views, pool, -1, count),
  reroll,
  explode,
};

/** @param {number} count @param {Distribution} die */
export function handful(count, die) {
  const size = poolSize(count);
  if (size === 0) return certain(new Unrolled(0, dieWith(1), dieWith(1)));
  return certain(die.outcomes.find(isFault) ?? new Unrolled(size, die, die));
}

/** Kept, because pools are interchangeable only if their die is the same object. @type {Map<string, Distribution>} */
const plainDice = new Map();

/** @param {number | Faces} sides */
function dieWith(sides) {
  const die = plainDice.get(`${sides}`) ?? evenly(facesOf(sides));
  plainDice.set(`${sides}`, die);
  return die;
}

/** @param {Unrolled} pool @param {(face: any) => number} worth */
function sum(pool, worth) {
  return sumOf(pool.size, pool.each.map(worth)).map(bounded);
}

/** @param {Unrolled} pool @param {1 | -1} end @param {number} count */
function keep(pool, end, count) {
  if (count >= pool.size) return sum(pool, Number);
  const { cases, total } = sweep(pool.size, pool.each, [keeping(end, count)]);
  const odds = new Distribution(total);
  for (const { read, weight } of cases) odds.add(bounded(read[0]), weight);
  return odds;
}

/** @param {Views} views @param {Pool} pool @param {Value[]} wanted */
function reroll({ made }, pool, ...wanted) {
  const isRerolled = matchesAny(wanted);
  if (pool instanceof Unrolled) {
    const each = pool.each.chain((face) => (isRerolled(face) ? pool.die : certain(face)));
    return certain(new Unrolled(pool.size, each, pool.die));
  }
  const standing = pool.runs.filter(([face]) => !isRerolled(face));
  const count = tally(pool.runs, (face) => +isRerolled(face));
  return made().rerolled(standing, count, pool.die);
}

/** @param {Views} views @param {Pool} pool @param {1 | -1} end @param {number} count */
function rerollAt({ given, made }, pool, end, count) {
  if (count <= 0) return certain(pool);
  return given()
    .layOut(pool)
    .chain(({ runs, die }) => {
      const [taken, standing] = split(end === 1 ? runs : runs.toReversed(), count);
      const size = tally(taken, () => 1);
      return made().rerolled(standing, size, die);
    });
}

/** @param {Views} views @param {Pool} pool @param {Value} wanted @param {number} depth */
function explode({ made }, pool, wanted, depth) {
  if (explosionDepth(depth) === 0) return certain(pool);
  const explodes = matchesAny([wanted]);
  /** @param {Distribution} first @param {Distribution} further */
  const extended = (first, further) =>
    first.chain(
      (face) => (explodes(face) ? further : certain(0)),
      (face, extra) => face + extra,
    );
  let further = pool.die;
  for (let rolls = 1; rolls < depth; rolls++) further = extended(pool.die, further);
  if (pool instanceof Unrolled)
    return certain(new Unrolled(pool.size, extended(pool.each, further), pool.die));

  let odds = certain(pool.runs.filter(([face]) => !explodes(face)));
  for (const [face, times] of pool.runs.filter(([face]) => explodes(face))) {
    const each = further.map((extra) => face + extra);
    odds = odds.chain(
      () => made().fresh(times, each),
      (standing, runs) => [...standing, ...runs],
    );
  }
  return odds.map((runs) => made().standIn(runs, pool.die));
}
