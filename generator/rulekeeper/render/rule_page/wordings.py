"""The wordings that a link to a rule's page can name, other than the one in force."""

from markupsafe import Markup
from msgspec import Struct

from rulekeeper.history.diff import Passage
from rulekeeper.history.steps import Step, steps
from rulekeeper.model.history import Entry, Timeline
from rulekeeper.render.place import Place
from rulekeeper.render.rule.quoting import wording_address, wording_attributes
from rulekeeper.render.rule_page.past_wording import changes_between, past_html


class Wording(Struct, frozen=True):
    entry: Entry
    since: str
    until: str | None  # None if the rule has not been reworded since
    html: Markup
    quoting: Markup
    changes: list[Passage]  # from this wording to the rule's last
    same_clauses: bool
    ended_by: Step | None
    owner: Entry | None  # another rule that has had this page's id, if the wording is that one's
    is_draft: bool


def other_wordings(place: Place, rule_id: str, notice: str | None) -> list[Wording]:
    """Each once, the newest first. The last is among them if the rule is no longer in the sources."""
    history = place.site.history
    own = history.lineage(rule_id)
    last = history.timelines[own][-1].entry
    shown = {last.hash} if history.is_living(last) else set()
    wordings = []
    for lineage in dict.fromkeys((own, *history.holders[rule_id])):
        timeline = history.timelines[lineage]
        endings = {s.before.entry.hash: s for s in steps(timeline) if s.before and "reworded" in s.kinds}
        for entry, since, until in reversed(_terms(tuple(filter(history.is_recorded, timeline)))):
            if entry.hash in shown:
                continue
            shown.add(entry.hash)
            facts = [f"wording of {since}", f"in force until {until}" if until else ""]
            wordings.append(
                Wording(
                    entry,
                    since,
                    until,
                    Markup() if entry.redacted else past_html(history, entry),
                    wording_attributes(place, wording_address(rule_id, entry), entry.name, facts, notice),
                    changes_between(history, entry, last) if lineage == own else [],
                    entry.clauses == last.clauses,
                    endings.get(entry.hash),
                    None if lineage == own else timeline[-1].entry,
                    entry.path in history.drafted,
                )
            )
    return wordings


def _terms(timeline: Timeline) -> list[tuple[Entry, str, str | None]]:
    """Each unbroken time that a wording was in force: its last entry, and from when until when."""
    terms: list[tuple[Entry, str, str | None]] = []
    for event in timeline:
        since = event.date
        if terms and terms[-1][2] is None:
            entry, began, _ = terms.pop()
            if event.removed or entry.hash != event.entry.hash:
                terms.append((entry, began, event.date))
            else:
                since = began
        if not event.removed:
            terms.append((event.entry, since, None))
    return terms
