// When a reference or a term is previewed: on hover, on focus, or at the first tap.

const LINK = "a[data-preview]";
const HOVER_MS = 250;
const LEAVE_MS = 250;

/** @type {typeof import("./card.js") | undefined} */
let card;
/** The link that is previewed, or about to be. @type {HTMLAnchorElement | undefined} */
let current;
/** @type {number | undefined} */
let timer;
let pointer = "";
let isReturningFocus = false;

export function start() {
  document.addEventListener("pointerdown", (event) => {
    pointer = event.pointerType;
    if (!isInCard(event.target) && linkAt(event.target) !== current) close();
  });
  document.addEventListener("pointerover", hover);
  document.addEventListener("click", tap);
  document.addEventListener("focusin", focus);
  document.addEventListener("keydown", key);
  addEventListener("hashchange", close);
  addEventListener("pagehide", close);
  addEventListener("scroll", () => card?.follow(), { passive: true });
}

/** @param {EventTarget | null} target */
function linkAt(target) {
  const link = target instanceof Element && target.closest(LINK);
  return link instanceof HTMLAnchorElement ? link : undefined;
}

/** @param {EventTarget | null} target */
function isInCard(target) {
  return target instanceof Element && target.closest(".rk-preview") !== null;
}

/** @param {PointerEvent} event */
function hover({ target, pointerType }) {
  if (pointerType !== "mouse") return;
  clearTimeout(timer);
  const link = linkAt(target);
  if (isInCard(target) || link === current) return;
  if (link) timer = setTimeout(open, HOVER_MS, link, true);
  else if (!current?.matches(":focus-visible")) timer = setTimeout(close, LEAVE_MS);
}

/** A second tap follows the link, and so does the first if there is no preview to be had. @param {MouseEvent} event */
async function tap(event) {
  const link = linkAt(event.target);
  const isFinger = event.detail > 0 && (pointer === "touch" || pointer === "pen");
  if (link && isFinger && link !== current) {
    event.preventDefault();
    if (!(await open(link, false))) location.assign(link.href);
  } else if (event.target instanceof Element && event.target.closest("a, [data-close-preview]")) {
    dismiss();
  }
}

/** @param {FocusEvent} event */
function focus({ target }) {
  if (isReturningFocus || isInCard(target)) return;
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
    card?.enter();
  }
  if (event.key === "Tab" && card?.isLeftBy(event)) {
    // The card is at the end of the page, but the reader's place is at the link.
    if (event.shiftKey) event.preventDefault();
    dismiss();
  }
}

/**
 * @param {HTMLAnchorElement} link
 * @param {boolean} isBeside
 * @returns {Promise<boolean>} false if the target could not be fetched
 */
async function open(link, isBeside) {
  current = link;
  try {
    card ??= await import("./card.js");
    const rule = await card.fetchRule(link);
    if (current === link) card.show(rule, link, isBeside);
    return true;
  } catch {
    if (current !== link) return true;
    close();
    return false;
  }
}

function dismiss() {
  const origin = isInCard(document.activeElement) && card?.origin();
  isReturningFocus = true;
  if (origin) origin.focus({ preventScroll: true });
  isReturningFocus = false;
  close();
}

function close() {
  clearTimeout(timer);
  current = undefined;
  card?.hide();
}
