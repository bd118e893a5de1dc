"""A game and its rules. The files that stand directly in rules_src count as one more."""

from msgspec import Struct

from rulekeeper.model.outline import Chapter, Crumb
from rulekeeper.model.rule import Rule
from rulekeeper.model.site import Site
from rulekeeper.render.place import guides_address


class Game(Struct, frozen=True):
    folder: Crumb | None
    rules: list[Rule]  # with its glossary terms, in reading order

    @property
    def path(self) -> str:
        return self.folder.path if self.folder else ""

    @property
    def address(self) -> str:
        return guides_address(self.path, self.folder.address if self.folder else "")


def games_of(site: Site) -> list[Game]:
    rules: dict[Crumb | None, list[Rule]] = {}
    for rule in site.rules.values():
        rules.setdefault(rule.chapter.game, []).append(rule)
    return [Game(folder, its_rules) for folder, its_rules in rules.items()]


def place_in_game(chapter: Chapter) -> str:
    return " › ".join(dict.fromkeys([*(folder.title for folder in chapter.folders[1:]), chapter.title]))
