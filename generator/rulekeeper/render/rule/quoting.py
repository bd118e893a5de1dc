"""What the browser needs in order to quote a rule: the lasting link, and how to credit the words."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Protocol

from markupsafe import Markup, escape
from msgspec import Struct, json

from rulekeeper.history.steps import wording_began
from rulekeeper.model.clause import Clause
from rulekeeper.model.history import History
from rulekeeper.model.ledger import Entry
from rulekeeper.model.rule import Rule
from rulekeeper.model.site import Site
from rulekeeper.model.status import Status
from rulekeeper.render.place import Place, encoded, permalink


class Titled(Protocol):
    @property
    def title(self) -> str: ...

    @property
    def status(self) -> Status | None: ...


class Standing(Struct, frozen=True):
    """Whatever bears on whether a rule, present or past, settles an argument."""

    status: Status | None
    changers: Mapping[str, str]  # each rule that replaces or amends it -> how: "partly replaced"
    find: Callable[[str], Titled]  # looks up a changer, or a clause's origin

    def of_rule(self, clauses: Iterable[Clause] = ()) -> list[str]:
        others = {c.standing for c in clauses if c.standing and not c.origin and c.in_force} - {self.status}
        return [
            *([f"{self.status} rule"] if self.status else []),
            *(f"in part a {status} rule" for status in sorted(others)),
            *(f"{how} by {self.named(key)}" for key, how in self.changers.items()),
        ]

    def of_clause(self, clause: Clause) -> list[str]:
        status = clause.standing or (self.find(clause.origin).status if clause.origin else self.status)
        facts = [f"{status} rule"] if status else []
        if clause.origin:
            facts.append(f"from {self.find(clause.origin).title or 'another rule'}")
        if not clause.in_force:
            facts.append("not in force" if clause.changed_by or clause.origin else "struck out")
        for key in clause.changed_by:
            if key != clause.origin:
                is_replacer = "replaced" in self.changers.get(key, "")
                how = "amended" if clause.in_force else "replaced" if is_replacer else "removed"
                facts.append(f"{how} by {self.named(key)}")
        return facts

    def named(self, key: str) -> str:
        rule = self.find(key)
        return (rule.title or "another rule") + (f" ({rule.status} rule)" if rule.status else "")


class Citation(Struct, frozen=True):
    """What a quote says of its words."""

    title: str
    where: str
    standing: Standing
    dates: Sequence[str]
    notice: str | None

    def facts(self, standing: list[str]) -> str:
        return "; ".join(filter(None, (self.where, *standing, *self.dates)))


def wording_fragment(entry: Entry) -> str:
    return f"v-{entry.hash}"


def wording_address(rule_id: str, entry: Entry) -> str:
    """Returns a wording's address: from the site's root, and percent-encoded."""
    return f"{encoded(permalink(rule_id))}#{wording_fragment(entry)}"


def wording_date(history: History, rule_id: str) -> str | None:
    """Returns the day from which the rule's wording has stood, or None if that is not recorded."""
    began = wording_began(history.timeline(rule_id))
    return began.date if history.is_recorded(began) else None


def quote_url(site: Site, rule: Rule, clause: Clause | None = None) -> str:
    """Returns the link that a quote carries, from the site's root. It names only what is recorded."""
    history = site.history
    if not wording_date(history, rule.id):
        return encoded(permalink(rule.id))
    whole = wording_address(rule.id, history.timeline(rule.id)[-1].entry)
    if clause is None:
        return whole
    numbers = history.renumbered.get(rule.id)
    if number := clause.number if numbers is None else numbers.get(clause.number):
        return f"{whole}-{number}"
    if clause.origin is None:
        return whole
    origin = site.rules[clause.origin]
    return quote_url(
        site, origin, next((c for c in origin.clauses if c.text == clause.text and not c.origin), None)
    )


def whereabouts(rule: Rule) -> str:
    """Names its game and the nearest heading above: enough to tell one "Actions" from another."""
    return " › ".join(dict.fromkeys(rule.trail[:1] + rule.trail[-1:]))


def standing(site: Site, rule: Rule) -> list[str]:
    return _standing(site, rule).of_rule(rule.clauses)


def quote_attributes(place: Place, rule: Rule) -> Markup:
    """Returns what quoting needs on the rule's element. Empty in the manual, which has no history."""
    if rule.chapter.kind == "manual":
        return Markup()
    site = place.site
    date = wording_date(site.history, rule.id)
    dates = [f"wording of {date}" if date else "Draft wording"]
    dates += [f"as played in {season.name}"] if (season := site.settings.season) else []
    credit = Citation(rule.title, whereabouts(rule), _standing(site, rule), dates, rule.chapter.credit.notice)
    url = quote_url(site, rule)
    attributes = wording_attributes(place, url, credit, rule.clauses)
    if date and rule.id in site.history.renumbered:
        links = {clause.number: quote_url(site, rule, clause) for clause in rule.clauses}
        unusual = {number: place.root + link for number, link in links.items() if link != f"{url}-{number}"}
        attributes += Markup(_json_attribute("data-quote-links", unusual))
    return attributes


def wording_attributes(place: Place, url: str, credit: Citation, clauses: Sequence[Clause]) -> Markup:
    special = [c for c in clauses if c.changed_by or c.origin or c.standing or c.original is not None]
    facts = credit.facts(credit.standing.of_rule(special))
    if any(clause.standing and not clause.origin for clause in special):
        special = list(clauses)  # the others are then plainly of the rule's own standing
    of_clauses = {clause.number: credit.facts(credit.standing.of_clause(clause)) for clause in special}
    return Markup(
        f' data-quote-url="{place.root}{url}"'
        f' data-quote-title="{escape(credit.title)}"'
        f' data-quote-facts="{escape(facts)}"'
        + (f' data-quote-notice="{escape(credit.notice)}"' if credit.notice else "")
        + _json_attribute(
            "data-quote-clause-facts", {n: own for n, own in of_clauses.items() if own != facts}
        )
    )


def _standing(site: Site, rule: Rule) -> Standing:
    changers = {}
    if rule.displaced:
        replaced = "replaced" if rule.is_replaced else "partly replaced"
        changers = dict.fromkeys(rule.amended_by, "amended") | dict.fromkeys(rule.replaced_by, replaced)
    return Standing(rule.status, changers, site.rules.__getitem__)


def _json_attribute(name: str, by_clause: Mapping[str, str]) -> str:
    return f' {name}="{escape(json.encode(by_clause).decode())}"' if by_clause else ""
