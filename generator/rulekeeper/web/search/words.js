/** Cuts text into the words that are indexed and searched for. The build runs this too. */

/** @typedef {{word: string, start: number, end: number, isExtra?: boolean}} Token */

const LETTER = String.raw`[\p{L}\p{M}\p{N}×\u00ad\u200c\u200d\u2060]`;
// Game notation stays whole: +1, -1, 4+, 3++, 24", 360°, 25%, 5.3.2. The dash in 4-5 is no sign.
const WORD = new RegExp(
  String.raw`(?:\+(?=\d)|(?<![\d"”″+\-])[\-−–‑](?=\d))?${LETTER}+` +
    String.raw`(?:(?:['’‘ʼ](?=\p{L})|(?<=\d)(?:\.(?=\d)|,(?=\d{3}(?!\d))))${LETTER}+)*` +
    String.raw`(?:(?<=\d)(?:\+{1,2}(?![\d+])|["”″°%]|''))?`,
  "gu",
);
// These scripts put no space between words, or join particles to them.
const UNSPACED = /([\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]+)/;
const UNHEARD = /[\u0300-\u036f\u0591-\u05c7\u064b-\u065f]|[\u0640\u00ad\u200c-\u200d\u2060'’‘ʼ,]/g;
/** @type {Record<string, string>} */
const PLAINER = { ß: "ss", æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d", ı: "i", ς: "σ", "×": "x" };

/** Without case, accents, ligatures or apostrophes. @param {string} word */
function fold(word) {
  if (/^[a-z\d]*$/i.test(word)) return word.toLowerCase();
  return word
    .replace(/[”″]|''/, '"')
    .normalize("NFKD")
    .toLowerCase()
    .replace(UNHEARD, "")
    .replace(/^[−–‐]/, "-")
    .replace(/[ßæœøłđıς×]/g, (letter) => PLAINER[letter])
    .normalize("NFC");
}

/** @param {string} text @returns {Token[]} */
export function tokens(text) {
  const found = [];
  // QuickJS compiles the pattern again at each matchAll or split, which would take most of the time.
  for (let match = WORD.exec(text); match; match = WORD.exec(text)) {
    let start = match.index;
    const parts = isUnspaced(match[0]) ? match[0].split(UNSPACED) : [match[0]];
    for (const [number, part] of parts.entries()) {
      const width = number % 2 ? Math.min(2, part.length) : part.length;
      // Unspaced text becomes overlapping pairs of characters.
      for (let at = 0; at + width <= part.length; at++) {
        const word = fold(part.slice(at, at + width));
        if (word) found.push({ word, start: start + at, end: start + at + width });
      }
      start += part.length;
    }
  }
  return found;
}

/** @param {string} text */
export function words(text) {
  return tokens(text).map((token) => token.word);
}

/** @param {string[]} texts */
export function wordsOfEach(texts) {
  return texts.map(words);
}

/** @param {string} word */
export function isUnspaced(word) {
  return UNSPACED.test(word);
}

/**
 * The tokens, and the other words that should find them: "reroll" for "re-roll", "arme" for "l'arme".
 * @param {string} text
 */
export function findableTokens(text) {
  const found = tokens(text);
  /** @type {Token[]} */
  const extra = [];
  for (const [number, { word, start, end }] of found.entries()) {
    const next = found[number + 1];
    const elided = /^\p{L}{1,4}['’](\p{L}{3,})$/u.exec(text.slice(start, end));
    if (elided) extra.push({ word: fold(elided[1]), start, end });
    if (isUnspaced(word)) {
      if (word.length > 1 && !(next?.start < end)) extra.push({ word: word[1], start: end - 1, end });
    } else if (next && /^[-‐‑]$/.test(text.slice(end, next.start)) && !/\d/.test(word)) {
      extra.push({ word: word + next.word, start, end: next.end });
    }
  }
  return [...found, ...extra.map((token) => ({ ...token, isExtra: true }))];
}

/** @param {string[]} runs */
export function indexedWords(runs) {
  return runs.map((run) => findableTokens(run).map((token) => token.word));
}
