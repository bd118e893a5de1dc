import re
from pathlib import Path

import pytest
from bs4 import BeautifulSoup
from rulekeeper.render.place import Place
from rulekeeper.render.rule.body import body_html

BOOK = {
    "Disarm": """\
## Disarm

1. Pick an enemy within 2" and roll. ^pick
2. On a **4+** they drop one weapon. A 6 always fails.

Example: A sword falls.
""",
    "Boltgun": """\
## Boltgun

| Weapon | D | Cost | Traits |
|---|---|---|---|
| Boltgun | 1 | 55 | Rapid Fire |
| - Gas shells | 1 | 25 | |
""",
}
CASES = (Path(__file__).parents[1] / "cases/amendments.txt").read_text("utf-8").split("\n=== ")[1:]


def described(compiled, rule):
    for clause in rule.clauses:
        standing = f"[{clause.standing}] " if clause.standing and clause.in_force else ""
        yield f"{clause.number} {standing}{clause.text if clause.in_force else 'dead'}".rstrip()
    for problem in compiled.problems:
        yield f"! {problem.line} {problem.severity} {problem.code}"


@pytest.mark.parametrize("case", CASES, ids=[case.partition("\n")[0] for case in CASES])
def test_case(project, case):
    source, expected = case.partition("\n")[2].rsplit("\n---\n", 1)
    compiled = project.write("a.md", re.sub(r"BOOK (\w+)", lambda name: BOOK[name[1]], source)).compile()
    rule = next(iter(compiled.site.rules.values()))
    assert "\n".join(described(compiled, rule)) == expected.strip()

    page = BeautifulSoup(body_html(Place(compiled.site, ""), rule, rule.fragment), "html.parser")
    for dead in page.select("[hidden], s, [data-not-played], .rk-chance"):
        dead.extract()
    shown = {c["data-clause"]: re.findall(r"\w+", c.get_text(" ")) for c in page.select("[data-clause]")}
    for clause in rule.clauses:
        if clause.kind != "ruling":
            assert shown.get(clause.number, []) == re.findall(r"\w+", clause.text)
