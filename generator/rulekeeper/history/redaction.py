"""The one operation that changes files of the ledger: taking a rule's past out of them."""

from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from rulekeeper.history.ledger import Ledger
from rulekeeper.history.store import encode, read_records, sweep, write_whole
from rulekeeper.history.withdrawal import withdraw
from rulekeeper.model.history import Entry, History
from rulekeeper.problems import Refusal

_TELLING_LENGTH = 20  # a shorter clause, such as "None.", is in other rules by chance


class Redaction(Struct, frozen=True):
    wordings: int
    files: list[Path]
    copies: list[str]  # the ids of other rules in which a withdrawn clause also stands, or stood


def redact(folder: Path, history: History, rule_id: str) -> Redaction:
    """Leaves only what the rule says at present, which must be recorded. A run cut short can be repeated."""
    records, problems = read_records(folder)
    if problems:
        raise Refusal(*problems)
    ledger = Ledger(records.values())
    last = history.timeline(rule_id)[-1].entry
    present = last if history.is_living(last) else None
    past = [
        event.entry for event in ledger.timelines[last.lineage] if withdraw(event.entry, present).redacted
    ]

    def redacted(entry: Entry) -> Entry:
        return withdraw(entry, present) if ledger.resolve(entry.lineage) == last.lineage else entry

    files = []
    for path, record in records.items():
        if (rules := tuple(map(redacted, record.rules))) != record.rules:
            write_whole(path, encode(replace(record, rules=rules)))
            files.append(path)
    sweep(folder)

    clauses = {clause for entry in past for clause in entry.clauses if len(clause) >= _TELLING_LENGTH}
    clauses -= set(present.clauses if present else ())
    copies = [
        timeline[-1].entry.id
        for lineage, timeline in ledger.timelines.items()
        if lineage != last.lineage and any(not clauses.isdisjoint(e.entry.clauses) for e in timeline)
    ]
    return Redaction(len({entry.hash for entry in past if not entry.redacted}), files, copies)
