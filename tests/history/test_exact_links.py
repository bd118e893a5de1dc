"""A posted link shows the very words that were quoted, and says what has become of them."""

import json

import pytest

BOOK = """# Combat

## Disarm

1. Pick an enemy.
2. On a 4+ they drop it.

## Feint

A fighter with the [[disarm]] may try it.

## Weapons

| Weapon | Short | Long | Cost |
|---|---|---|---|
| Boltgun | 12 | 24 | 55 |
| Knife | 1 | 2 | 5 |
"""


@pytest.fixture
def club(club):
    club.write("war/index.md", "---\ntitle: Lantern War\nstatus: official\nnotice: Restated\n---\n")
    return club.write("war/combat.md", BOOK).write("sea/ships.md", "# Ships\n\nThey float.").publish()


def house(club, detail, words, title="Ours"):
    return club.write("war/house.md", f"# {title}\n\n- Id: ours\n- Status: house\n- {detail}\n\n{words}\n")


def text(element):
    return " ".join(element.text.split())


def diffs(club, link):
    return [text(passage) for passage in club.follow(link).select(".rk-diff")]


def unchanged(club, link):
    return club.follow(link).select_one("[data-unchanged]")["data-unchanged"].split()


def test_retitling_one_rule_leaves_the_quoted_words_of_another(club):
    link = club.link("feint")
    club.edit("war/combat.md", "## Disarm", "## Knock away").publish()
    assert club.follow(f"{link}-1").text == "A fighter with the Disarm may try it."
    assert club.follow(f"{club.link('feint')}-1").text == "A fighter with the Knock away may try it."
    assert club.news() == ["Knock away: renamed"]


def test_a_struck_clause_has_changed(club):
    link = club.link("disarm")
    club.edit("war/combat.md", "On a 4+ they drop it.", "~~On a 4+ they drop it.~~").publish()
    assert (unchanged(club, link), diffs(club, link)) == (["1"], ["On a 4+ they drop it."])
    struck = club.link("disarm")
    club.edit("war/combat.md", "~~", "").edit("war/combat.md", "Pick", "Name").publish()
    assert club.follow(f"{struck}-2").s.text == "On a 4+ they drop it."
    assert unchanged(club, struck) == []


def test_a_row_under_swapped_headings_has_changed(club):
    link = club.link("weapons")
    club.edit("war/combat.md", "Short | Long", "Long | Short").publish()
    assert unchanged(club, link) == []
    assert diffs(club, link) == ["Table headings: Weapon | Short | Long | Cost Weapon | Long | Short | Cost"]


def test_an_amendment_is_a_step_of_the_rule_that_it_changes(club):
    first = club.link("weapons")
    second = house(club, "Amends: [[Weapons]]", "Change: ~~55~~ 70").publish().link("weapons")
    assert club.news() == ["Weapons: amended", "Ours: added"]
    assert diffs(club, first) == ["Weapon: Boltgun | Cost: 55 70"]
    facts = json.loads(club.quoting("weapons", "clause-facts") or "{}").get("1") or club.quoting(
        "weapons", "facts"
    )
    assert "official rule; amended by Ours (house rule)" in facts

    house(club, "Amends: [[Weapons]]", "Change: ~~55~~ 80", title="Theirs").publish()
    assert [club.words(f"{link}-1") for link in (first, second)] == ["Boltgun122455", "Boltgun122470"]
    assert [cell.text for cell in club.follow(second).select("th")] == ["Weapon", "Short", "Long", "Cost"]
    assert (
        "amended by Ours (house rule)"
        in club.follow(second).select_one("[data-quote-url]")["data-quote-facts"]
    )


def test_a_replacement_is_in_both_histories_and_the_feed_and_an_old_link_warns(club):
    link = house(club, "Also: Knocks", "Roll off.").publish().link("disarm")
    replaced = house(club, "Replaces: [[Disarm]]", "Roll off.").publish().link("disarm")
    assert club.news() == ["Disarm: replaced", "Ours: added"]
    assert "2026-03-03 Replaced by “Ours”." in text(club.open("r/disarm/").find(id="history"))
    assert "Now replaces “Disarm”." in text(club.open("r/ours/").find(id="history"))
    assert "and has been replaced" in club.follow(link).text
    facts = json.loads(club.quoting("disarm", "clause-facts"))
    assert "official rule; not in force; replaced by Ours (house rule)" in facts["1"]
    assert "house rule; from Ours" in facts["2a"]

    house(club, "Also: Knocks", "Roll off.").publish()
    assert club.is_current(link)
    assert club.follow(f"{replaced}-2a").text == "Roll off."
    assert club.follow(f"{replaced}-1").has_attr("data-dead")


def test_a_house_rule_callout_is_quoted_as_one(club):
    club.edit("war/combat.md", "## Feint", ":::danger House Rule\nNo shields.\n:::\n\n## Feint").publish()
    facts = json.loads(club.quoting("disarm", "clause-facts"))
    assert [facts[number].split("; ")[1] for number in ("1", "4")] == ["official rule", "house rule"]


