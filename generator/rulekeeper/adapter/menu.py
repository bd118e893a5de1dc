"""The part of the navigation that one page shows. Its size does not grow with the rules."""

from collections.abc import Sequence
from typing import NamedTuple

from mkdocs.structure import StructureItem
from mkdocs.structure.nav import Section
from mkdocs.structure.pages import Page

MOST_SHOWN = 30
_RULES = "rules/"


class MenuItem(NamedTuple):
    """A tuple, because a template unpacks one sooner than it reads attributes."""

    title: str  # HTML
    url: str  # from the site's root, unless it is external
    is_external: bool = False
    is_folder: bool = False
    is_current: bool = False
    children: "Sequence[MenuItem]" = ()


class Menu:
    def __init__(self, items: list[StructureItem]) -> None:
        self._top = _Level(items, None)

    def __call__(self, page: Page | None) -> list[MenuItem]:
        """Returns the top entries, opened along the way to the page."""
        return self._top.opened([*reversed(list(page.ancestors)), page] if page else [])


class _Level:
    """The entries of one section, worked out once for all the pages that show them."""

    def __init__(self, items: list[StructureItem], index: Page | None) -> None:
        self._index = index
        self._entries = [_closed(item) for item in items]
        self._positions = {id(item): number for number, item in enumerate(items)}
        self._inner = {id(item): _level_of(item) for item in items if isinstance(item, Section)}
        self._rules = [n for n, entry in enumerate(self._entries) if entry.url.startswith(_RULES)]
        self._rank = {number: rank for rank, number in enumerate(self._rules)}
        self._others = [n for n in range(len(items)) if n not in self._rank]

    def opened(self, trail: list[StructureItem]) -> list[MenuItem]:
        position = self._positions.get(id(trail[0]), -1) if trail else -1
        start = max(0, min(self._rank.get(position, 0) - MOST_SHOWN // 2, len(self._rules) - MOST_SHOWN))
        window = self._rules[start : start + MOST_SHOWN]
        entries = []
        for number in sorted([*window, *self._others]):
            entry = self._entries[number]
            entries.append(self._open(entry, trail) if number == position else entry)
            if len(window) < len(self._rules) and number == window[-1]:
                listing = self._index.url if self._index else _RULES  # a folder's own page lists them all
                entries.append(MenuItem(f"All {len(self._rules)} pages…", listing))
        return entries

    def _open(self, entry: MenuItem, trail: list[StructureItem]) -> MenuItem:
        inner = self._inner.get(id(trail[0]))
        if inner is None:
            return MenuItem(entry.title, entry.url, is_current=True)
        is_current = trail[1] is inner._index
        return MenuItem(entry.title, entry.url, entry.is_external, True, is_current, inner.opened(trail[1:]))


def _level_of(section: Section) -> _Level:
    first = section.children[0] if section.children else None
    if isinstance(first, Page) and (first.title == section.title or first.is_index):
        return _Level(section.children[1:], first)
    return _Level(section.children, None)


def _closed(item: StructureItem) -> MenuItem:
    first = item
    while isinstance(first, Section) and first.children:
        first = first.children[0]
    url: str = getattr(first, "url", "")
    is_external = not isinstance(first, Page) and (":" in url or url.startswith("/"))
    return MenuItem(item.title or "", url, is_external, isinstance(item, Section))
