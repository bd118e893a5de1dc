"""No file that we did not write is deleted, and no withdrawn page is left."""

import json
import os
import shutil

import pytest
from rulekeeper.publish import staging
from rulekeeper.publish.site_folder import MANIFEST
from support.projects import CONFIGURATION, mkdocs

OWN = {"CNAME": b"club.example.org", "photos/cup.jpg": b"cup", "rules/war/map.png": b"map", ".git/HEAD": b"x"}


@pytest.fixture
def club(project):
    return project.write("war/duel.md", "# Duel\nRoll off.").put("docs/plot.md", "# Plot\nAn ambush.")


def as_the_first_release_left_it(project):
    """It wrote no manifest, and its offline copy listed each file's size and fingerprint."""
    files = json.loads((project.site / MANIFEST).read_bytes())["files"]
    listing = {path: [0, found] for path, found in files.items() if path != "offline-copy/files.json"}
    (project.site / "offline-copy/files.json").write_text(json.dumps(listing))
    (project.site / MANIFEST).unlink()


def assert_withdrawing_keeps_own_files(project, build):
    for path, content in OWN.items():
        (project.site / path).parent.mkdir(parents=True, exist_ok=True)
        (project.site / path).write_bytes(content)
    (project.root / "docs/plot.md").unlink()
    build()
    files = project.built_files()
    assert OWN.items() <= files.items()
    assert not (project.site / "plot").exists()
    assert not any(b"An ambush" in content for content in files.values())


@pytest.mark.parametrize("state", ["as built", "empty cache", "first release"])
def test_the_keepers_files_stay_and_a_withdrawn_page_goes(club, state, tmp_path, monkeypatch):
    club.build()
    if state != "as built":
        monkeypatch.setenv("RULEKEEPER_CACHE", str(tmp_path / "other"))
    if state == "first release":
        as_the_first_release_left_it(club)
    assert_withdrawing_keeps_own_files(club, club.build)


@pytest.mark.parametrize("way", ["site_dir", "link"])
def test_the_site_may_be_a_folder_elsewhere_that_is_in_use(club, tmp_path, way):
    www = tmp_path / "www"
    www.mkdir()
    (www / "old.html").write_text("mine")
    if way == "link":
        club.site.symlink_to(www)
    else:
        club.put("mkdocs.yml", f"{CONFIGURATION}site_dir: ../www\n")
    club.site = www
    assert_withdrawing_keeps_own_files(club.build(), club.build)
    assert ((www / "old.html").read_text(), (club.root / "site").is_symlink()) == ("mine", way == "link")


@pytest.mark.parametrize("flag", ["--clean", "--dirty"])
def test_mkdocs_leaves_the_same(club, flag):
    assert_withdrawing_keeps_own_files(club.build(), lambda: mkdocs(club, "build", flag).check_returncode())
    assert club.built_files() == club.plain_build().built_files()


@pytest.mark.parametrize(
    "path", ["index.html", "rules", "r/duel/index.html", "rules.json/a", "search/index.json"]
)
def test_a_file_of_the_keepers_in_our_way_is_refused(club, path):
    club.put(f"site/{path}", "mine")
    for command in (["check"], ["build", "--record"]):
        result = club.run(*command)
        assert (result.code, f"site/{path}:1: error" in result.out + result.err) == (1, True)
    assert club.built_files() == {path: b"mine"}
    assert not (club.root / "rules_src/_history").exists()


def test_nothing_is_written_through_a_link_in_the_site(club, tmp_path):
    (tmp_path / "photos").mkdir()
    club.site.mkdir()
    (club.site / "assets").symlink_to(tmp_path / "photos")
    assert ("[site-not-ours]" in club.run("build").err, os.listdir(tmp_path / "photos")) == (True, [])


def test_a_file_that_is_already_as_planned_is_no_obstacle(club):
    club.put("docs/CNAME", "club.example.org").put("site/CNAME", "club.example.org").build()
    assert club.built_files()["CNAME"] == b"club.example.org"


def test_a_withdrawn_file_that_the_keeper_has_replaced_is_refused(club):
    club.put("docs/cup.jpg", "ours").build().put("site/cup.jpg", "the only copy")
    (club.root / "docs/cup.jpg").unlink()
    assert "site/cup.jpg:1: error" in club.run("build").err
    assert club.built_files()["cup.jpg"] == b"the only copy"


def test_a_site_that_has_lost_its_lists_of_files_is_refused(club):
    club.build()
    (club.site / MANIFEST).unlink()
    shutil.rmtree(club.site / "offline-copy")
    assert club.run("build").err.startswith("site:1: error: this holds a site")


def test_a_manifest_cannot_lead_out_of_the_site(club):
    club.put(f"site/{MANIFEST}", json.dumps({"files": {"../mkdocs.yml": ""}})).build()
    assert (club.root / "mkdocs.yml").exists()


def test_a_build_that_dies_while_swapping_leaves_no_file_unclaimed(club, monkeypatch):
    merge = staging._merge
    with monkeypatch.context() as patch:
        patch.setattr(staging, "_merge", lambda *folders: [patch.undo(), merge(*folders), os.stat("gone")])
        assert club.run("build").code == 1
    assert_withdrawing_keeps_own_files(club, club.build)


def test_a_page_is_replaced_by_renaming_even_where_rename_refuses_to_replace(club, monkeypatch):
    def rename(*paths):
        raise FileExistsError

    before = os.stat(club.build().site / "r/duel/index.html").st_ino
    monkeypatch.setattr(os, "rename", rename)  # as on Windows
    club.write("war/duel.md", "# Duel\nRoll twice.").build()
    assert os.stat(club.site / "r/duel/index.html").st_ino != before


@pytest.mark.parametrize("release", ["this", "first"])
def test_a_deleted_history_is_refused_until_the_keeper_starts_afresh(club, release):
    club.build()
    if release == "first":
        as_the_first_release_left_it(club)
    shutil.rmtree(club.root / "rules_src/_history")
    for command in (["check"], ["build"], ["build", "--record"]):
        result = club.run(*command)
        assert result.code == 1
        assert all(word in result.out + result.err for word in ("git restore", "--new-history"))
    assert not (club.root / "rules_src/_history").exists()
    club.plain_build("--new-history").build()
