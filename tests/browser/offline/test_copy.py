import os
import re
import shutil

import pytest
from mkdocs.commands.build import build
from playwright.sync_api import expect
from rulekeeper.adapter.configuration import load_configuration
from rulekeeper.render.offline import copy as offline
from support.offline import COMBAT, STORED_FILES, cut, listed_files, panel, visit_and_save, wording
from support.projects import CONFIGURATION

from scripts.chromium import installed_chromium


def test_after_one_visit_to_a_rule_everything_works_offline(phone, club, url, line):
    visit_and_save(phone, url, club.site, "r/fog/")
    expect(phone.locator(".rk-offline")).to_have_count(0)
    cut(phone, line)

    for path in club.built_files():
        if path.endswith("index.html"):
            assert phone.goto(url + path.removesuffix("index.html")).status == 200, path
            expect(phone.locator(".rk-offline")).to_contain_text("Offline copy from")
    phone.goto(f"{url}rules/duel/?q=walls")
    expect(phone.get_by_role("option", name="Укрытие")).to_be_visible()
    phone.goto(f"{url}r/disarm?lost.needed=6")
    expect(phone.locator("[data-calculator]")).to_contain_text("16.7%")
    phone.goto(f"{url}games/duel/booklet/#rules=fog")
    expect(phone.locator(".rk-booklet")).to_contain_text("Nobody sees far.")
    assert phone.goto(f"{url}r/cut-short-%D0/").status == 404
    expect(phone.locator("h1")).to_contain_text("no page here")


def test_offline_pages_and_printouts_say_how_old_the_copy_is(phone, club, url, line):
    visit_and_save(phone, url, club.site)
    short, long = (
        phone.evaluate("dateStyle => new Date().toLocaleDateString('en-GB', {dateStyle})", style)
        for style in ("medium", "long")
    )
    cut(phone, line)
    phone.clock.set_fixed_time(phone.evaluate("Date.now()") / 1000 + 9.5 * 86400)
    phone.goto(f"{url}games/duel/booklet/#rules=fog")
    expect(phone.locator(".rk-offline")).to_contain_text(f"{short} (9 days ago)")
    expect(phone.locator(".rk-booklet time")).to_have_text(long)


def test_an_open_page_says_so_when_it_starts_to_use_the_copy(phone, club, url, line):
    visit_and_save(phone, url, club.site)
    cut(phone, line)
    phone.keyboard.press("/")
    expect(phone.locator(".rk-offline")).to_contain_text("Partly the offline copy")


def test_online_a_changed_rule_shows_at_once_and_only_changes_are_downloaded(phone, club, url, line):
    visit_and_save(phone, url, club.site)
    expect(wording(phone, url)).to_contain_text("4+")
    before = club.built_files()
    club.write("duel/combat.md", COMBAT.format("5+")).build()
    expect(wording(phone, url)).to_contain_text("5+")
    expect(phone.locator(".rk-offline")).to_have_count(0)

    line.asked.clear()
    visit_and_save(phone, url, club.site, "r/disarm/")
    unchanged = {path for path, content in club.built_files().items() if before.get(path) == content}
    assert "r/fog/index.html" in unchanged
    assert not unchanged & {f"{path}index.html" for path in line.asked}
    assert not [path for path in line.asked if path.endswith(("panel.js", ".css"))]
    cut(phone, line)
    expect(wording(phone, url, "rules/duel/combat/")).to_contain_text("5+")


def test_without_a_worker_a_page_from_the_browsers_own_cache_is_replaced(page, club, url):
    expect(wording(page, url)).to_contain_text("4+")
    page.goto(url)
    club.write("duel/combat.md", COMBAT.format("5+")).build()
    expect(wording(page, url)).to_contain_text("5+")


def test_a_withdrawn_page_leaves_the_copy(phone, club, url, line):
    club.put("docs/secret.md", "# Secret\n").build()
    visit_and_save(phone, url, club.site)
    assert any("secret" in key for key in phone.evaluate(STORED_FILES))
    (club.root / "docs/secret.md").unlink()
    visit_and_save(phone, url, club.build().site)
    listed = listed_files(club.site)
    stored = {key.removeprefix(url) for key in phone.evaluate(STORED_FILES) if not key.startswith(f"{url}?")}
    assert stored == {f"{path}?{hash}" for path, (_, hash) in listed.items()}
    cut(phone, line)
    assert phone.goto(f"{url}secret/").status == 404


@pytest.mark.parametrize("mishap", ["connection lost", "half published"])
def test_an_unfinished_update_is_never_used_and_is_carried_on(phone, club, url, line, mishap):
    visit_and_save(phone, url, club.site)
    chapter = club.site / "rules/duel/combat/index.html"
    old = chapter.read_bytes()
    club.write("duel/combat.md", COMBAT.format("5+")).build()
    new = chapter.read_bytes()
    if mishap == "half published":
        chapter.write_bytes(old)
    else:
        line.faults = {"^rules/duel/combat/": "drop"}
    expect(panel(phone, url)).to_contain_text("did not get through")
    assert line.asked.count("r/disarm/") == 2
    cut(phone, line)
    expect(wording(phone, url)).to_contain_text("4+")

    chapter.write_bytes(new)
    line.faults, line.asked = {}, []
    visit_and_save(phone, url, club.site)
    assert "r/disarm/" not in line.asked
    cut(phone, line)
    expect(wording(phone, url)).to_contain_text("5+")


