import pytest

OFFICIAL = "# Disarm\n- Id: old\n\nOne. ^one\n\nTwo."


@pytest.mark.parametrize(("status", "replaced"), [("house", True), ("proposed", False), ("retired", False)])
def test_only_a_rule_in_force_replaces(project, status, replaced):
    project.write("book.md", OFFICIAL).write(
        "house.md", f"# Disarm\n- Status: {status}\n- Replaces: [[Disarm]]\n\nNew."
    )
    compiled = project.compile()
    assert (compiled.site.rules["old"].is_replaced, compiled.problems) == (replaced, [])


def test_replacing_a_clause_leaves_the_rule_standing(project):
    site = (
        project.write("a.md", f"{OFFICIAL}\n# New\n- Replaces: [[old#^one]], and page 4\n\nx").compile().site
    )
    assert [(by.kind, by.by, by.clause) for by in site.rules["old"].displaced] == [("replaces", "new", "1")]
    assert not site.rules["old"].is_replaced


def test_a_cycle_is_an_error_that_names_its_rules(project):
    source = "".join(f"# {a}\n- Replaces: [[{b}]]\n\nText {a}.\n" for a, b in ("AB", "BC", "CA"))
    [problem] = project.write("a.md", source).compile().problems
    assert (problem.severity, problem.code) == ("error", "replacement-cycle")
    assert problem.line in (2, 6, 10)
    assert '"A" replaces "B"' in problem.message or '"A", which replaces "B"' in problem.message


def test_a_broken_replacement_stops_the_build(project):
    [problem] = project.write("a.md", "# A\n- Replaces: [[Nothing]]\n\nx").compile().problems
    assert (problem.severity, problem.line) == ("error", 2)


@pytest.mark.parametrize("name", ["one", "two"])
def test_an_embed_of_either_of_two_replaced_clauses_shows_what_replaces_both(project, name):
    house = "# New\n- Replaces: [[old#^one]], [[old#^two]]\n\nBoth are new."
    project.write("a.md", f"{OFFICIAL} ^two\n\nThree.\n{house}\n# Sheet\n\n![[old#^{name}]]")
    sheet = project.build("--strict").rules()["sheet"]["text"]
    assert ("Both are new." in sheet, "Three." in sheet) == (True, False)
    assert "Both are new." in project.html("r/sheet")


BOOK = "# Rulebook\n\nWelcome.\n\n## Disarm\n\nOne. ^one\n\n## Parry\n\nTwo.\n\n## Hit and run\n\nThree."


@pytest.mark.parametrize(
    ("typed", "replaced"),
    [
        ("Disarm", ["Disarm"]),
        ("[disarm]", ["Disarm"]),
        ('the "Disarm" rule.', ["Disarm"]),
        ("Disarm#^one", ["Disarm"]),
        ("Disarm and Parry", ["Disarm", "Parry"]),
        ("Hit and run", ["Hit and run"]),
        ("Rulebook", []),
        ("Disarm, page 23", []),
        ("Shove", []),
        ("Ramming", []),
    ],
)
def test_a_rule_of_the_game_is_replaced_even_if_it_is_named_without_brackets(project, typed, replaced):
    project.write("war/book.md", BOOK).write("sea/book.md", "# Ramming\n\nSink.")
    compiled = project.write("war/house.md", f"# Shove\n- Replaces: {typed}\n\nPush.").compile()
    assert [rule.title for rule in compiled.site.rules.values() if rule.replaced_by] == replaced
    assert [(p.code, p.line) for p in compiled.problems] == [("bare-name", 2)] * bool(replaced)


def test_a_bare_name_follows_the_rule_that_comes_and_goes(project):
    project.write("war/house.md", "# Harder\n- Amends: Disarm\n\nChange: ~~One~~ Once").build()
    assert project.write("war/book.md", BOOK).build().rules()["disarm"]["text"] == "Once."
    assert "side-by-side/harder/" in project.html("rules/war/house")
    project.write("war/book.md", "# Rulebook\n\nWelcome.").build("--strict")
    assert "side-by-side/harder/" not in project.html("rules/war/house")


TWO = "# Disarm\n\nOne. ^one\n\nTwo. ^two\n"
TWO += "# A\n- Replaces: [[Disarm{}]]\n\nAy.\n{} B\n- Replaces: [[Disarm{}]]\n{}\nBee."


@pytest.mark.parametrize(("first", "second"), [("", ""), ("#^one", "#^one"), ("", "#^two"), ("#^one", "")])
def test_two_rules_that_replace_the_same_words_clash(project, first, second):
    [problem] = project.write("a.md", TWO.format(first, "#", second, "")).compile().problems
    assert (problem.severity, problem.code, problem.line) == ("error", "amendment-clash", 11)
    assert '"A" at rules_src/a.md:7' in problem.message


@pytest.mark.parametrize(
    ("parts", "text"),
    [
        (("#^one", "#", "#^two", ""), "Ay.\nBee."),
        (("", "#", "", "- Replaces: [[A]]\n"), "Bee."),
        (("", "#", "", "- Amends: [[A]]\n"), "Ay.\nBee."),
        (("", "##", "", ""), "Ay.\nBee."),
        (("", "#", "", "- Status: proposed\n"), "Ay."),
        (("", "#", "", "- Status: retired\n"), "Ay."),
    ],
)
def test_two_replacements_that_know_of_each_other_do_not_clash(project, parts, text):
    compiled = project.write("a.md", TWO.format(*parts)).compile()
    assert (compiled.site.rules["disarm"].text, compiled.problems) == (text, [])
