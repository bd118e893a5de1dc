/** Brings the page's calculators and roll tables to life, fetching the code only for the kind that it has. */
export async function start() {
  await Promise.all([
    startAll("[data-calculator]", () => import("./calculator.js")),
    startAll("[data-roll-table]", () => import("./roll-table.js")),
  ]);
}

/** @param {string} selector @param {() => Promise<{enliven: (element: any) => void}>} load */
async function startAll(selector, load) {
  const elements = document.querySelectorAll(selector);
  if (elements.length === 0) return;
  const { enliven } = await load();
  for (const element of elements) enliven(element);
}
