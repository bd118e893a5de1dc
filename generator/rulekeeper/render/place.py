"""The page being rendered, and addresses as seen from it."""

from functools import lru_cache
from urllib.parse import quote

from rulekeeper.model.rule import Rule
from rulekeeper.model.site import Site


@lru_cache(maxsize=65536)
def encoded(address: str, fragment: str = "") -> str:
    """An address as it stands in a URL. The result needs no escaping in HTML."""
    return f"{quote(address)}#{quote(fragment, safe=':')}" if fragment else quote(address)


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
