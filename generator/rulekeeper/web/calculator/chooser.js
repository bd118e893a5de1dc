/**
 * A button for each row that can be picked, narrowed by a search box where there is one.
 *
 * @import { Option } from "../dice/settings.js"
 */

import { element, inside } from "../shell/elements.js";

const MOST_LISTED = 60;

/**
 * @param {Element} holder @param {() => Promise<Option[]>} options @param {(option: Option) => void} choose
 * @returns {() => Promise<void>} draws the buttons
 */
export function chooser(holder, options, choose) {
  const [box, list] = [".rk-row-search", ".rk-choices"].map((name) => inside(holder, name));

  async function draw() {
    const all = await options();
    const words = folded(box?.value ?? "").split(/\s+/);
    const found = all.filter(({ label }) => words.every((word) => folded(label).includes(word)));
    const rank = (/** @type {Option} */ { label }) => (folded(label).startsWith(words[0]) ? 0 : 1);
    const listed = found.sort((a, b) => rank(a) - rank(b)).slice(0, MOST_LISTED);
    const more = found.length - listed.length;
    const note = more ? `${more} more. Type to narrow them.` : found.length ? "" : "No row has that name.";
    list.replaceChildren(...listed.map(button), note);
  }

  /** @param {Option} option */
  function button(option) {
    const made = element("button", { className: "rk-button", type: "button" }, option.label);
    made.addEventListener("click", () => choose(option));
    return made;
  }

  box?.addEventListener("input", (/** @type {Event} */ event) => {
    event.stopPropagation(); // searching changes no setting
    draw();
  });
  box?.addEventListener("keydown", async (/** @type {KeyboardEvent} */ event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    await draw();
    if (box.value) list.querySelector("button")?.click();
  });
  return draw;
}

/** @param {string} text */
function folded(text) {
  return text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().trim();
}
