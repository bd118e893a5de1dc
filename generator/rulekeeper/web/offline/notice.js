/** The notice on a page that may not show today's rules. */

/** @type {[Intl.RelativeTimeFormatUnit, number][]} */
const UNITS = [
  ["day", 86_400_000],
  ["hour", 3_600_000],
  ["minute", 60_000],
];

/** @param {number} time */
export function dateAndAge(time) {
  const elapsed = Date.now() - time;
  const unit = UNITS.find(([, length]) => elapsed >= length);
  const age = unit && new Intl.RelativeTimeFormat("en").format(-Math.floor(elapsed / unit[1]), unit[0]);
  return `${new Date(time).toLocaleDateString("en-GB", { dateStyle: "medium" })} (${age ?? "just now"})`;
}

const notice = Object.assign(document.createElement("div"), { className: "rk-offline", role: "status" });
const text = document.createElement("span");
const reload = Object.assign(document.createElement("button"), { type: "button", textContent: "Reload" });
reload.addEventListener("click", () => location.reload());
notice.append(text, reload);

/** @param {string} words None takes the notice away. */
export function showNotice(words) {
  if (!words) return notice.remove();
  if (!notice.isConnected) document.body.prepend(notice); // first, so that it is on a printout's first page
  if (text.textContent !== words) text.textContent = words; // a screen reader speaks every change
}
