/** The total of many dice of one kind. */

import { digitsOf, priceOf, spend } from "./budget.js";
import { certain, Distribution } from "./distribution.js";

// Past this many gaps for each face, a dense table of totals is mostly zeros.
const SPARSE = 50;

/** @param {number} count @param {Distribution} numbers one die */
export function sumOf(count, numbers) {
  if (count === 0) return certain(0);
  if (count === 1) return numbers;
  const die = numbers.reduced();
  const faces = die.outcomes.toSorted((a, b) => a - b);
  const least = faces[0];
  if (faces.length === 1) return certain(count * least);
  const stride = faces.reduce((found, face) => commonStride(face - least, found), 0);
  const width = (faces[faces.length - 1] - least) / stride + 1;
  if (width > SPARSE * faces.length) return oneByOne(count, die);

  const price = priceOf(count * Math.log10(Math.min(Number(die.total), 1e300)));
  const sum = new Distribution(die.total ** BigInt(count));
  const weights = Array.from({ length: width }, (_, at) => die.weightOf(least + at * stride));
  power(weights, count, Math.max(price, priceOf(digitsOf(sum.total)))).forEach((weight, at) => {
    if (weight) sum.add(count * least + at * stride, weight);
  });
  return sum;
}

/** @param {number} a @param {number} b @returns {number} */
function commonStride(a, b) {
  return b === 0 ? a : commonStride(b, a % b);
}

/** @param {number} count @param {Distribution} die */
function oneByOne(count, die) {
  let sum = die;
  for (let rolled = 1; rolled < count; rolled++) {
    sum = sum.chain(
      () => die,
      (a, b) => a + b,
    );
  }
  return sum;
}

/**
 * Raises a polynomial P to A = P ** n. Each coefficient comes from a few before it, by A'P = nP'A (J. C. P.
 * Miller's recurrence).
 * @param {bigint[]} polynomial @param {number} exponent @param {number} price of a multiplication
 */
function power(polynomial, exponent, price) {
  const length = exponent * (polynomial.length - 1) + 1;
  const slope = polynomial.map((weight, at) => weight * BigInt(at * exponent));
  // Both sides times (1 - x) ** 2 is as true, and leaves three terms of a fair die of any size.
  const plain = termsOf(polynomial, slope);
  const flattened = termsOf(differences(differences(polynomial)), differences(differences(slope)));
  const terms = flattened.length < plain.length ? flattened : plain;
  // One factor is a single die's weight, so the price grows only with the length of the other.
  spend(length * (terms.length + 2) * Math.sqrt(price));

  const powered = [polynomial[0] ** BigInt(exponent)];
  for (let at = 1; at < length; at++) {
    let sum = 0n;
    for (const { back, weight, slope } of terms) {
      if (back > at) break;
      sum += (slope - BigInt(at - back) * weight) * powered[at - back];
    }
    powered.push(sum / (BigInt(at) * polynomial[0]));
  }
  return powered;
}

/** @param {bigint[]} weights @param {bigint[]} slopes */
function termsOf(weights, slopes) {
  return weights
    .map((weight, back) => ({ back, weight, slope: slopes[back] }))
    .filter(({ back, weight, slope }) => back > 0 && (weight || slope));
}

/** @param {bigint[]} polynomial */
function differences(polynomial) {
  return [...polynomial, 0n].map((weight, at) => weight - (polynomial[at - 1] ?? 0n));
}
