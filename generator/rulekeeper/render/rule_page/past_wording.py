"""A wording that only the ledger still holds, ready to show."""

import re
from html import escape

from markupsafe import Markup
from msgspec.structs import replace

from rulekeeper.history.diff import Passage, changed_passages
from rulekeeper.model.history import Entry, History
from rulekeeper.render.rule.quoting import wording_fragment

_REFERENCE = re.compile(r"\[\[([^\[\]]+)\]\]")


def past_html(history: History, entry: Entry) -> Markup:
    def mark(number: object) -> str:
        return f' id="{wording_fragment(entry)}-{number}" data-clause="{number}"'

    clauses = enumerate(with_titles(history, entry).clauses, 1)
    return Markup("".join(f"<p{mark(number)}>{escape(text)}</p>" for number, text in clauses))


def with_titles(history: History, entry: Entry) -> Entry:
    """Each [[reference]] in its clauses as readers saw it."""
    clauses = (_REFERENCE.sub(lambda found: _title(history, found[1]), clause) for clause in entry.clauses)
    return replace(entry, clauses=tuple(clauses))


def changes_between(history: History, old: Entry, new: Entry) -> list[Passage]:
    if old.redacted or new.redacted or old.hash == new.hash:
        return []
    return changed_passages(with_titles(history, old), with_titles(history, new))


def _title(history: History, target: str) -> str:
    name = target.partition("#")[0]
    return history.timeline(name)[-1].entry.name if name in history.holders else name or target
