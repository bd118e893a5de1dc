"""What stands around a rule's wording, in its chapter and on its own page alike."""

from markupsafe import Markup
from msgspec import Struct

from rulekeeper.model.rule import Rule
from rulekeeper.render.body import label_html
from rulekeeper.render.place import Place
from rulekeeper.render.templating import macro


class Displacer(Struct, frozen=True):
    kind: str
    rule: Rule
    clause: int | None


class RuleParts(Struct, frozen=True):
    badge: Markup
    above: Markup  # its source, what it replaces or amends, and what replaces or amends it
    below: Markup  # the rules that refer to it


_NOTHING = Markup()


def rule_parts(place: Place, rule: Rule) -> RuleParts:
    return RuleParts(badge_html(place, rule), _above(place, rule), _below(place, rule))


def badge_html(place: Place, rule: Rule) -> Markup:
    standing = "replaced" if rule.id in place.site.displaced and place.site.is_replaced(rule) else None
    return macro("rule.html", "badge")(rule.status, standing) if rule.status or standing else _NOTHING


def _above(place: Place, rule: Rule) -> Markup:
    site, details = place.site, rule.section.details
    displacers = [Displacer(by.kind, site.rules[by.by], by.clause) for by in site.displaced.get(rule.id, ())]
    if not (displacers or details.source or details.displaces):
        return _NOTHING
    displaces = [(detail.kind, label_html(place, rule, detail.label)) for detail in details.displaces]
    return macro("rule.html", "above")(
        place, rule, label_html(place, rule, details.source), displaces, displacers
    )


def _below(place: Place, rule: Rule) -> Markup:
    origins = [place.site.rules[id] for id in place.site.backlinks.get(rule.id, ())]
    return macro("rule.html", "backlinks")(place, origins) if origins else _NOTHING
