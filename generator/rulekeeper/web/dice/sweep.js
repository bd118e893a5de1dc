/**
 * Rolls a pool one face at a time: how many dice show 6, then how many of the others show 5, and so on.
 * Part-rolled pools that read alike are merged after each face.
 *
 * @import { Distribution } from "./distribution.js"
 * @import { Reading } from "./readings.js"
 * @import { Run } from "./values.js"
 * @typedef {{read: any[], weight: bigint, face?: any, times?: number, before?: Case}} Case
 */

import { digitsOf, priceOf, spend } from "./budget.js";
import { readOn } from "./readings.js";

/**
 * @param {number} size @param {Distribution} die @param {Reading[]} readings
 * @returns {{cases: Case[], total: bigint}} one case for each way that the pool can read
 */
export function sweep(size, die, readings) {
  const from = readings.some(({ end }) => end === -1) && !readings.some(({ end }) => end === 1) ? -1 : 1;
  const faces = facesToTellApart(die, readings, from);
  const price = priceOf(size * (digitsOf(die.total) - 1)) + 1 + readings.length;
  const blank = () =>
    Array.from({ length: size + 1 }, () => /** @type {Record<string, Case>} */ (Object.create(null)));
  /** @type {Record<string, Case>} */
  const finished = Object.create(null);
  /** Unfinished cases, by how many dice they have placed. */
  let open = blank();
  (size ? open[0] : finished).start = { read: readings.map(() => 0), weight: 1n };
  let later = die.total;

  faces.forEach(([face, weight], index) => {
    later -= weight;
    const matter = later ? placesThatMatter(size, readings, from, faces.slice(index)) : 0;
    const next = blank();
    spend(size);
    open.forEach((table, placed) => {
      const cases = Object.values(table);
      if (cases.length === 0) return;
      const left = size - placed;
      const choices = Math.max(matter - placed, 0);
      spend((cases.length + 2) * (choices + 1) * price);
      for (const [times, ways] of waysToShow(left, choices, weight, later)) {
        const into = times === left ? finished : next[placed + times];
        for (const before of cases) {
          const read = times
            ? readOn(readings, before.read.slice(), from, size, placed, face, times)
            : before.read;
          const key = read.length === 1 ? read[0] : read.join("\n");
          const found = into[key];
          if (found) found.weight += before.weight * ways;
          else into[key] = { read, weight: before.weight * ways, face, times, before };
        }
      }
    });
    open = next;
  });
  return { cases: Object.values(finished), total: die.total ** BigInt(size) };
}

/** Builds one pool that reads as the case does. @param {Case} found */
export function runsOf(found) {
  /** @type {Run[]} */
  const runs = [];
  for (let at = found; at.before; at = at.before) if (at.times) runs.push([at.face, at.times]);
  return runs;
}

/** @param {Distribution} die @param {Reading[]} readings @param {1 | -1} from @returns {[any, bigint][]} */
function facesToTellApart(die, readings, from) {
  const isOrdered = readings.some(({ end }) => end);
  const firstAlike = new Map();
  const merged = die.map((face) => {
    const key = isOrdered ? face : readings.map(({ worth }) => worth?.(face)).join();
    if (!firstAlike.has(key)) firstAlike.set(key, face);
    return firstAlike.get(key);
  });
  return merged.outcomes
    .toSorted((a, b) => (a < b ? from : -from))
    .map((face) => [face, merged.weightOf(face)]);
}

/**
 * Returns how many dice must be placed before it makes no difference what the others show.
 * @param {number} size @param {Reading[]} readings @param {1 | -1} from @param {[any, bigint][]} faces still to come
 */
function placesThatMatter(size, readings, from, faces) {
  spend(faces.length / 10);
  const places = readings.map(({ end, take, worth }) => {
    if (end) return end === from ? take : size;
    return faces.some(([face]) => worth?.(face) !== worth?.(faces[0][0])) ? size : 0;
  });
  return Math.min(size, Math.max(0, ...places));
}

/**
 * Weighs each number of dice below `choices` that show this face. All higher numbers read alike, and come
 * last, as if every die left showed it.
 * @param {number} left @param {number} choices @param {bigint} weight of this face @param {bigint} later of the rest
 */
function waysToShow(left, choices, weight, later) {
  /** @type {[number, bigint][]} */
  const ways = [];
  let exactly = 1n;
  let fewer = 0n;
  for (let times = 0; times < choices; times++) {
    ways.push([times, exactly]);
    fewer = fewer * later + exactly;
    exactly = (exactly * weight * BigInt(left - times)) / BigInt(times + 1);
  }
  ways.push([left, (weight + later) ** BigInt(left) - fewer * later ** BigInt(left - choices + 1)]);
  return ways;
}
