// The clauses that a link quotes: the one that its fragment names and, with ?to=N, those up to clause N.

/** Marks them, and says whether they are among those that have changed since. */
export function showQuotedClauses() {
  document.querySelector(".rk-unchanged")?.remove();
  for (const clause of document.querySelectorAll(".rk-own .rk-marked")) clause.classList.remove("rk-marked");
  const first = document.querySelector(".rk-own [data-clause]:target");
  if (!first) return;
  const quoted = quotedFrom(first);
  for (const clause of quoted.slice(1)) clause.classList.add("rk-marked");
  const legend = first.closest(".rk-past")?.querySelector(".rk-legend");
  if (legend) relate(legend, quoted);
}

/** @param {Element} first */
function quotedFrom(first) {
  const all = [...(first.closest(".rk-wording")?.querySelectorAll("[data-clause]") ?? [])];
  const to = new URLSearchParams(location.search).get("to");
  const [start, end] = [all.indexOf(first), all.findIndex((clause) => clause.id.endsWith(`-${to}`))];
  return end > start ? all.slice(start, end + 1) : [first];
}

/**
 * Brings the changes to the quoted clauses into sight, or says that there are none.
 * @param {Element} legend
 * @param {Element[]} quoted
 */
function relate(legend, quoted) {
  const numbers = quoted
    .flatMap((clause) => [clause, ...clause.querySelectorAll("[data-clause]")])
    .map((clause) => clause.getAttribute("data-clause"));
  const selector = numbers.map((number) => `[data-clauses~="${number}"]`).join();
  legend.after(...(legend.parentElement?.querySelectorAll(selector) ?? []));
  if (numbers.every((number) => legend.matches(`[data-unchanged~="${number}"]`))) {
    const note = document.createElement("div");
    note.className = "rk-unchanged";
    note.textContent =
      quoted.length > 1
        ? "The marked clauses themselves read the same now."
        : "The marked clause itself reads the same now.";
    legend.before(note);
  }
}
