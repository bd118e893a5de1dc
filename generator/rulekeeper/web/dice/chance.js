/** How a chance is written. */

/**
 * Formats a chance. Only what is impossible or certain reads 0% or 100%.
 * @param {bigint} weight
 * @param {bigint} total
 */
export function percent(weight, total) {
  if (weight === 0n) return "0%";
  if (weight === total) return "100%";
  const tenths = Number(((weight * 2000n) / total + 1n) / 2n);
  if (tenths === 0) return "<0.1%";
  return tenths === 1000 ? ">99.9%" : `${(tenths / 10).toFixed(1)}%`;
}

/**
 * Writes weights as fractions in their lowest terms. A total is a product of dice's sides, so it has a few
 * small primes, and trying those is far quicker than Euclid's way on numbers of a thousand digits.
 * @param {bigint} total @returns {(weight: bigint) => string}
 */
export function fractionsOf(total) {
  /** Each prime's 16th power goes first, to take long strides. @type {bigint[]} */
  const divisors = [];
  for (let [prime, rest] = [2n, total]; rest > 1n; prime++) {
    if (rest % prime === 0n) divisors.push(prime ** 16n, prime);
    while (rest % prime === 0n) rest /= prime;
  }
  return (weight) => {
    let [above, below] = [weight, total];
    for (const divisor of divisors) {
      while (above % divisor === 0n && below % divisor === 0n)
        [above, below] = [above / divisor, below / divisor];
    }
    return below === 1n ? `${above}` : `${above}/${below}`;
  };
}
