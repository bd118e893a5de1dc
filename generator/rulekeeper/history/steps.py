"""A timeline as readers see it: only the events that changed what the rule says, is called or counts for."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from rulekeeper.history.digest import characters
from rulekeeper.history.layout import have_same_margins
from rulekeeper.model.history import Event, Timeline
from rulekeeper.model.ledger import Entry, Reason, Relation

Kind = Literal[
    "added",
    "removed",
    "restored",
    "reworded",
    "replaced",
    "amended",
    "no longer replaced",
    "no longer amended",
    "renamed",
    "changed in status",
    "moved to another game",
    "changed in notice",
    "relabelled",  # a rule that it refers to has another title
    "aimed anew",  # what it replaces or amends has changed
]
# These follow from a step of another rule, which is the news.
ECHOES = {"relabelled", "aimed anew"}


class Step(Struct, frozen=True, gc=False):
    number: int  # within its rule, from 0
    event: Event
    before: Event | None
    kinds: tuple[Kind, ...]
    reasons: tuple[Reason, ...]  # the `Changed` details that came with it, or soon after

    @property
    def is_news(self) -> bool:
        return bool(self.reasons) or not ECHOES.issuperset(self.kinds)

    @property
    def is_new_wording(self) -> bool:
        return self.before is None or self.before.entry.hash != self.event.entry.hash

    @property
    def bears_on_standing(self) -> bool:
        """Whether an old link should warn of it, beside any change of words."""
        return not {"added", "reworded", "renamed", "changed in notice", *ECHOES}.issuperset(self.kinds)

    @property
    def is_more_than_words(self) -> bool:
        return not {"added", "reworded", *ECHOES}.issuperset(self.kinds)

    @property
    def gained(self) -> list[Relation]:
        return _gained(self.before.entry, self.event.entry) if self.before else []

    @property
    def lost(self) -> list[Relation]:
        return _lost(self.before.entry, self.event.entry) if self.before else []


def differences(before: Event | None, after: Event) -> tuple[Kind, ...]:
    if before is None:
        return ("added",)
    if after.removed:
        return () if before.removed else ("removed",)
    old, new = before.entry, after.entry
    gained, lost = ({relation.kind for relation in found} for found in (_gained(old, new), _lost(old, new)))
    # Where its own source is the same, another rule has changed its words.
    is_passive = not (old.redacted or new.redacted) and characters(old.wording) == characters(new.wording)
    is_passive = is_passive and have_same_margins(old.wording, new.wording)
    is_displaced = is_passive and not {"replaced by", "amended by"}.isdisjoint(gained | lost)
    is_relabelled = is_passive and old.hash != new.hash and _differ_only_in_titles(old, new)
    tests: dict[Kind, bool] = {
        "restored": before.removed,
        "reworded": old.hash != new.hash and not (is_displaced or is_relabelled),
        "replaced": "replaced by" in gained,
        "amended": "amended by" in gained,
        "no longer replaced": "replaced by" in lost,
        "no longer amended": "amended by" in lost,
        "renamed": bool(old.title and new.title) and old.title != new.title,
        "changed in status": old.status != new.status,
        "moved to another game": new.moved,
        "changed in notice": bool(old.context and new.context and old.context.notice != new.context.notice),
        "relabelled": is_relabelled and not is_displaced,
        "aimed anew": not {"replaces", "amends"}.isdisjoint(gained | lost),
    }
    return tuple(kind for kind, holds in tests.items() if holds)


def steps(timeline: Timeline) -> list[Step]:
    result: list[Step] = []
    before, told = None, set[Reason]()
    for event in timeline:
        if kinds := differences(before, event):
            told.update(result[-1].reasons if result else ())
            result.append(Step(len(result), event, before, kinds, ()))
        # A reason that is corrected is replaced; one that is tidied away stays with its change.
        if reasons := tuple(reason for reason in event.entry.reasons if reason not in told):
            result[-1] = replace(result[-1], reasons=reasons)
        before = event
    return result


def wording_began(timeline: Timeline) -> Event:
    """Returns the event from which the last wording has stood without a break."""
    since = last = timeline[-1]
    for event in reversed(timeline):
        if event.entry.hash != last.entry.hash or (event.removed and event is not last):
            break
        since = event
    return since


def _gained(old: Entry, new: Entry) -> list[Relation]:
    return [relation for relation in new.relations if relation not in old.relations] if old.context else []


def _lost(old: Entry, new: Entry) -> list[Relation]:
    """Leaves out a relation that has only gone from a part of the rule to the whole, or back."""
    present = {(relation.kind, relation.lineage) for relation in new.relations}
    return [r for r in old.relations if (r.kind, r.lineage) not in present] if new.context else []


def _differ_only_in_titles(old: Entry, new: Entry) -> bool:
    """Whether two entries of one source differ only in the titles that their references show."""
    if old.format == 1:
        is_alone = not any(clause.origin or clause.changed_by for clause in new.numbered())
        return is_alone and bool(new.mentions) and len(old.clauses) == len(new.clauses)
    titles = {mention.title for mention in (*old.mentions, *new.mentions)}
    return old.mentions != new.mentions and _without(titles, old) == _without(titles, new)


def _without(titles: set[str], entry: Entry) -> str:
    text = "\n".join(entry.texts)
    for title in sorted(titles, key=len, reverse=True):
        text = text.replace(title, "")
    return text
