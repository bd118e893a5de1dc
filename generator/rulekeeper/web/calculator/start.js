/** Brings the page's calculators and roll tables to life, fetching no code before it is needed. */

const SIGNS = ["pointerenter", "focusin", "click", "input"];

export async function start() {
  for (const form of document.forms) if (form.matches("[data-roll-table]")) enlivenOnUse(form);
  const calculators = /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-calculator]"));
  for (const root of calculators) (await import("./calculator.js")).enliven(root);
}

/** Most readers never roll. What one does while the code is on its way is done again. @param {HTMLFormElement} form */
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
      form.querySelector("output")?.replaceChildren("The dice could not be loaded. Try again, or reload the page.");
      return;
    }
    for (const sign of SIGNS) form.removeEventListener(sign, wake);
    for (const { target, type } of early) target?.dispatchEvent(new Event(type, { bubbles: true }));
  }
  for (const sign of SIGNS) form.addEventListener(sign, wake);
  form.addEventListener("submit", (event) => event.preventDefault());
  form.hidden = false;
}
