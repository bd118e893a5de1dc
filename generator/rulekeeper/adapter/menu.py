"""The part of the navigation that one page shows. Its size does not grow with the site."""

from mkdocs.structure import StructureItem
from mkdocs.structure.nav import Section
from mkdocs.structure.pages import Page
from msgspec import Struct

MOST_SHOWN = 30


class MenuItem(Struct, frozen=True):
    title: str  # HTML
    url: str
    current: bool = False
    is_folder: bool = False
    children: "list[MenuItem]" = []


def menu(items: list[StructureItem], page: Page | None, root: str) -> list[MenuItem]:
    """The top entries, opened along the way to the page."""
    trail: list[StructureItem] = [*reversed(list(page.ancestors)), page] if page else []
    return _level(items, trail, root, None)


def _level(
    items: list[StructureItem], trail: list[StructureItem], root: str, index: Page | None
) -> list[MenuItem]:
    shown = items
    if index and len(items) > MOST_SHOWN:  # the folder's own page lists them all
        position = next((n for n, item in enumerate(items) if trail and item is trail[0]), 0)
        start = max(0, min(position - MOST_SHOWN // 2, len(items) - MOST_SHOWN))
        shown = items[start : start + MOST_SHOWN]
    entries = [_entry(item, trail[1:] if trail and item is trail[0] else None, root) for item in shown]
    if index and shown is not items:
        entries.append(MenuItem(f"All {len(items)} pages…", root + index.url))
    return entries


def _entry(item: StructureItem, trail: list[StructureItem] | None, root: str) -> MenuItem:
    title = item.title or ""
    if not isinstance(item, Section):
        return MenuItem(title, _url(item, root), current=trail is not None)
    if trail is None:
        return MenuItem(title, _url(item, root), is_folder=True)
    first = item.children[0]
    index = first if isinstance(first, Page) and (first.title == title or first.is_index) else None
    children = _level(item.children[1:] if index else item.children, trail, root, index)
    return MenuItem(title, _url(item, root), bool(index and trail[0] is index), True, children)


def _url(item: StructureItem, root: str) -> str:
    while isinstance(item, Section) and item.children:
        item = item.children[0]
    url: str = getattr(item, "url", "")
    return url if not isinstance(item, Page) and (":" in url or url.startswith("/")) else root + url
