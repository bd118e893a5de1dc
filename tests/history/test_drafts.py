"""A recorded file that becomes a draft."""

import pytest

PLANS = "# Plans\n\n## Zorblax ambush\n\n- Id: ambush\n- Changed 2026-03-01: A zorblax.\n\nA zorblax {}.\n"
DRAFT = "---\ndraft: true\n---\n"
CHARGE = "# Charge\n\nRun{}."


@pytest.fixture
def club(club):
    club.write("war/charge.md", CHARGE.format(", as in [[Zorblax ambush]] and [[ambush]]"))
    club.write("war/next/plans.md", PLANS.format("path")).publish()
    club.links = [club.link("ambush"), club.link("charge")]
    club.write("war/charge.md", CHARGE.format(""))
    return club.write("war/next/plans.md", PLANS.format("door")).publish()


@pytest.mark.parametrize(
    "hold_back",
    [
        lambda club: club.write("war/next/plans.md", DRAFT + PLANS.format("door")),
        lambda club: club.write("war/next/index.md", DRAFT),
        lambda club: club.move("war/next/plans.md", "_drafts/plans.md"),
        lambda club: club.move("war/next/plans.md", "_drafts/later.md"),
    ],
    ids=["file", "folder", "moved", "moved and renamed"],
)
def test_nothing_of_it_is_on_the_site_and_its_links_say_so(club, hold_back):
    records = club.records()
    hold_back(club.build()).build().publish()
    assert club.holding("zorblax") == list(records)
    assert (club.records(), club.problems) == (records, [])
    assert "This rule is a draft" in club.follow(club.links[0]).find_parent("article").text
    assert "draft" in club.follow("rules/war/next/plans/#ambush").parent.text
    assert club.follow(f"{club.links[1]}-1").text.startswith("Run, as in [draft] and")


def test_unmarking_brings_everything_back(club):
    site = club.build().built_files()
    club.write("war/next/plans.md", DRAFT + PLANS.format("door")).build()
    assert club.write("war/next/plans.md", PLANS.format("door")).build().built_files() == site


def test_a_stand_in_of_the_same_title_does_not_take_the_drafts_links(club):
    club.write("war/next/plans.md", DRAFT + PLANS.format("door"))
    club.write("war/now.md", "# Zorblax ambush\n\nNot yet.").publish()
    assert club.ids()["Not yet."] != "ambush"