def test_a_move_to_another_game_is_news_and_an_old_link_warns(club):
    link, feint = club.link("feint"), BOOK[BOOK.index("## Feint") : BOOK.index("## Weapons")]
    club.edit("war/combat.md", feint, "").write("sea/more.md", f"# More\n\n{feint}").publish()
    assert club.news() == ["Feint: changed in status, moved to another game, changed in notice"]
    assert "Moved from Lantern War to Sea." in text(club.follow(link).select_one(".rk-alert"))


def test_renaming_a_games_folder_is_no_news(club):
    assert club.move("war", "lanterns").publish().news() == []


@pytest.mark.parametrize(
    "source", ["# Combat\n\nGone.", BOOK.replace("4+", "5+")], ids=["removed", "reworded"]
)
def test_a_past_wording_keeps_its_notice_game_and_standing(club, source):
    link = club.link("disarm")
    club.write("war/combat.md", source).write("war/index.md", "---\ntitle: Lantern War\n---\n").publish()
    wording = club.follow(f"{link}-1").find_parent(attrs={"data-quote-url": True})
    assert wording["data-quote-facts"].startswith("Lantern War; official rule; wording of 2026-03-01")
    assert wording["data-quote-notice"] == "Restated"
    assert "Lantern War · official rule · Restated" in wording.text


def test_a_calculators_change_is_told_in_words(club):
    fence = "```calculator\ntitle: Drop\ninputs:\n  ws: {{label: Skill, from: 1, to: 6, start: {}}}\n"
    fence += "steps:\n  drops: D6 > ws\nshow: [drops]\n```"
    link = club.write("war/a.md", f"# Odds\n\n{fence.format(3)}").publish().link("odds")
    club.write("war/a.md", f"# Odds\n\n{fence.format(4)}").publish()
    assert diffs(club, link) == ["The calculator “Drop”, the input “Skill” starts at: 3 4"]


@pytest.mark.parametrize(
    ("details", "codes"),
    [("Changed 2026-06-01: Soon.", ["future-change"]), ("Changed 2026-03-03: It is tomorrow here.", [])],
)
def test_a_change_dated_in_the_future_gets_a_warning(club, details, codes):
    assert house(club, details, "Words.").publish().codes() == codes
    assert club.edit("war/house.md", "house", "proposed").publish().codes() == []


BORROWINGS = pytest.mark.parametrize(
    ("detail", "words"),
    [
        ("Replaces: [[Disarm]]", "Ask Secretname."),
        ("Amends: [[Disarm]]", "Ask Secretname."),
        ("Amends: [[Disarm]]", "Change: ~~an enemy~~ Secretname\n\nAdd: Tell Secretname."),
        ("Amends: [[Weapons]]", "Add:\n\n| Weapon | Cost |\n|-|-|\n| Secretname | 1 |"),
        ("Amends: [[Weapons]]", "Change:\n\n| Weapon | Cost |\n|-|-|\n| Knife | Secretname |"),
        ("About: [[Disarm]]", "> Q: Who?\n>\n> A: Secretname."),
    ],
)


@pytest.fixture
def borrowed(club, detail, words):
    club.write("war/sheet.md", "# Sheet\n\n![[Disarm]]\n\n![[Weapons]]\n\n![[ours]]")
    house(club, detail, words, title="Secretname's rule").build()
    assert "r/sheet/index.html" in club.holding("secretname")
    return club.write("war/sheet.md", "# Sheet\n\n![[Disarm]]\n\n![[Weapons]]")


@BORROWINGS
@pytest.mark.parametrize("is_deleted", [False, True])
def test_redaction_reaches_the_words_that_other_rules_showed(borrowed, detail, words, is_deleted):
    club = house(borrowed, detail, words.replace("Secretname", "Nobody"))
    if is_deleted:
        (club.sources / "war/house.md").unlink()
    assert club.run("redact", "ours").code == 0
    assert club.holding("secretname") == []
    assert (club.publish().summary, club.problems) == (None, [])


@pytest.mark.parametrize("detail", ["Replaces: [[Disarm]]", "Also: shown in a sheet"])
def test_redaction_reaches_a_table_heading_that_another_rule_showed(club, detail):
    table = "| Secretname | Cost |\n|---|---|\n| Knife | 5 |"
    house(club, detail, table).write("war/sheet.md", "# Sheet\n\n![[ours]]\n").publish()
    assert house(club, detail, table.replace("Secretname", "Weapon")).run("redact", "ours").code == 0
    assert club.holding("secretname") == []


@BORROWINGS
def test_a_drafts_words_leave_the_past_of_the_rules_that_showed_them(borrowed):
    club = borrowed.edit("war/house.md", "# Secretname", "---\ndraft: true\n---\n# Secretname").build()
    assert [name for name in club.holding("secretname") if name not in club.records()] == []
