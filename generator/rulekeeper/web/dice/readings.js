/**
 * What the rest of a formula can learn from a pool. Pools that read alike are interchangeable, so one
 * stands for them all: 20D6 counted two ways is 231 cases and not 53,130.
 *
 * @import { Node } from "./graph.js"
 * @typedef {object} Reading
 * @property {1 | 0 | -1} end 1 reads the highest dice, -1 the lowest, 0 all of them
 * @property {number} take how many
 * @property {((face: any) => number) | null} worth what each adds to a sum; null where the faces themselves matter
 */

import { isConstant } from "./graph.js";
import { countOf } from "./operations.js";
import { isFault, matchesAny } from "./values.js";

/** @param {(face: any) => number} worth @returns {Reading} */
const summing = (worth) => ({ end: 0, take: Infinity, worth });
/** @param {1 | -1} end @param {number} take @returns {Reading} */
const facesAt = (end, take) => ({ end, take, worth: null });

const EVERY_FACE = facesAt(1, Infinity);
const SIZE = summing(() => 1);

/** @param {1 | -1} end @param {number} take @returns {Reading} */
export function keeping(end, take) {
  return { end, take: Math.max(take, 0), worth: Number };
}

/**
 * Returns what must be known of some dice to read them once others have joined them.
 * @param {Reading[]} readings
 */
export function beforeJoining(readings) {
  return readings.map((reading) => (reading.end ? facesAt(reading.end, reading.take) : reading));
}

/**
 * Lists what one node needs to know of the pool that it is given.
 * @param {Node} user
 * @param {() => Reading[]} onward what is read from the pool that it makes, if it makes one
 * @returns {Reading[]}
 */
export function readingsBy(user, onward) {
  const settings = user.parts.slice(1);
  const isFixed = settings.every((part) => isConstant(part) && !isFault(part.value));
  const values = settings.map((part) => part.value);
  const end = user.operation.endsWith("highest") ? 1 : -1;
  switch (user.operation) {
    case "if":
      return onward();
    case "total":
      return [summing(Number)];
    case "score":
      return [summing(values[0].worth)];
    case "count":
      return [isFixed ? summing(countOf(values)) : EVERY_FACE];
    case "highest":
    case "lowest":
      return [isFixed ? keeping(end, values[0]) : facesAt(end, atMost(settings[0]))];
    case "reroll":
      return isFixed ? beforeReroll(onward(), matchesAny(values)) : [EVERY_FACE];
    case "reroll_highest":
    case "reroll_lowest":
      return beforeRerollAt(onward(), end, Math.max(atMost(settings[0]), 0));
    default:
      return [EVERY_FACE];
  }
}

/** @param {Reading[]} after @param {(face: any) => boolean} isRerolled */
function beforeReroll(after, isRerolled) {
  const standing = after.map(({ end, worth }) =>
    end || !worth ? EVERY_FACE : summing((face) => (isRerolled(face) ? 0 : worth(face))),
  );
  return [summing((face) => +isRerolled(face)), ...standing];
}

/** @param {Reading[]} after @param {1 | -1} end @param {number} count */
function beforeRerollAt(after, end, count) {
  const near = after.filter((reading) => reading.end === end).map((reading) => reading.take);
  const others = beforeJoining(after.filter((reading) => reading.end !== end));
  // In a small pool the two ends overlap, and only its size says by how much.
  const size = others.some((reading) => reading.end) ? [SIZE] : [];
  return [facesAt(end, count + Math.max(0, ...near)), ...others, ...size];
}

/** Finds a cheap upper bound on a number. @param {Node} node @returns {number} */
function atMost(node, depth = 6) {
  if (isConstant(node)) return Number(node.value) || 0;
  if (depth === 0) return Infinity;
  const bounds = node.parts.map((part) => atMost(part, depth - 1));
  if (node.operation === "if") return Math.max(bounds[1], bounds[2]);
  if (node.operation === "min") return Math.min(...bounds);
  if (node.operation === "max") return Math.max(...bounds);
  if (node.operation === "+") return bounds[0] + bounds[1];
  return /^(is$|[<>])/.test(node.operation) ? 1 : Infinity;
}

/** Drops what the others already tell. @param {Reading[]} readings */
export function distinct(readings) {
  if (readings.some(({ take, worth }) => take === Infinity && !worth)) return [EVERY_FACE];
  /** @param {Reading} reading @param {Reading} by */
  const isTold = (reading, by) => !by.worth && by.end === reading.end && by.take >= reading.take;
  /** @type {Reading[]} */
  let kept = [];
  for (const reading of new Set(readings)) {
    if (kept.some((by) => isTold(reading, by))) continue;
    kept = [...kept.filter((other) => !isTold(other, reading)), reading];
  }
  return kept;
}

/**
 * Reads on through a sorted pool: `times` dice that show `face` follow the `placed` ones.
 * @param {Reading[]} readings @param {any[]} read is changed @param {1 | -1} from the end that reading began at
 * @param {number} size @param {number} placed @param {any} face @param {number} times
 */
export function readOn(readings, read, from, size, placed, face, times) {
  for (let at = 0; at < readings.length; at++) {
    const { end, take, worth } = readings[at];
    const seen = Math.min(times, end === from ? take - placed : placed + times - (size - take));
    if (seen > 0) read[at] += worth ? seen * worth(face) : `\t${face}\t${seen}`;
  }
  return read;
}
