"""What is left of an entry once it is redacted."""

from collections.abc import Mapping

from msgspec.structs import replace

from rulekeeper.history.ledger import Ledger
from rulekeeper.model.history import Entry, Timeline
from rulekeeper.problems import Problem


def withdraw(entry: Entry, present: Entry | None) -> Entry:
    """The entry without anything that the rule, as it is at present, does not say itself."""
    if not present or entry.hash != present.hash:
        entry = replace(entry, wording="", clauses=(), redacted=True)
    if not present:
        return replace(entry, title="", fragments=(), reasons=())
    return replace(
        entry,
        title=entry.title if entry.title == present.title else "",
        fragments=tuple(fragment for fragment in entry.fragments if fragment in present.fragments),
        reasons=tuple(reason for reason in entry.reasons if reason in present.reasons),
    )


def hide_withdrawn(ledger: Ledger, living: Mapping[str, str], problems: list[Problem]) -> dict[str, Timeline]:
    """The timelines, without the copies of redacted wordings that a merge has brought back."""
    timelines = dict(ledger.timelines)
    for lineage, wording in sorted(ledger.withdrawn):
        timeline = timelines[lineage := ledger.resolve(lineage)]
        last = timeline[-1].entry
        present = last if living.get(last.id) == lineage else None
        copies = {e for e in timeline if e.entry.hash == wording and not e.entry.redacted}
        if copies and not (present and present.hash == wording):
            timelines[lineage] = tuple(
                replace(e, entry=withdraw(e.entry, present)) if e in copies else e for e in timeline
            )
            message = (
                f'a redacted wording of "{last.id}" is in the history files again; the site leaves it out'
            )
            hint = f'run "rulekeeper redact {last.id}" to remove it from the files too'
            problems.append(Problem("warning", "redaction-undone", "rules_src/_history", 1, message, hint))
    return timelines
