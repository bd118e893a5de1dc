"""Draws a rule's words: fills the slots of its body."""

from collections.abc import Callable, Mapping

from markupsafe import Markup

from rulekeeper.link.titles import titled
from rulekeeper.model.body import (
    Anchor,
    Body,
    CalculatorSlot,
    Cell,
    ClauseSlot,
    Inset,
    Piece,
    RulingLink,
    TableSlot,
)
from rulekeeper.model.clause import Clause
from rulekeeper.model.rule import Rule
from rulekeeper.render.calculators import widgets
from rulekeeper.render.place import Place, encoded
from rulekeeper.render.rule.inline import InlineRenderer
from rulekeeper.render.rule.marks import clause_state, inset_html
from rulekeeper.render.rule.table import table_html

ClauseId = Callable[[Clause], str]


def body_html(place: Place, rule: Rule, clause_id: ClauseId | None, *, live: bool = True) -> Markup:
    """Draws the rule's wording.

    Without `live`, only the words: no terms, anchors, calculators or roll controls.
    """
    return Markup(BodyRenderer(place, rule, clause_id, live=live).whole())


def excerpt_html(place: Place, rule: Rule, *, contrasts: str = "") -> Markup:
    """Draws its words for a page that shows several rules away from their chapters."""
    renderer = BodyRenderer(place, rule, None, live=False)
    renderer.contrasts = contrasts
    return Markup(renderer.whole())


def label_html(place: Place, rule: Rule, label: Body) -> Markup:
    """Draws one of the rule's details."""
    return Markup(InlineRenderer(place, rule, live=False).fill(titled(rule, label))) if label else Markup()


class BodyRenderer(InlineRenderer):
    def __init__(
        self, place: Place, rule: Rule, clause_id: ClauseId | None, *, live: bool, shows_insets: bool = True
    ) -> None:
        super().__init__(place, rule, live=live)
        self.clause_id, self.shows_insets = clause_id, shows_insets
        self.clauses = {clause.number: clause for clause in rule.clauses}
        # In an inset, each clause that is shown, as a clause of the rule that shows it.
        self.hosted: Mapping[str, Clause] = self.clauses
        self._current: Clause | None = None

    @property
    def is_inset(self) -> bool:
        return self.hosted is not self.clauses

    def whole(self, body: Body | None = None) -> str:
        """Draws the whole body.

        A replaced rule's own words are folded away behind those that replace them.
        """
        body = self.rule.body if body is None else body
        if not (self.rule.displaced and self.rule.is_replaced and any(isinstance(p, Inset) for p in body)):
            return self.fill(body)
        replacing = self.fill(tuple(piece for piece in body if isinstance(piece, Inset)))
        own = (
            ""
            if self.is_inset and self.shows_insets
            else self.fill(tuple(p for p in body if not isinstance(p, Inset)))
        )
        return replacing + (
            own and f'<div class="rk-folded"{self.contrast(self.rule.replaced_by[-1])} hidden>{own}</div>'
        )

    def clause_html(self, clause: Clause, attributes: str = "", last_cell: str = "") -> str:
        """Draws a clause, and what other rules put after it."""
        after = "".join([self._after(clause, piece) for piece in clause.after]) if clause.after else ""
        if (hosted := self.hosted.get(clause.number)) is None:
            return after
        if self.clause_id:
            attributes += f' id="{self.clause_id(hosted)}" data-clause="{hosted.number}"'
        if self.rule.displaced or clause.original is not None or clause.standing:
            attributes += clause_state(self.rule, clause)
        outer, self._current = self._current, hosted
        self.added_by, self.is_marked = clause.origin, False
        content = self.fill(clause.body) if clause.body else self.prose(clause.text)
        if clause.changed_by and not (clause.in_force or self.is_marked or self.rule.is_replaced):
            content += self.mark(clause.changed_by[-1]) if clause.kind in ("text", "example") else ""
        if self.contrasts in clause.changed_by and not clause.in_force:
            attributes += self.contrast(self.contrasts)
        self._current = outer
        return f"<{clause.tag}{attributes}{clause.attributes}>{content}{last_cell}</{clause.tag}>{after}"

    def slot(self, slot: Piece) -> str:
        match slot:
            case ClauseSlot(number):
                return self.clause_html(self.clauses[number])
            case Cell(tag, attributes, body):
                if tag in ("td", "th"):  # a cell is read by itself, so each links its own terms
                    self.linked = {self.rule.id}
                return f"<{tag}{attributes}>{self.fill(body)}</{tag}>"
            case TableSlot(index):
                return table_html(self, index)
            case Inset():
                return self._inset(slot)
            case CalculatorSlot(fence) if self.live:
                show = widgets.calculator_link if self.is_inset else widgets.calculator_html
                return show(self.place, self.rule, fence)
            case RulingLink() if self.clause_id and self._current:
                url = encoded("", self.clause_id(self._current))
                return f'<a href="{url}" aria-label="Link to this question" data-unquoted>Link</a>'
            case Anchor() if self.is_inset:
                return ""
        return super().slot(slot)

    def _after(self, clause: Clause, piece: Piece) -> str:
        """Draws what follows a clause.

        An inset stands beside its clause, so it takes the form that is allowed there.
        """
        html = self.slot(piece)
        if not html or not isinstance(piece, Inset) or clause.tag not in ("li", "tr"):
            return html
        if clause.tag == "tr":
            return f'<tr class="rk-beside"><td colspan="{len(clause.cells) + 1}">{html}</td></tr>'
        value = f' value="{clause.marker[:-1]}"' if clause.marker else ""
        return f'<li class="rk-beside" data-kind="{piece.kind}"{value}>{html}</li>'

    def _inset(self, inset: Inset) -> str:
        hosted = {there: self.hosted[here] for there, here in inset.numbers if here in self.hosted}
        if not self.shows_insets or (self.is_inset and not hosted):
            return ""
        origin = self.place.site.rules[inset.rule]
        inner = BodyRenderer(self.place, origin, self.clause_id, live=self.live)
        inner.hosted, inner.linked, inner.decorate = hosted, self.linked, self.decorate
        return inset_html(self.place, inset.kind, origin, inner.whole(inset.body))
