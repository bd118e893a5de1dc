"""Fills the slots of a rule's body."""

from base64 import b64encode
from collections.abc import Callable
from html import escape
from pathlib import Path

from markupsafe import Markup

from rulekeeper.link.linker import shown_label
from rulekeeper.link.terms import glossaries_over, term_uses
from rulekeeper.model.body import (
    Anchor,
    Body,
    CalculatorSlot,
    ClauseMark,
    ClauseProse,
    Image,
    Link,
    Piece,
    Prose,
    RowEnd,
    RulingLink,
    TableEnd,
)
from rulekeeper.model.rule import Rule, Target
from rulekeeper.model.source import Clause
from rulekeeper.render.calculators import widgets as calculators
from rulekeeper.render.place import Place, encoded
from rulekeeper.render.shell.assets import is_inlined


def body_html(
    place: Place, rule: Rule, clause_id: Callable[[Clause], str] | None, *, live: bool = True
) -> Markup:
    """Without `live`, only the words: no terms, anchors or roll controls, and calculators as their source."""
    return Markup(_Filler(place, rule, clause_id, live=live).fill(rule.section.body))


def excerpt_html(place: Place, rule: Rule) -> Markup:
    """Its words on a page that shows several rules away from their chapters, so without calculators."""
    words = tuple(piece for piece in rule.section.body if not isinstance(piece, CalculatorSlot))
    return label_html(place, rule, words)


def label_html(place: Place, rule: Rule, label: Body) -> Markup:
    """One of the rule's details."""
    return Markup(_Filler(place, rule, None, live=False).fill(label))


class _Filler:
    def __init__(
        self, place: Place, rule: Rule, clause_id: Callable[[Clause], str] | None, *, live: bool
    ) -> None:
        self.place, self.rule, self.clause_id, self.live = place, rule, clause_id, live
        self.glossaries = glossaries_over(rule.chapter, place.site.glossaries) if live else []
        self.linked = {rule.id}
        self.displaced = {by.clause: by.kind for by in place.site.displaced.get(rule.id, ())} if live else {}

    def fill(self, body: Body) -> str:
        html = []
        for piece in body:
            if isinstance(piece, str):
                html.append(piece)
            elif isinstance(piece, ClauseProse):
                html.append(self._with_terms(self.rule.section.clauses[piece.number - 1].text))
            elif isinstance(piece, Prose):
                html.append(self._with_terms(piece.text))
            elif isinstance(piece, ClauseMark):
                html.append(self._clause_attributes(piece.number))
            elif isinstance(piece, Link):
                html.append(self._link(piece))
            else:
                html.append(self._rare_slot(piece))
        return "".join(html)

    def _clause_attributes(self, number: int) -> str:
        marks = f' data-clause="{number}"'
        if number in self.displaced:
            marks += f' data-displaced="{self.displaced[number]}"'
        return f' id="{self.clause_id(self.rule.clauses[number - 1])}"{marks}' if self.clause_id else marks

    def _with_terms(self, text: str) -> str:
        html, done = "", 0
        for start, end, id in term_uses(text, self.glossaries) if self.glossaries else ():
            if id not in self.linked and start >= done:
                self.linked.add(id)
                url = self.place.rule_url(self.place.site.rules[id])
                before, term = escape(text[done:start], False), escape(text[start:end], False)
                html += f'{before}<a class="rk-term" href="{url}" data-preview="{id}">{term}</a>'
                done = end
        return html + escape(text[done:], False)

    def _link(self, link: Link) -> str:
        target = self.rule.targets[link.reference]
        label = self.fill(link.label) or escape(
            shown_label(self.rule.section.references[link.reference], target)
        )
        if target is None:
            return label
        if target.rule is None:
            download = " download" if is_inlined(target.address) else ""
            return f'<a href="{self._url(target)}"{download}>{label}</a>'
        self.linked.add(target.rule)
        clause = f' data-preview-clause="{target.clause}"' if target.clause else ""
        return f'<a href="{self._url(target)}" data-preview="{target.rule}"{clause}>{label}</a>'

    def _url(self, target: Target) -> str:
        if is_inlined(target.address):
            picture = Path(self.place.site.assets[target.address]).read_bytes()
            return f"data:image/svg+xml;base64,{b64encode(picture).decode()}"
        return self.place.url(target.address, target.fragment)

    def _rare_slot(self, slot: Piece) -> str:
        place, rule = self.place, self.rule
        match slot:
            case Image(reference, attributes):
                target = rule.targets[reference]
                return f'<img src="{self._url(target)}"{attributes}>' if target else f"<img{attributes}>"
            case CalculatorSlot(fence) if not self.live:
                return f"<pre><code>{escape(rule.section.calculators[fence].text)}</code></pre>"
            case CalculatorSlot(fence):
                return calculators.calculator_html(place, rule, fence)
            case RulingLink(number) if self.clause_id:
                url = encoded("", self.clause_id(rule.clauses[number - 1]))
                return f'<a href="{url}" aria-label="Link to this question">Link</a>'
            case Anchor(name) if self.live:
                return anchor_html(place, name)
            case RowEnd(table, row) if self.live:
                return calculators.chance_cell(place, rule, table, row)
            case TableEnd(table) if self.live:
                return calculators.table_controls(place, rule, table)
        return ""


def anchor_html(place: Place, name: str) -> str:
    return f'<span class="rk-anchor" id="{escape(name)}"></span>' if place.claim(name) else ""
