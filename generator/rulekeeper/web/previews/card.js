// The card that shows a preview, and where it stands.

import { unfoldTo } from "../shell/folds.js";

const GAP = 8;
const TALLEST = 420;
const LEAST_ROOM_BESIDE = 260;

const card = document.createElement("aside");
card.className = "rk-preview rk-text";
card.id = "rk-preview";
card.hidden = true;
card.innerHTML = `<div tabindex="0">
<header><div class="rk-small"></div><div class="rk-rule-head"><h2></h2><span></span></div></header>
<div></div><p class="rk-small" role="status"></p></div>
<footer><a class="rk-button">Go to it</a><button type="button" class="rk-button">Close</button></footer>`;
document.body.append(card);

const [scroller, header, where, title, badges, words, status, onward, closer] = [
  "[tabindex]",
  "header",
  "header div",
  "h2",
  "header span",
  "header + div",
  "[role=status]",
  "footer a",
  "footer button",
].map((selector) => /** @type {HTMLElement} */ (card.querySelector(selector)));

/** The link in the page from which the card was opened. @type {HTMLAnchorElement | undefined} */
let anchor;

export const origin = () => anchor;
export const enter = () => scroller.focus({ preventScroll: true });
/** @param {EventTarget | null} target */
export const holds = (target) => target instanceof Node && card.contains(target);
/** @param {EventTarget | null} target */
export const isClosedBy = (target) => target === closer;

/** Makes the card this link's, and shows nothing yet. @param {HTMLAnchorElement} link */
export function attach(link) {
  if (holds(link)) return;
  anchor?.removeAttribute("aria-details");
  anchor = link;
}

/**
 * @param {import("./rule.js").Preview | string} content A rule, or a message in its place.
 * @param {HTMLAnchorElement} link
 * @param {boolean} isBeside
 */
export function show(content, link, isBeside) {
  const isMessage = typeof content === "string";
  const rule = isMessage ? { title: link.textContent, where: "", badges: [], words: [] } : content;
  anchor?.setAttribute("aria-details", card.id);
  card.ariaLabel = `Preview of ${rule.title}`;
  title.textContent = rule.title;
  where.textContent = rule.where;
  badges.replaceChildren(...rule.badges.flatMap((badge) => [badge, " "]));
  onward.setAttribute("href", link.href);
  words.replaceChildren(...rule.words);
  card.toggleAttribute("data-beside", isBeside && innerHeight >= 2 * LEAST_ROOM_BESIDE);
  card.removeAttribute("style");
  card.hidden = false;
  status.textContent = isMessage ? content : "";
  follow();
  scroller.scrollTop = 0;
  const clause = words.querySelector(`[data-clause="${link.dataset.previewClause}"]`);
  if (clause) mark(clause);
}

/** @param {Element} clause */
function mark(clause) {
  clause.classList.add("rk-marked");
  unfoldTo(clause);
  const [place, view] = [clause.getBoundingClientRect(), scroller.getBoundingClientRect()];
  const covered = getComputedStyle(header).position === "sticky" ? header.offsetHeight : 0;
  if (place.bottom > view.bottom) scroller.scrollTop = place.top - view.top - covered - GAP;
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

/** Returns whether this press of Tab would take the focus out of the card. @param {KeyboardEvent} event */
export function isLeftBy(event) {
  return event.target === (event.shiftKey ? scroller : closer);
}
