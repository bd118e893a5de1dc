// The menu and the contents work without this. It closes them when they are done with, and marks the place.

const READING_LINE = 120; // px from the top of the screen

export function start() {
  for (const panel of document.querySelectorAll(".rk-drawer, .rk-contents")) {
    if (panel instanceof HTMLElement) tend(panel);
  }
  const contents = document.querySelector(".rk-contents");
  if (contents instanceof HTMLElement) followReading(contents);
}

/** @param {HTMLElement} panel */
function tend(panel) {
  const opener = document.querySelector(`.rk-tool[popovertarget=${panel.id}]`);
  const close = () => panel.matches(":popover-open") && panel.hidePopover();
  showCurrent(panel);
  panel.addEventListener("toggle", () => showCurrent(panel));
  panel.addEventListener(
    "click",
    ({ target }) => target instanceof Element && target.closest("a") && close(),
  );
  // The focus must not go on to something that the panel covers.
  panel.addEventListener("focusout", ({ relatedTarget: next }) => {
    if (next instanceof Element && next !== opener && !panel.contains(next)) close();
  });
  addEventListener("resize", () => opener?.checkVisibility() || close());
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
