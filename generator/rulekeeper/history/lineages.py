"""The lineages by which an entry names its own rule and others."""

from collections.abc import Callable

from msgspec.structs import replace

from rulekeeper.model.ledger import Entry, Mark, StoredClause, Words


def with_lineages(entry: Entry, change: Callable[[str], str]) -> Entry:
    """Returns the entry with `change` applied to each lineage in it."""

    def optional(lineage: str | None) -> str | None:
        return lineage and change(lineage)

    def words(part: Words) -> Words:
        if isinstance(part, str):
            return part
        return tuple(replace(run, by=optional(run.by)) if isinstance(run, Mark) else run for run in part)

    def clause(stored: StoredClause) -> StoredClause:
        parts, changed_by = tuple(map(words, stored.parts)), tuple(map(change, stored.changed_by))
        return replace(stored, parts=parts, origin=optional(stored.origin), changed_by=changed_by)

    relations = tuple(replace(relation, lineage=change(relation.lineage)) for relation in entry.relations)
    return replace(
        entry,
        lineage=change(entry.lineage),
        clauses=tuple(stored if isinstance(stored, str) else clause(stored) for stored in entry.clauses),
        calculators=tuple(map(clause, entry.calculators)),
        mentions=tuple(replace(mention, lineage=optional(mention.lineage)) for mention in entry.mentions),
        context=entry.context and replace(entry.context, relations=relations),
    )
