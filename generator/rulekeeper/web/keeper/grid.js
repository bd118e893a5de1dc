// Shows each pipe table of a source as a grid of fields. An edit rewrites only the lines that it changes.

import { actions, button } from "../editing/controls.js";
import { element } from "../shell/elements.js";

const DIVIDER = /^[\s>]*(?=.*\|)\|?(?:\s*:?-+:?\s*(?:\||$))+\s*$/;
const CELL = /(?:\\.?|\[\[[^[\]]*\]\]|[^|])*/y;

/** @typedef {{ start: string, cells: string[], end: string }} Row Its cells keep their padding. */

/** @param {string} line @returns {Row} */
function parsed(line) {
  const start = /^[\s>]*\|?/.exec(line)?.[0] ?? "";
  const cells = [];
  for (let at = start.length; at <= line.length; at = CELL.lastIndex + 1) {
    CELL.lastIndex = at;
    cells.push(CELL.exec(line)?.[0] ?? "");
  }
  const end = cells.length > 1 && !cells.at(-1)?.trim() ? `|${cells.pop()}` : "";
  return { start, cells, end };
}

/** @param {Row} row */
function written({ start, cells, end }) {
  // Without its outer bars, a row would lose an empty first or last cell.
  const opening = start.endsWith("|") || cells[0].trim() ? start : `${start}|`;
  return opening + cells.join("|") + (end || (cells.at(-1)?.trim() ? "" : "|"));
}

/** @param {HTMLTextAreaElement} source */
export function grids(source) {
  const all = element("div", {});
  let isOwnEdit = false;

  /** @param {(lines: string[]) => void} edit */
  function rewrite(edit) {
    const lines = source.value.split("\n");
    edit(lines);
    source.value = lines.join("\n");
    isOwnEdit = true;
    source.dispatchEvent(new Event("input"));
    isOwnEdit = false;
  }

  /** Redraws the grids, and puts the focus in a row. @param {(lines: string[]) => void} edit @param {number} at */
  function reshape(edit, at) {
    rewrite(edit);
    draw();
    /** @type {HTMLElement | null} */ (all.querySelector(`[name="${at}"]`))?.focus();
  }

  /** @param {number} at @param {number} column @param {string} text @param {string} ariaLabel */
  function field(at, column, text, ariaLabel) {
    const input = element("input", { name: `${at}`, value: text.trim().replaceAll("\\|", "|"), ariaLabel });
    input.size = Math.min(30, Math.max(3, input.value.length));
    input.oninput = () =>
      rewrite((lines) => {
        const row = parsed(lines[at]);
        while (row.cells.length <= column) row.cells.push(" ");
        row.cells[column] = ` ${input.value.trim().replaceAll("|", "\\|")} `.padEnd(text.length);
        lines[at] = written(row);
      });
    return element("td", {}, input);
  }

  /** @param {string[]} lines @param {number} top The header's line. @param {number} end */
  function grid(lines, top, end) {
    const header = parsed(lines[top]);
    const table = element("table", {});
    for (let at = top; at < end; at += at === top ? 2 : 1) {
      const { cells } = parsed(lines[at]);
      const name = at === top ? "heading" : `row ${at - top - 1}`;
      const fields = header.cells.map((heading, n) =>
        field(at, n, cells[n] ?? "", `${heading.trim() || `Column ${n + 1}`}, ${name}`),
      );
      const remove = button("×", () =>
        reshape((lines) => lines.splice(at, 1), at === top + 2 ? top : at - 1),
      );
      remove.ariaLabel = `Remove ${name}`;
      table.append(element("tr", {}, ...fields, element("td", {}, at > top && remove)));
    }
    const blank = written({ ...header, cells: header.cells.map((cell) => " ".repeat(cell.length || 1)) });
    /** @param {string[]} lines */
    const widen = (lines) => {
      for (let at = top; at < end; at++) {
        const row = parsed(lines[at]);
        lines[at] = written({ ...row, cells: [...row.cells, at === top + 1 ? "---" : "   "] });
      }
    };
    return [
      element("div", { className: "rk-grid" }, table),
      actions(
        button("Add a row", () => reshape((lines) => lines.splice(end, 0, blank), end)),
        button("Add a column", () => reshape(widen, top)),
      ),
    ];
  }

  function draw() {
    const lines = source.value.split("\n");
    all.replaceChildren();
    for (let at = 1; at < lines.length; at++) {
      if (!DIVIDER.test(lines[at]) || !lines[at - 1].includes("|")) continue;
      const top = at - 1;
      while (lines[at]?.includes("|")) at += 1;
      all.append(...grid(lines, top, at));
    }
  }

  source.addEventListener("input", () => isOwnEdit || draw());
  draw();
  return all;
}
