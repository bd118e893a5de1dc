/** The list of results. Every word of a result goes in as text, never as markup. */

import { editionRoot } from "../site.js";
import { engine } from "./engine.js";
import { handOver } from "./marks.js";

/**
 * @import { Marked } from "./excerpt.js"
 * @import { Excerpt, Result } from "./result.js"
 */

/** Focus stays in the search box, which tells a screen reader which option is active. */
export class Listbox {
  #list;
  #input;
  active = 0;

  /** @param {HTMLElement} list @param {HTMLElement} input */
  constructor(list, input) {
    this.#list = list;
    this.#input = input;
  }

  get length() {
    return this.#list.children.length;
  }

  /** @param {Result[]} results */
  show(results) {
    this.#list.replaceChildren(...results.map(option));
    this.#list.hidden = !this.length;
    this.#input.setAttribute("aria-expanded", String(this.length > 0));
    this.activate(0);
  }

  /** @param {Result[]} results */
  add(results) {
    this.#list.append(...results.map((result, n) => option(result, this.length + n)));
  }

  /** @param {number} number */
  activate(number) {
    const options = [...this.#list.children];
    this.active = Math.max(0, Math.min(number, options.length - 1));
    for (const [n, each] of options.entries()) each.setAttribute("aria-selected", String(n === this.active));
    const active = options[this.active];
    if (active) this.#input.setAttribute("aria-activedescendant", active.id);
    else this.#input.removeAttribute("aria-activedescendant");
    active?.scrollIntoView({ block: "nearest" });
  }

  openActive() {
    this.#list.querySelectorAll("a")[this.active]?.click();
  }
}

/** @param {Result} result @param {number} number */
function option({ title, standing, amended, game, book, trail, excerpts, note, url, clauses }, number) {
  const link = Object.assign(document.createElement("a"), { id: `rk-search:${number}`, tabIndex: -1 });
  link.href = new URL(`./${url}`, editionRoot).href;
  link.addEventListener("click", () => handOver(clauses));
  link.setAttribute("role", "option");
  link.append(part("title", ...marked(title)), " ");
  for (const status of [standing, amended && "amended"]) if (status) link.append(badge(status), " ");
  const name = title.map(([text]) => text).join("");
  const place = new Set([game, book, trail.at(-1)].filter((step) => step && step !== name));
  link.append(part("place", [...place].join(" › ")));
  for (const each of excerpts) link.append(" ", excerpt(each));
  if (note) link.append(" ", part(excerpts.length ? "remark" : "excerpt", note));
  return link;
}

/** @param {string} status */
function badge(status) {
  const span = Object.assign(document.createElement("span"), { className: "rk-badge" });
  span.dataset.status = status;
  span.append(engine.standingName(status));
  return span;
}

/** @param {Excerpt} excerpt */
function excerpt({ kind, parts, remark }) {
  const whole = part("excerpt");
  whole.dataset.kind = kind;
  for (const [label, words] of parts) {
    whole.append(part("part", ...(label ? [part("label", `${label}:`), " "] : []), ...marked(words)), " ");
  }
  if (remark) whole.append(part("remark", remark));
  return whole;
}

/** @param {string} name @param {(Node | string)[]} children */
function part(name, ...children) {
  const span = Object.assign(document.createElement("span"), { className: `rk-search-${name}` });
  span.append(...children);
  return span;
}

/** @param {Marked} pieces */
function marked(pieces) {
  return pieces.map(([text, found]) =>
    found ? Object.assign(document.createElement("mark"), { textContent: text }) : text,
  );
}
