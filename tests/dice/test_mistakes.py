"""Each calculator marks the line of its mistake with `<- code: words of the message or hint`."""

import re


import pytest
from support.calculators import fence

KIT = "\n| Item | Weight | Sort |\n|---|---|---|\n| Rope | 2 | Gear |\n| Axe | 3 | Weapon |\n\n^kit\n"
CASES = """
steps:
  hit: D6 >= skil  <- unknown-name: did you mean "skill"
  wound: hit and D6 is 4+
  skill: 3
  save: D6 +* 1  <- bad-formula: from "* 1"
show: [wound, sav]  <- unknown-name: did you mean "save"
---
steps:
  a: if D6 then 1 else 0  <- wrong-kind: needs yes or no
  b: 1 + (4+)  <- wrong-kind: given a range
  c: if D6 is 6 then "Hit" else 0  <- wrong-kind: same kind
  d: highest(3D6 + 1)  <- wrong-kind: needs dice
  e: explode(D6, 6)  <- wrong-arguments: explode(2D6, 6, 3)
  f: D6 = 6  <- bad-formula: write "is"
  g: count(3D6, 1-2)  <- bad-formula: 1..2
  h: if D6 is 6 then 1  <- bad-formula: all three parts
  i: 4D6kh3  <- bad-formula: highest(4D6, 3)
  j: higest(2D6)  <- unknown-name: did you mean "highest"
  k: D6 x 1.5  <- bad-formula: whole numbers
  l: max(D6, 2  <- bad-formula: needs a ")"
show: a
---
steps:
  a: b + 1
  b: a + D6  <- calculator-cycle: a needs b needs a
  again(): D6 + again()  <- calculator-cycle: again needs again
show: [a]
---
steps:
  hit: D6 is 4+
  hits: repeat(3, hit)  <- rolled-once: make the step a recipe
  more: hit()  <- rolled-once: drop the brackets
  unused(n): n + nothing  <- unknown-name: "nothing"
show: [hits]
---
title: Ruling #2  <- cut-at-hash: "#2" is lost
steps: {a: D6}
show: [a]
---
input: {a: 1}  <- unknown-key: did you mean "inputs"
steps: {a: D6}
---
inputs:
  to hit: 3  <- bad-name: join words with _
  d6: 3  <- bad-name: meaning of its own
  size: {from: 5, to: 1}  <- bad-calculator: swap them
  sort: big  <- bad-calculator: whole number
steps: {a: size + sort}
show: [a]
---
inputs:
  skill: {from: 1, to: 6, start: 9}  <- bad-setting: from 1 to 6
steps: {a: D6 >= skill}
show: [a]
---
inputs:
  pack: {pick: kits}  <- unknown-table: did you mean "kit"
steps: {a: count(pack)}
show: [a]
---
inputs:
  pack: {pick: kit, start: [rope]}
steps:
  a: total(pack.wieght)  <- unknown-name: did you mean "weight"
  b: count(pack.sort, "Wepon")  <- unknown-name: did you mean "Weapon"
  c: pack where weight > D6  <- wrong-kind: cannot depend on dice
checks:
  - {require: D6 > 1, say: Bad luck.}  <- wrong-kind: cannot depend on dice
  - {require: count(pack) < 3, say: Too much., rule: ^nowhere}  <- unknown-check-rule: ^nowhere
  - {require: count(pack) < 3, say: Too much, far too much.}  <- unknown-key: a comma ends a value
show: [a]
---
inputs: {n: 1}
steps:
  a: D6 / n
  b: D6 is 5+
show: [a]
examples:
  - {name: Zero, with: {n: 0}}  <- no-answer: divides by zero
  - {name: Wrong, expect: {b: {yes: 1/2}}}  <- example-fails: it is 1/3
  - {name: Rounded, expect: {b: {yes: 33.4%}}}  <- example-fails: 33.33%
  - {name: Unsure, expect: {b: yes}}  <- example-fails: yes (33.3%)
  - {name: Typo, with: {m: 2}}  <- unknown-name: no input "m"
  - {name: Passes, fails: [Too much.]}  <- example-fails: what fails is: nothing
  - {name: Right, expect: {b: {yes: 33.3%, no: 2/3}, a: {mean: 3.5, 5+: 1/3}}}
---
steps:
  a: 1000000D1000000  <- calculator-too-big: over the limit
show: [a]
---
steps:
  a:
    roll: D6
    table:
      1-3: Low
      3+: High  <- bad-calculator: overlap
show: [a]
---
steps:
  a:  <- no-answer: no row for 6
    roll: D6
    table: {1-5: Low}
show: [a]
---
id: self
use: {again: self}  <- calculator-cycle: self uses self
steps: {a: D6}
show: [a]
---
use: {you: fighter}  <- unknown-calculator: "fighter"
steps: {a: D6}
show: [a]
""".split("---\n")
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
