/**
 * The odds of one operation whose parts are independent of each other.
 *
 * @import { Distribution } from "./distribution.js"
 * @import { Views } from "./pools.js"
 */

import { certain } from "./distribution.js";
import { apply, PLAIN } from "./operations.js";
import { handful, POOLS } from "./pools.js";
import { isFault } from "./values.js";

/** @type {Record<string, 1 | -1 | undefined>} */
const RACES = { "<": 1, "<=": 1, ">": 1, ">=": 1, is: 1, max: 1, min: -1 };

/** @param {string} operation @param {(() => Distribution)[]} parts @param {Views} views @returns {Distribution} */
export function combine(operation, parts, views) {
  // These two leave a part alone unless it can be reached.
  if (operation === "if") return parts[0]().chain((is) => (isFault(is) ? certain(is) : parts[is ? 1 : 2]()));
  if (operation === "repeat") {
    return parts[0]().chain((times) =>
      isFault(times) ? certain(times) : handful(times, times > 0 ? parts[1]() : certain(0)),
    );
  }
  const odds = [];
  for (const part of parts) odds.push(part());
  if (operation in POOLS) {
    return forEach(odds, (values) => {
      const fault = values.find(isFault);
      return fault ? certain(fault) : POOLS[operation](views, ...values);
    });
  }
  if (odds.length === 2) return ofTwo(operation, odds[0], odds[1]);
  return forEach(odds, (values) => certain(apply(operation, values)));
}

/** @param {string} operation @param {Distribution} left @param {Distribution} right */
function ofTwo(operation, left, right) {
  const isNumbers = [left, right].every(({ outcomes }) => outcomes.every(Number.isFinite));
  const direction = RACES[operation];
  if (isNumbers && direction && Math.min(left.size, right.size) > 3) {
    return left.race(right, PLAIN[operation], direction);
  }
  return left.chain(() => right, isNumbers ? PLAIN[operation] : (a, b) => apply(operation, [a, b]));
}

/**
 * @param {Distribution[]} odds @param {(values: any[]) => Distribution} next @param {any[]} chosen
 * @returns {Distribution}
 */
function forEach(odds, next, chosen = []) {
  const values = [...chosen];
  // A table has hundreds of certain parts, which need not deepen the stack.
  while (odds[values.length]?.size === 1) values.push(...odds[values.length].outcomes);
  if (values.length === odds.length) return next(values);
  return odds[values.length].chain((value) => forEach(odds, next, [...values, value]));
}
