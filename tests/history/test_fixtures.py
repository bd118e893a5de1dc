"""Projects that releases have made and built open whole. `site.json` lists what each one's site offered.

`released` was made by the release whose ledger has format 1.
"""

import json
from pathlib import Path

import pytest

BOTH = pytest.mark.parametrize("fixture", ["released", "format-2"])


def offered(fixture):
    return json.loads((Path(__file__).with_name(fixture) / "site.json").read_bytes())


def assert_quotes_open(club, fixture):
    for link, words in offered(fixture)["quotes"].items():
        assert club.words(link) == "".join(words.split()), link


@BOTH
def test_it_has_every_address_and_reports_no_change(club, fixture):
    records, then = club.adopt(fixture).records(), offered(fixture)
    assert club.run("build", "--locked", "--strict").code == 0
    assert club.build("--record").records() == records
    assert {id: rule["quote_url"] for id, rule in club.rules().items()} == then["quote_urls"]
    for address in then["addresses"]:
        page, _, fragment = address.partition("#")
        assert (f'id="{fragment}"' if fragment else "<main") in club.html(page), address
    feed = club.built_files()["changes/feed.xml"].decode()
    assert feed.count("<entry>") == len(then["feed"])
    assert all(id in feed for id in then["feed"])


@BOTH
def test_every_quoted_link_shows_its_words_whatever_happens_next(club, fixture):
    club.adopt(fixture).publish()
    assert all(club.is_current(club.link(id)) for id in offered(fixture)["quote_urls"])
    assert_quotes_open(club, fixture)
    club.edit("war/combat.md", "## Cover\n", "## Shelter\n").edit(
        "war/combat.md", "Pick an", "Choose an"
    ).publish()
    assert_quotes_open(club, fixture)
    for path in club.sources.glob("war/*.md"):
        path.unlink()
    assert_quotes_open(club.publish(), fixture)


def test_the_first_real_change_brings_the_rest_up_to_date_quietly(club):
    before = club.adopt("released").publish().news()
    club.edit("sea/fleet.md", "Sink them.", "Hole them.").publish()
    assert club.summary.endswith(": 1 rule reworded")
    assert club.news() == ["Ramming: reworded", *before]
    for id, link in offered("released")["quote_urls"].items():
        assert id == "ramming" or club.link(id).endswith(link[-10:])
    assert club.publish().summary is None

    club.edit("war/house.md", "- Replaces: [[Cover]]", "").publish()
    assert club.news()[0] == "Cover: no longer replaced"


def test_a_replacement_that_comes_with_a_new_rule_is_news(club):
    link = club.adopt("released").publish().link("feint")
    club.write("war/new.md", "# Tricks\n\n- Replaces: [[Feint]]\n\nNo feints.").publish()
    assert club.news()[:2] == ["Feint: replaced", "Tricks: added"]
    assert "has been replaced" in club.follow(link).text


def test_an_exact_amendment_or_a_new_title_ends_a_format_1_wording(club):
    links = [club.adopt("released").publish().link(id) for id in ("feint", "weapons")]
    club.edit("war/combat.md", "## Disarm\n", "## Knock away\n")
    club.write("war/new.md", "# Dear\n\n- Amends: [[Weapons]]\n\nChange: ~~55~~ 70").publish()
    assert not any(map(club.is_current, links))
    assert "Feint" not in " ".join(club.news())
    assert_quotes_open(club, "released")


def test_words_that_format_1_did_not_hold_are_quoted_from_their_own_rule(club):
    links = json.loads(club.adopt("released").publish().quoting("cover", "links"))
    assert links == {"1a": f"../../{club.link('soft-cover')}-1"}


def test_a_rule_removed_under_format_1_is_quoted_with_its_game_and_notice(club):
    wording = club.adopt("released").publish().open("r/ambush/").select_one("[data-quote-url]")
    assert wording["data-quote-facts"].startswith("Lantern War; official rule; wording of 2026-03-01")
    assert wording["data-quote-notice"] == "Restated from the second edition"


def test_redaction_reaches_a_title_in_format_1_files_and_they_still_open(club):
    club.adopt("released").edit("war/combat.md", "## Cover\n", "## Shelter\n")
    club.edit("war/combat.md", ", even in [[Cover]]", "").edit("war/house.md", "[[Cover]]", "[[Shelter]]")
    assert club.run("redact", "cover").code == 0
    assert club.holding("[[cover]]") == []
    assert (club.publish().summary, club.problems) == (None, [])
    assert club.words("r/feint/#v-62c0e754e9-1").endswith("evenin[withdrawn].")


def test_a_stored_season_shows_its_words_whatever_the_rules_say_now(club):
    club.adopt("format-2").write("war/combat.md", "# Combat\n\nNothing is left.\n")
    club.write("war/house.md", "# House rules\n").write("war/sheet.md", "# Quick reference\n").build()
    rules = json.loads(club.built_files()["seasons/war/season-1/rules.json"])["rules"]
    frozen = json.loads((Path(__file__).with_name("format-2") / "season.json").read_bytes())
    assert {rule["quote_url"]: rule["text"] for rule in rules} == frozen
