/**
 * Reads a filter such as "Rapid Fire, under 60 credits" as tests that a row must all pass.
 *
 * @import { List, Row } from "./data.js"
 * @typedef {{ says: string, passes: (row: Row) => boolean }} Test `says` tells the reader how it was read.
 */

import { fold, unitOf, unitsIn, wordsOf } from "./data.js";

/** Each relation's name, its test, and other ways to type it. @type {[string, (a: number, b: number) => boolean, string][]} */
const RELATIONS = [
  ["at most", (a, b) => a <= b, "<=|≤|up to|no more than|not over|max"],
  ["at least", (a, b) => a >= b, ">=|≥|no less than|not under|min"],
  ["under", (a, b) => a < b, "<|below|less than|fewer than|cheaper than"],
  ["over", (a, b) => a > b, ">|above|more than|greater than"],
  ["exactly", (a, b) => a === b, "="],
];
const NUMBER = String.raw`[-+]?\d+(?:\.\d+)?`;
const RELATION = RELATIONS.map(([name, , others]) => `${name}|${others}`).join("|");
const LIMIT = new RegExp(String.raw`(?<![\p{L}<>])(${RELATION})\s*[$£€]?(${NUMBER})`, "u");
const TRAILING = new RegExp(
  String.raw`(${NUMBER})(\S*(?: \p{L}+)?) or (?:(more|over|higher)|less|under|fewer|lower)`,
  "u",
);
const VALUE = new RegExp(String.raw`^(.*?\p{L}.*?)[\s:]*(${NUMBER})(\+?)["”″]?$`, "u");

/** @param {string} typed @param {List} list @returns {Test[]} */
export function readFilter(typed, list) {
  const text = typed
    .toLowerCase()
    .replace(/[−–]/g, "-")
    .replace(/(\d),(?=\d{3}\b)/g, "$1")
    .replace(/[<>]=?|[=≤≥]/g, " $& ");
  return text.split(/[,;]| and /).flatMap((part) => readPart(part.trim(), list));
}

/** @param {string} typed @param {List} list @returns {Test[]} */
function readPart(typed, list) {
  const part = typed.replace(TRAILING, (_, number, unit, up) => `${up ? ">=" : "<="} ${number}${unit}`);
  const limit = LIMIT.exec(part);
  if (limit) return readLimit(part, limit, list);
  const negated = /^(?:not|no|without) (.+)/.exec(part);
  if (negated) {
    const tests = readPart(negated[1], list);
    const says = `not ${tests.map((test) => test.says).join(" and ")}`;
    return tests.length ? [{ says, passes: (row) => !tests.every((test) => test.passes(row)) }] : [];
  }
  return readValue(part, list) ?? readWords(part, list);
}

/**
 * Reads "Cost under 60", "under 60 cost" or "under 60 credits", with any other words around it.
 * @param {string} part @param {RegExpExecArray} limit @param {List} list @returns {Test[]}
 */
function readLimit(part, limit, list) {
  const before = part
    .slice(0, limit.index)
    .trim()
    .replace(/ (?:is|of)$/, "")
    .split(/\s+/);
  const after = part
    .slice(limit.index + limit[0].length)
    .replace(/^\S*?(?=\p{L}|\s|$)/u, "")
    .trim()
    .split(/\s+/);
  let column = takeHeading(before, list, "end");
  if (column < 0) column = takeHeading(after, list, "start");
  const unit = fold(after[0] ?? "");
  const isUnit = (/** @type {number} */ at) => unitsIn(list, at).has(unit);
  const numeric = [...list.columns.keys()].filter((at) => list.columns[at].isNumeric);
  const wasNamed = column >= 0;
  if (!wasNamed) column = numeric.find(isUnit) ?? list.columns.findIndex(({ isPrice }) => isPrice);
  if (column < 0 && numeric.length === 1) [column] = numeric;
  if (column < 0) {
    const example = `${list.columns[numeric[0] ?? 0].heading} ${limit[0]}`;
    return [{ says: `“${part}” needs a column, as in “${example}”`, passes: () => false }];
  }
  // A word that no row has, such as "credits", can only be the number's unit.
  const hasUnit = unit && (isUnit(column) || !occurs(` ${unit}`, list) || (!wasNamed && after.length === 1));
  const rest = [before, after.slice(hasUnit ? 1 : 0)].flatMap((words) => readPart(words.join(" "), list));
  return [...rest, limitTest(list, column, limit[1], Number(limit[2]), hasUnit ? unit : "")];
}

