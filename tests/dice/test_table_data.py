"""Calculators that read tables: cells, picks from a whole game, traits and two-way look-ups."""

import json
from fractions import Fraction

import pytest
from icepool import Die, d, d6
from rulekeeper.dice.evaluator import Unanswered
from support.calculators import answers, exact, fence, odds_of

ARMS = """
# Arms

## Whip

| Weapon | Rg | S | D | Am | Traits | Cost |
|---|---|---|---|---|---|---|
| Whip | E | S+1 | 1 | - | Melee | 10 |

## Rifle

| Weapon | Rg | S | D | Am | Traits | Cost |
|---|---|---|---|---|---|---|
| Rifle | 24" | 4 | D3 | 4+ | Rapid Fire (2), Knockback | 55 credits |
| - Gas | 12" | - | 2D6+1 | 6+ | Blast (3"), Rapid Fire (D3), Limited (Guild) | 70* |

## Pistol

| Profile | Rg | S | D | Am | Traits |
|---|---|---|---|---|---|
| Pistol | 8" | 3 | 1 | 2+ | Rapid Fire Drill, Sidearm |
| - Gas | 6" | 1 | 1 | 6+ | |

## Charts

| Guns | Close | Far |
|---|---|---|
| 1-2 | 1 | - |
| 3+ | D3 | 2 |

^fire

| | T1-3 | T4+ |
|---|---|---|
| S3 | 4+ | 5+ |
| S4 | 3+ | 4+ |

^wound

| D6 | Fate |
|---|---|
| 1-2 | Hit. Pinned. |
| 3-4 | Hit. Wounded. |
| 5 | Dr. Grim arrives |
| 6 | Dead: remove him. |

^fate

| d2 | d2 | Find |
|---|---|---|
| 1 | - | Dust |
| 2 | 1 | Cup |
| | 2 | Key |

^find
"""
WEAPON = "weapon: {pick: [S, D]}"


def compiled(project, steps, inputs=WEAPON):
    calculator = fence(f"id: c\ninputs: {{{inputs}}}\nsteps: {steps}\nshow: out")
    return project.write("game/arms.md", f"{ARMS}\n## Shot\n\n{calculator}").compile()


def odds(project, steps, inputs=WEAPON, **settings):
    result = compiled(project, steps, inputs)
    assert result.problems == []
    return answers(result.site, "c", **settings)["out"]


@pytest.mark.parametrize(
    ("formula", "weapon", "expected"),
    [
        ("weapon.rg + weapon.cost + weapon.am", "Rifle", Die([83])),
        ("weapon.s + weapon.cost", "Rifle: Gas", Die([70])),
        ("weapon.d", "Rifle: Gas", 2 @ d6 + 1),
        ("weapon.D - weapon.D", "Rifle", d(3) - d(3)),
        ("repeat(2, weapon.d)", "Rifle", 2 @ d(3)),
        ("repeat(D2, weapon.s)", "Rifle", 4 * d(2)),
        ("count(2D6, weapon.am)", "Rifle", 2 @ Die([0, 1])),
        ("(D6 is weapon.am) + (weapon.am is 3..4)", "Rifle", Die([1, 2])),
        ('(weapon.am is "4+") + (weapon.s is "S+1")', "Rifle", Die([1])),
        ('trait(weapon.traits, "rapid fire") + trait(weapon.traits, "Knockback")', "Rifle", Die([3])),
        ('trait(weapon.traits, "Rapid Fire")', "Pistol", Die([0])),
        ('trait(weapon.traits, "Rapid Fire") + trait(weapon.traits, "Blast")', "Rifle: Gas", d(3) + 3),
        ('trait(weapon.traits, "Limited")', "Rifle: Gas", Die([1])),
        ("if D2 is 1 then weapon.d else 0", "Rifle", d(2).map({1: d(3), 2: 0})),
    ],
)
def test_a_cell_is_what_the_formula_needs(project, formula, weapon, expected):
    assert odds(project, json.dumps({"out": formula}), weapon=weapon) == exact(expected)


def test_a_cell_that_a_name_holds_is_rolled_once(project):
    steps = "{a: weapon.d, b: a, less(n): n - n, out: a - b + less(weapon.d)}"
    assert odds(project, steps, weapon="Rifle") == {"0": 1}
    assert [each.code for each in compiled(project, "{a: weapon.d, out: 'repeat(2, a)'}").problems] == [
        "rolled-once"
    ]


