"""The quiet signs by which a played rule shows what has changed in it, and by whose rule."""

from collections.abc import Mapping
from html import escape
from string import ascii_lowercase

from markupsafe import Markup

from rulekeeper.model.clause import Clause
from rulekeeper.model.rule import Rule
from rulekeeper.render.place import Place
from rulekeeper.render.templating import macro


def letters_of(rule: Rule) -> dict[str, str]:
    """Returns the letter that stands for each changing rule in this one."""
    return {id: ascii_lowercase[n % 26] * (n // 26 + 1) for n, id in enumerate(rule.changed_by)}


def mark_html(place: Place, by: str, letters: Mapping[str, str]) -> str:
    """Draws the letter that leads to a changing rule.

    It holds no text, so that the wording reads and copies clean.
    """
    other = place.site.rules[by]
    name = escape(f"Changed by {other.title}")
    return (
        f'<a class="rk-by" href="{place.rule_url(other)}" data-preview="{by}"'
        f' data-letter="{letters.get(by, "a")}" title="{name}" aria-label="{name}"></a>'
    )


def clause_state(rule: Rule, clause: Clause) -> str:
    """Returns the attributes that say whether a clause is dead, added or of another standing."""
    attributes = f' data-standing="{clause.standing}"' if clause.standing else ""
    if clause.marker and rule.displaced and "value=" not in clause.attributes:
        # A hidden or added item must not shift the others.
        attributes += f' value="{clause.marker.rstrip(ascii_lowercase + ".")}"'
    if clause.marker and clause.origin:
        attributes += f""" style="list-style-type: '{clause.marker} '" data-marker="{clause.marker}\""""
    if clause.origin:
        attributes += " data-added"
    if not clause.in_force:
        fate = fate_of(rule, clause)
        is_folded = fate in ("Replaced", "Answered") or (
            fate == "Removed" and clause.kind in ("row", "ruling")
        )
        attributes += f' data-dead="{fate}"' + " hidden" * (is_folded and not rule.is_replaced)
    return attributes


def fate_of(rule: Rule, clause: Clause) -> str:
    """Says in a word why a dead clause is dead."""
    if not clause.changed_by:
        return "Struck out"
    if set(clause.changed_by) & set(rule.replaced_by):
        return "Replaced"
    return "Removed" if set(clause.changed_by) & set(rule.amended_by) else "Answered"


def inset_html(place: Place, kind: str, origin: Rule, words: str) -> str:
    letters = letters_of(origin)
    legend = [(Markup(mark_html(place, id, letters)), place.site.rules[id]) for id in origin.amended_by]
    return macro("rule/changes.html", "inset")(place, kind, origin, legend, Markup(words))
