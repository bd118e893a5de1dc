import re

import pytest
from rulekeeper.render.place import Place
from rulekeeper.render.rule.body import body_html

TERMS = {
    "Agile": "",
    "Knife": "",
    "Combat": "",
    "Combat Score": "- Also: CS",
    "Line of sight": "",
    "Open": "- Link: no",
    "Waaagh!": "",
    "射撃": "",
}
GLOSSARY = "# Glossary\nWords.\n" + "".join(
    f"## {term}\n{more}\n\nMeans {term}.\n" for term, more in TERMS.items()
)


def links(project, id="rule"):
    site = project.compile().site
    html = body_html(Place(site, "r/x/"), site.rules[id], None)
    return [
        (site.rules[id].section.clauses[0].text, text)
        for id, text in re.findall(r'rk-term.*?preview="(.*?)">(.*?)<', html, re.S)
    ]


@pytest.mark.parametrize(
    ("text", "linked"),
    [
        ("A knife, then a knife.", {"Knife": "knife"}),
        ("Two Knives.", {"Knife": "Knives"}),
        (
            "Add the combat\nscores, then end the combat.",
            {"Combat Score": "combat\nscores", "Combat": "combat"},
        ),
        ("Your cs is not your CS.", {"Combat Score": "CS"}),
        ("Clear lines of sight.", {"Line of sight": "lines of sight"}),
        ("Call a Waaagh! now.", {"Waaagh!": "Waaagh!"}),
        ("敵に射撃する。", {"射撃": "射撃"}),
        ("Make an Agile Manoeuvre.", {}),
        ("A penknife, in open ground, in a glossary.", {}),
        ("`knife` and [a knife](https://example.org)", {}),
        ('A <span class="no-term">knife</span> is no Knife.', {"Knife": "Knife"}),
        ("A [[Knife]] is a knife.", {}),
    ],
)
def test_terms_link_at_their_first_use(project, text, linked):
    project.write("war/glossary.md", GLOSSARY).write("war/a.md", f"# Rule\n{text}")
    assert links(project) == [(f"Means {term}.", shown) for term, shown in linked.items()]


def test_the_nearest_glossary_wins_and_never_another_games(project):
    project.write("war/glossary.md", "## Leader\nA boss.").write(
        "war/race/glossary.md", "## Leader\nIn front."
    )
    for path, title in (("war/a.md", "Gang"), ("war/race/a.md", "Race"), ("peace/a.md", "Other")):
        project.write(path, f"# {title}\nThe Leader moves.")
    found = [links(project, id) for id in ("gang", "race", "other")]
    assert found == [[("A boss.", "Leader")], [("In front.", "Leader")], []]


def test_a_bracket_that_stands_for_a_number_is_no_spelling(project):
    project.write("glossary.md", '# Glossary\n## Blast(3"/5")\nBig.\n## Rapid Fire (X)\nFast.')
    project.write("a.md", '# Rule\nMark an X for Blast (3") and rapid fire.')
    assert [text for _, text in links(project)] == ["Blast", "rapid fire"]