@pytest.mark.parametrize("fault", ["hang", "stall", "error"])
def test_a_connection_that_fails_in_another_way_gets_the_dated_copy(phone, club, url, line, fault):
    visit_and_save(phone, url, club.site)
    line.faults = {"": fault}
    expect(wording(phone, url)).to_contain_text("4+")
    expect(phone.locator(".rk-offline")).to_contain_text("just now")


def test_a_host_that_rewrites_pages_can_still_be_saved(phone, club, url, line):
    line.rewrite = b"<!-- served by our host -->"
    visit_and_save(phone, url, club.site)
    cut(phone, line)
    expect(wording(phone, url)).to_contain_text("4+")


def test_a_large_site_is_saved_only_on_request_and_can_be_removed(phone, club, url, line):
    club.put("docs/map.json", bytes(offline.UNASKED_MEGABYTES * 1_000_000)).build()
    controls = panel(phone, url)
    save = controls.get_by_role("button", name=re.compile(r"Save the copy \(1\d\.\d\sMB\)"))
    expect(save).to_be_visible()
    assert not [path for path in line.asked if path == "map.json" or "files-" in path]
    save.click()
    expect(controls).to_contain_text("Ready for use offline")
    cut(phone, line)
    expect(wording(phone, url)).to_contain_text("4+")

    panel(phone, url).get_by_role("button", name="Remove the copy").click()
    expect(controls).to_contain_text("No copy is saved")
    assert phone.evaluate(STORED_FILES) == [f"{url}?state"]
    expect(phone.locator("h1")).to_have_text("Use offline")
    phone.goto(url)
    expect(phone.locator("h1")).to_have_text("No connection")


def test_a_removed_copy_does_not_come_back_by_itself(phone, club, url):
    visit_and_save(phone, url, club.site)
    panel(phone, url).get_by_role("button", name="Remove the copy").click()
    expect(phone.get_by_role("button", name="Save the copy")).to_be_visible()
    expect(panel(phone, url).get_by_role("button", name="Save the copy")).to_be_visible()


def test_sites_on_one_host_keep_their_own_copies(phone, club, url, line, tmp_path):
    shutil.copytree(club.site, tmp_path / "other")
    club.write("duel/combat.md", COMBAT.format("5+")).build()
    inner = shutil.copytree(tmp_path / "other", club.site / "other")
    visit_and_save(phone, url, club.site)
    visit_and_save(phone, f"{url}other/", inner)
    cut(phone, line)
    expect(wording(phone, url)).to_contain_text("5+")
    panel(phone, url).get_by_role("button", name="Remove the copy").click()
    expect(phone.locator("[data-offline-panel]")).to_contain_text("No copy is saved")
    expect(wording(phone, f"{url}other/")).to_contain_text("4+")


def test_a_preview_clears_away_a_site_that_was_served_at_its_address(phone, club, url, monkeypatch):
    visit_and_save(phone, url, club.site)
    club.write("duel/combat.md", COMBAT.format("5+"))
    monkeypatch.chdir(club.root)
    config = load_configuration()
    config.plugins.on_startup(command="serve", dirty=False)
    build(config)
    assert offline.WORKER not in os.listdir(club.site)

    expect(wording(phone, url)).to_contain_text("5+")
    phone.evaluate("""async () => {
      for (let tries = 0; tries < 200 && (await navigator.serviceWorker.getRegistration()); tries++) {
        await new Promise((resolve) => setTimeout(resolve, 50));
      }
    }""")
    phone.goto(url + offline.PAGE)
    expect(phone.get_by_text("This is a preview")).to_be_visible()
    assert phone.evaluate("navigator.serviceWorker.controller") is None
    assert phone.evaluate("caches.keys()") == []


def test_the_browser_finds_the_site_installable(browser, club, url, tmp_path):
    with browser.browser_type.launch_persistent_context(
        tmp_path / "profile", executable_path=installed_chromium()
    ) as context:
        phone = context.new_page()
        phone.goto(f"{url}r/fog/")
        session = context.new_cdp_session(phone)
        app = session.send("Page.getAppManifest")
        assert (app["errors"], app["manifest"]["startUrl"], app["manifest"]["id"]) == ([], url, url)
        assert session.send("Page.getInstallabilityErrors")["installabilityErrors"] == []


def test_the_forms_open_offline_though_they_were_never_opened_before(phone, club, url, line):
    club.put("mkdocs.yml", f"{CONFIGURATION}repo_url: https://github.com/club/rules\n").build()
    visit_and_save(phone, url, club.site)
    cut(phone, line)
    phone.goto(url + "r/disarm/")
    phone.get_by_role("button", name="Edit or ask").click()
    phone.get_by_role("button", name="Propose a change").click()
    expect(phone.get_by_role("textbox", name="Clause 1")).to_have_value("Disarm on a 4+.")
