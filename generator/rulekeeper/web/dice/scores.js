/**
 * Several counts of one pool that are added up, as when sixes count twice, are one score for each die.
 * The pool is then read once, and need not be laid out.
 *
 * @import { Node } from "./graph.js"
 */

import { spend } from "./budget.js";
import { countOf } from "./operations.js";
import { isFault, Unique } from "./values.js";

/** These keep the total of any pool exact. Past them, counts are added as any numbers are. */
const LARGEST_FACTOR = 100;
const LARGEST_WORTH = 1e9;

export class Score extends Unique {
  /** @param {Node} pool @param {(face: any) => number} worth of one die @param {number} most that it can be */
  constructor(pool, worth, most) {
    super();
    this.pool = pool;
    this.worth = worth;
    this.most = most;
  }
}

/** @param {string} operation @param {Node[]} parts */
export function joinedScore(operation, parts) {
  if (operation !== "+" && operation !== "-") return undefined;
  const [first, second] = parts.map(scoreOf);
  if (!first || first.pool !== second?.pool) return undefined;
  const most = first.most + second.most;
  if (most > LARGEST_WORTH) return undefined;
  const sign = operation === "+" ? 1 : -1;
  // Steps may share a score, and would otherwise work it out twice as often with each step.
  const known = new Map();
  const worth = (/** @type {any} */ face) => {
    if (!known.has(face)) {
      spend(1);
      known.set(face, first.worth(face) + sign * second.worth(face));
    }
    return known.get(face);
  };
  return new Score(first.pool, worth, most);
}

/** @param {Node} node @returns {Score | undefined} */
function scoreOf(node) {
  if (node.operation === "score") return node.parts[1].value;
  if (node.operation !== "*") return countIn(node);
  const [factor, other] = node.parts[0].value === undefined ? node.parts.toReversed() : node.parts;
  const count = Math.abs(factor.value) <= LARGEST_FACTOR ? countIn(other) : undefined;
  return count && new Score(count.pool, (face) => factor.value * count.worth(face), Math.abs(factor.value));
}

/** @param {Node} node */
function countIn({ operation, parts }) {
  const wanted = parts.slice(1).map((part) => part.value);
  const isFixed = operation === "count" && wanted.every((value) => value !== undefined && !isFault(value));
  return isFixed ? new Score(parts[0], countOf(wanted), 1) : undefined;
}
