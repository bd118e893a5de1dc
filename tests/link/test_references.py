import pytest

COVER = """
    # Cover

    Hide. ^hide

    <a name="withdraw"></a>

    ## Falling back

    Run <a name="fast"></a>away.

    ## Melee

    ### Effects

    First.

    ## Shooting

    ### Effects

    Second.

    | D6 | Result |
    |---|---|
    | 1-6 | Hit |
    ^hits
"""
PAGE = "rules/war/combat/cover/"


def follow(project, reference, origin="war/combat/from.md"):
    compiled = project.write(origin, f"# Origin\n\nSee\n{reference}.").compile()
    target = compiled.site.rules["origin"].targets[0]
    return target and f"{target.address}#{target.fragment}", compiled.problems


@pytest.mark.parametrize(
    ("reference", "fragment"),
    [
        ("[x](cover.md)", ""),
        ("[x](./cover)", ""),
        ("[x](../cover/)", ""),
        ("[x](/combat/cover/)", ""),
        ("[x](/docs/combat/cover)", ""),
        ("[x](/war/combat/cover.html)", ""),
        ("[x](cover.md/#falling-back)", "falling-back"),
        ("[x](Cover.md#Falling%20back)", "falling-back"),
        ("[x](cover.md#withdraw)", "falling-back"),
        ("[x](cover.md#fast)", "fast"),
        ("[x](cover.md#effects)", "melee-effects"),
        ("[x](cover.md#effects_1)", "shooting-effects"),
        ("[x](cover.md#effects-1)", "shooting-effects"),
        ("[x](cover.md#melee)", "melee"),
        ('<a href="cover.md#fast">x</a>', "fast"),
        ("[[Falling back]]", "falling-back"),
        ("[[falling  BACK|run]]", "falling-back"),
        ("[[shooting-effects]]", "shooting-effects"),
        ("[[cover#^hide]]", "cover:hide"),
        ("[[Cover#^hits]]", "^hits"),
        ("[[Cover#Falling back]]", "falling-back"),
        ("[[combat/cover]]", ""),
    ],
)
def test_every_spelling_resolves(project, reference, fragment):
    assert follow(project.write("war/combat/cover.md", COVER), reference) == (f"{PAGE}#{fragment}", [])


def test_a_file_name_with_a_space(project):
    assert (
        follow(project.write("war/combat/my file.md", "Text."), "[x](my%20file.md)")[0]
        == "rules/war/combat/my file/#"
    )


@pytest.mark.parametrize(
    ("reference", "hint"),
    [
        ("[[Faling back]]", '"Falling back"'),
        ("[x](covr.md)", '"cover.md"'),
        ("[x](../../cover.md)", '"cover.md"'),
        ("[x](cover.md#faling-back)", '"falling-back"'),
        ("[[cover#^hid]]", '"^hide"'),
    ],
)
def test_a_broken_reference_warns_with_the_nearest_name(project, reference, hint):
    target, [problem] = follow(project.write("war/combat/cover.md", COVER), reference)
    assert (target, problem.severity, problem.file, problem.line) == (
        None,
        "warning",
        "rules_src/war/combat/from.md",
        4,
    )
    assert problem.hint == f"did you mean {hint}?"


def test_an_ambiguous_reference_names_both_places(project):
    target, [problem] = follow(project.write("war/combat/cover.md", COVER), "[[Effects]]")
    assert (target, problem.code) == (None, "ambiguous-reference")
    assert "cover.md:13 or rules_src/war/combat/cover.md:19" in problem.message


@pytest.mark.parametrize("reference", ["[[Cover]]", "[[cover]]"])
def test_the_nearest_rule_wins_even_over_another_games_id(project, reference):
    project.write("peace/a.md", "# Cover\n- Id: cover\n\nOther game.").write("war/b.md", "# Cover\nOwn game.")
    assert follow(project, reference)[0].startswith("rules/war/b/")


def test_a_former_title_or_place_still_resolves_with_a_warning(project):
    project.write(
        "war/old.md", "# Duck\nGet down low behind the nearest wall, and stay there until the shooting stops."
    ).build("--record")
    (project.root / "rules_src/war/old.md").unlink()
    project.write(
        "war/new.md", "# Dive\nGet down low behind the nearest wall, and stay there until the shooting stops."
    )
    assert follow(project, "[[duck]]") == ("rules/war/new/#duck", [])
    for reference in ("[[Duck]]", "[x](../old.md#duck)"):
        target, problems = follow(project, reference)
        assert target == "rules/war/new/#duck"
        assert [problem.code for problem in problems] == ["former-name"]


def test_an_id_reads_as_its_title_and_leaves_a_backlink(project):
    site = project.write("a.md", "# Knock away\n- Id: disarm\n\nx\n# B\nUse [[disarm]].").compile().site
    assert (site.rules["b"].text, site.backlinks) == ("Use Knock away.", {"disarm": ("b",)})


def test_pictures_are_published_only_as_pictures(project):
    project.write("war/map.png", b"PNG").write("war/art/logo.svg", "<svg><script/></svg>").write(
        "war/x.html", "<b>"
    )
    project.write("war/a.md", "# A\n![Map](map.png) ![[logo.svg|40]] [x](x.html)").build()
    html = project.html("rules/war/a")
    assert 'src="../../../rules/war/map.png" alt="Map"' in html
    assert 'src="data:image/svg+xml;base64,' in html
    assert sorted(p for p in project.built_files() if p.startswith("rules/war/") and "index" not in p) == [
        "rules/war/map.png"
    ]


def test_a_rule_by_its_address_and_a_clause_by_its_number(project):
    project.write("a.md", "# Hiding\n- Id: cover\n\nOne.\n\nTwo.")
    project.write("b.md", "# Cover\n- Id: b\n\n[[r/cover]] [[r/cover#~2]] [[r/cover#~3]]")
    compiled = project.compile()
    assert [t and t.fragment for t in compiled.site.rules["b"].targets] == ["cover", "cover~2", None]
    assert [problem.message for problem in compiled.problems] == ['"Hiding" has no clause 3']
