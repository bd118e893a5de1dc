"""The terms of all a game's glossaries, in one alphabet."""

from functools import partial

from markupsafe import Markup

from rulekeeper.model.names import slug
from rulekeeper.model.rule import Rule
from rulekeeper.model.site import Site
from rulekeeper.render.games.game import Game
from rulekeeper.render.games.guide import Guide, Item
from rulekeeper.render.place import Place
from rulekeeper.render.rule.body import excerpt_html
from rulekeeper.render.rule.parts import caution_html
from rulekeeper.render.templating import macro


def guide(site: Site, game: Game) -> Guide:
    terms = [rule for rule in game.rules if _is_term(rule)]
    items = [
        Item(key[0].upper() if key[:1].isalpha() else "#", partial(_html, term=term), 1 + len(term.clauses))
        for key, term in sorted(((slug(term.title), term) for term in terms), key=lambda pair: pair[0])
    ]
    # A game's only glossary, at its top, is in the menu already.
    adds_something = any(len(term.chapter.folders) > bool(game.folder) for term in terms)
    return Guide("glossary", "Glossary A–Z", "The terms of every book.", items, is_in_menu=adds_something)


def _is_term(rule: Rule) -> bool:
    chapter = rule.chapter
    is_foreword = rule.section is chapter.sections[0] and rule.title == chapter.title
    return chapter.kind == "glossary" and not is_foreword


def _html(place: Place, term: Rule) -> Markup:
    scope = " › ".join(folder.title for folder in term.chapter.folders[1:])
    badge, words = caution_html(place, term), excerpt_html(place, term)
    return macro("games/guide_items.html", "term")(place, term, badge, scope, words)
