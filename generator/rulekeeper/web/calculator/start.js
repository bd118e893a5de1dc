/** Brings the page's calculators and roll tables to life, fetching no code before it is needed. */

const SIGNS = ["pointerenter", "focusin", "click", "input"];

export function start() {
  for (const form of document.forms) if (form.matches("[data-roll-table]")) enlivenOnUse(form);
  const nearby = new IntersectionObserver(
    (sightings) => {
      for (const { target, isIntersecting } of sightings) if (isIntersecting) enliven(target);
    },
    { rootMargin: "100% 0px" },
  );
  /** @param {any} root */
  async function enliven(root) {
    nearby.unobserve(root);
    (await import("./calculator.js")).enliven(root);
  }
  for (const root of document.querySelectorAll("[data-calculator]")) {
    // One that the address sets must show those inputs even in print, or from further up the page.
    if (location.search.includes(encodeURIComponent(root.getAttribute("data-calculator") ?? "")))
      enliven(root);
    else nearby.observe(root);
  }
}

/**
 * Loads a form's code at its first use, since most readers never roll, and replays what was done meanwhile.
 * @param {HTMLFormElement} form
 */
function enlivenOnUse(form) {
  /** @type {Event[]} */
  const early = [];
  /** @param {Event} event */
  async function wake(event) {
    if (early.push(event) > 1) return;
    try {
      await (await import("./roll-table.js")).enliven(form);
    } catch {
      early.length = 0;
      form
        .querySelector("output")
        ?.replaceChildren("The dice could not be loaded. Try again, or reload the page.");
      return;
    }
    for (const sign of SIGNS) form.removeEventListener(sign, wake);
    for (const { target, type } of early) target?.dispatchEvent(new Event(type, { bubbles: true }));
  }
  for (const sign of SIGNS) form.addEventListener(sign, wake);
  form.addEventListener("submit", (event) => event.preventDefault());
  form.hidden = false;
}
