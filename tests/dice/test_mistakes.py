import re
from pathlib import Path

import pytest
from support.calculators import fence

KIT = "\n| Item | Weight | Sort |\n|---|---|---|\n| Rope | 2 | Gear |\n| Axe | 3 | Weapon |\n\n^kit\n"
CASES = (Path(__file__).parents[1] / "cases/calculator_mistakes.txt").read_text("utf-8").split("\n===\n")[1:]
_MARK = re.compile(r"  <- ([a-z-]+): (.*)")


@pytest.mark.parametrize("case", CASES, ids=lambda case: _MARK.search(case)[1])
def test_every_mistake_is_reported_at_its_line(project, case):
    source = f"# Rule\n\n{fence(case)}{KIT}"
    marks = {n: mark for n, line in enumerate(source.split("\n"), 1) if (mark := _MARK.search(line))}
    problems = project.write("game/rule.md", _MARK.sub("", source)).compile().problems
    assert sorted((each.line, each.code) for each in problems) == [(n, mark[1]) for n, mark in marks.items()]
    for problem in problems:
        assert (problem.file, problem.severity) == ("rules_src/game/rule.md", "error")
        assert marks[problem.line][2] in f"{problem.message} {problem.hint}"


DOUBLING = "".join(f"  f{n + 1}(): f{n}() + f{n}()\n" for n in range(20))


@pytest.mark.parametrize(
    "steps",
    [
        f"  out: {'-' * 500}1\n",
        f"  out: {'1 + ' * 600}1\n",
        f"  out: f20()\n  f0(): D6\n{DOUBLING}",
        "  out: s0\n  s400: D6\n" + "".join(f"  s{n}: s{n + 1} + 1\n" for n in range(400)),
    ],
    ids=["nested", "long", "doubling", "chained"],
)
def test_a_calculator_past_the_limits_is_refused(project, steps):
    problems = (
        project.write("game/rule.md", "# Rule\n\n" + fence(f"show: out\nsteps:\n{steps}")).compile().problems
    )
    assert {problem.code for problem in problems} == {"calculator-too-big"}


@pytest.mark.parametrize(
    "text", ["", "D6", "- D6", "steps: D6\nshow: a", "steps: {a: [D6]}\nshow: a", "steps: {a: D6}"]
)
def test_a_misshapen_calculator_is_an_error(project, text):
    problems = project.write("game/rule.md", f"# Rule\n\n{fence(text)}").compile().problems
    assert {problem.code for problem in problems} == {"bad-calculator"}


def test_an_id_is_unique_across_the_rules_and_the_manual(project):
    calculator = fence("id: test\nsteps: {a: D6}\nshow: a")
    project.write("game/rule.md", f"# Rule\n\n{calculator}").put("docs/help.md", f"# Help\n\n{calculator}")
    (problem,) = project.compile().problems
    assert (problem.code, problem.file) == ("duplicate-calculator", "docs/help.md")
    assert "rules_src/game/rule.md:3" in problem.message


def test_a_mistake_in_a_used_calculator_is_reported_once_in_its_own_file(project):
    project.write("game/a.md", "# Base\n\n" + fence("id: base\nsteps: {a: nothing}\nshow: a"))
    user = "use: {you: base, foe: base}\nsteps: {b: you.a + foe.a}\nshow: b"
    problems = project.write("game/b.md", f"# User\n\n{fence(user)}").compile().problems
    assert [(problem.file, problem.line) for problem in problems] == [("rules_src/game/a.md", 5)]


@pytest.mark.parametrize("prose", ["Roll again.", "Then see: the chart."])
def test_the_text_after_an_unclosed_calculator_is_not_blamed(project, prose):
    source = f"# Rule\n\n```calculator\nsteps: {{a: D6}}\nshow: a\n\n{prose}\n"
    problems = project.write("game/rule.md", source).compile().problems
    (error,) = [problem for problem in problems if problem.severity == "error"]
    assert (error.line, "no closing ```" in error.message) == (3, True)
