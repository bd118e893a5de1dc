"""A heading's title, and the fragments by which other tools would link to it."""

import re
import unicodedata
from collections import Counter

from rulekeeper.markup import Element
from rulekeeper.model.names import clean

_ATTRIBUTE_LIST = re.compile(r"\\?\{:? *(?:\.[\w-]+ *)*#([^\s{}\\]+)[^{}]*\}$|\{: [^{}]*\}$")
_PERMALINK_SIGNS = ("", "#", "¶", "🔗")


def read_heading(heading: Element) -> tuple[str, list[str]]:
    """Returns the title, and the author's fragments: `{#cover}`, an anchor or a pasted permalink."""
    names = anchor_names(heading)
    for link in heading.descendants():
        if link.tag == "a" and clean(link.text()) in _PERMALINK_SIGNS:
            link.children = []
            names += link.attributes.get("href", "").split("#")[1:2]
    title = clean(heading.unstruck().text()) or clean(heading.text())
    if attributes := _ATTRIBUTE_LIST.search(title):
        title = title[: attributes.start()].rstrip()
        names.insert(0, attributes[1])
    if not title:
        title = clean(" ".join(image.attributes.get("alt", "") for image in heading.descendants()))
    return title, [name for name in names if name]


def is_struck(heading: Element) -> bool:
    return not clean(heading.unstruck().text()) and bool(clean(heading.text()))


def anchor_names(parent: Element) -> list[str]:
    return [name for element in parent.descendants() if (name := anchor_name(element))]


def anchor_name(element: Element) -> str | None:
    return element.attributes.get("id") or element.attributes.get("name")


class Slugs:
    """Numbers a file's repeated headings as MkDocs (`effects_1`) and GitHub (`effects-1`) do."""

    def __init__(self) -> None:
        self._seen: Counter[tuple[str, str]] = Counter()

    def next(self, title: str) -> list[str]:
        in_ascii = unicodedata.normalize("NFKD", title).encode("ascii", "ignore").decode()
        mkdocs = "-".join(re.split(r"[-\s]+", re.sub(r"[^\w\s-]", "", in_ascii).strip().lower()))
        github = re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-")
        slugs = [self._numbered(mkdocs, "_"), self._numbered(github, "-")]
        return [slug for slug in (slugs if title.isascii() else reversed(slugs)) if slug]

    def _numbered(self, slug: str, separator: str) -> str:
        repeats = self._seen[slug, separator] + (not slug and separator == "_")
        self._seen[slug, separator] += 1
        return f"{slug}{separator}{repeats}" if repeats else slug
