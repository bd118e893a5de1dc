/** The notice on a page that shows anything from the copy. */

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

/**
 * @param {number} checked When the copy was last known to be up to date.
 * @param {boolean} isWhole False where the page itself came from the host, but something that it needs did not.
 */
export function showAge(checked, isWhole) {
  if (document.querySelector(".rk-offline")) return;
  const notice = Object.assign(document.createElement("div"), { className: "rk-offline", role: "status" });
  const text = document.createElement("span");
  const retry = Object.assign(document.createElement("button"), { type: "button", textContent: "Reload" });
  retry.addEventListener("click", () => location.reload());
  notice.dataset.copyChecked = String(checked);
  notice.append(text, retry);
  document.body.append(notice);

  const describe = () => {
    text.textContent = `${isWhole ? "Offline" : "Partly the offline"} copy from ${dateAndAge(checked)}`;
  };
  describe();
  document.addEventListener("visibilitychange", describe);
}
