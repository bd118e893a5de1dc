// A reader's text as Markdown that reads back as that text.

const INVISIBLE = /[\u00ad\u200b\u200e\u200f\u2060\ufeff]/g;
// biome-ignore lint/suspicious/noControlCharactersInRegex: Python takes these for spaces, and no source holds a NUL
const SPACES = /[\s\0\x1c-\x1f\x85]+/g;
const WORD_JOINER = "&#8288;";
const MARKUP = /[\\`*_[\]<~^|{:$]|&(?=#?\w+;)|[=%+](?=[=%+])|(?<=[=%+])[=%+]|(?<= from )['"]/g;
const BLOCK_MARK = /^(?:\d+(?=[.)])|(?=[!-%'-/;-@}]))/;
const MAYBE_A_REMARK =
  /\b(?:we|because|agreed|voted|previously|formerly|used to|too|was|were|why|reason|rationale)\b|[.!?].*[.!?]/i;

/** Returns the text as a rule would show it: one line, with single spaces. @param {string} text */
export function cleaned(text) {
  return text
    .replace(INVISIBLE, "")
    .replace(/\p{Cs}/gu, "\ufffd")
    .replace(/[\ufb00-\ufb06]/g, (ligature) => ligature.normalize("NFKC"))
    .replace(SPACES, " ")
    .normalize("NFC")
    .trim();
}

/** Escapes text for the middle of a line of Markdown. @param {string} text */
export function escaped(text) {
  // A backslash keeps neither a full-width colon from ending a label nor "~~" from starting an instruction.
  return cleaned(text)
    .replace(MARKUP, "\\$&")
    .replace(/(?=：)|(?<=^\\~)(?=\\~)/g, WORD_JOINER);
}

/** Marks an amendment's new words as all rule, where the build might take some for a remark. @param {string} markdown */
export function asRule(markdown) {
  return MAYBE_A_REMARK.test(markdown) ? `<ins>${markdown}</ins>` : markdown;
}

/** Makes an escaped paragraph of each line that is not empty. @param {string} text */
export function paragraphs(text) {
  const lines = text.split(/[\r\n]+/).map(escaped);
  return lines.filter(Boolean).map((line) => line.replace(BLOCK_MARK, "$&\\"));
}

/**
 * Normalises text, so that any two that the build takes for the same words are equal, and a few more.
 * @param {string} text
 */
export function folded(text) {
  return text
    .normalize("NFKD")
    .toLowerCase()
    .toUpperCase()
    .replace(/[\s\p{M}\p{Pd}\p{Pi}\p{Pf}'"′−.]/gu, "");
}
