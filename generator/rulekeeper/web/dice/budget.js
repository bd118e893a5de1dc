/** Bounds the work of one question. Work is counted, not timed, so a build and a phone agree on what is too big. */

const OPERATIONS = 3_000_000;
const MOST_DIGITS = 4000;
export const MOST_DICE = 1000;
export const MOST_SIDES = 10_000;
export const MOST_EXPLOSIONS = 100;

/** Why a question has no answer, in words for its author or reader. */
export class Refusal extends Error {
  /** @param {"too-big" | "no-answer" | "no-row" | "bad-cell" | "bad-setting"} code @param {string} message */
  constructor(code, message) {
    super(message);
    this.code = code;
    /** The step or input at fault. */
    this.subject = "";
  }
}

let left = OPERATIONS;

export function resetBudget() {
  left = OPERATIONS;
}

/** @param {number} operations */
export function spend(operations) {
  left -= operations;
  if (left < 0) throw new Refusal("too-big", "there are too many combinations to work out exactly");
}

/** @param {bigint} number */
export function digitsOf(number) {
  return number.toString(16).length * 1.2;
}

/** Returns the cost of one multiplication of weights, in operations. @param {number} digits of the product */
export function priceOf(digits) {
  if (digits > MOST_DIGITS) {
    throw new Refusal("too-big", `the exact odds would have more than ${MOST_DIGITS} digits`);
  }
  return 1 + digits / 300 + (digits / 500) ** 2;
}

/** @param {number} amount @param {number} most @param {string} what */
export function limit(amount, most, what) {
  if (amount > most) throw new Refusal("too-big", `${amount} ${what} is over the limit of ${most}`);
}
