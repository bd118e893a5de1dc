// The words of a rule, read from the page as a reader sees them.

const CLAUSE = "[data-clause]";
// What the site adds to the author's words.
const ADDED = "button, [hidden], [data-calculator], .rk-roller, .rk-roller-note, .rk-chance, .rk-signed a";

/**
 * The text of a node, without that of the clauses inside it.
 * @param {Node} node
 * @param {Range} [range] only what lies in this
 * @returns {string}
 */
function ownText(node, range) {
  if (range && !range.intersectsNode(node)) return "";
  if (node instanceof Text) {
    const start = node === range?.startContainer ? range.startOffset : 0;
    return node.data.slice(start, node === range?.endContainer ? range.endOffset : undefined);
  }
  if (node instanceof HTMLImageElement) return node.alt;
  const text = [...node.childNodes]
    .filter(
      (child) =>
        !(child instanceof Comment || (child instanceof Element && child.matches(`${CLAUSE}, ${ADDED}`))),
    )
    .map((child) => ownText(child, range))
    .join("");
  if (!(node instanceof Element)) return text;
  // Struck words must not read as if they were in force.
  if (node.matches("s, del, strike") && text) return `[struck out: ${text}]`;
  if (node.matches(".rk-signed") && tidy(text)) return ` (${tidy(text)})`;
  return node.matches("p, div, br, li, td, th") ? ` ${text} ` : text;
}

/** @param {string} text */
const tidy = (text) => text.replace(/\s+/g, " ").trim();

/** @param {HTMLTableRowElement | undefined} row */
const cellTexts = (row) =>
  [...(row?.cells ?? [])].filter((cell) => !cell.matches(ADDED)).map((cell) => tidy(ownText(cell)));

/**
 * Forums have no common table, so each cell is given with its heading.
 * @param {HTMLTableRowElement} row
 */
function rowText(row) {
  const cells = cellTexts(row);
  const first = [...(row.closest("table")?.rows ?? [])].slice(0, 2);
  const headings = first
    .filter((other) => !other.matches(CLAUSE))
    .map(cellTexts)
    .findLast((texts) => texts.length === cells.length);
  return cells
    .map((cell, column) => (cell && headings?.[column] ? `${headings[column]}: ${cell}` : cell))
    .filter(Boolean)
    .join(" | ");
}

/** @param {Element} clause */
function marker(clause) {
  const list = clause.parentElement;
  if (!(clause instanceof HTMLLIElement && list)) return "";
  return list instanceof HTMLOListElement ? `${list.start + [...list.children].indexOf(clause)}. ` : "• ";
}

/**
 * A line for each clause in an element, itself included.
 * @param {Element} element a rule or a clause
 */
export function linesOf(element) {
  const clauses = [element, ...element.querySelectorAll(CLAUSE)].filter((found) => found.matches(CLAUSE));
  return clauses.flatMap((clause) => {
    const text = clause instanceof HTMLTableRowElement ? rowText(clause) : tidy(ownText(clause));
    return text ? marker(clause) + text : [];
  });
}

/**
 * The selected words of one rule, with "…" where a clause is cut, and the clause in which they start.
 * @param {Element} rule
 * @param {Range} range
 */
export function selectedIn(rule, range) {
  const parts = [...rule.querySelectorAll(CLAUSE)]
    .map((clause) => ({ clause, text: tidy(ownText(clause, range)) }))
    .filter(({ text }) => text);
  const lines = parts.map(({ clause, text }) => {
    const whole = tidy(ownText(clause));
    if (text === whole) return linesOf(clause)[0];
    return `${whole.startsWith(text) ? "" : "… "}${text}${whole.endsWith(text) ? "" : " …"}`;
  });
  return parts.length ? { lines, clause: parts[0].clause } : null;
}
