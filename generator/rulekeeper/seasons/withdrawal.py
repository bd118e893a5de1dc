"""Finds a season's rules in the ledger, and takes out of it whatever the ledger has withdrawn."""

from collections.abc import Container, Mapping
from pathlib import PurePosixPath
from typing import Protocol

from msgspec.structs import replace

from rulekeeper.history.copies import withdrawn_pages
from rulekeeper.history.digest import digest_of
from rulekeeper.history.withdrawal import WITHDRAWN
from rulekeeper.model.history import Event, Timeline
from rulekeeper.model.names import title_from_name
from rulekeeper.seasons.format import FrozenChapter, FrozenFolder, FrozenLink, FrozenSection
from rulekeeper.seasons.store import Store


class Timelines(Protocol):
    """The ledger as it is stored, or the history as it is published, which hides drafts too."""

    @property
    def timelines(self) -> Mapping[str, Timeline]: ...

    @property
    def holders(self) -> Mapping[str, tuple[str, ...]]: ...


def pinned_event(ledger: Timelines, section: FrozenSection) -> Event | None:
    """Returns the event that first held the rule's frozen words. None if its history file is lost."""
    events = (event for timeline in _timelines(ledger, section.id) for event in timeline)
    return next((event for event in events if event.entry.hash == section.hash), None)


def pages_gone(ledger: Timelines) -> set[str]:
    return withdrawn_pages(event.entry for timeline in ledger.timelines.values() for event in timeline)


def publishable_chapter(ledger: Timelines, gone: Container[str], chapter: FrozenChapter) -> FrozenChapter:
    """Returns the chapter without its withdrawn words. `gone` is what `pages_gone` returns."""
    sections = tuple([_publishable_section(ledger, gone, section) for section in chapter.sections])
    if sections == chapter.sections and chapter.address not in gone:
        return chapter
    nameless = _nameless(chapter.address)
    if not any(section.id and section.title for section in sections):  # the whole file is withdrawn
        bare = tuple(s if s.id else replace(s, title="", slugs=()) for s in sections)
        return FrozenChapter(chapter.path, chapter.address, nameless, bare, chapter.glossary, chapter.status)
    withdrawn = {old.title for old, new in zip(chapter.sections, sections, strict=True) if not new.title}
    return replace(
        chapter, title=nameless if chapter.title in withdrawn else chapter.title, sections=sections
    )


def publishable_folder(
    folder: FrozenFolder, gone: Container[str], left: Mapping[str, FrozenChapter], store: Store
) -> FrozenFolder:
    """Returns the folder without withdrawn titles. `left` holds what is left of each chapter, by its name."""
    children = [
        c if isinstance(c, str) else publishable_folder(c, gone, left, store) for c in folder.children
    ]
    folder = replace(folder, children=tuple(children))
    lost = _titles(store.chapter(folder.index)) - _titles(left[folder.index]) if folder.index else set()
    is_withdrawn = folder.address in gone or folder.title in lost
    return replace(folder, title=_nameless(folder.address), also=()) if is_withdrawn else folder


def with_chapters(folder: FrozenFolder, names: Mapping[str, str]) -> FrozenFolder:
    """Returns the folder with other chapters in place of some."""
    index = folder.index and names.get(folder.index, folder.index)
    children = [names.get(c, c) if isinstance(c, str) else with_chapters(c, names) for c in folder.children]
    return replace(folder, index=index, children=tuple(children))


def _titles(chapter: FrozenChapter) -> set[str]:
    return {chapter.title, *(section.title for section in chapter.sections)}


def _nameless(address: str) -> str:
    return title_from_name(PurePosixPath(address).name)


def _publishable_section(ledger: Timelines, gone: Container[str], section: FrozenSection) -> FrozenSection:
    if section.id is None:
        return section
    event = pinned_event(ledger, section)
    if not _had_title(ledger, section.id, section.title):
        section = replace(section, title="", slugs=None)
    if event is None or event.entry.redacted:
        named = (section.title, section.level, section.parent, section.slugs)
        return FrozenSection(*named, section.status, section.id, section.hash, section.played)
    if section.instead_of not in (None, digest_of(event.entry.wording)):
        section = replace(section, wording="", instead_of=None)
    if any(_publishable_link(ledger, gone, link) != link for link in section.cited):
        section = replace(section, source="", cited=())
    if not (section.links or section.relations):
        return section
    links = {key: _publishable_link(ledger, gone, link) for key, link in section.links.items()}
    relations = [
        replace(r, links=tuple(_publishable_link(ledger, gone, link) for link in r.links))
        for r in section.relations
    ]
    return replace(section, links=links, relations=tuple(relations))


def _publishable_link(ledger: Timelines, gone: Container[str], link: FrozenLink) -> FrozenLink:
    if not link.rule and link.address in gone:
        return replace(link, title=WITHDRAWN, fragment="")
    if not (link.rule and link.title):
        return link
    has_lost_a_title = any(not event.entry.title for t in _timelines(ledger, link.rule) for event in t)
    return (
        replace(link, title=WITHDRAWN)
        if has_lost_a_title and not _had_title(ledger, link.rule, link.title)
        else link
    )


def _had_title(ledger: Timelines, id: str, title: str) -> bool:
    return any(event.entry.title == title for timeline in _timelines(ledger, id) for event in timeline)


def _timelines(ledger: Timelines, id: str | None) -> list[Timeline]:
    """Returns the timeline of each rule that has had the id.

    Two branches may have given one id to two rules.
    """
    return [ledger.timelines[lineage] for lineage in ledger.holders.get(id or "", ())]
