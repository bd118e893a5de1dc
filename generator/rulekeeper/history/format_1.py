"""Reads entries of format 1, which stored references as typed, and sources as an earlier parser left them."""

import re

from rulekeeper.history.digest import blocks, characters
from rulekeeper.history.ledger import Ledger
from rulekeeper.model.history import History
from rulekeeper.model.ledger import Entry
from rulekeeper.model.names import name_key
from rulekeeper.model.outline import game_of
from rulekeeper.problems import Report

_CLOSERS_AT_END = re.compile(r"(?:\n\n</\w+>)+\Z")


def is_kept_as(stored: str, wording: str) -> bool:
    """Whether the present reader makes this wording of a format 1 source.

    It goes by the whole file, which may show that a dialect is meant, or close a tag that the rule opens.
    """
    from rulekeeper.markup import translated_excerpt  # a build that has read nothing has no parser loaded

    def core(text: str) -> str:
        return blocks(_CLOSERS_AT_END.sub("", text))

    kept = as_kept_now(stored)
    return core(wording) in (core(kept), core(translated_excerpt(kept)))


def as_kept_now(wording: str) -> str:
    """Returns a format 1 source without the other tools' markup that is now left out of a wording.

    One that holds a comment stays as it is, so that it becomes a past wording, which can be redacted.
    """
    from rulekeeper.read.document import read_wording  # a build that has read nothing has no parser loaded
    from rulekeeper.read.private import public_markdown

    is_public = characters(public_markdown(wording, Report("")) or "") == characters(wording)
    return read_wording(wording).wording if is_public else wording


def without_unshown(wording: str) -> str:
    """Returns a stored source without the scripts and unused link definitions that are now left out."""
    if "]:" not in wording and "</" not in wording:
        return wording
    from rulekeeper import markup  # a build that has read nothing has no parser loaded

    return markup.without_unshown(wording)


def wordless_rules(ledger: Ledger) -> dict[str, frozenset[tuple[str, str]]]:
    """Returns the title and source of each rule, by path, that held only markup which shows nothing.

    Such a heading makes no rule now, but one that has an address keeps it while its source is the same.
    """
    found: dict[str, frozenset[tuple[str, str]]] = {}
    for *_, last in ledger.timelines.values():
        entry = last.entry
        if entry.format == 1 and entry.wording and not entry.clauses and not last.removed:
            sources = {(entry.title, entry.wording), (entry.title, as_kept_now(entry.wording))}
            found[entry.path] = found.get(entry.path, frozenset()) | sources
    return found


def title_then(history: History, entry: Entry, typed: str) -> str:
    """Returns what a bare [[reference]] in the entry read as when its words were recorded."""
    name, _, fragment = (part.strip() for part in typed.partition("#"))
    if fragment and not fragment.startswith("^"):
        return fragment
    if not name:
        return entry.name
    order, key = history.first_order(entry), name_key(name)
    for id in (name, key, *history.former_titles.get(key, ())):
        for lineage in reversed(history.holders.get(id, ())):
            then = history.entry_at(lineage, order)
            if then and id == name:
                return then.name
            if then and then.title and game_of(then.path) == game_of(entry.path):
                return name if name_key(then.title) == key else then.title
    return name
