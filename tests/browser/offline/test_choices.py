import re

import pytest
from playwright.sync_api import expect
from rulekeeper.render.offline import copy as offline
from support.offline import COMBAT, STORED_FILES, cut, panel, visit_and_save, wording

TOO_LARGE = bytes(offline.UNASKED_MEGABYTES * 1_000_000)


@pytest.fixture
def club(club):
    club.write("duel/map.png", b"small").write("duel/map.md", "# Arena\n\n![Arena](map.png)\n")
    return (
        club.write("race/track.png", TOO_LARGE).write("race/a.md", "# Laps\n\n![Track](track.png)\n").build()
    )


def has(phone, words):
    return any(words in key for key in phone.evaluate(STORED_FILES))


def save(controls):
    controls.get_by_role("button", name=re.compile("(Save|Update) the copy")).click()
    expect(controls).to_contain_text("Ready for use offline")
    expect(controls.get_by_role("button", name="Update the copy")).to_be_hidden(timeout=15_000)


def test_one_games_large_pictures_keep_nothing_else_from_being_saved(phone, club, url, line):
    visit_and_save(phone, url, club.site)
    assert has(phone, "duel/map.png")
    assert "rules/race/track.png" not in line.asked
    cut(phone, line)
    expect(wording(phone, url, "r/laps/")).to_be_visible()


def test_a_reader_chooses_games_and_pictures_and_updates_keep_to_that(phone, club, url, line):
    visit_and_save(phone, url, club.site)
    controls = panel(phone, url)
    expect(controls).to_contain_text("Ready for use offline")
    controls.get_by_label("Race").uncheck()
    controls.get_by_label("Pictures").check()
    save(controls)
    assert (has(phone, "r/laps/"), has(phone, "track.png"), has(phone, "map.png")) == (False, False, True)

    visit_and_save(phone, url, club.write("duel/combat.md", COMBAT.format("5+")).build().site)
    controls = panel(phone, url)
    expect(controls).to_contain_text("Ready for use offline")
    expect(controls.get_by_label("Race")).not_to_be_checked()
    controls.get_by_label("Pictures").uncheck()
    save(controls)
    assert not has(phone, "map.png")
    cut(phone, line)
    expect(wording(phone, url)).to_contain_text("5+")
    phone.goto(url + "r/laps/")
    expect(phone.get_by_text("This page is not saved on this device")).to_be_visible()