/**
 * Takes the longest heading off one end of the words, and returns its column or -1.
 * @param {string[]} words @param {List} list @param {"start" | "end"} side
 */
function takeHeading(words, list, side) {
  for (let count = words.length; count > 0; count--) {
    const from = side === "start" ? 0 : words.length - count;
    const column = columnNamed(words.slice(from, from + count).join(" "), list);
    if (column > 0) {
      words.splice(from, count);
      return column;
    }
  }
  return -1;
}

/** @param {string} name @param {List} list */
function columnNamed(name, list) {
  const wanted = fold(name);
  return list.columns.findIndex(({ key }) => key === wanted);
}

/** @param {List} list @param {number} column @param {string} typed @param {number} amount @param {string} unit @returns {Test} */
function limitTest(list, column, typed, amount, unit) {
  const [name, holds] =
    RELATIONS.find(([name, , others]) => `|${name}|${others}|`.includes(`|${typed}|`)) ?? RELATIONS[4];
  // Nothing says what a silver piece is worth in gold.
  const units = unitsIn(list, column);
  const only = units.size > 1 && units.has(unit) ? unit : "";
  const remark = only ? ` ${only} (rows in ${only} only)` : units.size > 1 ? " (in any unit)" : "";
  return {
    says: `${list.columns[column].heading} ${name} ${amount}${remark}`,
    passes({ numbers, texts }) {
      const number = numbers[column];
      return number !== null && holds(number, amount) && (!only || unitOf(texts[column]) === only);
    },
  };
}

/**
 * Reads a column and its value, as in "S 4", "AP-1" or "Traits: Gas".
 * @param {string} part
 * @param {List} list
 * @returns {Test[] | undefined}
 */
function readValue(part, list) {
  const [, name = "", number, plus] = VALUE.exec(part) ?? [];
  const column = columnNamed(name, list);
  if (column > 0 && list.columns[column].isNumeric) {
    // "4+" is a value in a column of such rolls, and "4 or more" in any other.
    const isRoll = list.rows.some(({ texts }) => /\d\+$/.test(texts[column]));
    return [limitTest(list, column, plus && !isRoll ? ">=" : "=", Number(number), "")];
  }
  const [, heading = "", words = ""] = /^(.+?)\s*(?::|=| is )(.+)/.exec(part) ?? [];
  const within = columnNamed(heading, list);
  if (within < 0) return;
  const phrase = ` ${fold(words)}`;
  const says = `${list.columns[within].heading} has “${words.trim()}”`;
  return [{ says, passes: ({ texts }) => ` ${fold(texts[within])}`.includes(phrase) }];
}

/**
 * Matches the words together if any row has them so, and otherwise in any order.
 * @param {string} part
 * @param {List} list
 * @returns {Test[]}
 */
function readWords(part, list) {
  const phrase = fold(part.replaceAll("|", " "));
  if (!phrase) return [];
  // Chinese and Japanese put no space before a word.
  const starts = (/** @type {string} */ words) => (/^[\u3040-\u9fff]/.test(words) ? words : ` ${words}`);
  const wanted = occurs(starts(phrase), list) ? [starts(phrase)] : phrase.split(" ").map(starts);
  return [{ says: `“${part}”`, passes: (row) => wanted.every((words) => wordsOf(row).includes(words)) }];
}

/** @param {string} words @param {List} list */
const occurs = (words, list) => list.rows.some((row) => wordsOf(row).includes(words));
