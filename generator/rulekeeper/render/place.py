"""The page being rendered, and addresses as seen from it."""

import re
from functools import lru_cache
from urllib.parse import quote

from rulekeeper.model.rule import Rule
from rulekeeper.model.site import Settings, Site

_NEEDS_NO_QUOTING = {safe: re.compile(rf"[\w.~{safe}-]*", re.ASCII).fullmatch for safe in "/:"}


@lru_cache(maxsize=1 << 15)
def encoded(address: str, fragment: str = "") -> str:
    """Returns an address as it stands in a URL. The result needs no escaping in HTML."""
    return f"{_quoted(address, '/')}#{_quoted(fragment, ':')}" if fragment else _quoted(address, "/")


def _quoted(text: str, safe: str) -> str:
    return text if _NEEDS_NO_QUOTING[safe](text) else quote(text, safe)


def permalink(rule_id: str) -> str:
    return f"r/{rule_id}/"


def guides_address(game: str, page: str) -> str:
    """Returns the address of a game's generated pages.

    `game` is its folder ("" for none), and `page` the address of any page in it.
    They are outside rules/, where every name is the keeper's to use.
    """
    return f"games/{page.split('/')[1]}/" if game else "games/"


def site_root(settings: Settings, root: str) -> str:
    return root.removeprefix("./") + "../" * settings.season.address.count("/") if settings.season else root


class Place:
    def __init__(self, site: Site, address: str, root: str | None = None) -> None:
        self.site = site
        self.address = address
        self.root = root or "../" * address.count("/") or "./"
        self.fragments: set[str] = set()  # the ids used on the page so far

    @property
    def site_root(self) -> str:
        """The whole site's front page, which in a season is not `root`."""
        return site_root(self.site.settings, self.root)

    def url(self, address: str, fragment: str = "") -> str:
        if fragment and address == self.address:
            return encoded("", fragment)
        return self.root + encoded(address, fragment)

    def rule_url(self, rule: Rule) -> str:
        """Returns the address of the rule in its chapter."""
        return self.url(rule.chapter.address, rule.id)

    def claim(self, fragment: str) -> bool:
        """Whether an author's fragment is free to be an id here. Material's own ids start with "__"."""
        if fragment in self.fragments or fragment.startswith(("__", "rk-")):
            return False
        self.fragments.add(fragment)
        return True
