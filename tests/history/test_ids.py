import pytest


def book(*rules):
    return "# Book\n\n" + "\n\n".join(f"{heading}\n\n{words}" for heading, words in rules)


def test_rules_of_one_name_are_named_after_what_they_stand_under(club):
    for monster in ("Aboleth", "Bugbear"):
        club.write(f"srd/{monster}.md", f"# {monster}\n\nLarge {monster}.\n\n## Actions\n\n{monster} bites.")
    assert sorted(club.publish().ids().values()) == [
        "aboleth",
        "aboleth-actions",
        "bugbear",
        "bugbear-actions",
    ]


def test_the_same_chapter_in_two_games_is_named_after_each_game(club):
    club.write("first/combat.md", book(("## Cover", "One."))).write(
        "second/combat.md", book(("## Cover", "Two."))
    )
    assert club.publish().ids() == {"One.": "first-cover", "Two.": "second-cover"}


def test_ids_are_distinct_and_do_not_depend_on_order(club):
    titles = ["Укрытие", "射撃", "Save 4+", "Save 4", "हिन्दी", "???", "CON", "Long " * 80, *["Effects"] * 8]
    rules = [(f"## {title}", f"Words {number}.") for number, title in enumerate(titles)]
    forwards = club.write("a.md", book(*rules)).compile().site.rules
    ids = club.write("a.md", book(*reversed(rules))).publish().ids()
    assert ids == {rule.text: id for id, rule in forwards.items()}
    assert len(set(ids.values())) == len(titles)
    assert [ids[f"Words {n}."] for n in range(7)] == [
        "укрытие",
        "射撃",
        "save-4-plus",
        "save-4",
        "हिन्दी",
        "book",
        "book-con",
    ]
    assert club.publish().summary is None


def test_a_numbered_fragment_reaches_the_heading_that_other_tools_give_it_to(club):
    club.write("a.md", book(*[("### Effects", f"Words {number}.") for number in range(1, 9)])).publish()
    for fragment in ("effects_1", "effects-1"):
        assert "Words 2." in club.follow(f"rules/a/#{fragment}").find_parent(attrs={"data-rule": True}).text


def test_identical_twins_keep_their_ids(club):
    first = list(club.write("a.md", book(*[("## Effects", "None.")] * 3)).publish().published.rules)
    assert len(set(first)) == 3
    assert list(club.move("a.md", "b.md").publish().published.rules) == first
    assert club.publish().summary is None


def test_a_rule_has_first_claim_on_a_name_over_a_term(club):
    club.write("g/glossary.md", "# Glossary\n\n## Cover\n\nA term.").write(
        "g/z.md", book(("## Cover", "A rule."))
    )
    assert club.publish().ids() == {"A rule.": "cover", "A term.": "glossary-cover"}


def test_a_later_namesake_leaves_the_first_its_id(club):
    club.write("b.md", book(("## Cover", "Old."))).publish()
    assert club.write("a.md", book(("## Cover", "New."))).publish().ids() == {
        "Old.": "cover",
        "New.": "book-cover",
    }


@pytest.mark.parametrize(
    "id", ["my rule", "a:b", "a~1", "../up", "a/b", "nul", "COM1.x", "end.", ".git", "a" * 121]
)
def test_an_id_that_cannot_be_a_folder_or_fragment_is_an_error(club, id):
    [problem] = club.write("a.md", book(("## Cover", f"- Id: {id}\n\nWords."))).compile().problems
    assert (problem.severity, problem.code, problem.line) == ("error", "bad-id", 5)
    suggested = problem.hint.split('"')[1]
    assert club.write("a.md", book(("## Cover", f"{suggested}\n\nWords."))).compile().problems == []


def test_a_duplicate_id_names_both_places_whatever_its_capitals(club):
    club.write("a.md", book(("## One", "- Id: cover\n\nOne."))).write(
        "b.md", book(("## Two", "- Id: Cover\n\nTwo."))
    )
    [problem] = club.compile().problems
    assert (problem.code, problem.file, problem.line) == ("duplicate-id", "rules_src/b.md", 5)
    assert "rules_src/a.md:5" in problem.message


def test_taking_another_rules_minted_id_wins_and_warns(club):
    club.write("a.md", book(("## Cover", "Old."))).publish()
    club.write("b.md", book(("## Shelter", "- Id: cover\n\nNew."))).publish()
    assert club.ids()["New."] == "cover"
    assert club.codes() == ["id-taken"]


def test_an_id_changed_only_in_its_capitals_stays_as_it_was_with_a_warning(club):
    club.write("a.md", book(("## Cover", "- Id: Walls\n\nWords."))).publish()
    club.write("a.md", book(("## Cover", "- Id: walls\n\nWords."))).publish()
    assert (club.codes(), club.summary) == (["id-capitals"], None)
    assert [path for path in club.files if path.startswith("r/")] == ["r/Walls/index.html"]
