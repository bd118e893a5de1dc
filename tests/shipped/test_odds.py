"""The shipped calculators, on settings other than the examples that every build verifies."""

import json
from collections import Counter
from fractions import Fraction
from itertools import product
from typing import NamedTuple

import pytest
import quickjs
from rulekeeper.runtime.web_modules import joined

FACES = range(1, 7)


@pytest.fixture
def odds(shipped):
    def ask(calculator, settings):
        options = [part for name, value in settings.items() for part in ("--set", f"{name}={value}")]
        result = shipped.run("odds", "--calculator", calculator, *options, "--json")
        assert result.code == 0, result.err
        charts = json.loads(result.out).items()
        return {step: {label: Fraction(chance) for label, chance in chart.items()} for step, chart in charts}

    return ask


class Fighter(NamedTuple):
    dice: int
    bonus: int = 0
    fumble: int = 1


def score(fighter, own, other, other_dice):
    criticals = max(own.count(6) - 1, 0)
    return max(own, default=0) + fighter.bonus + criticals + other.fumble * other_dice.count(1)


def margins(you, foe, parries=0, ties_are_yours=False):
    """Plays out every roll of a round in which only you can parry, and do so unless you are winning."""

    def margin(yours, theirs):
        return score(you, yours, foe, theirs) - score(foe, theirs, you, yours)

    chances = Counter()
    for yours, theirs in product(product(FACES, repeat=you.dice), product(FACES, repeat=foe.dice)):
        ranked = tuple(sorted(theirs, reverse=True))
        again = 0
        if parries and margin(yours, theirs) + ties_are_yours <= 0:
            again = 2 if parries > 1 and ranked[1] >= 4 else 1
        for fresh in product(FACES, repeat=again):
            chances[str(margin(yours, fresh + ranked[again:]))] += Fraction(
                1, 6 ** (you.dice + foe.dice + again)
            )
    return dict(chances)


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ({"foe.arms.load": "lasgun", "foe.ws": 6}, margins(Fighter(2), Fighter(0, bonus=3))),
        (
            {"you.arms.load": "flail", "you.attacks": 2, "you.modifiers": 1, "foe.arms.load": "sword"},
            margins(Fighter(2, bonus=1, fumble=2), Fighter(1)),
        ),
        (
            {
                "you.arms.load": "sword",
                "parry.your_skill": "yes",
                "foe.arms.load": "knife, club",
                "foe.attacks": 2,
            },
            margins(Fighter(1), Fighter(3), parries=2),
        ),
        (
            {"you.arms.load": "sword, sword", "foe.arms.load": "sword, club", "your_initiative": 4},
            margins(Fighter(2), Fighter(2), parries=1, ties_are_yours=True),
        ),
    ],
    ids=["no dice", "a flail stops the parry", "two parries", "parries cancel"],
)
def test_the_margin_of_a_round_is_what_playing_out_every_roll_gives(odds, settings, expected):
    assert odds("combat-round", settings)["margin"] == expected


def test_the_opponent_parries_as_you_do(odds):
    mirrored = {
        str(-int(lead)): chance for lead, chance in margins(Fighter(1), Fighter(2), parries=1).items()
    }
    assert odds("combat-round", {"foe.arms.load": "sword"})["margin"] == mirrored


def test_a_massive_weapon_loses_ties_whatever_the_initiative(odds):
    settings = {"you.arms.load": "massive weapon", "your_initiative": 6, "fumbles": "no"}
    assert odds("combat-round", settings)["result"] == {
        "You win": Fraction(15, 36),
        "You lose": Fraction(21, 36),
    }


@pytest.mark.parametrize(
    ("settings", "percent"),
    [
        ({"fumbles": "no"}, 57.9),
        ({"you.arms.load": "sword, knife", "foe.arms.load": "knife, club", "tactic": "Always"}, 52.4),
    ],
)
def test_the_other_readings_of_a_round(odds, settings, percent):
    assert round(100 * float(odds("combat-round", settings)["result"]["You win"]), 1) == percent


@pytest.mark.parametrize(
    "load",
    [
        "sword, knife, laspistol",
        "lasgun slung, flamer slung",
        "heavy stubber slung",
        "flail slung",
        "knife slung, club slung, sword slung, laspistol slung",
    ],
)
def test_each_carrying_limit_makes_a_load_illegal(odds, load):
    assert odds("carrying", {"load": load})["legal"] == {"no": 1}


def test_a_third_hand_frees_a_heavys_back_up(odds):
    settings = {"hands": 3, "load": "heavy stubber, lasgun slung"}
    assert odds("carrying", settings)["never_usable"] == {"none": 1}


@pytest.mark.parametrize(
    ("settings", "lost"),
    [({"initiative": 7}, Fraction(1, 12)), ({"initiative": 7, "down": "yes"}, Fraction(1, 2))],
)
def test_high_initiative_does_not_make_a_weapon_safe(odds, settings, lost):
    assert odds("disarm", settings)["result"]["Lost for good"] == lost


def test_a_chain_that_is_only_held_is_never_knocked_away(odds):
    weapons = odds("disarm", {"victim.load": "chain held, knife"})["weapon"]
    assert weapons == {"Knife": Fraction(1, 2), "Nothing": Fraction(1, 2)}


def test_an_appeal_repeats_the_search_with_its_bonus(odds):
    assert odds("tomb-search", {"rerolls": 2, "appeal": "yes"})["searched"]["yes"] == Fraction(95, 108)


def test_race_rewards_add_up(odds):
    rewards = odds("race-rewards", {"place": "Third", "completed": "no", "taken_out": 2})
    assert rewards["credits"] == {"175": 1}
    assert rewards["experience"] == {str(15 + face): Fraction(1, 6) for face in FACES}


def test_an_awakened_fleet_keeps_its_automatic_repairs_if_they_are_higher(odds):
    assert odds("repair-points", {"rerolls": 3, "systems": 4, "awakened": "yes"})["points"] == {"6": 1}


def rolled(shipped, calculator, face):
    """The lines of a roll in which every die shows this face, by their labels."""
    program = next(each for each in shipped.compile().site.odds.calculators() if each.id == calculator)
    engine = quickjs.Context()
    engine.eval(joined("dice/calculate.js"))
    arguments = f"{program.program}, {json.dumps(program.start.settings)}, (count) => ({face} - 1) % count"
    lines = json.loads(engine.eval(f'JSON.stringify(modules["dice/calculate.js"].roll({arguments}))'))
    return {line["label"]: line["value"] for line in lines}


def test_a_roll_shows_what_the_players_would_see(shipped):
    seen = {"You: Dice": "2", "Your score": "7", "Opponent score": "7"}
    assert seen.items() <= rolled(shipped, "combat-round", 4).items()
    assert "Initiative check" in rolled(shipped, "disarm", 4)
    assert "Initiative check" not in rolled(shipped, "disarm", 1)
