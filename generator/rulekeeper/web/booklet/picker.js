/** The tree of tick boxes. A branch is made only when it is opened, so a large game costs no more than a small one. */

import { element, inside } from "../shell/elements.js";
import { idsOf } from "./catalogue.js";
import { part } from "./parts.js";

/** @typedef {import("./catalogue.js").Group | import("./catalogue.js").Page} Part */

// Standings that a campaign will seldom want, and should notice.
const WARNINGS = ["replaced", "retired", "proposed"];

export class Picker {
  /** @type {Set<string>} */
  ticked = new Set();
  /** @type {Set<string>} Rules that a book's or chapter's box does not tick. */
  apart = new Set();
  /** @type {{ box: HTMLInputElement, ids: string[], count?: HTMLElement }[]} */
  #rows = [];
  #changed;

  /** @param {HTMLElement} list @param {import("./catalogue.js").Group} game @param {() => void} changed */
  constructor(list, game, changed) {
    this.#changed = changed;
    list.append(this.#row("Everything", idsOf(game)), ...this.#children(game));
  }

  /** @param {Set<string>} ids */
  show(ids) {
    this.ticked = ids;
    for (const { box, ids: own, count } of this.#rows) {
      const ticked = own.filter((id) => ids.has(id)).length;
      box.checked = this.#covered(own).every((id) => ids.has(id));
      box.indeterminate = ticked > 0 && !box.checked;
      if (!count) continue;
      count.textContent = ticked ? `${ticked} of ${own.length}` : `${own.length} rules`;
      count.ariaLabel = `${count.textContent} in ${box.labels?.[0].textContent?.trim()}`;
    }
  }

  /** Returns the rules that a box ticks. A box that has only proposals ticks those. @param {string[]} ids */
  #covered(ids) {
    const rest = ids.filter((id) => !this.apart.has(id));
    return rest.length ? rest : ids;
  }

  /** @param {Part} parent */
  #children(parent) {
    if ("children" in parent) return parent.children.map((child) => this.#branch(child));
    // A chapter's own title, with no text under it, is the row above already.
    const headings = parent.headings.filter(([id, title], index) => index || id || title !== parent.title);
    const top = headings.reduce((least, [, , depth]) => Math.min(least, depth), Infinity);
    return headings.map(([id, title, depth, , standing]) => {
      const row = id
        ? this.#row(title, [id], standing)
        : element("li", { className: "rk-picker-heading" }, title);
      row.style.setProperty("--depth", String(depth - top));
      return row;
    });
  }

  /** Makes the row of a book or chapter. A chapter of one rule is shown as that rule. @param {Part} branch */
  #branch(branch) {
    const ids = idsOf(branch);
    const only = ids.length === 1 && "headings" in branch && branch.headings.find(([id]) => id);
    if (!only) return this.#row(branch.title, ids, "", ids.length > 1 ? branch : undefined);
    return this.#row(only === branch.headings[0] ? only[1] : branch.title, ids, only[4]);
  }

  /** @param {string} title @param {string[]} ids @param {string} standing @param {Part} [branch] */
  #row(title, ids, standing = "", branch = undefined) {
    const row = inside(part("row", { title, standing: WARNINGS.includes(standing) ? standing : "" }), "li");
    const [box, opener] = [/** @type {HTMLInputElement} */ (inside(row, "input")), inside(row, "button")];
    box.addEventListener("change", () => {
      if (box.checked) for (const id of this.#covered(ids)) this.ticked.add(id);
      else for (const id of ids) this.ticked.delete(id);
      this.show(this.ticked);
      this.#changed();
    });
    this.#rows.push({ box, ids, count: branch && opener });
    if (branch) opener.addEventListener("click", () => this.#toggle(row, opener, branch));
    else opener.remove();
    return row;
  }

  /** @param {HTMLElement} row @param {HTMLElement} opener @param {Part} branch */
  #toggle(row, opener, branch) {
    const list =
      row.querySelector("ul") ?? row.appendChild(element("ul", { hidden: true }, ...this.#children(branch)));
    list.hidden = !list.hidden;
    opener.ariaExpanded = String(!list.hidden);
    this.show(this.ticked);
  }
}
