"""A folder written for another tool keeps its order, its links and what it includes."""

import re

import pytest
from rulekeeper.read.document import read_document

PHASES = ["Movement", "Shooting", "End"]


def titles(project):
    return [child.title for child in project.compile().site.root.children[0].children]


def problems(project):
    return [(problem.code, problem.file[10:], problem.line) for problem in project.compile().problems]


def targets(project, id):
    compiled = project.compile()
    assert compiled.problems == []
    return [target.rule for target in compiled.site.rules[id].targets]


def html(markdown):
    return repr(read_document("a.md", "a.md", markdown)[0].sections[0])


@pytest.mark.parametrize("key", ["sidebar_position:", "nav_order:", "weight:", "sidebar:\n  order:"])
def test_order_in_front_matter(project, key):
    for number, title in enumerate(PHASES):
        project.write(f"game/{title}.md", f"---\n{key} {number}\n---\nText.")
    assert titles(project) == PHASES


def test_a_page_follows_its_parent(project):
    for name, front in [("A", "2"), ("B", "1"), ("C", "1\nparent: A"), ("D", "9\nparent: B")]:
        project.write(f"game/{name}.md", f"---\nnav_order: {front}\n---\nText.")
    assert titles(project) == ["B", "D", "A", "C"]


def test_a_summary_orders_files_and_folders_and_is_no_page(project):
    for path in ("movement.md", "shooting/guns.md", "end.md", "appendix.md"):
        project.write(f"game/{path}", "Text.")
    links = "[Move](movement.md)\n\n## Part\n- [Guns](./shooting/guns.md)\n  - [End](end.md)"
    project.write("game/SUMMARY.md", f"# Summary\n{links}")
    assert titles(project) == [*PHASES, "Appendix"]
    project.write("game/SUMMARY.md", f"# Summary\nA turn has three phases.\n\n{links}")
    assert "Summary" in titles(project)


def test_a_category_names_and_places_its_folder(project):
    for number, title in enumerate(PHASES):
        project.write(f"game/{9 - number}/a.md", "Text.")
        project.write(
            f"game/{9 - number}/_category_.json", f'{{\n\t"label": "{title}", "position": {number}}}'
        )
    assert titles(project) == PHASES
    assert problems(project.write("game/9/_category_.json", "{")) == [
        ("bad-yaml", "game/9/_category_.json", 2)
    ]


@pytest.mark.parametrize(("heading", "name"), [("# Welcome", "Star wars"), ("# X-Wing", "X-Wing")])
def test_no_game_is_called_home(project, heading, name):
    project.write("star-wars/index.md", f"---\ntitle: Home\n---\n{heading}\nText.")
    assert project.compile().site.root.children[0].title == name


def test_links_as_other_tools_spell_them(project):
    project.write("game/rules/move.md", "---\naliases: ['Run, fast']\npermalink: /fast/\n---\n# Move\nText.")
    project.write("game/guide/towns.md", "# Towns\nText.").write("game/atlas/towns.md", "# Other\nText.")
    links = "[a](docs/rules/move.md) [[Vault/rules/move]] [[run, fast]] [b](/fast/) [c](towns)"
    project.write("game/guide.md", f"# Guide\n{links}")
    assert targets(project, "guide") == ["move"] * 4 + ["towns"]
    assert project.compile().site.rules["move"].section.details.also == ("Run, fast",)


def test_a_link_to_a_missing_folder_finds_no_namesake(project):
    project.write("game/cover.md", "# Cover\nSee [next](next/cover.md).")
    assert problems(project) == [("broken-reference", "game/cover.md", 2)]


def test_links_to_the_old_site(project):
    project.write("game/move.md", "# Move\nText.\n## Run\nText.")
    links = "[a](http://www.old.org/wiki/move/#run) https://old.org/wiki/move. [b](https://old.org/wikis)"
    project.write("game/a.md", f"# A\n{links}")
    assert targets(project, "a") == []
    project.put(
        "mkdocs.yml",
        "theme: material\nsite_name: A\nplugins:\n- rulekeeper:\n    former_urls: [https://old.org/wiki/]",
    )
    assert targets(project, "a") == ["run", "move"]


def test_a_glossary_by_front_matter_and_as_a_definition_list(project):
    terms = "# Traits\nBlast\n: Uses a template,\n  always.\n\nRapid Fire\n\n:   Roll dice.\n\n    Or jam."
    project.write("game/book/traits.md", f"---\nglossary: true\n---\n{terms}")
    rules = project.write("game/guns.md", "# Guns\nSome have rapid fire.").build().compile().site.rules
    assert (rules["blast"].text, rules["rapid-fire"].text) == (
        "Uses a template, always.",
        "Roll dice.\nOr jam.",
    )
    assert re.search(r'#rapid-fire"[^>]*>rapid fire<', project.html("rules/game/guns"))


