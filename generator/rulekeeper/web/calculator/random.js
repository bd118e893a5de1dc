/** Draws a whole number from 0 to below `count`, each exactly as likely. @param {number} count */
export function choose(count) {
  // Draws from the uneven remainder are thrown away: they would favour the low numbers.
  const fair = 2 ** 32 - (2 ** 32 % count);
  for (;;) {
    const [drawn] = crypto.getRandomValues(new Uint32Array(1));
    if (drawn < fair) return drawn % count;
  }
}
