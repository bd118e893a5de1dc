// Reloads a previewed page when a source is saved.

/**
 * Waits until the tab is in view. A browser allows six connections to a host, so a hidden tab must not hold
 * one.
 */
async function waitUntilVisible() {
  while (document.hidden) {
    await new Promise((resolve) => document.addEventListener("visibilitychange", resolve, { once: true }));
  }
}

/** @param {HTMLElement} bar It is busy while the page makes a change of its own, and then moves on by itself. */
export async function reloadOnChange(bar) {
  const version = bar.dataset.previewVersion;
  for (;;) {
    await waitUntilVisible();
    const hidden = new AbortController();
    document.addEventListener("visibilitychange", () => hidden.abort(), { once: true });
    try {
      const answer = await fetch(`/.preview/version?${version}`, { signal: hidden.signal });
      if ((await answer.text()) !== version) break;
    } catch {
      await new Promise((resolve) => setTimeout(resolve, 1000)); // the preview may be started again
    }
  }
  // Never under an open form. Closing one steps back in the history, which a reload at once would race.
  for (let wasInUse = false; isInUse(bar) || wasInUse; ) {
    wasInUse = isInUse(bar);
    await new Promise((resolve) => setTimeout(resolve, 100));
  }
  location.reload();
}

/** @param {HTMLElement} bar */
function isInUse(bar) {
  return Boolean(bar.ariaBusy || document.querySelector(".rk-editor[open]"));
}
