"""Draws the words inside a clause: terms, links, pictures, and what amendments strike and insert."""

from base64 import b64encode
from collections.abc import Callable
from html import escape
from pathlib import Path

from rulekeeper.link.terms import glossaries_over, may_use_terms, term_uses
from rulekeeper.model.body import (
    Anchor,
    Body,
    Html,
    Image,
    Inserted,
    Link,
    Piece,
    Plain,
    Prose,
    Struck,
    words,
)
from rulekeeper.model.rule import Rule, Target
from rulekeeper.render.place import Place
from rulekeeper.render.rule.marks import letters_of, mark_html
from rulekeeper.render.shell.assets import is_inlined


def _escaped(text: str) -> str:
    return escape(text, False) if "&" in text or "<" in text or ">" in text else text


class InlineRenderer:
    def __init__(self, place: Place, rule: Rule, *, live: bool) -> None:
        self.place, self.rule, self.live = place, rule, live
        self.glossaries = glossaries_over(rule.chapter, place.site.glossaries) if live else []
        self.linked = {rule.id}  # the terms that need no further link
        self.decorate: Callable[[str], str] = _escaped  # turns words into HTML
        self.added_by: str | None = None  # the rule that added the present clause, which is marked once
        self.is_marked = False
        self.contrasts = ""  # the rule whose changes are shown, whatever the reader has chosen
        self._targets = rule.targets
        self._letters = letters_of(rule) if rule.displaced else {}
        self._marks_after_link: list[str] | None = None
        self._is_unlinked = False

    def fill(self, body: Body) -> str:
        html = []
        for piece in body:
            if type(piece) is Prose:
                html.append(self.prose(piece.text))
            elif isinstance(piece, str):
                html.append(piece)
            elif type(piece) is Plain:
                html.append(self.decorate(piece.text))
            elif type(piece) is Link:
                html.append(self._link(piece))
            else:
                html.append(self.slot(piece))
        return "".join(html)

    def prose(self, text: str) -> str:
        """Links each glossary term at its first use."""
        if not self.glossaries or self._is_unlinked or not may_use_terms(text, self.glossaries):
            return self.decorate(text)
        html, done = "", 0
        for start, end, id in term_uses(text, self.glossaries):
            if id not in self.linked and start >= done:
                self.linked.add(id)
                url = self.place.rule_url(self.place.site.rules[id])
                before, term = self.decorate(text[done:start]), self.decorate(text[start:end])
                html += f'{before}<a class="rk-term" href="{url}" data-preview="{id}">{term}</a>'
                done = end
        return html + self.decorate(text[done:])

    def slot(self, slot: Piece) -> str:
        match slot:
            case Html(html):
                return html
            case Image(reference, attributes):
                target = self._targets[reference]
                return f'<img src="{self._url(target)}"{attributes}>' if target else f"<img{attributes}>"
            case Struck(body, None):
                return f"<s>{self._unlinked(body)}</s>"
            case Struck(body, str(by)):
                html = self._unlinked(body)
                return html and f'<del class="rk-old"{self.contrast(by)} hidden>{html}</del>'
            case Inserted():
                return self._inserted(slot)
            case Anchor(name) if self.live:
                return anchor_html(self.place, name)
        return ""

    def contrast(self, by: str) -> str:
        return " data-contrasted" if by == self.contrasts else ""

    def mark(self, by: str) -> str:
        return mark_html(self.place, by, self._letters)

    def _inserted(self, inserted: Inserted) -> str:
        outer, self._targets = self._targets, self.place.site.rules[inserted.by].targets
        html = self.fill(inserted.body)
        self._targets = outer
        is_overruled = any(isinstance(p, Struck) for p in inserted.body) and not words(inserted.body).strip()
        mark = (
            ""
            if is_overruled or (self.is_marked and inserted.by == self.added_by)
            else self.mark(inserted.by)
        )
        self.is_marked = True
        if self._marks_after_link is not None:
            self._marks_after_link.append(mark)
            mark = ""
        return (html and f'<ins class="rk-new"{self.contrast(inserted.by)}>{html}</ins>') + mark

    def _link(self, link: Link) -> str:
        target = self._targets[link.reference]
        if target is None or self._marks_after_link is not None:
            return self.fill(link.body)
        self._marks_after_link = marks = list[str]()
        label = self._unlinked(link.body)
        self._marks_after_link = None
        if target.rule is None:
            attributes = " download" if is_inlined(target.address) else ""
        else:
            self.linked.add(target.rule)
            clause = f' data-preview-clause="{target.clause}"' if target.clause else ""
            attributes = f' data-preview="{target.rule}"{clause}'
        if link.embeds:
            attributes += ' class="rk-embed"'
        elif "<del" in label and not words(link.body).strip():
            attributes += ' class="rk-old" hidden'
        return f'<a href="{self._url(target)}"{attributes}>{label}</a>{"".join(marks)}'

    def _unlinked(self, body: Body) -> str:
        outer, self._is_unlinked = self._is_unlinked, True
        html = self.fill(body)
        self._is_unlinked = outer
        return html

    def _url(self, target: Target) -> str:
        if is_inlined(target.address):
            picture = Path(self.place.site.assets[target.address]).read_bytes()
            return f"data:image/svg+xml;base64,{b64encode(picture).decode()}"
        return self.place.url(target.address, target.fragment)


def anchor_html(place: Place, name: str) -> str:
    return f'<span class="rk-anchor" id="{escape(name)}"></span>' if place.claim(name) else ""
