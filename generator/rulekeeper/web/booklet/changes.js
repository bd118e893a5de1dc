/** Says how the rules of a link have changed since it was made. */

import { element } from "../shell/elements.js";
import { editionRoot } from "../site.js";

const MOST_NAMED = 30;
const FATES = {
  removed: "Left out, because removed from the rules: ",
  moved: "Left out, because moved to another game: ",
  unknown: "Left out, because not found in this game (is the link complete?): ",
};

/**
 * Names the rules that a link has lost, in one paragraph for each reason.
 * @param {import("./link.js").Loss[]} lost
 */
export function lossNotes(lost) {
  return Object.entries(FATES).flatMap(([fate, reason]) => {
    const own = lost.filter((loss) => loss.fate === fate);
    if (!own.length) return [];
    const names = own.slice(0, MOST_NAMED).flatMap(({ id, title }) => {
      const href = new URL(`r/${encodeURIComponent(id)}/`, editionRoot).href;
      return [", ", fate === "unknown" ? title : element("a", { href }, title)];
    });
    const rest = own.length > MOST_NAMED ? ` and ${own.length - MOST_NAMED} more.` : ".";
    return element("p", {}, reason, ...names.slice(1), rest);
  });
}

/** @param {number} count @param {() => void} add */
export function newerNote(count, add) {
  const text = count === 1 ? "1 rule has" : `${count} rules have`;
  const button = element(
    "button",
    { type: "button", className: "rk-button", onclick: add },
    "Add to the booklet",
  );
  return element("p", {}, `${text} joined these chapters since the link was made. `, button);
}
