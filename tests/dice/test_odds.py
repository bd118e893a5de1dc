"""What formulas mean, with icepool as the oracle where the odds are too long to write."""

from textwrap import dedent

import pytest
import yaml
from icepool import Die, d, d6, map_function
from rulekeeper.dice.evaluator import Unanswered
from support.calculators import exact, odds_of

LONG_ODDS = {
    "3d6": 3 @ d6,
    "60D6": 60 @ d6,
    "5D100": 5 @ d(100),
    "D%": d(100),
    "D66": 10 * d6 + d6,
    "2D6x10": (2 @ d6) * 10,
    "D6xD6": d6 * d6,
    "(D3 + 1)D6": (d(3) + 1) @ d6,
    "2D(D3 x 2)": d(3).map(lambda sides: 2 @ d(2 * sides)),
    "(D6 - 5) / 2": (d6 - 5) // 2,
    "−D4 × 2 + 7 ÷ 2": -d(4) * 2 + 3,
    "highest(15D10, 4)": d(10).highest(15, 4),
    "lowest(9D8, 3)": d(8).lowest(9, 3),
    "max(3D6)": d6.highest(3),
    "min(2D6, D12, 9)": map_function(lambda a, b: min(a, b, 9))(2 @ d6, d(12)),
    "count(12D6, 1, 5..6)": 12 @ Die([1, 0, 0, 0, 1, 1]),
    "count(reroll(7D6, 2 or less), 4 or more)": 7
    @ d6.reroll([1, 2], depth=1).map(lambda face: int(face > 3)),
    "explode(4D6, 6, 3)": 4 @ d6.explode(depth=3),
    "highest(explode(3D6, 5+, 2))": d6.explode([5, 6], depth=2).highest(3),
    "repeat(4, if D6 is 6 then 1000 else D2)": 4 @ (d6 == 6).if_else(1000, d(2)),
    "repeat(2D4, highest(3D6))": (2 @ d(4)) @ d6.highest(3),
    "(12D6 >= 9D8) + (2D6 is 2D6)": (12 @ d6 >= 9 @ d(8)) + (2 @ d6 == 2 @ d6),
}


@pytest.mark.parametrize("formula", LONG_ODDS)
def test_a_formula_has_the_odds_that_icepool_gives(formula):
    assert odds_of(formula) == exact(LONG_ODDS[formula])


@pytest.mark.parametrize(
    ("steps", "expected"),
    [
        ("{a: D6, out: a - a}", {"0": "1"}),
        ("{a(): D2, out: a() - a()}", {"-1": "1/4", "0": "1/2", "1": "1/4"}),
        ("{twice(a): a + a, out: twice(D2)}", {"2": "1/2", "4": "1/2"}),
        ("{a: D2, out: 'repeat(2, a + D1)'}", {"4": "1/2", "6": "1/2"}),
        ("{passes(need): D6 is need, out: passes(5+) or passes(6)}", {"yes": "4/9", "no": "5/9"}),
        ("{skill: 3, out: D6 is skill+ and not D2 is 1}", {"yes": "1/3", "no": "2/3"}),
        ("{skill: 3, out: D6 is skill + 1}", {"yes": "1/6", "no": "5/6"}),
        ("{x: 3, n: 2, out: x x n D1 x x}", {"18": "1"}),
        ("{out: highest(0D6) + (1 - 3)D6}", {"0": "1"}),
        ("{out: Yes + yes x 2}", {"3": "1"}),
        ("{n: D2 - 1, share: 6 / n, out: if n is 0 then 0 else share}", {"0": "1/2", "6": "1/2"}),
        (
            "{out: {roll: D6, table: {1-2: Miss, '3, 5': Hit, 4: Hit, 6+: 'No'}}}",
            {"Miss": "1/3", "Hit": "1/2", "No": "1/6"},
        ),
        ("{n: {roll: D2, table: {1: '+1', 2: -2}}, out: n x 2}", {"2": "1/2", "-4": "1/2"}),
        ("{a: D3, out: {first: {Low: a < 2, High: a >= 1}}}", {"Low": "1/3", "High": "2/3"}),
        (
            """{c(): {first: {H: D2 is 1, T: otherwise}}, out: 'count(repeat(2, c()), "h")'}""",
            {"0": "1/4", "1": "1/2", "2": "1/4"},
        ),
    ],
)
def test_names_recipes_and_blocks(steps, expected):
    found = odds_of(yaml.load(steps, yaml.BaseLoader))
    assert {outcome: str(chance) for outcome, chance in found.items()} == expected


