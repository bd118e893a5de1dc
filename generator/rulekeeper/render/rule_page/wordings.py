"""The wordings that a link to a rule's page can name, other than the one in force."""

from collections.abc import Container

from markupsafe import Markup
from msgspec import Struct

from rulekeeper.history.diff import DiffPassage
from rulekeeper.history.steps import Step, steps
from rulekeeper.model.clause import Clause
from rulekeeper.model.history import Timeline
from rulekeeper.model.ledger import Entry
from rulekeeper.render.place import Place
from rulekeeper.render.rule.quoting import Citation, wording_address, wording_attributes, wording_fragment
from rulekeeper.render.rule_page.past_wording import changes_between, past_clauses, past_html, past_standing


class Term(Struct, frozen=True):
    """An unbroken time for which a wording stood."""

    entry: Entry  # the last that had it
    order: int  # of the record that brought it
    since: str
    until: str | None  # None if no end is recorded


class Wording(Struct, frozen=True):
    term: Term
    html: Markup
    quoting: Markup
    credit: Citation
    changes: list[DiffPassage]  # from this wording to the rule's last
    unchanged: list[str]  # the numbers of the clauses that read and count the same in the rule's last
    same_clauses: bool
    ended_by: Step | None
    owner: Entry | None  # another rule that has had this page's id, if the wording is that one's


def other_wordings(place: Place, rule_id: str) -> list[Wording]:
    """Lists the past wordings, newest first.

    The last is among them if the rule is no longer in the sources.
    """
    history = place.site.history
    own = history.lineage(rule_id)
    last = history.timelines[own][-1].entry
    shown = {last.hash} if history.is_living(last) else set()
    wordings = []
    for lineage in dict.fromkeys((own, *history.holders[rule_id])):
        timeline = history.timelines[lineage]
        endings = {s.before.entry.hash: s for s in steps(timeline) if s.before and s.is_new_wording}
        for term in reversed(_terms(tuple(filter(history.is_recorded, timeline)))):
            if term.entry.hash not in shown:
                shown.add(term.entry.hash)
                owner = None if lineage == own else timeline[-1].entry
                wordings.append(_wording(place, rule_id, term, last, endings.get(term.entry.hash), owner))
    return wordings


def as_recorded(place: Place, entry: Entry, numbers: Container[str]) -> Markup:
    """Draws the present wording as it was stored, for links to clauses that the page has in another shape.

    `numbers` are those that the page has itself. Empty if it has them all.
    """
    if all(stored.number in numbers for stored in entry.numbered()):
        return Markup()

    def clause_id(clause: Clause) -> str:
        return f"{'then' if clause.number in numbers else wording_fragment(entry)}-{clause.number}"

    return past_html(place, entry, clause_id)


def _wording(
    place: Place, rule_id: str, term: Term, last: Entry, ended_by: Step | None, owner: Entry | None
) -> Wording:
    history, entry = place.site.history, term.entry
    clauses, context = past_clauses(history, entry), history.context(entry)
    dates = [
        f"wording of {term.since}",
        f"in force until {term.until}" if term.until else "no longer current",
    ]
    credit = Citation(entry.name, context.game, past_standing(history, entry), dates, context.notice)
    changes = [] if owner else changes_between(history, entry, last)
    now = past_clauses(history, last) if changes else ()
    changed, readings = {n for passage in changes for n in passage.clauses}, set(map(_reading, now))
    unchanged = [c.number for c in clauses if c.number not in changed and _reading(c) in readings]
    return Wording(
        term,
        past_html(place, entry, lambda clause: f"{wording_fragment(entry)}-{clause.number}"),
        wording_attributes(place, wording_address(rule_id, entry), credit, clauses),
        credit,
        changes,
        unchanged,
        len(unchanged) == len(clauses) == len(now),
        ended_by,
        owner,
    )


def _reading(clause: Clause) -> object:
    return clause.text or clause.original, clause.in_force, clause.standing


def _terms(timeline: Timeline) -> list[Term]:
    terms: list[Term] = []
    for event in timeline:
        order, since = event.order, event.date
        if terms and terms[-1].until is None:
            term = terms.pop()
            if event.removed or term.entry.hash != event.entry.hash:
                terms.append(Term(term.entry, term.order, term.since, event.date))
            else:
                order, since = term.order, term.since
        if not event.removed:
            terms.append(Term(event.entry, order, since, None))
    return terms
