"""A wording that only the ledger still holds, as a rule that can be drawn and compared."""

import re
from collections.abc import Callable
from functools import partial

from markupsafe import Markup
from msgspec.structs import replace

from rulekeeper.history.calculator_diff import changed_calculators
from rulekeeper.history.diff import DiffPassage, changed_clauses, changed_lines
from rulekeeper.history.format_1 import title_then
from rulekeeper.link.titles import rule_with_titles
from rulekeeper.model.clause import Clause
from rulekeeper.model.history import History
from rulekeeper.model.ledger import Entry
from rulekeeper.model.outline import Chapter, Credit, Crumb
from rulekeeper.model.rule import Rule, Target
from rulekeeper.model.source import Details, Section
from rulekeeper.render.place import Place
from rulekeeper.render.rule.body import body_html
from rulekeeper.render.rule.quoting import Standing
from rulekeeper.render.rule_page.formatting import Formatting
from rulekeeper.render.rule_page.stored_body import StoredBodyWriter, stored_clauses

_REFERENCE = re.compile(r"\[\[([^\[\]]+)\]\]")
_MAY_BE_FORMATTED = re.compile(r"[*_`<=]|\]\(|!\[|://")
_NO_SECTION = Section("", 1, 0, None, (), Details(), (), "", (), (), (), (), ())
_NO_CHAPTER = Chapter("rules", "", "", "", "", (), None, Crumb("", "", ""), None, Credit(), (), (), b"")


def past_html(place: Place, entry: Entry, clause_id: Callable[[Clause], str]) -> Markup:
    """Draws the words without the site's links, picture files or calculators, which may have changed."""
    history = place.site.history
    formatting = Formatting(partial(_source_clauses, history, entry))
    rule = _read_again(history, entry) or stored_rule(history, entry, formatting)
    return body_html(place, rule, clause_id, live=False)


def stored_rule(history: History, entry: Entry, formatting: Formatting | None = None) -> Rule:
    """Returns a rule made of the stored clauses, in whose words no parser has a say."""
    clauses = _stored(history, entry, formatting)
    layout = StoredBodyWriter(entry, past_standing(history, entry).named)
    body = layout.body(clauses)
    unlinked = tuple(replace(clause, origin=None, changed_by=()) for clause in clauses)
    return Rule(entry.id, _NO_CHAPTER, _NO_SECTION, None, (), body, unlinked, tuple(layout.tables), ())


def past_clauses(history: History, entry: Entry) -> tuple[Clause, ...]:
    """Returns the clauses as readers saw them. Only its source tells format 1's headings and struck words."""
    rule = _read_again(history, entry) if entry.format == 1 else None
    return rule.clauses if rule else _stored(history, entry)


def past_standing(history: History, entry: Entry) -> Standing:
    changers = {
        relation.lineage: "partly " * relation.partly + relation.kind.removesuffix(" by")
        for relation in entry.relations
        if relation.is_passive
    }
    order = history.first_order(entry)
    unknown = replace(entry, title="", status=None)
    return Standing(entry.status, changers, lambda lineage: history.entry_at(lineage, order) or unknown)


def changes_between(history: History, old: Entry, new: Entry) -> list[DiffPassage]:
    """Returns the clauses and calculators that differ or, where none does, the lines of the source."""
    if old.redacted or new.redacted or old.hash == new.hash:
        return []
    passages = changed_clauses(past_clauses(history, old), past_clauses(history, new))
    passages += changed_calculators(past_calculators(old), past_calculators(new))
    return passages or changed_lines(_source_lines(old), _source_lines(new))


def _stored(history: History, entry: Entry, formatting: Formatting | None = None) -> tuple[Clause, ...]:
    if entry.format == 1:
        title = partial(title_then, history, entry)
        texts = (_REFERENCE.sub(lambda reference: title(reference[1]), text) for text in entry.texts)
        entry = replace(entry, clauses=tuple(texts))
    return stored_clauses(entry, formatting)


def _read_again(history: History, entry: Entry) -> Rule | None:
    """Returns the rule with its formatting, if its source still reads as exactly the stored clauses."""
    if entry.redacted or any(c.origin or (c.changed_by and c.parts) for c in entry.numbered()):
        return None
    rule = _read(history, entry)
    if entry.format == 1:
        is_same = tuple(clause.original or clause.text for clause in rule.section.clauses) == entry.clauses
    else:
        is_same = list(map(_shown, rule.clauses)) == list(map(_shown, stored_clauses(entry)))
    return replace(rule, targets=(None,) * len(rule.targets)) if is_same else None


def _source_clauses(history: History, entry: Entry, lineage: str | None) -> tuple[Clause, ...]:
    """Reads the entry's source, or another rule's of that time. One that is surely plain is skipped."""
    source = history.entry_at(lineage, history.first_order(entry)) if lineage else entry
    return _read(history, source).clauses if source and _MAY_BE_FORMATTED.search(source.wording) else ()


def _read(history: History, entry: Entry) -> Rule:
    """Reads the entry's own source, with the titles that its references had."""
    section = _section(entry)
    titles = {mention.typed: mention.title for mention in entry.mentions}
    targets = tuple(
        Target(
            "",
            "",
            title_then(history, entry, typed) if entry.format == 1 else titles.get(typed, typed),
            typed,
        )
        for typed in (reference.target for reference in section.references)
    )
    read = Rule(
        entry.id, _NO_CHAPTER, section, None, (), section.body, section.clauses, section.tables, targets
    )
    return rule_with_titles(read)


def _shown(clause: Clause) -> object:
    return clause.number, clause.text, clause.headings, clause.marker, clause.standing


def _section(entry: Entry) -> Section:
    from rulekeeper.read.document import read_wording  # a build that has read nothing has no parser loaded

    return read_wording(entry.wording)


def past_calculators(entry: Entry) -> list[str]:
    if entry.format == 1 and "calculator" in entry.wording:
        return [fence.text for fence in _section(entry).calculators]
    return [calculator.text for calculator in entry.calculators]


def _source_lines(entry: Entry) -> list[str]:
    return [" ".join(words) for line in entry.wording.splitlines() if (words := line.split())]