@pytest.mark.parametrize(
    ("formula", "worths"),
    [
        ("count(pool, 4+) + 2 x count(pool, 6)", [0, 0, 0, 1, 1, 3]),
        ("count(pool, 5, 6) x 3 - count(pool, 1) - count(pool)", [-2, -1, -1, -1, 2, 2]),
        ("max(count(pool, 4+), 0) + count(pool, 6)", [0, 0, 0, 1, 1, 2]),
        ("count(pool, 1) + count(pool, 6) + total(pool)", [2, 2, 3, 4, 5, 7]),
        ("count(pool, 6) x 1000 - count(pool, 6)", [0, 0, 0, 0, 0, 999]),
    ],
)
def test_a_large_named_pool_can_be_read_several_ways(formula, worths):
    assert odds_of({"pool": "24D6", "out": formula}) == exact(24 @ Die(worths))


def test_a_count_that_is_doubled_step_by_step_is_exact_until_it_is_too_large():
    def doubled(times):
        steps = {f"s{n + 1}": f"s{n} + s{n}" for n in range(times)}
        return odds_of({"s0": "count(2D6, 6)", **steps, "out": f"s{times}"})

    assert doubled(35) == exact(2 @ Die([0, 0, 0, 0, 0, 2**35]))
    with pytest.raises(Unanswered, match="grows beyond"):
        doubled(45)


def test_counts_of_two_pools_stay_apart():
    assert odds_of("count(3D6, 6) - count(3D6, 6)") == exact(3 @ (d6 == 6) - 3 @ (d6 == 6))


def test_a_long_duel_costs_no_more_than_its_rounds():
    rounds = dedent("""
        red{1}: if blue{0} > 0 then max(red{0} - D3 + 1, 0) else red{0}
        blue{1}: if red{1} > 0 then max(blue{0} - D2 + 1, 0) else blue{0}
    """)
    text = "red0: 8\nblue0: 6" + "".join(rounds.format(n, n + 1) for n in range(20)) + "out: red20 - blue20"
    state = Die([(8, 6)])
    for _ in range(20):
        state = state.map(
            lambda red, blue: (d(3).map(lambda hit: max(red - hit + 1, 0)) if blue else red, blue)
        )
        state = state.map(
            lambda red, blue: (red, d(2).map(lambda hit: max(blue - hit + 1, 0)) if red else blue)
        )
    assert odds_of(yaml.load(text, yaml.BaseLoader)) == exact(state.map(lambda red, blue: red - blue))


@pytest.mark.parametrize(
    ("formula", "code", "words"),
    [
        ("1000000D1000000", "too-big", "over the limit"),
        ("(100D100)D6", "too-big", "too many combinations|over the limit"),
        ("D10000 x D10000", "too-big", "too many combinations"),
        ("explode(D6, 6, 1000)", "too-big", "over the limit of 100"),
        ("repeat(1000, repeat(1000, D6))", "too-big", "digits"),
        ("6 / (D6 - 1)", "no-answer", "divides by zero"),
        ("2D0", "no-answer", "at least one side"),
        ("999999999999 x 999999999999", "no-answer", "grows beyond"),
    ],
)
def test_what_has_no_answer_is_refused(formula, code, words):
    with pytest.raises(Unanswered, match=words) as refused:
        odds_of(formula)
    assert refused.value.code == code
