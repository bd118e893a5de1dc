// On a rule's own page: a wording that the site does not know, and the wording of a given day.

/** @param {string} fragment */
export function explainFragment(fragment) {
  document.querySelector(".rk-unknown")?.remove();
  const current = document.querySelector(".rk-current");
  if (!current || !fragment.startsWith("v-") || document.getElementById(fragment)) return;
  // A withdrawn wording has no clauses left, and a forum may have added punctuation to the link.
  const [, wording, clause = ""] = fragment.match(/^(v-[0-9a-f]+)(-\d+[a-z]*)?/) ?? [];
  const nearest = document.getElementById(wording + clause) ?? document.getElementById(wording);
  if (nearest) {
    location.replace(`#${nearest.id}`);
    return;
  }
  const alert = document.createElement("div");
  alert.className = "rk-notice rk-alert rk-unknown";
  alert.role = "alert";
  alert.innerHTML = `<strong>This link names an unknown wording.</strong>
    It may be mistyped, never published, or newer than this copy of the page.
    The text below may differ from what was quoted.`;
  document.querySelector(".rk-rule-head")?.after(alert);
}

/** @param {HTMLFormElement} form */
export function askForDay(form) {
  const input = /** @type {HTMLInputElement} */ (form.querySelector("input"));
  const output = /** @type {HTMLOutputElement} */ (form.querySelector("output"));
  const steps = [...document.querySelectorAll(".rk-history li:has(time)")]; // the newest first
  /** @param {Element | undefined} step */
  const dateOf = (step) => step?.querySelector("time")?.textContent ?? "";
  form.hidden = false;
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const step = steps.find((candidate) => dateOf(candidate) <= input.value);
    const link = step?.querySelector("a");
    if (link) {
      output.value = `On ${input.value} it had the wording of ${dateOf(step)}.`;
      link.click();
    } else if (step) {
      output.value = `On ${input.value} it was not in force: it had been removed on ${dateOf(step)}.`;
    } else {
      output.value = `Nothing is recorded of this rule before ${dateOf(steps.at(-1))}.`;
    }
  });
}
