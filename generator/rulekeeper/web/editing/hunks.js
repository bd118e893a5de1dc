// The runs of words in which two texts differ.

const MOST_COMPARISONS = 250_000;

/** @typedef {{ old: string[], fresh: string[], at: number }} Hunk `at` counts the old words before it. */

/** @param {string} text */
export function wordsOf(text) {
  return text ? text.split(" ") : [];
}

/**
 * Widens each hunk by a word at a time until it fits, or is the whole text.
 * @param {string[]} old
 * @param {string[]} fresh
 * @param {(hunk: Hunk) => boolean} fits
 * @returns {Hunk[]}
 */
export function hunks(old, fresh, fits) {
  const kept = [[-1, -1], ...commonWords(old, fresh), [old.length, fresh.length]];
  /** @param {number} gap */
  const hunkAt = (gap) => ({
    old: old.slice(kept[gap][0] + 1, kept[gap + 1][0]),
    fresh: fresh.slice(kept[gap][1] + 1, kept[gap + 1][1]),
    at: kept[gap][0] + 1,
  });
  /** @param {Hunk} hunk */
  const differs = (hunk) => hunk.old.join(" ") !== hunk.fresh.join(" ");
  for (let gap = 0; gap < kept.length - 1 && kept.length > 2; ) {
    const hunk = hunkAt(gap);
    const isLast = gap === kept.length - 2;
    if (!differs(hunk) || fits(hunk)) gap += 1;
    else if (isLast || (gap > 0 && hunk.old.length % 2)) kept.splice(gap--, 1);
    else kept.splice(gap + 1, 1);
  }
  return kept
    .slice(1)
    .map((_, gap) => hunkAt(gap))
    .filter(differs);
}

/**
 * Finds the places of a longest common subsequence. In a long rewrite, only the common start and end count.
 * @param {string[]} a
 * @param {string[]} b
 */
function commonWords(a, b) {
  const shorter = Math.min(a.length, b.length);
  let [start, end] = [0, 0];
  while (start < shorter && a[start] === b[start]) start += 1;
  while (start + end < shorter && a[a.length - 1 - end] === b[b.length - 1 - end]) end += 1;
  const [rows, columns] = [a.length - start - end, b.length - start - end];
  const pairs = Array.from({ length: start }, (_, n) => [n, n]);
  if (rows * columns <= MOST_COMPARISONS) {
    const longest = Array.from({ length: rows + 1 }, () => new Uint16Array(columns + 1));
    for (let i = rows - 1; i >= 0; i--) {
      for (let j = columns - 1; j >= 0; j--) {
        const without = Math.max(longest[i + 1][j], longest[i][j + 1]);
        longest[i][j] = a[start + i] === b[start + j] ? longest[i + 1][j + 1] + 1 : without;
      }
    }
    for (let [i, j] = [0, 0]; i < rows && j < columns; ) {
      if (a[start + i] === b[start + j]) pairs.push([start + i++, start + j++]);
      else if (longest[i + 1][j] >= longest[i][j + 1]) i += 1;
      else j += 1;
    }
  }
  return pairs.concat(Array.from({ length: end }, (_, n) => [a.length - end + n, b.length - end + n]));
}
