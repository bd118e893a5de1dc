// A list as the build describes it: see render/lists/data.py. Column 0 holds the names.

/**
 * @typedef {object} Column
 * @property {string} heading
 * @property {string} key Its name in a link and in a filter.
 * @property {boolean} [isNumeric]
 * @property {boolean} [isPrice]
 *
 * @typedef {object} Row
 * @property {number} index In the table as it was built.
 * @property {string} key Its name in a link.
 * @property {string} source Where it is written.
 * @property {string[]} texts
 * @property {(number | null)[]} numbers
 * @property {string} [words] All its words, folded; made on first use.
 *
 * @typedef {{ columns: Column[], rows: Row[] }} List
 */

/** @param {string} json @returns {List} */
export function readList(json) {
  /** @type {{ columns: Column[], rows: [string, string, string[], (number | null)[]][] }} */
  const { columns, rows } = JSON.parse(json);
  const taken = new Set();
  for (const [at, column] of columns.entries()) {
    if (!column.heading || taken.has(fold(column.heading))) column.heading += ` #${at + 1}`;
    column.key = fold(column.heading) || `${at + 1}`;
    taken.add(column.key);
  }
  return {
    columns,
    rows: rows.map(([key, source, texts, numbers], index) => ({ index, key, source, texts, numbers })),
  };
}

/** Words without capitals, accents or punctuation, one space apart. "|" stays, to part cells. @param {string} text */
export function fold(text) {
  const plain = text.toLowerCase().normalize("NFKD");
  return plain
    .replace(/[\u0300-\u036f'’]/g, "")
    .replace(/[^\p{L}\p{M}\p{N}|]+/gu, " ")
    .trim();
}

/** @param {Row} row */
export function wordsOf(row) {
  row.words ??= ` ${fold(`${row.texts.join(" | ")} | ${row.source}`)}`;
  return row.words;
}

/** Returns a cell's unit, such as the "gp" of "5 gp". @param {string} cell */
export function unitOf(cell) {
  return /^[-+\d.,\s]*\d\s*(\p{L}+)[.*]*$/u.exec(cell)?.[1].toLowerCase() ?? "";
}

/** @param {List} list @param {number} column */
export function unitsIn(list, column) {
  const cells = new Set(list.rows.map(({ texts }) => texts[column]));
  return new Set([...cells].map(unitOf).filter(Boolean));
}
