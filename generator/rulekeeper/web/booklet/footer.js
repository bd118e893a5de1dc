// The line at the foot of each printed side.

/** @param {Date} date */
export const dayOf = (date) => date.toLocaleDateString("en-GB", { dateStyle: "long" });

/** @param {string[]} parts */
export function setFooter(...parts) {
  document.documentElement.style.setProperty("--rk-print-footer", `"${CSS.escape(parts.join(" · "))}"`);
}
