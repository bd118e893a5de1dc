/**
 * Fills in the parts of a list's form that depend on its columns.
 *
 * @import { List } from "./data.js"
 */

/** @param {HTMLSelectElement} select @param {List} list */
export function offerOrders(select, list) {
  for (const { heading, key, isNumeric } of list.columns) {
    const [up, down] = isNumeric ? ["lowest first", "highest first"] : ["A–Z", "Z–A"];
    select.append(new Option(`${heading}, ${up}`, key), new Option(`${heading}, ${down}`, `-${key}`));
  }
}

/**
 * Makes each heading a button, which sorts upward, then downward, then not at all.
 * @param {HTMLTableRowElement} header @param {HTMLSelectElement} select @param {List} list
 */
export function sortByHeadings(header, select, list) {
  for (const [at, { heading, key }] of list.columns.entries()) {
    const button = Object.assign(document.createElement("button"), { type: "button" });
    button.setAttribute("aria-label", `Sort by ${heading}`);
    button.addEventListener("click", () => {
      select.value = select.value === key ? `-${key}` : select.value === `-${key}` ? "" : key;
      select.dispatchEvent(new Event("input", { bubbles: true }));
    });
    header.cells[at].append(button);
  }
}

/** @param {HTMLTableRowElement} header @param {List} list @param {string} order */
export function showOrder(header, list, order) {
  for (const [at, { key }] of list.columns.entries()) {
    const direction = order === key ? "ascending" : order === `-${key}` && "descending";
    if (direction) header.cells[at].setAttribute("aria-sort", direction);
    else header.cells[at].removeAttribute("aria-sort");
  }
}

/**
 * Sets up "Limit a column", which writes into the filter and so shows how to type one.
 * @param {HTMLFormElement} form
 * @param {List} list
 */
export function offerLimits(form, list) {
  const { find, column, relation, amount, add } = /** @type {any} */ (form.elements);
  const numeric = list.columns.filter(({ isNumeric }) => isNumeric);
  column.append(...numeric.map(({ heading, isPrice }) => new Option(heading, heading, isPrice, isPrice)));
  column.closest("details").hidden = numeric.length === 0;
  function addLimit() {
    if (!amount.value) return amount.focus();
    const limit = `${column.value.replace(/[,;]| and /g, " ")} ${relation.value} ${amount.value}`;
    find.value = [find.value.replace(/[,\s]+$/, ""), limit].filter(Boolean).join(", ");
    amount.value = "";
    find.dispatchEvent(new Event("input", { bubbles: true }));
  }
  add.addEventListener("click", addLimit);
  amount.addEventListener("keydown", (/** @type {KeyboardEvent} */ { key }) => key === "Enter" && addLimit());
}

/** Makes a filter of the list's own words: its commonest trait, and a middling price. @param {List} list */
export function exampleFilter({ columns, rows }) {
  const sample = rows.slice(0, 100);
  /** @type {Map<string, number>} */
  const counts = new Map();
  for (const { texts } of sample) {
    const phrases = texts
      .slice(1)
      .filter((_, at) => !columns[at + 1].isNumeric)
      .flatMap((text) => text.split(/\s*(?:,|\(.*?\))\s*/));
    for (const phrase of phrases)
      if (/^\p{L}[\p{L} -]{3,15}$/u.test(phrase)) counts.set(phrase, (counts.get(phrase) ?? 0) + 1);
  }
  const [commonest] = [...counts].sort((a, b) => b[1] - a[1]);
  const priced = columns.findIndex(({ isPrice, isNumeric }) => isPrice && isNumeric);
  const at = priced < 0 ? columns.findIndex(({ isNumeric }) => isNumeric) : priced;
  const numbers = sample.flatMap((row) => row.numbers[at] ?? []).sort((a, b) => a - b);
  const limit = numbers.length ? `${columns[at].heading} under ${numbers[numbers.length >> 1]}` : "";
  return [commonest?.[0], limit].filter(Boolean).join(", ");
}