@pytest.mark.parametrize(
    ("lines", "breaks"),
    [
        ("**Move** 4\n**Wounds** 3\n**Save** 5+", 2),
        ("*Large beast*\n**Move:** 4\n**Save:** 5+", 1),
        ("Range: 24\nDamage: 2", 1),
        ("A fighter may\n**Charge** once.", 0),
        (
            "**Charge.** If it moves at least 20 feet toward a target and then hits using\n**Horn** it wins.",
            0,
        ),
        ("**Note** that you may\n**never** run.", 0),
    ],
)
def test_labelled_lines_stay_apart_and_prose_flows(lines, breaks):
    assert html(lines).count("<br>") == breaks


@pytest.mark.parametrize(
    ("callout", "is_folded"),
    [
        ("> [!tip]- T\n> x", True),
        ("??? tip\n    x", True),
        ("> [!tip]+ T\n> x", False),
        ("???+ tip\n    x", False),
    ],
)
def test_a_folded_callout(callout, is_folded):
    assert bool(re.search("<details[^>]*><summary>", html(callout))) == is_folded


INCLUDES = [
    "{{#include _jam.md}}",
    '--8<-- "_jam.md"',
    "{% include _jam.md %}",
    'import Jam from "./_jam.md";\n\n<Jam />',
]


@pytest.mark.parametrize("include", INCLUDES)
def test_an_include_is_current_public_and_shown_once(project, include):
    project.write("game/guns.md", f"# Guns\n{include}\n\nAfter.")
    for number in "12":
        jam = f"---\ntitle: Jam\n---\nJams on a {number}. <!-- SECRET -->\n## Clearing\n- Id: clear\n\nWait."
        compiled = project.write("game/_jam.md", jam).compile()
        texts = {id: rule.text for id, rule in compiled.site.rules.items()}
        assert (texts, compiled.problems) == ({"guns": f"Jams on a {number}.", "clear": "Wait.\nAfter."}, [])
    wordings = [rule.section.wording for rule in compiled.site.rules.values()]
    assert wordings == ["Jams on a 2.", "Wait.\n\nAfter."]


@pytest.mark.parametrize(
    "others",
    [
        {"_jam.md": "SECRET"},
        {"a.md": "# A\n{{#include _used.md}}\n<!-- {{#include _jam.md}} -->", "_used.md": "Text."},
        {"next.md": "---\ndraft: true\n---\n{{#include _jam.md}}"},
    ],
)
def test_a_part_that_no_page_includes_is_held_back(project, others):
    for path, text in ({"a.md": "# A\nText.", "_jam.md": "# Jam\nSECRET"} | others).items():
        project.write(f"game/{path}", text)
    assert problems(project) == [("doubtful-draft", "game/_jam.md", 1)]
    assert [rule.text for rule in project.compile().site.rules.values()] == ["Text."]


@pytest.mark.parametrize(
    "files",
    [
        {"_first.md": "## First\nShown."},
        {"_first.md": "---\ntitle: First\n---\nShown."},
        {"_index.md": "Shown."},
        {"_first.md": "Shown.", "a.md": "# A\nSee [this](_first.md)."},
    ],
)
def test_a_page_whose_name_starts_with_an_underscore_is_published(project, files):
    for path, text in files.items():
        project.write(f"game/{path}", text)
    assert problems(project) == []
    assert "Shown." in [rule.text for rule in project.compile().site.rules.values()]


@pytest.mark.parametrize(
    "target",
    ["draft.md", "_drafts/a.md", ".hidden.md", "../../mkdocs.yml", "../../../out.md", "a.md", "no.md"],
)
def test_what_may_not_be_included(project, target):
    project.write("game/draft.md", "---\ndraft: true\n---\nSECRET").put("../out.md", "SECRET")
    project.write("game/_drafts/a.md", "SECRET").write("game/.hidden.md", "SECRET")
    project.write("game/a.md", f"# A\nText.\n\n{{{{#include {target}}}}}")
    assert problems(project) == [("bad-include", "game/a.md", 4)]
    assert project.compile().site.rules["a"].text == "Text."


@pytest.mark.parametrize(("part", "text"), [("3:5", "Two."), ("1", "One."), ("last", "Three.")])
def test_a_part_of_a_file_opens_no_comment(project, part, text):
    parts = "One.\n<!--\nSECRET\n-->\nTwo.\n<!-- ANCHOR: last -->\nThree.\n<!-- ANCHOR_END: last -->"
    project.write("b.md", parts).write("a.md", f"# A\n{{{{#include b.md:{part}}}}}")
    assert project.compile().site.rules["a"].text == text
