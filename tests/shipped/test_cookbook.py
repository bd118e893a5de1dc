"""The cookbook's recipes for tables, and the dice bench, against icepool."""

from fractions import Fraction
from itertools import product

import pytest
from icepool import Die, d, d6
from rulekeeper.dice import evaluator
from rulekeeper.dice.bench import bench
from support.calculators import answers, exact
from support.projects import REPOSITORY, new_project


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    project = new_project(tmp_path_factory.mktemp("cookbook"))
    compiled = project.put(
        "docs/cookbook.md", (REPOSITORY / "docs/manual/cookbook.md").read_bytes()
    ).compile()
    assert compiled.problems == []
    return compiled.site


def passes(need):
    return d6.map(lambda face: int(face >= need))


def test_a_whole_shot(site):
    weapons = {"Spark lock": (1, 3, 0, 1, 0), "Hail gun": (d(3), 4, -1, 1, 1), "Sun lance": (1, 8, -3, d6, 0)}
    for name, skill, toughness, save in product(weapons, (2, 5), (3, 4, 9), (3, 7)):
        shots, strength, piercing, damage, steady = weapons[name]
        to_wound = 3 if strength > toughness else 4 if strength == toughness else 5
        through = passes(max(skill - steady, 2)) * passes(to_wound) * (1 - passes(save - piercing))
        found = answers(site, "cookbook-shot", weapon=name, skill=skill, toughness=toughness, save=save)
        assert found["damage"] == exact(Die([shots]) @ (through * damage))


@pytest.mark.parametrize("tough", range(4))
def test_an_injury_that_leads_to_another_table(site, tough):
    wound = (2 @ d6).map(lambda roll: "Limp" if roll < 6 else "Scar" if roll < 10 else "Fever")
    fate = (d6 - tough).map(lambda roll: "Shaken" if roll < 4 else wound if roll < 6 else "Dead")
    assert answers(site, "cookbook-injury", tough=tough)["fate"] == exact(fate)


def test_a_gunnery_chart(site):
    chart = {2: (2, 1, 1, 0), 3: (4, 3, 2, 1), 12: (6, 5, 3, 2)}
    targets, words = ("Closing", "Crossing", "Fleeing"), ("no", "yes")
    for guns, target, close, fog in product(chart, range(3), (0, 1), (0, 1)):
        dice = chart[guns][max(target - close + fog, 0)]
        found = answers(
            site, "cookbook-gunnery", guns=guns, target=targets[target], close=words[close], fog=words[fog]
        )
        assert found["hits"] == exact(dice @ passes(5))


def test_exploding_dice_on_the_bench_score_further_hits():
    settings = bench().start.settings | {"dice": "3", "explode": "yes", "score": "Count hits"}
    chart = evaluator.answer(bench().program, settings, exact=True).charts[1]
    hits = Die([0, 0, 0, 1, 1, 1])
    for _ in range(5):
        hits = Die([0, 0, 0, 1, 1, hits + 1])
    assert {each.label: Fraction(each.chances[0].fraction) for each in chart.outcomes} == exact(3 @ hits)
