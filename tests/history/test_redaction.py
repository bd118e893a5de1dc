import pytest

CHARGE = "## Charge\n\nMove twice as far.\n\n"
LEAK = "## Secretname's cover\n\n- Id: cover\n- Changed 2026-03-01: Secretname asked.\n\n"
LEAK += "Secretname lives at number 4.\n\n"
CLEAN = "## Cover\n\n- Id: cover\n\nWalls give -1 to hit.\n\n"
CHILD = "### Hedges\n\nAs walls.\n\n"


def combat(club, *rules):
    return club.write("combat.md", "# Combat\n\n" + "".join(rules))


def leaks(club):
    return club.holding("secretname")


@pytest.fixture
def club(club):
    combat(club, CHARGE).publish()
    return combat(club, LEAK, CHILD, CHARGE).publish()


def test_wordings_titles_and_reasons_leave_the_ledger_and_the_site(club):
    link, other = club.link("cover"), club.link("charge")
    combat(club, CLEAN, CHILD, CHARGE.replace("twice", "thrice")).build()
    assert {"r/cover/index.html", "changes/index.html", "changes/feed.xml"} < set(leaks(club))
    result = club.run("redact", "cover")
    assert result.code == 0
    assert 'Withdrew 1 wording of "cover"' in result.out
    assert leaks(club) == []
    assert (club.publish().summary, club.problems) == (None, [])
    assert "has been withdrawn" in club.follow(link).text
    assert club.follow(f"{other}-1").text == "Move twice as far."


def test_a_correction_need_not_be_built_first(club):
    assert combat(club, CLEAN, CHILD, CHARGE).run("redact", "cover").code == 0
    assert leaks(club) == []


def test_a_removed_rule_keeps_only_its_address(club):
    assert combat(club, CHARGE).run("redact", "cover").code == 0
    assert leaks(club) == []
    assert "has been removed" in club.publish().open("r/cover/").text
    assert club.follow("rules/combat/#cover")


def test_the_present_wording_stays_and_the_command_says_where_it_is(club):
    records = club.records()
    assert "change or delete it at rules_src/combat.md:3" in club.run("redact", "cover").out
    assert club.records() == records


def test_a_former_id_names_the_rule_too(club):
    combat(club, LEAK.replace("Id: cover", "Id: walls"), CHILD, CHARGE).publish()
    assert (
        combat(club, CLEAN.replace("Id: cover", "Id: walls"), CHILD, CHARGE).run("redact", "cover").code == 0
    )
    assert leaks(club) == []


def test_copies_in_other_rules_are_named(club):
    combat(club, CLEAN, CHARGE, "Secretname lives at number 4.")
    assert "also in: charge." in club.run("redact", "cover").out


def test_a_merge_that_brings_the_words_back_does_not_publish_them(club):
    *_, leaked = club.records().values()
    combat(club, CLEAN, CHILD, CHARGE).run("redact", "cover")
    result = club.write("_history/0002-theirs.json", leaked).run("build")
    assert 'run "rulekeeper redact cover"' in result.err
    assert leaks(club) == ["0002-theirs.json"]
    club.run("redact", "cover")
    assert leaks(club) == []


def test_an_unknown_id_changes_nothing(club):
    records = club.records()
    result = club.run("redact", "covre")
    assert (result.code, club.records()) == (1, records)
    assert 'did you mean "cover"?' in result.err


@pytest.mark.parametrize("is_recorded", [True, False])
def test_redacting_a_rewritten_rules_new_id_fails_and_names_the_old_one(club, is_recorded):
    combat(club, "## Shelter\n\nWalls give -1 to hit.\n\n", CHILD, CHARGE)
    records = (club.publish() if is_recorded else club).records()
    result = club.run("redact", "shelter")
    assert (result.code, club.records()) == (1, records)
    assert 'run "rulekeeper redact cover"' in result.err


@pytest.mark.parametrize("reference", ["[[Secretname's cover]]", "[[secretname’s COVER|that]]", "[[cover]]"])
def test_a_title_leaves_the_past_of_the_rules_that_referred_to_it(club, reference):
    link = combat(club, LEAK, CHARGE.replace("far.", f"far, but see {reference}.")).publish().link("charge")
    assert combat(club, CHARGE).run("redact", "cover").code == 0
    assert leaks(club) == []
    assert club.publish().problems == []
    assert club.follow(f"{link}-1").text.startswith("Move twice as far, but see ")


def test_a_rule_that_still_names_the_title_is_named(club):
    charge = CHARGE.replace("far.", "far, but see [[Secretname's cover]].")
    combat(club, LEAK, charge).publish()
    assert "also in: charge." in combat(club, charge).run("redact", "cover").out
