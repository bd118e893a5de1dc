// Chooses the largest type in which a quick reference fills no more than two sides.

import { currentAsOf } from "../offline/freshness.js";
import { dayOf, setFooter } from "./footer.js";

// What both A4 and Letter leave inside the margins of 62-print.css, less room for untidy breaks.
const WIDTH = "182mm";
const HEIGHT_PX = 2 * (248 - 18) * (96 / 25.4);
const SIZES_PT = [10, 9.5, 9, 8.5, 8, 7.5, 7, 6.5];

export function start() {
  for (const picture of document.querySelectorAll("[data-quick-reference] img"))
    picture.removeAttribute("loading");
  addEventListener("beforeprint", () => {
    const link = document.querySelector("link[href$='quick-reference.css']");
    const media = link instanceof HTMLLinkElement && link.sheet?.media;
    if (!media) return;
    // A sheet outlives the rules on it, so it must be dated. A booklet has done that.
    if (!document.querySelector("[data-booklet]")) setFooter(document.title, dayOf(new Date(currentAsOf())));
    const top = scrollY;
    media.mediaText = "all";
    for (const sheet of document.querySelectorAll("[data-quick-reference]")) fit(sheet);
    media.mediaText = "print";
    scrollTo({ top, behavior: "instant" });
  });
}

/**
 * Picks the type size at which a sheet fits two sides. It measures a copy, since the sheet may be folded
 * away.
 * @param {Element} sheet
 */
function fit(sheet) {
  for (const view of sheet.querySelectorAll("input")) view.checked ||= view.value === "played";
  const frame = Object.assign(document.createElement("div"), { className: "rk-text" });
  frame.style.cssText = `position: absolute; width: ${WIDTH}; max-width: none; padding: 0`;
  const copy = /** @type {HTMLElement} */ (frame.appendChild(sheet.cloneNode(true)));
  for (const fold of copy.querySelectorAll("details")) fold.open = true;
  document.body.append(frame);
  const size = SIZES_PT.find((points) => {
    copy.style.setProperty("--rk-fitted", `${points}pt`);
    return copy.offsetHeight <= HEIGHT_PX;
  });
  frame.remove();
  // What cannot fit even in the smallest type takes more sides, in type that is easier to read.
  /** @type {HTMLElement} */ (sheet).style.setProperty("--rk-fitted", `${size ?? 8}pt`);
}
