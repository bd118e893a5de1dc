// Offers titles after "[[".

import { actions, button } from "../editing/controls.js";
import { folded } from "../editing/text.js";

const MOST_OFFERED = 6;
const OPEN_REFERENCE = /\[\[([^[\]\n|#]*)$/;

/**
 * Returns the row of buttons. It follows the text box, so Tab reaches the best of them.
 * @param {HTMLTextAreaElement} source
 * @param {Promise<string[]>} titles
 */
export function completions(source, titles) {
  const offers = actions();
  const keyed = titles.then((all) => all.filter((title) => !/[[\]|]/.test(title)).map((t) => [folded(t), t]));
  source.addEventListener("input", async () => {
    const known = await keyed;
    const end = source.selectionEnd;
    const typed = OPEN_REFERENCE.exec(source.value.slice(0, end))?.[1];
    if (typed === undefined) return offers.replaceChildren();
    const wanted = folded(typed);
    const found = known.filter(([key]) => key.includes(wanted));
    found.sort(([a], [b]) => a.indexOf(wanted) - b.indexOf(wanted));
    /** @param {string} title */
    const complete = (title) => {
      const rest = /^[^[\]\n]*\]\]/.exec(source.value.slice(end))?.[0] ?? "";
      source.focus();
      source.setRangeText(`${title}]]`, end - typed.length, end + rest.length, "end");
      source.dispatchEvent(new Event("input"));
    };
    offers.replaceChildren(
      ...found.slice(0, MOST_OFFERED).map(([, title]) => button(title, () => complete(title))),
    );
  });
  return offers;
}
