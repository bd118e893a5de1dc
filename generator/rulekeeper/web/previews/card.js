// The card that shows a preview, and where it stands.

export { fetchRule } from "./rule.js";

const GAP = 8;
const TALLEST = 420;

const card = document.createElement("aside");
card.className = "rk-preview rk-text";
card.id = "rk-preview";
card.hidden = true;
card.innerHTML = `
  <header><div class="rk-small"></div><div class="rk-rule-head"><h2></h2><span></span></div></header>
  <div tabindex="0"></div>
  <footer><a class="rk-button">Go to it</a><button type="button" class="rk-button" data-close-preview>Close</button></footer>`;
document.body.append(card);

/** @param {string} selector */
const part = (selector) => /** @type {HTMLElement} */ (card.querySelector(selector));
const words = part("[tabindex]");

/** The link in the page from which the card was opened. @type {HTMLAnchorElement | undefined} */
let anchor;

export const origin = () => anchor;
export const enter = () => words.focus();

/**
 * @param {import("./rule.js").Preview} rule
 * @param {HTMLAnchorElement} link
 * @param {boolean} isBeside
 */
export function show(rule, link, isBeside) {
  if (!card.contains(link)) {
    anchor?.removeAttribute("aria-details");
    anchor = link;
    anchor.setAttribute("aria-details", card.id);
  }
  card.ariaLabel = `Preview of ${rule.title}`;
  part("h2").textContent = rule.title;
  part(".rk-small").textContent = rule.where;
  part("header span").replaceChildren(...rule.badges.flatMap((badge) => [badge, " "]));
  part("footer a").setAttribute("href", link.href);
  words.replaceChildren(...rule.words);
  card.toggleAttribute("data-beside", isBeside);
  card.removeAttribute("style");
  card.hidden = false;
  follow();
  const marked = words.querySelector(".rk-marked");
  words.scrollTop = 0;
  const overhang = marked ? marked.getBoundingClientRect().bottom - words.getBoundingClientRect().bottom : 0;
  if (marked && overhang > 0)
    words.scrollTop = marked.getBoundingClientRect().top - words.getBoundingClientRect().top - GAP;
}

export function hide() {
  card.hidden = true;
  anchor?.removeAttribute("aria-details");
}

/** Keeps the card above or below its link, whichever has more room, and never over it. */
export function follow() {
  if (card.hidden || !anchor || !card.hasAttribute("data-beside")) return;
  const link = anchor.getBoundingClientRect();
  const { clientWidth, clientHeight } = document.documentElement;
  const below = clientHeight - link.bottom;
  const isBelow = below >= Math.min(TALLEST, link.top);
  const left = Math.max(GAP, Math.min(link.left, clientWidth - card.offsetWidth - GAP));
  card.style.maxHeight = `${Math.min(TALLEST, (isBelow ? below : link.top) - 2 * GAP)}px`;
  card.style.inset = isBelow
    ? `${link.bottom + GAP}px auto auto ${left}px`
    : `auto auto ${clientHeight - link.top + GAP}px ${left}px`;
}

/** Whether this press of Tab would take the focus out of the card. @param {KeyboardEvent} event */
export function isLeftBy(event) {
  return event.target === (event.shiftKey ? words : part("footer button"));
}
