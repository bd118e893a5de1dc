"""`rulekeeper odds`, and through it lists, checks and calculators that use others."""

import json

import pytest
from support.calculators import fence
from support.skirmish import skirmish


def odds(project, calculator, *settings):
    result = project.run(
        "odds", "--calculator", calculator, "--json", *(f"--set={each}" for each in settings)
    )
    assert result.code == 0, result.err
    return json.loads(result.out)


def test_an_expression_needs_no_project(project):
    (project.root / "mkdocs.yml").unlink()
    assert json.loads(project.run("odds", "D6 is 5+", "--json").out) == {
        "result": {"yes": "1/3", "no": "2/3"}
    }


def test_the_chart_never_rounds_to_certain_or_impossible(project):
    lines = [line.split() for line in project.run("odds", "5D6").out.splitlines()]
    assert lines[0] == ["Result:", "mean", "17.5"]
    assert lines[2] == ["5", "<0.1%", "100%", "1/7776"]
    assert lines[3][:3] == ["6", "0.1%", ">99.9%"]


def test_rows_can_be_picked_twice_and_given_states(project):
    assert odds(skirmish(project), "scout", "pack=Dagger, dagger (stowed), pike long stowed", "skill=6") == {
        "hits": {"0": "5/6", "1": "1/6"},
        "blades": {"Dagger": "1"},
        "dropped": {"Dagger": "2/3", "Pike, long": "1/3"},
    }
    assert odds(project, "scout", "pack=") == {
        "hits": {"0": "1"},
        "blades": {"none": "1"},
        "dropped": {"Nothing": "1"},
    }


def test_used_calculators_are_independent_copies(project):
    assert odds(skirmish(project), "duel") == {
        "result": {"Win": "1/2", "Draw": "3/8", "Loss": "1/8"},
        "weather": {"Clear": "2/3", "Fog": "1/3"},
    }
    assert odds(project, "duel", "tired=yes", "you.pack=", "ground=level")["result"] == {
        "Draw": "2/3",
        "Loss": "1/3",
    }


def test_a_failed_check_goes_to_standard_error(project):
    result = skirmish(project).run(
        "odds", "--calculator", "duel", "--set", "foe.pack=dagger,pike long", "--json"
    )
    assert result.err == "Not allowed: Foe: Too few hands.\n"
    assert "result" in json.loads(result.out)


def test_the_nearest_table_of_a_name_is_used(project):
    table = "| Item | Cost |\n|---|---|\n| Rope | {} |\n\n^prices\n\n"
    calculator = fence("inputs: {item: {pick: prices, start: rope}}\nsteps: {cost: item.cost}\nshow: cost")
    project.write("old/prices.md", "# Old prices\n\n" + table.format(1))
    project.write("new/prices.md", "# New prices\n\n" + table.format(5))
    project.write("new/shop.md", "# Shop\n\n" + calculator)
    assert odds(project, "shop") == {"cost": {"5": "1"}}
    project.write("new/prices.md", "# New prices\n\n" + table.format(7))
    assert odds(project, "shop") == {"cost": {"7": "1"}}
    project.write("new/sale.md", "# Sale\n\n" + table.format(2))
    assert [problem.code for problem in project.compile().problems] == ["ambiguous-table"]


@pytest.mark.parametrize(
    ("arguments", "code", "words"),
    [
        (["D6 +"], 1, "given a range"),
        (["D6 / 0"], 1, "divides by zero"),
        (["--calculator", "scot"], 1, 'did you mean "scout"'),
        (["--calculator", "scout", "--set", "skil=2"], 1, 'did you mean "skill"'),
        (["--calculator", "scout", "--set", "skill=7"], 1, "from 1 to 6"),
        (["--calculator", "scout", "--set", "pack=spoon"], 1, "one of Dagger"),
        (["--calculator", "duel", "--set", "foe.skill=2"], 1, 'no input "foe.skill"'),
        (["--calculator", "scout", "--set", "skill"], 2, "NAME=VALUE"),
        (["D6", "--set", "a=1"], 2, "needs --calculator"),
        ([], 2, "required"),
    ],
)
def test_a_bad_request_is_explained(project, arguments, code, words):
    result = skirmish(project).run("odds", *arguments)
    assert (result.code, result.out) == (code, "")
    assert words in result.err
