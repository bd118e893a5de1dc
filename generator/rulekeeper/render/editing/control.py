"""The control at the foot of a rule that opens the forms."""

from markupsafe import Markup

from rulekeeper.model.destination import Destination
from rulekeeper.model.rule import Rule
from rulekeeper.render.place import Place, encoded, permalink

_BUTTON = Markup(
    '<button type="button" class="rk-button rk-quiet" data-edit="{}" aria-label="{}">{}</button>'
)
_LINK = Markup('<a href="{}{}#L{}">Edit the source</a>')


def control_html(place: Place, rule: Rule, destination: Destination) -> Markup:
    """On the rule's own page, a plain link to its source comes first."""
    chapter = rule.chapter
    button = _BUTTON.format(encoded(chapter.address, rule.id), f"Edit or ask: {rule.title}", "Edit or ask")
    if destination.edit and place.address == permalink(rule.id):
        return _LINK.format(destination.edit, encoded(chapter.path), rule.section.line) + button
    return button
