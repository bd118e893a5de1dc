"""The page being rendered, and addresses as seen from it."""

import re
from urllib.parse import quote

from rulekeeper.model.rule import Rule
from rulekeeper.model.site import Site

_NEEDS_NO_QUOTING = {safe: re.compile(rf"[\w.~{safe}-]*", re.ASCII).fullmatch for safe in "/:"}


def encoded(address: str, fragment: str = "") -> str:
    """An address as it stands in a URL. The result needs no escaping in HTML."""
    return f"{_quoted(address, '/')}#{_quoted(fragment, ':')}" if fragment else _quoted(address, "/")


def _quoted(text: str, safe: str) -> str:
    return text if _NEEDS_NO_QUOTING[safe](text) else quote(text, safe)


def permalink(rule_id: str) -> str:
    return f"r/{rule_id}/"


class Place:
    def __init__(self, site: Site, address: str, root: str | None = None) -> None:
        self.site = site
        self.address = address
        self.root = root or "../" * address.count("/") or "./"
        self.fragments: set[str] = set()  # the ids used on the page so far

    def url(self, address: str, fragment: str = "") -> str:
        if fragment and address == self.address:
            return encoded("", fragment)
        return self.root + encoded(address, fragment)

    def rule_url(self, rule: Rule) -> str:
        """The rule in its chapter."""
        return self.url(rule.chapter.address, rule.id)

    def claim(self, fragment: str) -> bool:
        """Whether an author's fragment is free to be an id here. Material's own ids start with "__"."""
        if fragment in self.fragments or fragment.startswith(("__", "rk-")):
            return False
        self.fragments.add(fragment)
        return True
