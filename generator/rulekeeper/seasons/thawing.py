"""Compiles a frozen season into a Site of its own, by the stages that compile the present rules."""

from collections.abc import Mapping
from functools import partial

from msgspec import Struct, msgpack
from msgspec.structs import replace

from rulekeeper import dice
from rulekeeper.consolidate import consolidate
from rulekeeper.history.withdrawal import WITHDRAWN
from rulekeeper.link.linker import Linker
from rulekeeper.link.terms import glossaries
from rulekeeper.model.body import Body, Link, Piece, Plain, Reference
from rulekeeper.model.history import Event, History, Names
from rulekeeper.model.outline import Chapter, Credit, Crumb, Folder
from rulekeeper.model.rule import Target
from rulekeeper.model.site import Settings, Site
from rulekeeper.model.source import Details, RelationDetail, Section
from rulekeeper.project import RULES
from rulekeeper.runtime.cache import Cache, cache_key
from rulekeeper.runtime.memo import Memo
from rulekeeper.seasons.fidelity import as_frozen
from rulekeeper.seasons.format import FrozenChapter, FrozenFolder, FrozenLink, FrozenSection, link_key
from rulekeeper.seasons.store import Store

_GONE = "This wording has been withdrawn, or is held back as a draft."
_OUTSIDE = "-"  # the address of a target that gives a title, but no link


class Pinned(Struct, frozen=True):
    """A frozen chapter as it may be published now, with the ledger's event for each of its rules."""

    chapter: FrozenChapter
    events: tuple[Event | None, ...]
    key: str  # a hash of both

    @property
    def lacks_words(self) -> bool:
        pairs = zip(self.chapter.sections, self.events, strict=True)
        return any(section.id and event is None for section, event in pairs)


def thaw(
    root: FrozenFolder,
    chapters: Mapping[str, Pinned],
    settings: Settings,
    present: History,
    store: Store,
    caches: tuple[Cache, Cache],
) -> Site:
    """Makes a `Site` of a stored season.

    `caches` are for the chapters as read, and for the calculators. A season reports no problems.
    """
    thawing = _Thawing(chapters, store, caches[0])
    outline = thawing.folder(root, ())
    linker = Linker(outline, (), (), Names(thawing.ids), RULES, Memo(), pinned=thawing.targets)
    linked = {
        id: replace(rule, targets=tuple(None if t and t.address == _OUTSIDE else t for t in rule.targets))
        for id, rule in linker.rules.items()
    }
    played, _ = consolidate(linked, linker.rules_under, Memo())
    rules = as_frozen(played, thawing.frozen, thawing.events, present)
    odds, _ = dice.compile_odds(list(rules.values()), linker.resolve, caches[1])
    events = thawing.events
    history = History(
        ids=thawing.ids,
        living={id: id for id in events},
        timelines={
            id: (replace(e, order=0, entry=replace(e.entry, lineage=id)),) for id, e in events.items()
        },
        holders={id: (id,) for id in events},
        recording=True,
    )
    return Site(
        settings=settings,
        root=outline,
        rules=rules,
        manual=(),
        backlinks={id: tuple(origins) for id, origins in thawing.backlinks.items()},
        glossaries=glossaries(rules.values())[0],
        assets=thawing.assets,
        history=history,
        odds=odds,
    )


