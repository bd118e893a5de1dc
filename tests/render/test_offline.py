import json
import posixpath
import struct

import pytest
from rulekeeper.render.offline import copy as offline
from rulekeeper.render.offline.parts import divide
from support.offline import listed_files


@pytest.fixture
def club(project):
    project.put("docs/CNAME", "rules.example.org").put("docs/_headers", "/*").put("docs/maps/_old.txt", "Map")
    return project.write("duel/combat.md", "# Combat\n\n## Disarm\n\nOn a 4+.\n").build()


def test_the_listing_holds_every_file_that_a_reader_needs_with_its_true_hash(club):
    built = club.built_files()
    listing, parts = listed_files(club.site), json.loads(built[offline.SUMMARY])["parts"]
    own = {offline.WORKER, offline.SUMMARY, *(offline.listing_address(part["version"]) for part in parts)}
    assert built.keys() - listing.keys() - own == {
        ".rulekeeper.json",
        "CNAME",
        "_headers",
        "rules.json",
        "sitemap.xml",
        "sitemap.xml.gz",
    }
    assert listing == {path: [len(built[path]), offline.fingerprint(built[path])] for path in listing}
    assert sum(part["bytes"] for part in parts) == sum(len(built[path]) for path in listing)


def test_the_version_follows_the_content_and_nothing_else(project):
    site = project.compile().site
    built = {"index.html": (5, "aaa"), "r/fog/index.html": (7, "bbb"), "sitemap.xml.gz": (9, "today")}
    first = offline.files(site, built)
    assert offline.files(site, dict(reversed(built.items())) | {"sitemap.xml.gz": (9, "tomorrow")}) == first
    assert offline.files(site, built | {"index.html": (5, "ccc")})[offline.SUMMARY] != first[offline.SUMMARY]


def test_each_game_and_season_is_a_part_and_so_are_its_pictures(club):
    owners = {
        "index.html": ("", False),
        "seasons/notes/index.html": ("", False),
        "crest.png": ("", True),
        "r/disarm/index.html": ("rules/duel/", False),
        "games/duel/booklet/catalogue.json": ("rules/duel/", False),
        "rules/duel/map.pdf": ("rules/duel/", True),
        "seasons/duel/spring/r/disarm/index.html": ("seasons/duel/spring/", False),
        "seasons/duel/spring/rules/duel/map.png": ("seasons/duel/spring/", True),
    }
    parts = divide(club.compile().site, owners, [*owners, "seasons/duel/spring/rules.json"])
    assert {
        path: (part.section.address, part.is_pictures) for part in parts for path in parts[part]
    } == owners


def test_the_manifest_names_the_site_and_icons_of_the_stated_sizes(club):
    built = club.built_files()
    manifest = json.loads(built[offline.MANIFEST])
    assert (manifest["name"], manifest["display"]) == ("Club rules", "standalone")
    sizes = [
        struct.unpack(">II", built[posixpath.normpath(offline.PAGE + icon["src"])][16:24])
        for icon in manifest["icons"]
    ]
    assert [f"{width}x{height}" for width, height in sizes] == [icon["sizes"] for icon in manifest["icons"]]
    assert {(192, 192), (512, 512)} == set(sizes)


def test_the_shipped_site_is_small_enough_to_be_saved_unasked(shipped):
    summary = json.loads((shipped.site / offline.SUMMARY).read_bytes())
    assert sum(part["bytes"] for part in summary["parts"]) < summary["unasked"]
