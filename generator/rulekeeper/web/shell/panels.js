// The menu and the contents work without this. It keeps them out of the address, and marks the place.

import { closeOnBack, followInstead, forgetBack } from "./back.js";

const READING_LINE = 120; // px from the top of the screen

export function start() {
  for (const panel of document.querySelectorAll(".rk-drawer, .rk-contents")) {
    if (panel instanceof HTMLElement) tend(panel);
  }
  const contents = document.querySelector(".rk-contents");
  if (contents instanceof HTMLElement) followReading(contents);
  document.addEventListener("keydown", pressBySpace);
}

/** @param {HTMLElement} panel */
function tend(panel) {
  // A keeper's own header may have a button that names the panel as its popover.
  const opener = document.querySelector(`[href="#${panel.id}"], [popovertarget=${panel.id}]`);
  showCurrent(panel);
  if (!(opener instanceof HTMLElement)) return;
  const isOpen = () => panel.hasAttribute("data-open");

  /** @param {boolean} open */
  const show = (open) => {
    const hasFocus = panel.contains(document.activeElement) || document.activeElement === document.body;
    panel.toggleAttribute("data-open", open);
    opener.setAttribute("aria-expanded", String(open));
    if (open) showCurrent(panel);
    if (open || hasFocus) (open ? panel : opener).focus({ preventScroll: true });
  };
  const close = () => {
    if (!isOpen()) return;
    show(false);
    forgetBack();
  };

  opener.setAttribute("aria-expanded", "false");
  opener.addEventListener("click", (event) => {
    event.preventDefault();
    if (isOpen()) return close();
    show(true);
    closeOnBack(() => show(false));
  });
  document.addEventListener("click", (event) => {
    const link = event.target instanceof Element && event.target.closest("a");
    if (!link || link === opener || !isOpen()) return;
    if (link.hash === "#rk-closed") event.preventDefault();
    else followInstead(event, link);
    close();
  });
  document.addEventListener("keydown", ({ key }) => key === "Escape" && close());
  // The focus must not go on to something that the panel covers.
  document.addEventListener("focusin", ({ target: next }) => {
    if (next instanceof Element && next.matches(":focus-visible") && !panel.contains(next)) close();
  });
  addEventListener("resize", () => opener.offsetWidth || close());
}

/**
 * Lets Space press a link that stands in for a button, as it would a real one.
 * @param {KeyboardEvent} event
 */
function pressBySpace(event) {
  if (event.key !== " " || !(event.target instanceof HTMLAnchorElement)) return;
  if (event.target.getAttribute("role") !== "button") return;
  event.preventDefault();
  event.target.click();
}

/** @param {HTMLElement} panel */
function showCurrent(panel) {
  const current = panel.querySelector("[aria-current]");
  if (!(current instanceof HTMLElement)) return;
  const top = current.offsetTop - panel.scrollTop;
  if (top < 0 || top + current.offsetHeight > panel.clientHeight)
    panel.scrollTop += top - panel.clientHeight / 2;
}

/** @param {HTMLElement} contents */
function followReading(contents) {
  const links = [...contents.querySelectorAll("a")];
  /** @param {HTMLAnchorElement} link */
  const isPassed = (link) => {
    const heading = document.getElementById(decodeURIComponent(link.hash.slice(1)));
    return heading && heading.getBoundingClientRect().top < READING_LINE;
  };
  const mark = () => {
    contents.querySelector("[aria-current]")?.removeAttribute("aria-current");
    links.findLast(isPassed)?.setAttribute("aria-current", "location");
    showCurrent(contents);
  };
  /** @type {number | undefined} */
  let resting;
  addEventListener("scroll", () => {
    clearTimeout(resting);
    resting = setTimeout(mark, 60);
  });
  mark();
}
