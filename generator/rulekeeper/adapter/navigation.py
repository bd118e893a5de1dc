"""Puts the rules into the site's navigation."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from mkdocs.structure import StructureItem
from mkdocs.structure.nav import Navigation, Section
from mkdocs.structure.pages import Page

from rulekeeper.model.outline import Folder
from rulekeeper.render.page import ThemedPage


def with_rules(
    nav: Navigation, root: Folder, themed: Sequence[ThemedPage], pages: dict[str, Page]
) -> Navigation:
    """Puts the rules' pages into the menu.

    A `nav` entry that names a folder's page stands for the whole folder.

    A `nav` that names no rules gets them all after its first entry, which is usually the home page.
    """
    folders = {id(pages[folder.address]): folder for folder in root.folders()}
    named = {id(page) for page in nav.pages}
    in_menus: defaultdict[str | None, list[ThemedPage]] = defaultdict(list)
    for each in themed:
        in_menus[each.menu].append(each)

    def contents(folder: Folder) -> list[StructureItem]:
        own = [
            section(child) if isinstance(child, Folder) else pages[child.address]
            for child in folder.children
            if id(pages[child.address]) not in named
        ]
        listed = [pages[page.address] for page in in_menus[folder.path]]
        return [*own, *(page for page in listed if id(page) not in named)]

    def section(folder: Folder) -> Section:
        return Section(pages[folder.address].title or "", [pages[folder.address], *contents(folder)])

    def expanded(items: list[StructureItem]) -> list[StructureItem]:
        result: list[StructureItem] = []
        for item in items:
            if isinstance(item, Section):
                item.children = expanded(item.children)
            folder = folders.get(id(item))
            result += [item] if folder is None else contents(root) if folder is root else [section(folder)]
        return result

    items = expanded(nav.items)
    if not any(page.url.startswith(root.address) for page in nav.pages):
        items[1:1] = [*([pages[root.address]] if root.index else []), *contents(root)]
    ordered = list(_linked_to_parents(items, None))
    for before, after in pairwise(ordered):
        before.next_page, after.previous_page = after, before
    return Navigation(items, ordered)


def _linked_to_parents(items: list[StructureItem], parent: Section | None) -> Iterator[Page]:
    for item in items:
        item.parent = parent
        if isinstance(item, Section):
            yield from _linked_to_parents(item.children, item)
        elif isinstance(item, Page):
            yield item
