"""What stands around a rule's wording, in its chapter and on its own page alike."""

from functools import cache

from markupsafe import Markup
from msgspec import Struct

from rulekeeper.model.rule import Rule
from rulekeeper.model.source import Clause, Status
from rulekeeper.render.place import Place, permalink
from rulekeeper.render.rule.body import label_html
from rulekeeper.render.rule.suggest import suggest_url
from rulekeeper.render.templating import macro

MOST_BACKLINKS = 30  # in a chapter; the rule's own page has them all

# A proposed or retired rule displaces nothing.
_VERBS: dict[tuple[str, Status | None], str] = {
    ("replaces", "proposed"): "Would replace",
    ("amends", "proposed"): "Would amend",
    ("replaces", "retired"): "Used to replace",
    ("amends", "retired"): "Used to amend",
}


class Displacer(Struct, frozen=True):
    kind: str
    rule: Rule
    clauses: list[Clause]  # none where the whole rule is meant


class RuleParts(Struct, frozen=True):
    badge: Markup
    above: Markup  # its source, what it replaces or amends, and what replaces or amends it
    below: Markup  # the rules that refer to it, and the way to suggest a ruling


_NOTHING = Markup()


def rule_parts(place: Place, rule: Rule) -> RuleParts:
    return RuleParts(badge_html(place, rule), _above(place, rule), _below(place, rule))


def badge_html(place: Place, rule: Rule) -> Markup:
    return standing_html(rule.status, rule.id in place.site.displaced and place.site.is_replaced(rule))


def caution_html(place: Place, rule: Rule) -> Markup:
    """For long lists: its badge only if it is not in force."""
    is_in_force = rule.status not in ("proposed", "retired") and not place.site.is_replaced(rule)
    return _NOTHING if is_in_force else badge_html(place, rule)


@cache
def standing_html(status: Status | None, is_replaced: bool = False) -> Markup:
    return macro("rule/rule.html", "badge")(status, is_replaced)


def displacing_verb(rule: Rule, kind: str) -> str:
    return _VERBS.get((kind, rule.status)) or kind.capitalize()


def comparison_address(rule: Rule) -> str:
    """Where a rule stands beside those that it replaces or amends."""
    return f"side-by-side/{rule.id}/"


def has_comparison(rule: Rule) -> bool:
    """Not if all that it displaces is in a printed book."""
    targets = (
        rule.targets[index] for detail in rule.section.details.displaces for index in detail.references
    )
    return any(target and target.rule for target in targets)


def _above(place: Place, rule: Rule) -> Markup:
    details = rule.section.details
    if not (details.source or details.displaces or rule.id in place.site.displaced):
        return _NOTHING
    displaces = [
        (displacing_verb(rule, detail.kind), label_html(place, rule, detail.label))
        for detail in details.displaces
    ]
    notices = [
        macro("rule/rule.html", "notice")(place, rule, by, place.url(comparison_address(by.rule)))
        for by in _displacers(place, rule)
    ]
    comparison = displaces and has_comparison(rule) and place.url(comparison_address(rule))
    return macro("rule/rule.html", "above")(
        notices, label_html(place, rule, details.source), displaces, comparison
    )


def _displacers(place: Place, rule: Rule) -> list[Displacer]:
    numbers: dict[tuple[str, str], set[int | None]] = {}
    for displaced in place.site.displaced.get(rule.id, ()):
        numbers.setdefault((displaced.kind, displaced.by), set()).add(displaced.clause)
    return [
        Displacer(
            kind,
            place.site.rules[by],
            [] if None in found else [c for c in rule.clauses if c.number in found],
        )
        for (kind, by), found in numbers.items()
    ]


def _below(place: Place, rule: Rule) -> Markup:
    site = place.site
    origins = site.backlinks.get(rule.id, ())
    suggest = suggest_url(site, rule) if rule.chapter.kind == "rules" else None
    if not (origins or suggest):
        return _NOTHING
    shown = origins if place.address == permalink(rule.id) else origins[:MOST_BACKLINKS]
    links = [(place.rule_url(site.rules[id]), id, site.rules[id].title) for id in shown]
    rest = len(shown) < len(origins) and place.url(permalink(rule.id))
    return macro("rule/rule.html", "below")(links, len(origins), rest, suggest)
