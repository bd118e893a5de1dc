/**
 * Several counts of one pool that are added up, as when sixes count twice, are one score for each die.
 * The pool is then read once, and need not be laid out.
 *
 * @import { Node } from "./graph.js"
 */

import { countOf } from "./operations.js";
import { isFault, Unique } from "./values.js";

/** Keeps the total of any pool exact. */
const LARGEST_FACTOR = 100;

export class Score extends Unique {
  /** @param {Node} pool @param {(face: any) => number} worth of one die */
  constructor(pool, worth) {
    super();
    this.pool = pool;
    this.worth = worth;
  }
}

/** @param {string} operation @param {Node[]} parts */
export function joinedScore(operation, parts) {
  if (operation !== "+" && operation !== "-") return undefined;
  const [first, second] = parts.map(scoreOf);
  if (!first || first.pool !== second?.pool) return undefined;
  const sign = operation === "+" ? 1 : -1;
  return new Score(first.pool, (face) => first.worth(face) + sign * second.worth(face));
}

/** @param {Node} node @returns {Score | undefined} */
function scoreOf(node) {
  if (node.operation === "score") return node.parts[1].value;
  if (node.operation !== "*") return countIn(node);
  const [factor, other] = node.parts[0].value === undefined ? node.parts.toReversed() : node.parts;
  const count = Math.abs(factor.value) <= LARGEST_FACTOR ? countIn(other) : undefined;
  return count && new Score(count.pool, (face) => factor.value * count.worth(face));
}

/** @param {Node} node */
function countIn({ operation, parts }) {
  const wanted = parts.slice(1).map((part) => part.value);
  const isFixed = operation === "count" && wanted.every((value) => value !== undefined && !isFault(value));
  return isFixed ? new Score(parts[0], countOf(wanted)) : undefined;
}
