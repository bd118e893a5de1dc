"""The preview that stands beside the keeper's source editor."""

from collections.abc import Iterable

from markupsafe import Markup

from rulekeeper.model.rule import Rule
from rulekeeper.model.site import Site
from rulekeeper.render.place import Place
from rulekeeper.render.rule.body import excerpt_html
from rulekeeper.render.rule.parts import rule_parts
from rulekeeper.render.templating import render


def unsaved_html(site: Site, rules: Iterable[Rule]) -> str:
    place = Place(site, "", root="/")

    def would_read(proposal: Rule) -> list[tuple[Rule, Markup]]:
        return [(rule, excerpt_html(place, rule)) for rule in proposal.would_read]

    shown = [(rule, rule_parts(place, rule), excerpt_html(place, rule)) for rule in rules]
    return str(render("editing/unsaved.html", rules=shown, would_read=would_read))
