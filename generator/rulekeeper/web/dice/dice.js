/** What a die and a handful of them are, for exact odds and sample rolls alike. */

import { limit, MOST_DICE, MOST_EXPLOSIONS, MOST_SIDES } from "./budget.js";
import { Faces, Fault } from "./values.js";

export const NO_SIDES = new Fault("a die needs at least one side");
export const NOTHING_TO_PICK = new Fault("there is nothing to pick at random");

/**
 * Lists a die's faces. D66 and D666 are read as a D6 for each digit.
 * @param {number | Faces} sides
 * @returns {number[]}
 */
export function facesOf(sides) {
  if (sides instanceof Faces) return sides.faces;
  limit(sides, MOST_SIDES, "sides");
  if (sides !== 66 && sides !== 666) return Array.from({ length: sides }, (_, at) => at + 1);
  return facesOf(Math.floor(sides / 10)).flatMap((tens) => facesOf(6).map((units) => tens * 10 + units));
}

/** Checks a number of dice against the limit, and takes a negative one for none. @param {number} asked */
export function poolSize(asked) {
  limit(asked, MOST_DICE, "dice in one roll");
  return Math.max(asked, 0);
}

/** @param {number} asked */
export function explosionDepth(asked) {
  limit(asked, MOST_EXPLOSIONS, "further rolls of an exploding die");
  return Math.max(asked, 0);
}
