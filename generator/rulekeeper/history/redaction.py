"""The one operation that changes files of the ledger: taking a rule's past out of them."""

from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from rulekeeper.history.integrity import sealed
from rulekeeper.history.ledger import FORMAT, Ledger
from rulekeeper.history.lookalikes import likeliest_pairs
from rulekeeper.history.store import read_records, sweep, write_whole
from rulekeeper.history.withdrawal import WITHDRAWN, Withdrawal
from rulekeeper.model.history import History
from rulekeeper.model.ledger import Entry, Record
from rulekeeper.problems import Refusal

_TELLING_LENGTH = 20  # a shorter clause, such as "None.", is in other rules by chance


class Redaction(Struct, frozen=True):
    wordings: int
    files: list[Path]
    copies: list[
        str
    ]  # the ids of other rules in whose own words a withdrawn clause or title stands, or stood


def has_past(history: History, rule_id: str) -> bool:
    """Whether the rule has anything to withdraw, or has had something withdrawn."""
    *earlier, last = (event.entry for event in history.timeline(rule_id))
    return not history.is_living(last) or any(
        (entry.hash, entry.title) != (last.hash, last.title) or not set(entry.reasons) <= set(last.reasons)
        for entry in earlier
    )


def forerunners(history: History, rule_id: str) -> list[str]:
    """Returns the ids of the rules that this one may be a rewrite of: they went as it came."""
    first = history.timeline(rule_id)[0]
    gone = [
        last.entry
        for *_, last in history.timelines.values()
        if last.removed and last.order == first.order and not last.entry.redacted
    ]
    likeliest = [entry for _, entry in likeliest_pairs([first.entry], gone)]
    near = [entry for entry in gone if entry.path == first.entry.path]
    return list(dict.fromkeys(entry.id for entry in [*likeliest, *near] or gone))


def redact(folder: Path, history: History, rule_id: str) -> Redaction:
    """Leaves only what the rule says at present, which must be recorded. A run cut short can be repeated."""
    records, problems = read_records(folder)
    if problems:
        raise Refusal(*problems)
    ledger = Ledger(records.values())
    lineage, living = history.lineage(rule_id), set(history.living.values())
    withdrawal = Withdrawal(ledger.timelines, living, lambda entry: entry.lineage == lineage, WITHDRAWN)

    def redacted(entry: Entry) -> Entry:
        linked = ledger.relinked(entry)
        left = withdrawal.entry(linked)
        return entry if left == linked else replace(left, lineage=entry.lineage)

    def rewritten(record: Record, *, own: bool) -> Record:
        rules = (redacted(e) if own or ledger.resolve(e.lineage) != lineage else e for e in record.rules)
        return replace(record, rules=tuple(rules))

    files = {}
    # The copies go first, because only the rule's own entries tell what to look for.
    for own in (False, True):
        for path, record in records.items():
            if (after := rewritten(record, own=own)) != record:
                write_whole(path, sealed(replace(after, format=FORMAT))[0])
                records[path] = files[path] = after
    sweep(folder)

    past = [event.entry for event in ledger.timelines[lineage] if redacted(event.entry).redacted]
    wordings = {entry.hash for entry in past if not entry.redacted}
    return Redaction(len(wordings), list(files), _other_holders(ledger, lineage, past, living, withdrawal))


def _other_holders(
    ledger: Ledger, own: str, past: list[Entry], living: set[str], withdrawal: Withdrawal
) -> list[str]:
    clauses = {clause for entry in past for clause in _own_texts(entry) if len(clause) >= _TELLING_LENGTH}
    if own in living:
        clauses -= set(ledger.timelines[own][-1].entry.texts)
    return [
        timeline[-1].entry.id
        for lineage, timeline in withdrawal.timelines().items()
        if lineage != own
        if any(not clauses.isdisjoint(event.entry.texts) for event in timeline)
        or withdrawal.copies.removed_from(timeline[-1].entry) != timeline[-1].entry
    ]


def _own_texts(entry: Entry) -> list[str]:
    return [clause.text for clause in entry.numbered() if not clause.origin]
