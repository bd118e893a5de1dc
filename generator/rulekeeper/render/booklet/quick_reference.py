"""Tells a chapter that is made of embeds, which prints as one sheet."""

from collections.abc import Iterable

from markupsafe import Markup

from rulekeeper.model.body import Link, pieces, words
from rulekeeper.model.clause import Clause
from rulekeeper.model.outline import Chapter
from rulekeeper.model.rule import Rule
from rulekeeper.model.site import Site
from rulekeeper.render.place import Place
from rulekeeper.render.shell.frame import stylesheet_html


def styles_html(place: Place) -> Markup:
    return stylesheet_html(place, "booklet/quick-reference.css").removesuffix(">") + Markup(' media="print">')


def is_quick_reference(site: Site, chapter: Chapter) -> bool:
    """Whether it embeds more words than it has of its own."""
    if not any(section.references for section in chapter.sections):
        return False
    rules = [site.rules[id] for id in site.history.ids[chapter.path] if id]
    embedded = sum(map(_embedded_length, rules))
    own = (clause for rule in rules for clause in rule.clauses if not clause.origin)
    return embedded > 0 and embedded > sum(len(clause.text) - _length(_embeds(clause)) for clause in own)


def _embedded_length(rule: Rule) -> int:
    length = sum([len(clause.text) for clause in rule.clauses if clause.origin])
    return length if length and any(_embeds(clause) for clause in rule.clauses if not clause.origin) else 0


def _embeds(clause: Clause) -> list[Link]:
    return [piece for piece in pieces(clause.body) if isinstance(piece, Link) and piece.embeds]


def _length(links: Iterable[Link]) -> int:
    return sum(len(words(link.body)) for link in links)
