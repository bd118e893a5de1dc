"""Rules beside what they replace or amend: all of a game's as "What we changed", and each on its own page."""

from functools import partial

from markupsafe import Markup
from msgspec import Struct

from rulekeeper.model.body import Link
from rulekeeper.model.clause import Clause
from rulekeeper.model.rule import Rule, Target
from rulekeeper.model.site import Site
from rulekeeper.render.games.differences import contrasted
from rulekeeper.render.games.game import Game, place_in_game
from rulekeeper.render.games.guide import Guide, Item
from rulekeeper.render.page import ThemedPage
from rulekeeper.render.place import Place
from rulekeeper.render.rule.body import excerpt_html, label_html
from rulekeeper.render.rule.parts import badge_html, comparison_address, displacing_verb, has_comparison
from rulekeeper.render.templating import macro

_LINES_AROUND_A_PAIR = 10


class Side(Struct, frozen=True):
    label: str
    words: Markup
    rule: Rule | None = None  # None for a printed book
    url: str = ""
    badge: Markup = Markup()
    where: str = ""


def guide(site: Site, game: Game) -> Guide:
    """Lists what the club or an optional book changed, and not how official rules change each other."""
    rules = [rule for rule in game.rules if rule.in_force or rule.status == "proposed"]
    displacing = [rule for rule in rules if rule.section.details.displaces and rule.status != "official"]
    items = [
        Item(
            "Proposed changes" if rule.status == "proposed" else "Replaced and amended",
            partial(_pair_html, rule=rule, level=3),
            _LINES_AROUND_A_PAIR + 2 * len(rule.clauses),
        )
        for rule in sorted(displacing, key=lambda rule: rule.status == "proposed")
    ]
    # Where all the rules are the club's own, a list of additions would only repeat the contents.
    if displacing or any(rule.status == "official" for rule in rules):
        added = [(rule, _house_callout(rule)) for rule in rules if rule.chapter.kind == "rules"]
        items += [
            Item("Added", partial(_addition_html, rule=rule, clause=clause))
            for rule, clause in added
            if clause or _is_addition(rule)
        ]
    return Guide("changed", "What we changed", "Each change beside the rule that it changes.", items)


def pages(game: Game) -> list[ThemedPage]:
    return [
        ThemedPage(
            comparison_address(rule),
            f"{rule.title}, side by side",
            partial(_content, rule=rule, game=game),
            description=f"{rule.title}, beside what it changes.",
            menu=None,
        )
        for rule in game.rules
        if rule.section.details.displaces and has_comparison(rule)
    ]


def _house_callout(rule: Rule) -> Clause | None:
    own = (clause for clause in rule.clauses if clause.standing == "house" and not clause.origin)
    return next(own, None) if rule.status != "house" and rule.in_force else None


def _is_addition(rule: Rule) -> bool:
    chapter, details = rule.chapter, rule.section.details
    is_foreword = rule.section is chapter.sections[0] and any(
        folder.address == chapter.address for folder in chapter.folders
    )
    if rule.status not in ("house", "optional") or details.displaces or details.about or is_foreword:
        return False
    return any(map(_says_something, rule.clauses))


def _says_something(clause: Clause) -> bool:
    """Whether the clause has words of the rule's own.

    A sheet of embeds, like a lone calculator, adds no rule.
    """
    is_embed = len(clause.body) == 1 and isinstance(link := clause.body[0], Link) and link.embeds
    return clause.origin is None and not is_embed


def _addition_html(place: Place, rule: Rule, clause: Clause | None) -> Markup:
    url = place.url(rule.chapter.address, rule.fragment(clause))
    badge, note = ("", "a house rule inside it") if clause else (badge_html(place, rule), "")
    return macro("games/guide_items.html", "entry")(rule.title, url, badge, place_in_game(rule.chapter), note)


def _content(place: Place, rule: Rule, game: Game) -> str:
    return macro("games/guide_items.html", "comparison")(place, game, rule, _pair_html(place, rule, 2))


def _pair_html(place: Place, rule: Rule, level: int) -> Markup:
    own = excerpt_html(place, rule)
    others: list[Side] = []
    for detail in rule.section.details.displaces:
        verb = displacing_verb(rule, detail.kind)
        targets = [target for index in detail.references if (target := rule.targets[index]) and target.rule]
        for target in targets:
            other = _as_changed(place.site, rule, target)
            words, replacing = contrasted(place, other, target, rule, replaces=detail.kind == "replaces")
            own = replacing or own
            clause = other.clause(target.clause) if target.clause else None
            others.append(_side(place, f"{verb} one clause of" if clause else verb, other, clause, words))
        if not targets:
            others.append(Side(verb, label_html(place, rule, detail.label)))
    return macro("games/guide_items.html", "pair")(_side(place, "", rule, None, own), others, level)


def _as_changed(site: Site, rule: Rule, target: Target) -> Rule:
    """Returns the rule that is changed: for a proposal, as it would be."""
    return next(
        (other for other in rule.would_read if other.id == target.rule), site.rules[target.rule or ""]
    )


def _side(place: Place, label: str, rule: Rule, clause: Clause | None, words: Markup) -> Side:
    url = place.url(rule.chapter.address, rule.fragment(clause))
    return Side(
        label, words, rule, url, badge_html(place, place.site.rules[rule.id]), place_in_game(rule.chapter)
    )
