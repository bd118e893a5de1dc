"""Describes a game as it is played now, for a season to keep."""

from pathlib import Path

from msgspec.structs import astuple

from rulekeeper.dice import calculator_dependencies
from rulekeeper.history.digest import digest_of
from rulekeeper.link.terms import glossaries_over
from rulekeeper.link.titles import titled
from rulekeeper.model.body import Link, pieces, words
from rulekeeper.model.names import clean
from rulekeeper.model.outline import Chapter, Folder
from rulekeeper.model.rule import Rule, Target
from rulekeeper.model.site import Site
from rulekeeper.model.source import RelationDetail
from rulekeeper.model.status import Status
from rulekeeper.seasons.format import (
    FORMAT,
    FrozenChapter,
    FrozenFolder,
    FrozenLink,
    FrozenRelation,
    FrozenSeason,
    FrozenSection,
    link_key,
    played_digest,
)
from rulekeeper.seasons.store import Store


def freeze(site: Site, game: Folder, name: str, date: str, store: Store) -> FrozenSeason:
    """Adds the season's chapters and pictures to the store, and returns the season."""
    root = _Freezer(site, game, store).folder(site.root)
    assert root
    return FrozenSeason(FORMAT, name, date, game.path, root)


def frozen_source(rule: Rule) -> str:
    """Returns the rule's `Source` detail as plain text."""
    return clean(words(titled(rule, rule.section.details.source)))


def relation_text(relation: RelationDetail) -> str:
    return clean(words(relation.label))


class _Freezer:
    def __init__(self, site: Site, game: Folder, store: Store) -> None:
        self._site, self._store = site, store
        self._own = {chapter.path for chapter in game.chapters()}
        self._ids = _needed(site, game)
        self._pages = {c.address for c in game.chapters()} | {folder.address for folder in game.folders()}
        self._also = {crumb.path: crumb.also for c in site.root.chapters() for crumb in (*c.folders, c.book)}

    def folder(self, folder: Folder) -> FrozenFolder | None:
        children = [self.folder(c) if isinstance(c, Folder) else self._chapter(c) for c in folder.children]
        index = self._chapter(folder.index) if folder.index else None
        included = tuple(filter(None, children))
        if not (index or included):
            return None
        also = self._also.get(folder.path, ())
        return FrozenFolder(folder.path, folder.address, folder.title, index, included, also)

    def _chapter(self, chapter: Chapter) -> str | None:
        """Stores a chapter, and returns its file's name.

        From a chapter outside the game, it stores only the rules that the game needs.
        """
        ids = self._site.history.ids[chapter.path]
        included = [index for index, id in enumerate(ids) if chapter.path in self._own or id in self._ids]
        if not included:
            return None
        positions = {index: position for position, index in enumerate(included)}
        sections = []
        for index in included:
            section, id = chapter.sections[index], ids[index]
            parent = None if section.parent is None else positions.get(section.parent)
            if id:
                sections.append(self._rule(self._site.rules[id], parent, chapter.statuses[index]))
            else:
                sections.append(FrozenSection(section.title, section.level, parent, section.slugs))
        frozen = FrozenChapter(
            chapter.path,
            chapter.address,
            chapter.title,
            tuple(sections),
            glossary=chapter.kind == "glossary",
            status=chapter.status,
            credit=astuple(chapter.credit),
            also=self._also.get(chapter.path, ()),
        )
        return self._store.add_chapter(frozen)

    def _rule(self, rule: Rule, parent: int | None, status: Status | None) -> FrozenSection:
        section, details = rule.section, rule.section.details
        timeline = self._site.history.timeline(rule.id)
        entry = next(event.entry for event in timeline if event.entry.hash == timeline[-1].entry.hash)
        differs = entry.wording != section.wording
        relations = (*details.displaces, *details.about)
        in_details = {index for relation in relations for index in relation.references}
        links = {
            link_key(reference): self._link(target)
            for index, (reference, target) in enumerate(zip(section.references, rule.targets, strict=True))
            if target and index not in in_details
        }
        return FrozenSection(
            section.title,
            section.level,
            parent,
            None if section.slugs == (rule.id,) else section.slugs,
            status,
            rule.id,
            entry.hash,
            played_digest(rule),
            wording=section.wording if differs else "",
            instead_of=digest_of(entry.wording) if differs else None,
            links=links,
            relations=tuple(self._relation(rule, relation) for relation in relations),
            source=frozen_source(rule),
            also=details.also,
            autolink=details.autolink,
            aid=details.is_aid,
            cited=tuple(FrozenLink(t.title, t.address, rule=t.rule) for t in _cited(rule)),
        )

    def _relation(self, rule: Rule, relation: RelationDetail) -> FrozenRelation:
        links = tuple(self._link(target) for index in relation.references if (target := rule.targets[index]))
        return FrozenRelation(relation.kind, links, "" if links else relation_text(relation))

    def _link(self, target: Target) -> FrozenLink:
        if location := self._site.assets.get(target.address):
            return FrozenLink(target.title, target.address, file=self._store.add_picture(Path(location)))
        if target.rule in self._ids:
            is_own = target.title == self._site.rules[target.rule or ""].title
            title = "" if is_own else target.title
            return FrozenLink(title, target.address, target.fragment, target.rule, target.clause)
        if target.address in self._pages:
            return FrozenLink(target.title, target.address, target.fragment)
        return FrozenLink(target.title, rule=target.rule)


def _cited(rule: Rule) -> list[Target]:
    """Returns the rules and files whose titles the rule's `Source` detail shows."""
    links = (piece for piece in pieces(rule.section.details.source) if isinstance(piece, Link))
    targets = (rule.targets[link.reference] for link in links if link.shows_title)
    return [target for target in targets if target and target.address.startswith("rules/")]


def _needed(site: Site, game: Folder) -> set[str]:
    """Returns the game's rules, the terms that cover it, and the rules elsewhere that they are made from."""
    chapters = list(game.chapters())
    glossaries = glossaries_over(chapters[0], site.glossaries)
    waiting = [id for chapter in chapters for id in site.history.ids[chapter.path] if id]
    waiting += {spelling.term: None for glossary in glossaries for spelling in glossary.spellings.values()}
    needed = set(waiting)
    used = calculator_dependencies(list(site.rules.values()))
    for id in waiting:
        rule = site.rules[id]
        for other in (*rule.changed_by, *(clause.origin for clause in rule.clauses), *used.get(id, ())):
            if other and other not in needed:
                needed.add(other)
                waiting.append(other)
    return needed
