import shutil

import pytest

COVER = "## Cover\n\nWalls give -1 to hit.\n\n"
CHARGE = "## Charge\n\nMove twice as far.\n\n"
IDS = {"Walls give -1 to hit.": "cover", "Move twice as far.": "charge"}


@pytest.fixture
def club(club):
    return club.write("war/combat.md", f"# Combat\n\n{COVER}{CHARGE}").publish()


def combat(club, *rules):
    return club.write("war/combat.md", "# Combat\n\n" + "".join(rules))


def test_swapped_titles_leave_each_id_with_its_words(club):
    combat(club, COVER.replace("Cover", "Charge"), CHARGE.replace("Charge", "Cover")).publish()
    assert club.ids() == IDS
    assert "Walls" in club.follow("rules/war/combat/#cover").text


def test_a_rule_reworded_while_its_game_is_renamed_keeps_its_id(club):
    combat(club, COVER.replace("-1", "-2"), CHARGE).move("war", "skirmish").publish()
    assert club.ids()["Walls give -2 to hit."] == "cover"
    assert club.summary.endswith(": 1 rule reworded, 1 rule moved")


def test_wrapping_line_ends_and_clause_names_are_no_change_of_wording(club):
    table = "| D6 | Hit |\n|-|-|\n| 1-6 | Yes |\n"
    link = combat(club, COVER, "> Quoted words\n\n", table).publish().link("cover")
    tidied = "## Cover\n\nWalls give\n-1 to hit. ^walls\n\n> Quoted\n> words\n\n"
    tidied += "| D6  | Hit |\n|-----|-----|\n| 1-6 | Yes |\n"
    club.write("war/combat.md", f"# Combat\n\n{tidied}".replace("\n", "\r\n").encode()).publish()
    assert (club.link("cover"), club.summary) == (link, None)


def test_the_same_words_in_other_clauses_are_another_wording(club):
    link = club.link("cover")
    combat(club, COVER.replace("give ", "give\n\n"), CHARGE).publish()
    assert club.link("cover") != link
    assert club.follow(f"{link}-1").text == "Walls give -1 to hit."


def test_renaming_and_rewording_at_once_warns_with_the_line_that_joins_them(club):
    old = club.link("cover")
    combat(club, "## Shelter\n\nHedges hide you.\n\n", CHARGE).publish()
    [problem] = club.problems
    assert (problem.code, problem.line) == ("maybe-same-rule", 3)
    assert '"- Id: cover"' in problem.hint
    between = club.link("shelter")

    combat(club, "## Shelter\n\n- Id: cover\n\nHedges hide the small.\n\n", CHARGE).publish()
    assert club.problems == []
    for link, words in ((old, "Walls"), (between, "Hedges hide you")):
        assert "This rule has changed" in club.follow(link).text
        assert words in club.follow(f"{link}-1").text
    assert "Removed" not in club.open("r/cover/").find(id="history").text
    assert club.publish().summary is None


def test_a_new_id_keeps_the_history_and_the_old_address(club):
    old = club.link("cover")
    combat(club, COVER.replace("\n\n", "\n\n- Id: walls\n\n", 1).replace("-1", "-2"), CHARGE).publish()
    assert club.follow(f"{old}-1").text == "Walls give -1 to hit."
    assert club.follow(f"{old}-1".replace("cover", "walls")).text == "Walls give -1 to hit."
    assert club.open("r/cover/").select_one(".rk-current .rk-wording").text == "Walls give -2 to hit."
    assert combat(club, COVER.replace("-1", "-2"), CHARGE).publish().ids()["Walls give -2 to hit."] == "walls"


def test_a_removed_rule_returns_with_its_words(club):
    combat(club, CHARGE).publish()
    assert "has not been in force since 2026-03-02" in club.open("r/cover/").text
    club.write("other/moved.md", f"# Moved\n\n{COVER}").publish()
    assert club.ids() == IDS
    assert club.summary.endswith("1 rule restored")


def test_another_rule_never_gets_a_removed_rules_id(club):
    combat(club, CHARGE).publish()
    combat(club, "## Cover\n\nPlace smoke.\n\n", CHARGE).publish()
    assert club.ids()["Place smoke."] == "combat-cover"
    assert club.codes() == ["maybe-same-rule"]
    assert "has been removed" in club.open("r/cover/").text


def test_a_reverted_wording_is_current_again(club):
    first = club.link("cover")
    second = combat(club, COVER.replace("-1", "-2"), CHARGE).publish().link("cover")
    combat(club, COVER, CHARGE).publish()
    assert "Current wording since 2026-03-03" in club.follow(first).text
    assert "from 2026-03-02 until 2026-03-03" in club.follow(second).text


