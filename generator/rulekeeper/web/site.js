/** The whole site's front page. This file stands two folders below it, wherever the site is hosted. */
export const siteRoot = new URL("../../", import.meta.url);

/** The front page of the rules that are being read. Their search index and `r/` pages stand below it. */
export const editionRoot = new URL(
  document.querySelector("script[data-edition-root]")?.getAttribute("data-edition-root") ?? siteRoot,
  location.href,
);
