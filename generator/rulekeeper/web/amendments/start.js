// Makes the control at each amended rule one control for the whole page, so that a chapter prints one way.

export function start() {
  document.addEventListener("change", ({ target }) => {
    if (!(target instanceof HTMLInputElement && target.closest(".rk-views"))) return;
    const top = target.getBoundingClientRect().top;
    for (const input of document.querySelectorAll(`.rk-views [value="${target.value}"]`)) {
      if (input instanceof HTMLInputElement) input.checked = true;
    }
    // The rules above have changed in height, and Safari does not keep the reader's place.
    scrollBy({ top: target.getBoundingClientRect().top - top, behavior: "instant" });
  });
}
