// When a reference or a term is previewed: on hover, on focus, or at the first tap.
// Nothing here is loaded on demand, because the card must be able to say that there is no signal.

import { closeOnBack, followInstead, forgetBack } from "../shell/back.js";
import * as card from "./card.js";
import { fetchRule } from "./rule.js";

const LINK = "a[data-preview]";
const CONTROL = "a, button, input, label, select, summary, textarea";
const HOVER_MS = 250;
const LEAVE_MS = 250;
const SLOW_MS = 300;

/** The link that is previewed, or about to be. @type {HTMLAnchorElement | undefined} */
let current;
/** Whether a finger opened the preview. Such a one is closed by Back. */
let isSheet = false;
/** @type {number | undefined} */
let timer;
let pointer = "";
let isReturningFocus = false;

export function start() {
  document.addEventListener("pointerdown", ({ pointerType, target }) => {
    pointer = pointerType;
    if (card.holds(target) || linkAt(target) === current) return;
    if (!(isSheet && closest(target, CONTROL))) close(); // `click` deals with those
  });
  document.addEventListener("pointerover", hover);
  document.addEventListener("click", click, { capture: true });
  document.addEventListener("focusin", focus);
  document.addEventListener("keydown", key);
  addEventListener("hashchange", hide);
  addEventListener("pagehide", hide);
  addEventListener("scroll", card.follow, { passive: true });
}

/** @param {EventTarget | null} target @param {string} selector */
const closest = (target, selector) => (target instanceof Element && target.closest(selector)) || undefined;

/** @param {EventTarget | null} target */
const linkAt = (target) => /** @type {HTMLAnchorElement | undefined} */ (closest(target, LINK));

/** @param {PointerEvent} event */
function hover({ target, pointerType }) {
  if (pointerType !== "mouse" || isSheet) return;
  clearTimeout(timer);
  const link = linkAt(target);
  if (card.holds(target) || link === current) return;
  if (link) timer = setTimeout(open, HOVER_MS, link, true);
  else if (!current?.matches(":focus-visible")) timer = setTimeout(close, LEAVE_MS);
}

/** Opens the preview at a first tap, and follows the link at a second. @param {MouseEvent} event */
function click(event) {
  const { target } = event;
  const [link, anyLink] = [linkAt(target), closest(target, "a")];
  if (link && link !== current && event.detail > 0 && (pointer === "touch" || pointer === "pen")) {
    event.preventDefault();
    open(link, false);
  } else if (isSheet && !link && !card.holds(target)) {
    // This tap only closes: what it would open might add to the history while the sheet's entry is leaving.
    event.preventDefault();
    event.stopPropagation();
    close();
  } else if (anyLink || card.isClosedBy(target)) {
    if (isSheet && anyLink instanceof HTMLAnchorElement) followInstead(event, anyLink);
    dismiss();
  }
}

/** @param {FocusEvent} event */
function focus({ target }) {
  if (isReturningFocus || card.holds(target) || (isSheet && !closest(target, ":focus-visible"))) return;
  const link = linkAt(target);
  if (link === current) return;
  close();
  if (link?.matches(":focus-visible")) timer = setTimeout(open, HOVER_MS, link, true);
}

/** @param {KeyboardEvent} event */
function key(event) {
  if (event.key === "Escape") dismiss();
  if (event.key === "ArrowDown" && current && event.target === current) {
    event.preventDefault();
    card.enter();
  }
  if (event.key === "Tab" && card.isLeftBy(event)) {
    // The card is at the end of the page, but the reader's place is at the link.
    if (event.shiftKey) event.preventDefault();
    dismiss();
  }
}

/** @param {HTMLAnchorElement} link @param {boolean} isBeside */
async function open(link, isBeside) {
  current = link;
  card.attach(link);
  if (!isBeside) {
    isSheet = true;
    closeOnBack(dismiss);
  }
  /** @param {Parameters<typeof card.show>[0]} content */
  const show = (content) => current === link && card.show(content, link, isBeside);
  const slow = setTimeout(show, SLOW_MS, "Loading…");
  const rule = await fetchRule(link).catch(() => "No connection, and this rule is not saved on this device.");
  clearTimeout(slow);
  show(rule ?? "This rule cannot be shown just now. Try reloading the page.");
}

/** Closes the card, and gives the focus back to its link. */
function dismiss() {
  isReturningFocus = true;
  if (card.holds(document.activeElement)) card.origin()?.focus({ preventScroll: true });
  isReturningFocus = false;
  close();
}

function close() {
  if (isSheet) forgetBack();
  hide();
}

function hide() {
  clearTimeout(timer);
  current = undefined;
  isSheet = false;
  card.hide();
}
