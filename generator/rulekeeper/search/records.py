"""Makes a record of each thing that can be found: rules, terms, generated pages, and the manual last."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Protocol

from msgspec import Struct

from rulekeeper.model.clause import Clause
from rulekeeper.model.rule import Rule
from rulekeeper.model.site import Site
from rulekeeper.search import names
from rulekeeper.search.cards import Group, ResultCard, card
from rulekeeper.search.played import Played


class Page(Protocol):
    """A page of the site, as the renderers describe it."""

    @property
    def address(self) -> str: ...
    @property
    def title(self) -> str: ...
    @property
    def description(self) -> str: ...
    @property
    def menu(self) -> str | None: ...
    @property
    def also(self) -> tuple[str, ...]: ...


class SearchRecord(Struct, frozen=True, gc=False):
    card: ResultCard
    group: Group
    names: list[tuple[names.Kind, str]]
    surroundings: str  # the names of everything that it stands under
    wording: list[str]
    headers: list[tuple[str, ...]]  # of its tables, which do not make it count as longer


def records(site: Site, pages: Iterable[Page]) -> Iterator[SearchRecord]:
    maker = _RuleRecords(site)
    yield from maker.of(site.rules.values())
    yield from _page_records(site, pages)
    yield from maker.of(site.manual)


class _RuleRecords:
    def __init__(self, site: Site) -> None:
        self._rules = site.rules
        self._played = Played(site.rules)
        stands_in = self._played.stands_in.items()
        self._hosts = {id: hosts for id, hosts in stands_in if self._played.only_serves(site.rules[id])}
        self._inherited = names.inherited(site.rules, self._hosts)
        self._parts = Counter(rule.trail for rule in site.rules.values())

    def of(self, rules: Iterable[Rule]) -> Iterator[SearchRecord]:
        previous = None
        for rule in rules:
            yield self._record(rule, previous)
            previous = rule

    def _record(self, rule: Rule, previous: Rule | None) -> SearchRecord:
        played, chapter = self._played, rule.chapter
        id = "" if chapter.kind == "manual" else rule.id  # the manual's ids are not site-wide
        clauses = played.clauses(rule)
        found = [*names.own(rule, clauses, previous), *self._inherited.get(id, ())]
        made = card(rule, clauses, played.amendments_in_prose(rule), self._rules)
        made.names = [name for kind, name in found if kind == "other"]
        made.labels = [name for kind, name in found if kind in ("label", "heading")]
        made.former = played.former_words.get(id, [])
        made.parts = self._parts.get((*rule.trail, rule.title), 0)
        served = played.stands_in.get(id, ())
        if rule.is_replaced:
            made.note = f"Replaced by {_titles(self._rules[by] for by in rule.replaced_by)}."
        elif served:
            made.hosts = [host.id for host in self._hosts.get(id, ())]
            made.note = f"{'Applied in' if made.hosts else 'Also changes'} {_titles(served)}."
        game, others = chapter.game.path if chapter.game else None, self._other_standings(rule, clauses)
        return SearchRecord(
            made,
            Group(chapter.kind, game, rule.status, rule.is_replaced, others, id in self._hosts),
            found,
            names.surroundings(rule),
            [*(clause.text for clause in clauses), *made.former],
            list(made.headings),
        )

    def _other_standings(self, rule: Rule, clauses: list[Clause]) -> tuple[str, ...]:
        found = {clause.standing for clause in clauses}
        if rule.displaced:
            found |= {self._rules[id].status for clause in clauses for id in clause.changed_by}
        return tuple(sorted(standing for standing in found if standing and standing != rule.status))


def _titles(rules: Iterable[Rule]) -> str:
    return ", ".join(f"“{rule.title}”" for rule in rules)


def _page_records(site: Site, pages: Iterable[Page]) -> Iterator[SearchRecord]:
    """Leaves out the pages of chapters and folders, which are found by their rules."""
    games = {
        chapter.game.address.split("/")[1]: chapter.game for chapter in site.root.chapters() if chapter.game
    }
    for page in pages:
        top, _, rest = page.address.partition("/")
        if top != "rules":
            game = games.get(rest.partition("/")[0])
            trail = (game.title,) if game else ()
            yield SearchRecord(
                ResultCard(
                    "", page.title, trail, "", page.address, [], names=page.also, note=page.description
                ),
                Group("unlisted" if page.menu is None else "page", game.path if game else None),
                [("title", page.title), *(("other", name) for name in page.also)],
                " ".join((game.title, *game.also)) if game else "",
                [],
                [],
            )
