"""What stands around a rule's wording, in its chapter and on its own page alike."""

from functools import cache

from markupsafe import Markup
from msgspec import Struct

from rulekeeper.model.rule import Rule
from rulekeeper.model.status import Status
from rulekeeper.render.editing.control import control_html
from rulekeeper.render.place import Place, permalink
from rulekeeper.render.rule.body import excerpt_html, label_html
from rulekeeper.render.rule.marks import letters_of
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
    letter: str


class RuleParts(Struct, frozen=True):
    badge: Markup
    above: Markup  # its source, what it replaces or amends, and what replaces or amends it
    below: Markup  # the rules that refer to it, and the control that opens the forms


_NOTHING = Markup()
_AID = Markup('<span class="rk-badge">Play aid</span>')


def rule_parts(place: Place, rule: Rule) -> RuleParts:
    return RuleParts(
        badge_html(place, rule),
        _joined(_changed_since(place, rule), _above(place, rule)),
        _joined(_would_read(place, rule), _below(place, rule)),
    )


def _joined(first: Markup, second: Markup) -> Markup:
    return first + second if first else second  # adding to a Markup is slow, even to an empty one


def badge_html(place: Place, rule: Rule) -> Markup:
    if rule.section.details.is_aid:
        return _AID
    return standing_html(rule.status, rule.is_replaced, bool(rule.displaced))


def caution_html(place: Place, rule: Rule) -> Markup:
    """Draws the rule's badge only if it is not in force, for long lists."""
    return _NOTHING if rule.in_force else badge_html(place, rule)


@cache
def standing_html(status: Status | None, is_replaced: bool = False, is_amended: bool = False) -> Markup:
    return macro("rule/rule.html", "badge")(status, is_replaced, is_amended)


def displacing_verb(rule: Rule, kind: str) -> str:
    return _VERBS.get((kind, rule.status)) or kind.capitalize()


def comparison_address(rule: Rule) -> str:
    """Returns the address at which a rule stands beside those that it replaces or amends."""
    return f"side-by-side/{rule.id}/"


def has_comparison(rule: Rule) -> bool:
    """Whether it displaces a rule of this site, and not only of a printed book."""
    targets = (
        rule.targets[index] for detail in rule.section.details.displaces for index in detail.references
    )
    return any(target and target.rule for target in targets)


def _changed_since(place: Place, rule: Rule) -> Markup:
    address = place.site.settings.season and place.site.changed_since.get(rule.id)
    return macro("seasons/season.html", "changed")(place.site_root + address) if address else _NOTHING


def _above(place: Place, rule: Rule) -> Markup:
    details = rule.section.details
    if not (details.source or details.displaces or details.about or rule.displaced or rule.unapplied):
        return _NOTHING
    displaces = [
        (displacing_verb(rule, detail.kind), label_html(place, rule, detail.label))
        for detail in (*details.displaces, *details.about)
    ]
    notices = [
        macro("rule/changes.html", "notice")(place, rule, by, place.url(comparison_address(by.rule)))
        for by in _displacers(place, rule)
    ]
    for missed in dict.fromkeys(rule.unapplied):
        is_own = missed.by == rule.id
        other = place.site.rules[missed.rule if is_own else missed.by]
        notices.append(macro("rule/changes.html", "unapplied")(place, other, is_own, missed))
    if rule.displaced:
        notices.append(macro("rule/changes.html", "views")(rule.title))
    comparison = displaces and has_comparison(rule) and place.url(comparison_address(rule))
    return macro("rule/rule.html", "above")(
        notices, label_html(place, rule, details.source), displaces, comparison
    )


def _displacers(place: Place, rule: Rule) -> list[Displacer]:
    kinds = dict.fromkeys(rule.amended_by, "amends") | dict.fromkeys(rule.replaced_by, "replaces")
    rules = place.site.rules
    return [Displacer(kinds[id], rules[id], letter) for id, letter in letters_of(rule).items()]


def _would_read(place: Place, rule: Rule) -> Markup:
    if not rule.would_read:
        return _NOTHING
    readings = [(other, excerpt_html(place, other, contrasts=rule.id)) for other in rule.would_read]
    return macro("rule/changes.html", "would_read")(place, readings, place.address == permalink(rule.id))


def _below(place: Place, rule: Rule) -> Markup:
    site = place.site
    origins = site.backlinks.get(rule.id, ())
    destination = site.settings.destination
    control = destination and control_html(place, rule, destination)
    if not (origins or control):
        return _NOTHING
    shown = origins if place.address == permalink(rule.id) else origins[:MOST_BACKLINKS]
    links = [(place.rule_url(site.rules[id]), id, site.rules[id].title) for id in shown]
    rest = len(shown) < len(origins) and place.url(permalink(rule.id))
    return macro("rule/rule.html", "below")(links, len(origins), rest, control)
