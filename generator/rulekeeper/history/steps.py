"""A timeline as readers see it: only the events that changed what the rule says, is called or counts for."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from rulekeeper.model.history import Event, Reason, Timeline

Kind = Literal["added", "removed", "restored", "reworded", "renamed", "changed in status"]


class Step(Struct, frozen=True, gc=False):
    number: int  # within its rule, from 0
    event: Event
    before: Event | None
    kinds: tuple[Kind, ...]
    reasons: tuple[Reason, ...]  # the `Changed` details that came with it, or soon after


def differences(before: Event | None, after: Event) -> tuple[Kind, ...]:
    if before is None:
        return ("added",)
    if after.removed:
        return () if before.removed else ("removed",)
    old, new = before.entry, after.entry
    tests: dict[Kind, bool] = {
        "restored": before.removed,
        "reworded": old.hash != new.hash,
        "renamed": bool(old.title and new.title) and old.title != new.title,
        "changed in status": old.status != new.status,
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