class _Thawing:
    def __init__(self, chapters: Mapping[str, Pinned], store: Store, cache: Cache) -> None:
        self._chapters, self._store, self._cache = chapters, store, cache
        sections = [section for pinned in chapters.values() for section in pinned.chapter.sections]
        self.frozen = {section.id: section for section in sections if section.id}
        self.ids: dict[str, tuple[str | None, ...]] = {}
        self.events: dict[str, Event] = {}
        self.targets: dict[str, tuple[Target | None, ...]] = {}
        self.assets: dict[str, str] = {}
        self.backlinks: dict[str, dict[str, None]] = {}

    def folder(self, frozen: FrozenFolder, above: tuple[Crumb, ...]) -> Folder:
        own = Crumb(frozen.path, frozen.title, frozen.address, frozen.also)
        crumbs = (*above, own) if frozen.path else ()
        index = self._chapter(frozen.index, crumbs) if frozen.index else None
        children = [
            self._chapter(c, crumbs) if isinstance(c, str) else self.folder(c, crumbs)
            for c in frozen.children
        ]
        return Folder(frozen.path, frozen.title, frozen.address, index, tuple(children))

    def _chapter(self, name: str, folders: tuple[Crumb, ...]) -> Chapter:
        pinned = self._chapters[name]
        frozen = pinned.chapter
        read = msgpack.decode(self._cache.cached(pinned.key, partial(_read, pinned)), type=list[Section])
        sections = list(map(partial(self._section, frozen), frozen.sections, pinned.events, read))
        self.ids[frozen.path] = tuple(
            s.id if e else None for s, e in zip(frozen.sections, pinned.events, strict=True)
        )
        own = Crumb(frozen.path, frozen.title, frozen.address, frozen.also)
        is_book = len(folders) < 2 and not (folders and folders[-1].address == frozen.address)
        return Chapter(
            kind="glossary" if frozen.glossary else "rules",
            path=frozen.path,
            file=f"{RULES}/{frozen.path}",
            address=frozen.address,
            title=frozen.title,
            folders=folders,
            game=folders[0] if folders else None,
            book=own if is_book else folders[:2][-1],
            status=frozen.status,
            credit=Credit(*frozen.credit),
            sections=tuple(sections),
            statuses=tuple(section.status for section in frozen.sections),
            digest=pinned.key.encode(),
        )

    def _section(
        self, chapter: FrozenChapter, frozen: FrozenSection, event: Event | None, read: Section
    ) -> Section:
        references = list(read.references)
        links = [frozen.links.get(link_key(reference)) for reference in references]
        relations = []
        for relation in frozen.relations:
            indexes = range(len(links), len(links) + len(relation.links))
            references += [Reference("wiki", "", 0)] * len(indexes)
            links += relation.links
            relations.append(RelationDetail(relation.kind, _label(relation.text, indexes), tuple(indexes), 0))
        title = frozen.title or WITHDRAWN
        if frozen.id and event:
            # The entry is the first that held these words, and the rule may have moved before it was frozen.
            named = replace(event.entry, id=frozen.id, title=title, status=frozen.status)
            placed_entry = replace(named, path=chapter.path, address=chapter.address)
            self.events[frozen.id] = replace(event, entry=placed_entry)
            targets = self.targets[frozen.id] = tuple(self._target(link) if link else None for link in links)
            for target in targets[: len(read.references)]:
                if target and target.rule and target.rule != frozen.id:
                    self.backlinks.setdefault(target.rule, {})[frozen.id] = None
        details = Details(
            source=(Plain(frozen.source),) if frozen.source else (),
            also=frozen.also,
            displaces=tuple(relation for relation in relations if relation.kind != "about"),
            about=tuple(relation for relation in relations if relation.kind == "about"),
            autolink=frozen.autolink,
            is_aid=frozen.aid,
        )
        slugs = (frozen.id or "",) if frozen.slugs is None else frozen.slugs
        placed = replace(read, title=title, level=frozen.level, parent=frozen.parent, slugs=slugs)
        return replace(placed, details=details, references=tuple(references))

    def _target(self, link: FrozenLink) -> Target:
        if link.file and link.address:
            self.assets[link.address] = str(self._store.location(link.file))
        rule = link.rule if link.address and link.rule in self.frozen else None
        title = link.title or (rule and self.frozen[rule].title) or WITHDRAWN
        return Target(link.address or _OUTSIDE, link.fragment, title, rule, link.clause)


def pin(chapter: FrozenChapter, events: tuple[Event | None, ...]) -> Pinned:
    return Pinned(
        chapter, events, cache_key(chapter, [event and (event.date, event.entry) for event in events])
    )


def _read(pinned: Pinned) -> list[Section]:
    from rulekeeper.read.document import read_wording  # a build that has all in its cache needs no parser

    sections, line = [], 1
    for frozen, event in zip(pinned.chapter.sections, pinned.events, strict=True):
        wording = (
            "" if event is None else _GONE if event.entry.redacted else frozen.wording or event.entry.wording
        )
        amends = any(relation.kind == "amends" for relation in frozen.relations)
        # Calculators and tables are told apart by their lines in the file.
        sections.append(read_wording(wording, amends=amends, first_line=line))
        line += wording.count("\n") + 2
    return sections


def _label(text: str, references: range) -> Body:
    label: list[Piece] = [Plain(text)]
    for index in references:
        label += [Plain(", " * (index > references.start)), Link(index, (), shows_title=True)]
    return tuple(label)
