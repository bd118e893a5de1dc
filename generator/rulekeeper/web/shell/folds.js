// Older browsers do not open a closed <details> for a link to something inside it, and none does for printing.

/** @param {Element | null} element */
export function unfoldTo(element) {
  for (let fold = element?.closest("details"); fold; fold = fold.parentElement?.closest("details")) {
    fold.open = true;
  }
}

function showTarget() {
  const target = document.querySelector("details:not([open]) :target");
  unfoldTo(target);
  target?.scrollIntoView();
}

export function start() {
  addEventListener("hashchange", showTarget);
  addEventListener("beforeprint", () => document.querySelectorAll(".rk-wording details").forEach(unfoldTo));
  if (document.readyState === "complete") showTarget();
  else addEventListener("load", showTarget);
}
