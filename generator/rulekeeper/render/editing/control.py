"""The control at the foot of a rule that opens the forms."""

import json

from markupsafe import Markup

from rulekeeper.model.destination import Destination
from rulekeeper.model.rule import Rule
from rulekeeper.render.place import Place, encoded, permalink

_BUTTON = Markup(
    '<button type="button" class="rk-button rk-quiet" data-edit="{}" aria-label="{}">{}</button>'
)
_SETTER = Markup(
    '<button type="button" class="rk-button rk-quiet" data-set-status="{}" aria-label="{}: {}">{}</button>'
)
# What a keeper does next with a rule of each status. The menu has the rest.
_NEXT = {"proposed": ("house", "retired"), "house": ("retired",), "retired": ("house",)}
_VERBS = {"house": "Adopt", "retired": "Retire"}
_LINK = Markup('<a href="{}{}#L{}">Edit the source</a>')


def control_html(place: Place, rule: Rule, destination: Destination) -> Markup:
    """Draws "Edit or ask". On the rule's own page, a plain link to its source comes first."""
    chapter = rule.chapter
    button = _BUTTON.format(encoded(chapter.address, rule.id), f"Edit or ask: {rule.title}", "Edit or ask")
    if destination.edit and place.address == permalink(rule.id):
        return _LINK.format(destination.edit, encoded(chapter.path), rule.section.line) + button
    return _setters(rule) + button if destination.is_local else button


def _setters(rule: Rule) -> Markup:
    place = {"path": rule.chapter.path, "line": rule.section.line, "title": rule.title}
    return Markup().join(
        _SETTER.format(json.dumps(place | {"status": status}), _VERBS[status], rule.title, _VERBS[status])
        for status in _NEXT.get(rule.status or "", ())
    )
