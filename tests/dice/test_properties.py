"""The evaluator against enumeration, and its sample rolls against its own exact odds."""

import json
from collections import Counter
from contextlib import suppress
from math import sqrt
from random import Random

import pytest
from rulekeeper.runtime.quickjs import Module
from support.calculators import odds_of, program_of
from support.naive_dice import Inventor, TooSlow

ROLLS = 400


def invented(seed):
    random, odds = Random(seed), {}
    while len(odds) < 2:
        with suppress(TooSlow):
            steps, odds = Inventor(random).calculator()
    return steps, {str(outcome): chance for outcome, chance in odds.items()}


@pytest.mark.parametrize("batch", range(6))
def test_random_calculators_have_the_odds_found_by_enumeration(batch):
    for seed in range(batch * 15, batch * 15 + 15):
        steps, expected = invented(seed)
        assert odds_of(steps) == expected, steps


@pytest.fixture(scope="module")
def roll_many():
    module = Module("dice/calculate.js")
    return module._engine.eval("""(json, times) => {
        let state = 1;
        const choose = (count) => Math.floor(((state = (state * 48271) % 2147483647) / 2147483647) * count);
        const program = JSON.parse(json);
        const { roll } = modules["dice/calculate.js"];
        return JSON.stringify(Array.from({ length: times }, () => roll(program, {}, choose)));
    }""")


@pytest.mark.parametrize("seed", range(1000, 1012))
def test_sample_rolls_follow_the_exact_odds(roll_many, seed):
    steps, expected = invented(seed)
    seen = Counter(lines[-1]["value"] for lines in json.loads(roll_many(program_of(steps), ROLLS)))
    assert seen.keys() <= expected.keys(), steps
    for outcome, chance in expected.items():
        assert abs(seen[outcome] - ROLLS * chance) <= 4 * sqrt(ROLLS * chance * (1 - chance)) + 2, steps


def test_a_sample_roll_shows_what_became_of_each_die(roll_many):
    program = program_of("highest(explode(reroll(4D6, 1), 6, 1), 2)")
    marks = Counter()
    for (line,) in json.loads(roll_many(program, 100)):
        (thrown,) = line["throws"]
        dice = [(die["face"], die["mark"]) for die in thrown["dice"]]
        standing = []
        for face, mark in dice:
            if mark == "added":
                assert standing[-1] == 6
                standing[-1] += face
            elif mark == "re-rolled":
                assert face == 1
            else:
                standing.append(face)
        assert len(standing) == 4
        assert int(line["value"]) == sum(sorted(standing)[2:])
        marks.update(mark for _, mark in dice)
    assert marks["kept"] == 200
    assert marks["added"] > 0
    assert marks["re-rolled"] > 0
