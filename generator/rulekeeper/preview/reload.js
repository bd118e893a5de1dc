// Reloads a previewed page when a source is saved.

const own = new URL(import.meta.url);
const version = document.querySelector("[data-preview-version]")?.getAttribute("data-preview-version");

/** A browser allows six connections to a host, so a tab in the background does not hold one. */
async function waitUntilVisible() {
  while (document.hidden) {
    await new Promise((resolve) => document.addEventListener("visibilitychange", resolve, { once: true }));
  }
}

async function watch() {
  for (;;) {
    await waitUntilVisible();
    const hidden = new AbortController();
    document.addEventListener("visibilitychange", () => hidden.abort(), { once: true });
    try {
      const answer = await fetch(new URL(`version?${version}`, own), { signal: hidden.signal });
      if ((await answer.text()) !== version) return location.reload();
    } catch {
      await new Promise((resolve) => setTimeout(resolve, 1000)); // the preview may be started again
    }
  }
}

watch();
