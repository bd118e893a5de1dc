"""Draws a changed rule and the rule that changes it, with the words that differ marked."""

import re
from collections.abc import Callable, Iterator
from difflib import SequenceMatcher
from html import escape
from itertools import groupby

from markupsafe import Markup

from rulekeeper.consolidate.insets import part_of
from rulekeeper.consolidate.relations import clauses_named
from rulekeeper.model.rule import Rule, Target
from rulekeeper.render.games.excerpts import excerpt
from rulekeeper.render.place import Place
from rulekeeper.render.rule.body import BodyRenderer

_WORD = re.compile(r"\s*(?:\d+[-–]\d+|\w+[+\"%]?|\S)\s*|\s+")
_MOST_PAIRS = 1_000_000  # difflib is quadratic at worst
_LEAST_ALIKE = 0.4  # below this, marks would cover nearly everything and say nothing

Draw = Callable[[Callable[[str], str] | None], str]


def contrasted(
    place: Place, changed: Rule, target: Target, by: Rule, *, replaces: bool
) -> tuple[Markup, Markup]:
    """Returns the changed words, and for a replacement that resembles them the replacing ones too."""
    is_exact = not replaces and by.has_instructions
    changed = excerpt(changed, target, by.id) if is_exact else changed
    old = _drawing(place, changed, clauses_named(changed, target), by.id if is_exact else "")
    if not replaces:
        return Markup(old(None)), Markup()
    new = _drawing(place, by, ())
    before, after = _words(old), _words(new)
    same = _same(before, after)
    old_html = old(_marker("del", {at for at, _ in same}) if same else None)
    new_html = new(_marker("ins", {at for _, at in same})) if same else ""
    return Markup(f'<div class="rk-shows-original">{old_html}</div>'), Markup(new_html)


def _drawing(place: Place, rule: Rule, numbers: tuple[str, ...], contrasts: str = "") -> Draw:
    clauses, body = part_of(rule, numbers)
    hosted = {clause.number: clause for clause in clauses} if len(clauses) < len(rule.clauses) else None

    def draw(decorate: Callable[[str], str] | None) -> str:
        renderer = BodyRenderer(place, rule, None, live=False, shows_insets=bool(contrasts))
        renderer.contrasts = contrasts
        renderer.decorate = decorate or renderer.decorate
        renderer.hosted = hosted or renderer.hosted
        return renderer.whole(body)

    return draw


def _words(draw: Draw) -> list[str]:
    found: list[str] = []

    def collect(text: str) -> str:
        found.extend(word.strip().casefold() for word in _WORD.findall(text))
        return ""

    draw(collect)
    return found


def _same(before: list[str], after: list[str]) -> list[tuple[int, int]]:
    """Returns the positions in each of the words that they share: none if they share too few."""
    if not before or len(before) * len(after) > _MOST_PAIRS:
        return []
    blocks = SequenceMatcher(None, before, after, autojunk=False).get_matching_blocks()
    same = [(old + n, new + n) for old, new, size in blocks for n in range(size)]
    return same if 2 * len(same) >= _LEAST_ALIKE * (len(before) + len(after)) else []


def _marker(tag: str, unchanged: set[int]) -> Callable[[str], str]:
    """Returns a function that is given a wording's texts in order, and marks their other words."""
    position = -1

    def flagged(text: str) -> Iterator[tuple[bool, str]]:
        nonlocal position
        for word in _WORD.findall(text):
            position += 1
            yield position in unchanged or word.isspace(), escape(word, False)

    def mark(text: str) -> str:
        runs = (
            (same, "".join(w for _, w in run)) for same, run in groupby(flagged(text), lambda pair: pair[0])
        )
        return "".join(html if same else f'<{tag} class="rk-differs">{html}</{tag}>' for same, html in runs)

    return mark
