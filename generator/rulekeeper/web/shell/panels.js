// The menu and the contents work without this. It closes them when they are done with, and marks the place.

export function start() {
  for (const panel of document.querySelectorAll(".rk-drawer, .rk-contents")) {
    if (panel instanceof HTMLElement) tend(panel);
  }
  const contents = document.querySelector(".rk-contents");
  if (contents) followReading(contents);
}

/** @param {HTMLElement} panel */
function tend(panel) {
  const close = () => panel.matches(":popover-open") && panel.hidePopover();
  const showCurrent = () => {
    const current = panel.querySelector("[aria-current]");
    if (current instanceof HTMLElement) panel.scrollTop = current.offsetTop - panel.clientHeight / 2;
  };
  showCurrent();
  panel.addEventListener("toggle", showCurrent);
  panel.addEventListener(
    "click",
    ({ target }) => target instanceof Element && target.closest("a") && close(),
  );
  // The focus must not go on to something that the panel covers.
  panel.addEventListener("focusout", ({ relatedTarget: next }) => {
    if (next instanceof Element && !next.closest(`#${panel.id}, [popovertarget=${panel.id}]`)) close();
  });
  addEventListener(
    "resize",
    () => document.querySelector(`.rk-tool[popovertarget=${panel.id}]`)?.checkVisibility() || close(),
  );
}

/** @param {Element} contents */
function followReading(contents) {
  /** @type {Map<Element, Element>} */
  const links = new Map();
  const reading = new IntersectionObserver(
    (sightings) => {
      const seen = sightings.findLast((sighting) => sighting.isIntersecting);
      if (!seen) return;
      contents.querySelector("[aria-current]")?.removeAttribute("aria-current");
      links.get(seen.target)?.setAttribute("aria-current", "location");
    },
    { rootMargin: "-12% 0px -87%" },
  );
  for (const link of contents.querySelectorAll("a")) {
    const target = document.getElementById(decodeURIComponent(link.hash.slice(1)));
    if (!target) continue;
    links.set(target, link);
    reading.observe(target);
  }
}
