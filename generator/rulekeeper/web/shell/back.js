// Lets Back close what lies over the page. While that is open, it has an entry of its own in the history.

/** @type {(() => void) | undefined} */
let closeCurrent;

// history.back() takes a moment, in which something may be opened again.
let isLeaving = false;

addEventListener("popstate", () => {
  const close = release();
  const wasOurs = isLeaving;
  isLeaving = false;
  if (close && wasOurs) closeOnBack(close);
  else close?.();
});

function release() {
  const close = closeCurrent;
  closeCurrent = undefined;
  return close;
}

/**
 * Adds an entry to the browser's history, so that Back closes what is being opened.
 * @param {() => void} close
 */
export function closeOnBack(close) {
  if (!history.state?.isOverlay) history.pushState({ ...history.state, isOverlay: true }, "");
  closeCurrent = close;
}

/** Takes that entry out again, when what was opened is closed by any other means. */
export function forgetBack() {
  if (!release() || !history.state?.isOverlay || isLeaving) return;
  isLeaving = true;
  history.back();
}

/**
 * Lets a clicked link's target take that entry's place. Call it before closing.
 * @param {MouseEvent} click
 * @param {HTMLAnchorElement} link
 */
export function followInstead(click, link) {
  const opensElsewhere = click.ctrlKey || click.metaKey || click.shiftKey || link.target;
  if (opensElsewhere || !release()) return;
  click.preventDefault();
  location.replace(link.href);
}