def test_a_list_of_rows_is_added_up_filtered_and_drawn_from(project):
    load = "load: {pick: [S, D], start: [rifle, pistol]}"
    assert odds(project, "{out: total(load.d) + total(load.rg)}", load) == exact(d(3) + 33)
    assert odds(project, "{out: count(load where rg > 12)}", load) == {"1": 1}
    assert odds(project, "{out: random(load).d + 0}", load) == exact(Die([d(3), 1]))


def test_a_row_that_cannot_be_read_says_so_only_when_it_is_picked(project):
    result = compiled(project, "{out: weapon.s + weapon.cost}")
    assert (result.problems, answers(result.site, "c")) == ([], {"out": {"59": 1}})
    for weapon, message in (("Whip", 'S is "S\\+1"'), ("Pistol", "Pistol has no Cost")):
        with pytest.raises(Unanswered, match=message):
            answers(result.site, "c", weapon=weapon)


def test_a_column_that_no_table_has_is_an_error(project):
    (problem,) = compiled(project, "{out: D6}", "weapon: {pick: [S, Trates]}").problems
    assert (problem.code, "Traits" in problem.hint) == ("unknown-table", True)


@pytest.mark.parametrize(
    ("steps", "expected"),
    [
        ("""{out: {table: fire, row: 5, across: '"close"'}}""", d(3)),
        ("{shot: {table: fire, row: D4, across: 2}, out: shot + 0}", Die([0, 2])),
        ("{shot: {table: fire, row: 3, across: D2}, out: shot + shot}", Die([2 * d(3), 4])),
        ("{need: {table: wound, row: weapon.s, across: 9}, out: 0 + (D6 is need)}", Die([0, 1])),
    ],
)
def test_a_two_way_look_up(project, steps, expected):
    assert odds(project, steps, weapon="Rifle") == exact(expected)


def test_each_row_of_a_roll_table_is_its_own_outcome(project):
    sixths = {"Hit. Pinned": 2, "Hit. Wounded": 2, "Dr. Grim arrives": 1, "Dead": 1}
    assert odds(project, "{out: {table: fate}}") == {label: Fraction(n, 6) for label, n in sixths.items()}
    assert odds(project, '{fate: {table: fate}, out: fate is "Hit"}')["yes"] == Fraction(2, 3)
    assert odds(project, "{out: {table: find}}") == {"Dust": 0.5, "Cup": 0.25, "Key": 0.25}


def test_dice_with_faces_of_their_own():
    assert odds_of("D[1, 1, 1, 2, 2, 3]") == exact(Die([1, 1, 1, 2, 2, 3]))
    assert odds_of("highest(reroll(3D[-1, 0, 1], -1), 2)") == exact(
        Die([-1, 0, 1]).reroll([-1], depth=1).highest(3, 2)
    )


@pytest.mark.parametrize(
    ("inputs", "steps", "chance"),
    [
        ("cover: {choose: {Wall: -2, Open: 0}}", '{out: cover is "Wall" and D6 + cover > 1}', Fraction(1, 2)),
        ("", "{out: 'D6 is 0-3 and count(D6, 1-2) > 0'}", Fraction(1, 6)),
        ("n: 2-5", "{out: nD6 is 2}", Fraction(1, 36)),
        ("n: 0-5", "{out: D6 + n >= 4+}", Fraction(1, 2)),
        ("", '{a: {first: {Hit: D6 is 6, Miss: else}}, out: a is "Hit"}', Fraction(1, 6)),
        ("", '{a: {first: {Hit: D6 is 6, else: Miss}}, out: a is "Miss"}', Fraction(5, 6)),
        ("", '{a: {roll: D6, table: {1: Hit, else: Miss}}, out: a is "Miss"}', Fraction(5, 6)),
    ],
)
def test_what_is_plainly_meant_is_accepted(project, inputs, steps, chance):
    assert odds(project, steps, inputs)["yes"] == chance


def test_an_input_that_can_roll_off_the_table_is_a_warning(project):
    (problem,) = compiled(project, "{out: {roll: D6 + m, table: fate}}", "m: 0..2").problems
    assert (problem.severity, problem.code) == ("warning", "missing-row")
    assert "when m is 1: the table has no row for 7" in problem.message
    assert compiled(project, "{out: {roll: 'min(D6 + m, 6)', table: fate}}", "m: 0..2").problems == []


def test_a_step_with_the_odds_of_another_says_so(project):
    calculator = fence("steps: {first: D6, second: D6}\nshow: [first, second]")
    (compiled,) = project.write("game/a.md", f"# A\n\n{calculator}").compile().site.odds.calculators()
    assert compiled.start.charts[1].aside == "Same odds as First"