def test_a_revert_of_two_steps_is_recognised(club):
    combat(club, COVER.replace("Cover", "Shelter"), CHARGE).publish()
    combat(club, "## Shelter\n\nHedges hide you.\n\n", CHARGE).publish()
    assert combat(club, COVER, CHARGE).publish().ids() == IDS


def on_a_branch(club, edit):
    """Publishes an edit, takes it back, and returns the records that a merge would bring."""
    saved = shutil.copytree(club.sources, club.root / "saved")
    edit().publish()
    records = club.records()
    shutil.rmtree(club.sources)
    saved.rename(club.sources)
    return records


def merge(club, records):
    for name, content in records.items():
        assert club.records().get(name, content) == content, "the merge would conflict"
        club.write(f"_history/{name}", content)
    return club


def test_one_branch_renames_and_the_other_rewords(club):
    theirs = on_a_branch(club, lambda: combat(club, COVER.replace("Cover", "Shelter"), CHARGE))
    combat(club, COVER.replace("-1", "-2"), CHARGE).publish()
    combat(merge(club, theirs), "## Shelter\n\nWalls give -2 to hit.\n\n", CHARGE).publish()
    assert club.ids()["Walls give -2 to hit."] == "cover"
    assert club.problems == []


def test_two_branches_mint_one_id_for_two_rules(club):
    theirs = on_a_branch(club, lambda: club.write("sea/a.md", "# Ships\n\n## Ramming\n\nSink them."))
    their_link = club.link("ramming")
    our_link = club.write("road/a.md", "# Cars\n\n## Ramming\n\nDent them.").publish().link("ramming")
    merge(club, theirs).write("sea/a.md", "# Ships\n\n## Ramming\n\nSink them.").publish()

    assert (club.ids()["Sink them."], club.ids()["Dent them."]) == ("ramming", "cars-ramming")
    assert "Current wording" in club.follow(their_link).text
    assert club.follow(f"{our_link}-1").text == "Dent them."
    assert club.follow(our_link).select_one(".rk-alert a")["href"] == f"../../{club.link('cars-ramming')}"
    assert club.follow("rules/road/a/#ramming").parent.a["href"] == "#cars-ramming"
    assert club.publish().summary is None


def test_two_branches_add_one_rule_in_different_words(club):
    theirs = on_a_branch(club, lambda: club.write("war/sea.md", "# Ships\n\n## Ramming\n\nSink them."))
    link = club.link("ramming")
    club.write("war/sea.md", "# Ships\n\n## Ramming\n\nHole them.").publish()
    merge(club, theirs).publish()
    assert "This rule has changed" in club.follow(link).text
    assert "removed" not in club.summary


def test_a_clock_that_runs_backwards_does_not_reorder_the_history(club):
    club.today = club.today.replace(year=2020)
    combat(club, COVER.replace("-1", "-2"), CHARGE).publish()
    assert club.publish().summary is None


@pytest.mark.parametrize("reference", ["[[Cover]]", "[it](combat.md#cover)", "[it](combat.md)"])
def test_a_reference_to_a_former_name_resolves_with_a_warning(club, reference):
    combat(club, COVER.replace("Cover", "Shelter"), CHARGE).move("war/combat.md", "war/fights.md")
    club.write("war/fights.md", f"# Fights\n\n## Shelter\n\n- Id: walls\n\nWalls give -1 to hit.\n\n{CHARGE}")
    club.write("war/faq.md", f"# FAQ\n\nSee {reference}.").publish()
    assert club.published.rules["faq"].targets[0].address == "rules/war/fights/"
    assert [problem.severity for problem in club.problems] == ["warning"]


def test_a_link_from_the_address_bar_follows_the_rule_past_a_newcomer_of_its_name(club):
    club.write("war/terrain.md", f"# Terrain\n\n{COVER}")
    combat(club, "## Cover\n\nPlace smoke.\n\n", CHARGE).publish()
    assert club.follow("rules/war/combat/#cover").parent.a["href"].endswith("/war/terrain/#cover")


def test_the_same_words_in_two_games_do_not_make_two_rules_one(club):
    path = "sea/ships.md"
    combat(club, COVER, "## Morale\n\nSee the rulebook.").write(path, "# Ships\n\nThey float.").publish()
    combat(club, COVER).write(path, "# Ships\n\nThey float.\n\n## Boarding\n\nSee the rulebook.").publish()
    assert club.summary.endswith("1 rule added, 1 rule removed")
    assert "has been removed" in club.open("r/morale/").text


def test_a_rule_retitled_as_it_moves_within_its_game_is_known_by_its_words(club):
    words = "A squad that loses half its models tests on 2D6 or runs."
    combat(club, COVER, f"## Morale\n\n{words}").publish()
    assert combat(club, COVER).write("war/end.md", f"# Nerve\n\n{words}").publish().ids()[words] == "morale"
