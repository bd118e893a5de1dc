/** One result in the list. Every word of it goes in as text, never as markup. */

import { siteRoot } from "../site.js";

/**
 * @import { Marked } from "./closer.js"
 * @import { Result } from "./search.js"
 */

/** @param {string} standing */
export function standingName(standing) {
  return standing[0].toUpperCase() + standing.slice(1).replace("-", " ");
}

/** @param {Result} result @param {number} number */
export function option({ title, standing, game, book, trail, question, excerpt, url }, number) {
  const link = Object.assign(document.createElement("a"), { id: `rk-search:${number}`, tabIndex: -1 });
  link.href = new URL(`./${url}`, siteRoot).href;
  link.setAttribute("role", "option");
  link.append(part("title", ...marked(title)), " ");
  if (standing) {
    link.dataset.standing = standing;
    link.append(part("standing", standingName(standing)), " ");
  }
  const name = title.map(([text]) => text).join("");
  const place = new Set([game, book, trail.at(-1)].filter((step) => step && step !== name));
  link.append(part("place", [...place].join(" › ")), " ");
  if (question) {
    const answer = excerpt.length ? ["A: ", ...marked(excerpt)] : ["An open question."];
    link.append(part("question", "Q: ", ...marked(question)), " ", part("excerpt", ...answer));
  } else link.append(part("excerpt", ...marked(excerpt)));
  return link;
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
