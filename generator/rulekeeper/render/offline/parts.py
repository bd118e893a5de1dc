"""Divides a site's files into the parts that a reader can keep or leave out."""

import re
from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from rulekeeper.model.outline import Folder
from rulekeeper.model.site import Site
from rulekeeper.render.place import guides_address, permalink
from rulekeeper.render.rule.parts import comparison_address
from rulekeeper.render.shell.assets import web_address

_SEASON_ROOT = re.compile(r"(seasons/.+/)rules\.json")
_TEXT = (".html", ".json", ".js", ".css", ".webmanifest", ".woff2", ".xml")


class OfflineSection(Struct, frozen=True):
    kind: Literal["shared", "game", "season"]
    address: str = ""
    title: str = ""


class OfflinePart(Struct, frozen=True):
    """A section's text, or its pictures and other attached files."""

    section: OfflineSection
    is_pictures: bool


_SHARED = OfflineSection("shared")


def divide(site: Site, paths: Iterable[str], built: Iterable[str]) -> dict[OfflinePart, list[str]]:
    """Sorts `paths` into parts. `built` holds every path of the site, whether for readers or not."""
    sections = _games(site) | _seasons(site, built)
    essentials = (
        web_address(),
        "assets/images/favicon.png",
        *filter(None, (site.settings.look.logo, site.settings.look.favicon)),
    )
    parts: dict[OfflinePart, list[str]] = {}
    for path in paths:
        is_pictures = not (path.endswith(_TEXT) or path.startswith(essentials))
        parts.setdefault(OfflinePart(_section_of(path, sections), is_pictures), []).append(path)
    return parts


def _games(site: Site) -> dict[str, OfflineSection]:
    """Maps each folder of the site that belongs to one game alone to that game's section."""
    sections = {}
    for game in site.root.children:
        if isinstance(game, Folder):
            section = OfflineSection("game", game.address, game.title)
            sections[game.address] = sections[guides_address(game.path, game.address)] = section
    for rule in site.rules.values():
        if rule.chapter.game:
            section = sections.get(rule.chapter.game.address, _SHARED)
            sections[permalink(rule.id)] = sections[comparison_address(rule)] = section
    return sections


def _seasons(site: Site, built: Iterable[str]) -> dict[str, OfflineSection]:
    """Returns the seasons' sections, by address.

    A renamed game's seasons also stay at their old addresses. Those have no title, and are not offered.
    """
    titles = {
        each.address: f"{each.game_title}: {each.name}" for own in site.seasons.values() for each in own
    }
    roots = (found[1] for path in built if (found := _SEASON_ROOT.fullmatch(path)))
    return {root: OfflineSection("season", root, titles.get(root, "")) for root in roots}


def _section_of(path: str, sections: dict[str, OfflineSection]) -> OfflineSection:
    end = 0
    while end := path.find("/", end) + 1:
        if section := sections.get(path[:end]):
            return section
    return _SHARED
