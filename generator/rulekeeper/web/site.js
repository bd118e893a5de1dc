/** The site's front page. This file stands two folders below it, wherever the site is hosted. */
export const siteRoot = new URL("../../", import.meta.url);
