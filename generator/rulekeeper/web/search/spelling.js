/** Finds the known words that a mistyped one was meant to be. */

const VOWELS = new Set("aeiouy");

/** How many slips are forgiven in a word. @param {string} word */
export function slipsAllowed(word) {
  if (word.length < 4 || /\d/.test(word)) return 0;
  return word.length < 7 ? 1 : 2;
}

/**
 * The words within the allowed number of slips, nearest first.
 * @param {string} typed @param {Iterable<string>} known @param {number} allowed
 * @param {boolean} unfinished If no whole word is near, the start of one will do.
 * @returns {{word: string, slips: number}[]}
 */
export function nearest(typed, known, allowed, unfinished) {
  const near = [...known]
    .filter((word) => Math.abs(word.length - typed.length) <= allowed)
    .map((word) => ({ word, slips: slips(typed, word, allowed).at(-1) ?? 0 }))
    .filter((guess) => guess.slips <= allowed);
  if (!near.length && unfinished && typed.length > 4) {
    for (const word of known) {
      const fewest = Math.min(...slips(typed, word.slice(0, typed.length + 1), 1));
      if (fewest <= 1) near.push({ word, slips: fewest + 0.5 });
    }
  }
  return near.sort((a, b) => a.slips - b.slips);
}

/**
 * The letters added, dropped, changed or swapped between `a` and each beginning of `b`.
 * The slips that people make most count for less than one.
 * @param {string} a @param {string} b @param {number} allowed Counting stops beyond this.
 */
function slips(a, b, allowed) {
  const rows = [Array.from({ length: b.length + 1 }, (_, j) => j)];
  for (let i = 1; i <= a.length; i++) {
    const row = [i];
    for (let j = 1; j <= b.length; j++) {
      const changed = a[i - 1] === b[j - 1] ? 0 : VOWELS.has(a[i - 1]) && VOWELS.has(b[j - 1]) ? 0.8 : 1;
      const swapped = a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1] ? rows[i - 2][j - 2] + 0.7 : Infinity;
      const added = rows[i - 1][j] + (a[i - 1] === a[i - 2] ? 0.5 : 1);
      const dropped = row[j - 1] + (b[j - 1] === b[j - 2] ? 0.5 : 0.9);
      row.push(Math.min(rows[i - 1][j - 1] + changed, swapped, added, dropped));
    }
    rows.push(row);
    if (Math.min(...row) > allowed + 0.3) break; // A swap can win back no more than that.
  }
  return rows[rows.length - 1];
}
