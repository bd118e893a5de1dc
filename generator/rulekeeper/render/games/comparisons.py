"""Rules beside what they replace or amend: all of a game's as "What we changed", and each on its own page."""

from functools import partial

from markupsafe import Markup
from msgspec import Struct

from rulekeeper.model.rule import Rule
from rulekeeper.model.site import Site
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
    words: Markup | str
    rule: Rule | None = None  # None for a printed book
    url: str = ""
    badge: Markup = Markup()
    where: str = ""


def guide(site: Site, game: Game) -> Guide:
    rules = [rule for rule in game.rules if rule.status != "retired"]
    displacing = [rule for rule in rules if rule.section.details.displaces]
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
        items += [
            Item("Added", partial(_addition_html, rule=rule))
            for rule in rules
            if _is_addition(rule) and rule.in_force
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


def _is_addition(rule: Rule) -> bool:
    chapter = rule.chapter
    is_foreword = rule.section is chapter.sections[0] and any(
        f.address == chapter.address for f in chapter.folders
    )
    is_house_rule = rule.status == "house" and chapter.kind == "rules"
    return is_house_rule and not rule.section.details.displaces and not is_foreword


def _addition_html(place: Place, rule: Rule) -> Markup:
    return macro("games/guide_items.html", "entry")(
        rule.title, place.rule_url(rule), "", place_in_game(rule.chapter), ""
    )


def _content(place: Place, rule: Rule, game: Game) -> str:
    return macro("games/guide_items.html", "comparison")(place, game, rule, _pair_html(place, rule, 2))


def _pair_html(place: Place, rule: Rule, level: int) -> Markup:
    others: list[Side] = []
    for detail in rule.section.details.displaces:
        verb = displacing_verb(rule, detail.kind)
        targets = [target for index in detail.references if (target := rule.targets[index])]
        sides = [_side(place, verb, place.site.rules[t.rule], t.clause) for t in targets if t.rule]
        others += sides or [Side(verb, label_html(place, rule, detail.label))]
    return macro("games/guide_items.html", "pair")(_side(place, "", rule, None), others, level)


def _side(place: Place, label: str, rule: Rule, clause_number: str | None) -> Side:
    clause = rule.clause(clause_number) if clause_number else None
    return Side(
        f"{label} one clause of" if clause else label,
        clause.text if clause else excerpt_html(place, rule),
        rule,
        place.url(rule.chapter.address, rule.fragment(clause)),
        badge_html(place, rule),
        place_in_game(rule.chapter),
    )
