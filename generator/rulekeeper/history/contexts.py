"""What stands around a rule's words: its game, its book's notice, and what replaces or amends it."""

import posixpath
from collections import defaultdict
from collections.abc import Iterable, Mapping

from rulekeeper.model.ledger import Context, Entry, Relation, RelationKind
from rulekeeper.model.names import title_from_name
from rulekeeper.model.outline import Chapter, Folder
from rulekeeper.model.rule import Rule

_PASSIVE: dict[str, RelationKind] = {"replaces": "replaced by", "amends": "amended by"}


def relations(rules: Mapping[str, Rule], lineages: Mapping[str, str]) -> dict[str, tuple[Relation, ...]]:
    """Returns both sides of each replacement and amendment in force, by id."""
    found: defaultdict[str, set[Relation]] = defaultdict(set)
    for rule in rules.values():
        whole = {d.by for d in rule.displaced if d.clause is None} if rule.displaced else ()
        for displaced in rule.displaced:
            partly = displaced.kind == "replaces" and displaced.by not in whole
            found[rule.id].add(Relation(_PASSIVE[displaced.kind], lineages[displaced.by], partly))
            found[displaced.by].add(Relation(displaced.kind, lineages[rule.id], partly))
    return {id: in_order(own) for id, own in found.items()}


def in_order(relations: Iterable[Relation]) -> tuple[Relation, ...]:
    return tuple(sorted(relations, key=lambda relation: (relation.kind, relation.lineage, relation.partly)))


def chapter_context(chapter: Chapter) -> Context:
    return Context(chapter.game.title if chapter.game else "", chapter.credit.notice or "")


def contexts_by_path(root: Folder, entries: Iterable[Entry]) -> dict[str, Context]:
    """Returns the game and notice that hold now at each entry's path, even if its file has gone."""
    paths = {entry.path for entry in entries}
    if not paths:
        return {}
    known = {chapter.path: chapter_context(chapter) for chapter in root.chapters()}
    known |= {folder.path: chapter_context(folder.index) for folder in root.folders() if folder.index}

    def nearest(path: str) -> Context:
        game = path[: max(path.find("/"), 0)]
        while path not in known and path != game:
            path = posixpath.dirname(path)
        return known.get(path) or Context(game and title_from_name(game))

    return {path: nearest(path) for path in paths}
