"""Takes words out of entries: for good where they are redacted, and for one build where they are drafts."""

from collections.abc import Callable, Container, Mapping

from msgspec.structs import replace

from rulekeeper.history.copies import Copies
from rulekeeper.history.ledger import Ledger
from rulekeeper.model.history import Timeline
from rulekeeper.model.ledger import Entry
from rulekeeper.problems import Problem

WITHDRAWN = "[withdrawn]"
DRAFT = "[draft]"


class Withdrawal:
    """Withdraws the chosen entries, and what other rules' past entries show of them."""

    def __init__(
        self,
        timelines: Mapping[str, Timeline],
        living: Container[str],
        is_chosen: Callable[[Entry], bool],
        mark: str,
    ) -> None:
        self._timelines, self._is_chosen = timelines, is_chosen
        self._present = {lineage: t[-1].entry for lineage, t in timelines.items() if lineage in living}
        entries = [event.entry for timeline in timelines.values() for event in timeline]
        self.copies = Copies([(entry, self._own(entry)) for entry in entries], mark)

    def entry(self, entry: Entry) -> Entry:
        entry = self._own(entry)
        present = self._present.get(entry.lineage)
        return entry if present and present.hash == entry.hash else self.copies.removed_from(entry)

    def timelines(self) -> dict[str, Timeline]:
        return {
            lineage: tuple([replace(event, entry=self.entry(event.entry)) for event in timeline])
            for lineage, timeline in self._timelines.items()
        }

    def _own(self, entry: Entry) -> Entry:
        return withdraw(entry, self._present.get(entry.lineage)) if self._is_chosen(entry) else entry


def withdraw(entry: Entry, present: Entry | None) -> Entry:
    """Returns the entry without anything that the rule, as it is at present, does not say itself."""
    if not present or entry.hash != present.hash:
        entry = replace(entry, wording="", clauses=(), calculators=(), mentions=(), redacted=True)
    if not present:
        return replace(entry, title="", fragments=(), reasons=())
    return replace(
        entry,
        title=entry.title if entry.title == present.title else "",
        fragments=tuple(fragment for fragment in entry.fragments if fragment in present.fragments),
        reasons=tuple(reason for reason in entry.reasons if reason in present.reasons),
    )


def publishable(
    ledger: Ledger, living: Container[str], drafted: Container[str], problems: list[Problem]
) -> Mapping[str, Timeline]:
    """Returns the timelines without the drafted paths' words, or redacted ones that a merge brought back."""
    timelines: Mapping[str, Timeline] = ledger.timelines
    if undone := _undone_redactions(ledger, living, problems):
        timelines = Withdrawal(
            timelines, living, lambda e: (e.lineage, e.hash) in undone, WITHDRAWN
        ).timelines()
    if drafted:
        # A rule's words are held back with it, whichever files it has stood in before.
        held = {lineage for lineage, timeline in timelines.items() if timeline[-1].entry.path in drafted}
        timelines = Withdrawal(
            timelines, living, lambda entry: entry.path in drafted or entry.lineage in held, DRAFT
        ).timelines()
    return timelines


def _undone_redactions(
    ledger: Ledger, living: Container[str], problems: list[Problem]
) -> set[tuple[str, str]]:
    undone = set()
    for lineage, wording in sorted({(ledger.resolve(part), wording) for part, wording in ledger.withdrawn}):
        timeline = ledger.timelines[lineage]
        last = timeline[-1].entry
        is_back = any(event.entry.hash == wording and not event.entry.redacted for event in timeline)
        if is_back and not (lineage in living and last.hash == wording):
            undone.add((lineage, wording))
            message = (
                f'a redacted wording of "{last.id}" is in the history files again; the site leaves it out'
            )
            hint = f'run "rulekeeper redact {last.id}" to remove it from the files too'
            problems.append(Problem("warning", "redaction-undone", "rules_src/_history", 1, message, hint))
    return undone
