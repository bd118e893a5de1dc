"""What a booklet's page knows of its game. The wording is not here: the page takes that from the chapters."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from msgspec import Struct, json

from rulekeeper.model.history import History, Timeline
from rulekeeper.model.outline import Chapter, Credit, Folder, game_of
from rulekeeper.model.site import Site
from rulekeeper.render.booklet.quick_reference import is_quick_reference
from rulekeeper.render.place import encoded


class CatalogueHeading(Struct, frozen=True, array_like=True, gc=False):
    id: str | None  # None where it only groups other rules
    title: str
    depth: int
    since: int  # the record that brought it into its present file
    standing: str


class CatalogueChapter(Struct, frozen=True):
    path: str
    title: str
    url: str
    book: str
    credit: int  # index into Catalogue.credits
    headings: list[CatalogueHeading]
    sheet: bool  # it is a quick reference


class CatalogueFolder(Struct, frozen=True):
    path: str  # ends with a slash
    title: str
    children: "list[CatalogueFolder | CatalogueChapter]"


class Stay(Struct, frozen=True, array_like=True, gc=False):
    """The records during which a rule stood in a file that it has left."""

    id: str
    path: str
    since: int
    until: int


class BookletCatalogue(Struct, frozen=True):
    """A link may name a whole book or chapter as of a record of the ledger; `stays` gives its rules then."""

    record: int
    game: CatalogueFolder
    glossaries: list[CatalogueChapter]
    credits: list[str]
    stays: list[Stay]
    renamed: dict[str, str]  # a former id -> the last one
    removed: dict[str, str]  # id -> title
    moved: dict[str, str]  # the same, of rules that are in another game now


def timelines_by_game(history: History) -> dict[str, list[Timeline]]:
    """Returns the rules that have ever been in each game, under any name that its folder has had."""
    found: defaultdict[str, dict[str, Timeline]] = defaultdict(dict)
    heirs: defaultdict[str, set[str]] = defaultdict(set)
    for lineage, timeline in history.timelines.items():
        games = [game_of(event.entry.path) for event in timeline]
        for game in games:
            found[game][lineage] = timeline
            heirs[game].add(games[-1])
    for lineage, timeline in history.timelines.items():
        if timeline[-1].removed:  # so it was left behind when its folder was renamed
            for heir in heirs[game_of(timeline[-1].entry.path)]:
                found[heir][lineage] = timeline
    return {game: list(timelines.values()) for game, timelines in found.items()}


def catalogue_json(site: Site, game: Folder, timelines: Sequence[Timeline]) -> bytes:
    history = site.history
    outline = _Outline(site)
    group = outline.group(game)
    chapters = [*game.chapters(), *(child for child in site.root.children if game.path)]
    glossaries = [outline.page(c, []) for c in chapters if isinstance(c, Chapter) and c.kind == "glossary"]
    record = max(timeline[-1].order for timeline in timelines)
    catalogue = BookletCatalogue(record, group, glossaries, list(outline.credits), [], {}, {}, {})
    for timeline in timelines:
        last = timeline[-1].entry
        if not history.is_living(last):
            catalogue.removed[last.id] = last.title or last.id
        elif game_of(last.path) != game.path:
            catalogue.moved[last.id] = last.title
        if len(timeline) > 1:
            catalogue.stays.extend(_stays(timeline))
            former = (event.entry.id for event in timeline if event.entry.id != last.id)
            catalogue.renamed.update({id: last.id for id in former if history.lineage(id) == last.lineage})
    return json.encode(catalogue)


def _arrivals(timeline: Timeline) -> list[tuple[str | None, int]]:
    """Returns each file that the rule has stood in, or None while it was removed, and from which record."""
    spells = groupby(timeline, lambda event: None if event.removed else event.entry.path)
    return [(path, next(events).order) for path, events in spells]


def _stays(timeline: Timeline) -> Iterator[Stay]:
    for (path, since), (_, until) in pairwise(_arrivals(timeline)):
        if path:
            yield Stay(timeline[-1].entry.id, path, since, until)


class _Outline:
    def __init__(self, site: Site) -> None:
        self.site = site
        self.credits: dict[str, int] = {}

    def group(self, folder: Folder) -> CatalogueFolder:
        children: list[CatalogueFolder | CatalogueChapter] = []
        for child in (folder.index, *folder.children):
            if isinstance(child, Folder):
                if (inner := self.group(child)).children:
                    children.append(inner)
            elif child and child.kind == "rules" and any(self.site.history.ids[child.path]):
                children.append(self.page(child, list(self._headings(child, folder))))
        return CatalogueFolder(f"{folder.path}/", folder.title, children)

    def page(self, chapter: Chapter, headings: list[CatalogueHeading]) -> CatalogueChapter:
        credit = self.credits.setdefault(_credit_text(chapter.credit), len(self.credits))
        book = chapter.book
        # A glossary, or a file of one rule, is no book, even where it stands directly in its game.
        if book.path == chapter.path and len(headings) < 2:
            title = chapter.game.title if chapter.game else self.site.settings.name
        else:
            title = book.title
        is_sheet = is_quick_reference(self.site, chapter)
        return CatalogueChapter(
            chapter.path, chapter.title, encoded(chapter.address), title, credit, headings, is_sheet
        )

    def _headings(self, chapter: Chapter, folder: Folder) -> Iterator[CatalogueHeading]:
        site = self.site
        depths: list[int] = []
        for section, id in zip(chapter.sections, site.history.ids[chapter.path], strict=True):
            depths.append(0 if section.parent is None else depths[section.parent] + 1)
            if id is None:
                yield CatalogueHeading(None, section.title, depths[-1], 0, "")
                continue
            rule, timeline = site.rules[id], site.history.timeline(id)
            since = _arrivals(timeline)[-1][1] if len(timeline) > 1 else timeline[0].order
            standing = "replaced" if rule.is_replaced and rule.status != "proposed" else rule.status
            introduces = chapter is folder.index and section.title == folder.title and folder.children
            yield CatalogueHeading(
                id, "Introduction" if introduces else section.title, depths[-1], since, standing or ""
            )


def _credit_text(credit: Credit) -> str:
    facts = (
        ("Author: ", credit.author),
        ("Source: ", credit.source),
        ("Terms: ", credit.terms),
        ("", credit.notice),
    )
    return " ".join(f"{label}{text}{'' if text[-1] in '.!?' else '.'}" for label, text in facts if text)
