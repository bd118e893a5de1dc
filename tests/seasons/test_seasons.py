import json
import re
import shutil
from urllib.parse import unquote, urljoin, urlsplit

import pytest
from bs4 import BeautifulSoup
from rulekeeper.read import document
from rulekeeper.seasons import edition
from support.amended import BOOK, HOUSE, amended

ONE = "seasons/war/season-1/"
MAP = "# Grounds\n\n## Map\n\nSet up as shown. See [[Disarm]] and [[Sailing]].\n\n![A map](map.png)\n"


def index(*names):
    return f"---\nseasons: {json.dumps(names)}\n---\n# War\n\nA game.\n"


@pytest.fixture
def club(project):
    amended(project).write("war/index.md", index("Season 1")).write("war/map.md", MAP)
    project.write("war/map.png", b"first picture").write(
        "war/glossary.md", "# Terms\n\n## Fighter\n\nA model.\n"
    )
    return project.write("sea/a.md", "## Sailing\n\nWith the wind.\n").build("--strict")


def rules(project, address=ONE):
    data = json.loads((project.site / address / "rules.json").read_bytes())
    return {rule["id"]: rule for rule in (*data["rules"], *data["terms"])}


def played(rules):
    keys = ("title", "text", "status", "in_force", "amended_by", "replaced_by", "trail", "url", "quote_url")
    return [(id, *map(rule.get, keys)) for id, rule in rules.items()]


def stored(project):
    files = (path for path in (project.root / "rules_src/_history").rglob("*") if path.is_file())
    return {path.relative_to(project.root).as_posix(): path.read_bytes() for path in files}


def everything(project):
    return b"\n".join([*project.built_files().values(), *stored(project).values()])


def test_a_season_is_the_whole_game_as_it_was_played(club):
    then = [row for row in played(rules(club, "")) if row[0] != "sailing"]
    assert played(rules(club)) == then
    club.write(
        "war/house.md", HOUSE.replace("| 70 ", "| 80 ").replace("| 1-3 ", "| 1-4 ").replace("4-5", "5  ")
    )
    club.write("war/book.md", BOOK.replace("## Disarm\n", "## Disarm\n\n- Id: knock\n"))
    for name in ("map.md", "map.png", "glossary.md"):
        (club.root / "rules_src/war" / name).unlink()
    shutil.rmtree(club.build().site)
    assert played(rules(club.build())) == then
    assert (club.site / ONE / "rules/war/map.png").read_bytes() == b"first picture"
    assert 'class="rk-term"' in club.html(f"{ONE}rules/war/book")
    assert "50.0%" in club.run("odds", "--calculator", "recovery", "--season", "season 1").out
    assert "66.7%" in club.run("odds", "--calculator", "recovery").out
    assert "70" in club.run("search", "boltgun cost", "--season", "Season 1").out
    assert "seasons/" not in club.run("search", "map", "--json").out


def test_a_seasons_rule_lists_those_that_refer_to_it(club):
    for site in ("", ONE):
        page = BeautifulSoup(club.html(f"{site}rules/war/book"), "html.parser")
        assert "Map" in page.select_one("[data-rule=disarm] .rk-backlinks").text


def test_every_page_names_its_season_and_its_links_stay_inside(club):
    pages = {path: html for path, html in club.built_files().items() if path.startswith(ONE)}
    pages = {
        path: BeautifulSoup(html, "html.parser") for path, html in pages.items() if path.endswith(".html")
    }
    assert {f"{ONE}index.html", f"{ONE}games/war/booklet/index.html", f"{ONE}r/disarm/index.html"} <= set(
        pages
    )
    for path, page in pages.items():
        assert "Season 1" in page.title.text
        assert "Season 1" in page.select_one(".rk-season").extract().text
        assert all("Season 1" in rule["data-quote-facts"] for rule in page.select("[data-quote-facts]"))
        for link in page.select("a[href], img[src], link[rel=stylesheet], script[src]"):
            target = unquote(urlsplit(urljoin(f"/{path}", link.get("href") or link["src"])).path)[1:]
            assert target.startswith((ONE, "assets/")), (path, target)
            assert (club.site / target).exists(), (path, target)
    assert "Sailing" in pages[f"{ONE}r/map/index.html"].text
    assert f'href="../../{ONE}"' in club.html("rules/war")


def test_a_rule_that_has_changed_since_leads_to_the_difference(club):
    assert "has changed since" not in club.html(f"{ONE}rules/war/book")
    club.write("war/house.md", HOUSE.replace("| 70 ", "| 80 ")).build()
    chapter = BeautifulSoup(club.html(f"{ONE}rules/war/book"), "html.parser")
    [notice] = chapter.select("[data-kind=since]")
    assert notice.find_parent("section")["id"] == "boltgun"
    address, fragment = urljoin(f"/{ONE}rules/war/book/", notice.a["href"]).split("#")
    difference = BeautifulSoup(club.html(address[1:]), "html.parser").find(id=fragment).select_one(".rk-diff")
    assert (difference.find("del").text, difference.find("ins").text) == ("70", "80")


def test_only_a_recording_freezes_and_a_hidden_season_comes_back_the_same(club):
    club.write("war/index.md", index("Season 2")).write("war/house.md", HOUSE.replace("| 70 ", "| 80 "))
    before = stored(club)
    assert "not recorded" in club.run("build").err
    assert (stored(club), (club.site / "seasons").exists()) == (before, False)
    assert "Froze Season 2 of War" in club.run("build", "--record").err
    club.write("war/index.md", index("Season 1", "Season 2", "Autumn, 2026"))
    assert "not-recorded" in club.run("build", "--locked").err
    club.build()
    assert "70" in rules(club)["boltgun"]["text"]
    assert "80" in rules(club, "seasons/war/season-2/")["boltgun"]["text"]
    assert "80" in rules(club, "seasons/war/autumn-2026/")["boltgun"]["text"]


def test_a_season_follows_its_games_folder_and_keeps_every_address(club):
    then = played(rules(club))
    for old, new in (("war", "battle"), ("battle", "fight")):
        (club.root / "rules_src" / old).rename(club.root / "rules_src" / new)
        club.write(f"{new}/house.md", HOUSE.replace("| 70 ", f"| {len(new)} "))
        assert "Froze" not in club.run("build", "--record").err
    for folder in ("war", "battle", "fight"):
        assert played(rules(club, f"seasons/{folder}/season-1/")) == then


def two_games(project, sea_season):
    project.write("war/index.md", index("Season 1")).write("war/a.md", "## March\n\nOn foot.\n")
    sea = index(sea_season).replace("War", "Sea")
    return project.write("sea/index.md", sea).write("sea/b.md", "## Sail\n\nWith the wind.\n").build()


def rename(project, *pairs):
    for old, new in pairs:
        (project.root / "rules_src" / old).rename(project.root / "rules_src" / new)
    return project


def test_a_season_keeps_its_address_when_its_folders_name_passes_to_another_game(project):
    rename(two_games(project, "Season 1"), ("war", "spare"), ("sea", "war"), ("spare", "sea")).build()
    assert "march" in rules(project, "seasons/war/season-1/")
    assert "sail" in rules(project, "seasons/sea/season-1/")
    assert "seasons/sea/season-1/" in project.html("rules/war")


def test_a_new_season_cannot_take_the_address_of_an_earlier_one(project):
    rename(two_games(project, "Cup"), ("war", "war-old")).build()
    project.write("war/index.md", index("Season 1").replace("A game", "The second edition"))
    result = project.write("war/c.md", "## Ride\n\nOn horseback.\n").run("build", "--record")
    assert (result.code, "rules_src/war/index.md:2: error" in result.err) == (1, True)
    assert "now in war-old" in result.err
    project.write("war/index.md", index("Season 2")).build()
    assert ("march" in rules(project), "ride" in rules(project, "seasons/war/season-2/")) == (True, True)


def test_capitals_and_punctuation_do_not_make_a_new_season_but_another_name_does(project):
    two_games(project, "Cup").write("war/a.md", "## March\n\nAt a run.\n")
    assert rules(project.write("war/index.md", index("SEASON: 1!")).build())["march"]["text"] == "On foot."
    project.write("war/index.md", index("First season")).build()
    assert rules(project, "seasons/war/first-season/")["march"]["text"] == "At a run."
    assert not (project.site / ONE).exists()


def test_todays_search_never_answers_from_a_season(project):
    two_games(project, "Cup").write("war/a.md", "## March\n\nAt a run.\n").build()
    assert "On foot" in project.run("search", "foot", "--season", "Season 1").out
    assert "On foot" not in project.run("search", "foot").out
    index_files = [content for path, content in project.built_files().items() if path.startswith("search/")]
    assert (b"At a run" in b"".join(index_files), b"foot" in b"".join(index_files)) == (True, False)


def test_a_game_can_list_100_seasons(project):
    for count, code in ((100, 0), (101, 1)):
        project.write("war/index.md", index(*(f"S{number}" for number in range(count))))
        assert project.run("check").code == code


def test_what_is_unchanged_is_stored_once_and_not_compiled_again(club, monkeypatch):
    before = stored(club)
    club.write("war/index.md", index("Season 1", "Season 2")).build()
    assert len(stored(club)) == len(before) + 1
    assert b"".join(stored(club).values()).count(b"first picture") == 1

    monkeypatch.setattr(edition, "thaw", None)
    club.write("sea/a.md", "## Sailing\n\nAgainst the wind.\n").build()
    assert "70" in rules(club)["boltgun"]["text"]


def test_a_later_way_of_reading_leaves_the_words_as_they_were(club, monkeypatch, tmp_path):
    then = {id: rule["text"] for id, rule in rules(club).items()}
    read = document.read_wording
    monkeypatch.setattr(
        document, "read_wording", lambda text, **how: read(re.sub("fighter|Down|they", "", text), **how)
    )
    monkeypatch.setenv("RULEKEEPER_CACHE", str(tmp_path / "cache"))
    assert {id: rule["text"] for id, rule in rules(club.build()).items()} == then
    assert "On a 5+" in BeautifulSoup(club.html(f"{ONE}r/disarm"), "html.parser").text
    assert "50.0%" in club.run("odds", "--calculator", "recovery", "--season", "Season 1").out


def test_a_house_rule_and_a_glossary_from_outside_the_game_are_frozen_with_it(project):
    project.write("war/index.md", index("Season 1")).write("war/book.md", "## Move\n\nGo 4 inches.\n")
    project.write("glossary.md", "# Terms\n\n## Inch\n\nA length.\n")
    project.write(
        "club.md", "## Faster\n\n- Amends: [[Move]]\n\nChange: ~~4~~ 5\n\n## Fees\n\nPay.\n"
    ).build()
    assert {id: rule["text"] for id, rule in rules(project).items() if id in ("move", "inch", "fees")} == {
        "move": "Go 5 inches.",
        "inch": "A length.",
    }


@pytest.mark.parametrize(
    "parts",
    [
        "steps:\n  a:\n    table: hits # from the common rules",
        "steps:\n  a:\n    table:\n      hits",
        "use: {gun: guns}\nsteps: {a: gun.strength}",
    ],
)
def test_what_a_calculator_names_outside_the_game_is_frozen_with_it(project, parts):
    def rule(title, words, calculator=""):
        return f"## {title}\n\n{words}\n\n" + (calculator and f"```calculator\n{calculator}\n```\n\n")

    hits = "| D6 | Result |\n|-|-|\n| 1-2 | Miss |\n| 3-6 | Hit |\n\n^hits"
    picker = "id: guns\ninputs: {gun: {pick: [S, AP]}}\nsteps: {strength: gun.s}\nshow: [strength]"
    armoury = rule("Guns", "| Gun | S | AP |\n|-|-|-|\n| Rifle | 4 | 1 |")
    project.write("common.md", rule("Hits", hits) + armoury + rule("Choosing", "Pick one.", picker))
    project.write("zoo/a.md", rule("Unrelated", "Not needed."))
    own = f"id: shot\n{parts}\nshow: [a]"
    project.write("war/a.md", rule("Shot", "Roll.", own)).write("war/index.md", index("Season 1")).build()
    today = project.run("odds", "--calculator", "shot", "--json")
    assert (today.code, today) == (
        0,
        project.run("odds", "--calculator", "shot", "--json", "--season", "Season 1"),
    )
    assert "unrelated" not in rules(project)


def test_names_and_pictures_that_changed_without_a_new_wording_are_frozen_as_they_are(project):
    source = "## Hurt\n\n| D2 | Fate |\n|-|-|\n| 1 | Up |\n| 2 | Down |\n\n{}\n\n## Odds\n\nRoll.\n\n{}"
    project.write("war/book.md", source.format("", "")).build()
    calculator = "```calculator\nid: fate\nsteps:\n  fate: {table: hurt}\nshow: [fate]\n```\n"
    project.write("war/book.md", source.format("^hurt", calculator)).write("war/index.md", index("Season 1"))
    assert "Down" in project.build().run("odds", "--calculator", "fate", "--season", "Season 1").out


def test_drafts_and_comments_are_never_frozen_and_a_later_draft_is_hidden(club):
    club.write("war/plan.md", "---\ndraft: true\n---\n## Plan\n\nZebra.\n").write(
        "war/index.md", index("Two")
    )
    club.write("war/map.md", f"{MAP}\n<!-- Zebra -->\n").build()
    assert b"Zebra" not in everything(club)
    club.write("war/map.md", f"---\ndraft: true\n---\n{MAP}").build()
    site = b"".join(club.built_files().values())
    assert [words for words in (b"Set up as shown", b"first picture", b"Grounds") if words in site] == []
    assert (
        "Set up as shown" in rules(club.write("war/map.md", MAP).build(), "seasons/war/two/")["map"]["text"]
    )


def test_redact_reaches_into_seasons_even_hidden_ones(club):
    secret = "# Zebra\n\n- Id: secret\n- Also: Zebras\n- Source: Zebra book\n\nA zebra.\n\n![Zebra](z.png)\n"
    club.write("war/secret.md", secret).write("war/z.png", b"zebra picture")
    club.write("war/see.md", "## See\n\n- Amends: [[secret]]\n\nRead [[secret]] first.\n")
    club.write("war/index.md", index("Two", "Three")).build()
    for name in ("secret.md", "z.png"):
        (club.root / "rules_src/war" / name).unlink()
    club.write("war/see.md", "## See\n\nRead on.\n").write("war/index.md", index("Two")).build()
    result = club.run("redact", "secret")
    assert result.code == 0, result.err
    assert b"zebra" not in everything(club).lower()
    assert "withdrawn" in rules(club, "seasons/war/two/")["secret"]["text"]
    assert (
        "70"
        in rules(club.write("war/index.md", index("Three")).build(), "seasons/war/three/")["boltgun"]["text"]
    )


@pytest.mark.parametrize(
    "part", ["- Source: Zebra book", "- Also: Zebras, horses", "- Replaces: Zebra book", "![A map](z.png)"]
)
def test_redact_reaches_a_detail_or_picture_that_was_corrected_without_a_new_wording(project, part):
    rule = f"## Riding\n\n{part}\n\nMount up.\n"
    project.write("war/a.md", f"{rule}\n## Other\n\n- Source: Old book\n\nText.\n")
    project.write("war/z.png", b"zebra picture").write("war/index.md", index("Season 1")).build()
    project.write("war/a.md", f"{rule.replace('Zebra', 'Pony')}\n## Other\n\nText.\n")
    assert b"zebra" in everything(project.write("war/z.png", b"pony picture").build()).lower()
    result = project.run("redact", "riding")
    assert result.code == 0, result.err
    assert b"zebra" not in everything(project).lower()
    assert "Mount up." in rules(project)["riding"]["text"]
    assert "Old book" in project.html(f"{ONE}r/other")
    assert "nothing-to-redact" in project.run("redact", "riding").err


@pytest.mark.parametrize("way", ["draft", "redact"])
def test_a_source_detail_loses_a_title_that_is_withdrawn(project, way):
    secret = "## Zebra\n\n- Id: secret\n\nText.\n"
    project.write("war/index.md", index("Season 1")).write("war/a.md", secret)
    project.write("war/b.md", "## Note\n\n- Source: After [[secret]]\n\nRead on.\n").build()
    assert "After Zebra" in project.html(f"{ONE}r/note")
    project.write("war/b.md", "## Note\n\nRead on.\n")
    if way == "draft":
        left = b"".join(
            project.write("war/a.md", f"---\ndraft: true\n---\n{secret}").build().built_files().values()
        )
    else:
        assert project.write("war/a.md", secret.replace("Zebra", "Pony")).run("redact", "secret").code == 0
        left = everything(project)
    assert b"zebra" not in left.lower()


def test_two_branches_that_freeze_merge_without_a_conflict(club, tmp_path):
    other = type(club)(shutil.copytree(club.root, tmp_path / "other"))
    club.write("war/index.md", index("Season 1", "Cup")).build()
    other.write("war/index.md", index("Season 1", "Cup", "League"))
    other.write("war/house.md", HOUSE.replace("| 70 ", "| 80 ")).build()
    ours, theirs = stored(club), stored(other)
    assert all(ours[name] == theirs[name] for name in ours.keys() & theirs.keys())
    for name, content in theirs.items():
        club.put(name, content)
    for name, content in ours.items():
        other.put(name, content)
    club.write("war/index.md", index("Season 1", "Cup", "League")).build()
    assert "80" in rules(club, "seasons/war/league/")["boltgun"]["text"]
    assert played(rules(club, "seasons/war/cup/")) == played(rules(other.build(), "seasons/war/cup/"))


@pytest.mark.parametrize("ending", [".json", ".png"])
def test_an_edited_or_missing_file_of_a_season_stops_the_build(club, ending):
    file = next((club.root / "rules_src/_history/seasons/objects").glob(f"*{ending}"))
    if ending == ".json":
        file.write_bytes(file.read_bytes().replace(b'"level":', b'"level":1'))
    else:
        file.unlink()
    result = club.run("check")
    assert (result.code, file.name in result.out, "history-damaged" in result.out) == (1, True, True)


@pytest.mark.parametrize(
    ("path", "names", "code"),
    [("war/index.md", ["One!", "one"], 1), ("war/index.md", ["!"], 1), ("war/a.md", ["One"], 0)],
)
def test_a_name_that_cannot_be_frozen_is_reported_at_its_line(project, path, names, code):
    result = project.write(path, index(*names)).run("check")
    assert (result.code, f"{path}:2:" in result.out, "bad-season" in result.out) == (code, True, True)


def test_a_game_without_rules_is_not_frozen(project):
    project.write("war/index.md", "---\nseasons: [One]\n---\n# War\n").write("sea/a.md", "## Sail\n\nOn.\n")
    assert "no rules to freeze" in project.run("build", "--record").err
    assert not (project.site / "seasons").exists()


def test_an_unknown_season_is_refused_with_the_known_ones(club):
    result = club.run("search", "boltgun", "--season", "Winter")
    assert (result.code, '"war/Season 1"' in result.err) == (1, True)


def test_folders_keep_the_titles_that_they_had_in_the_menu(project):
    project.write("war/index.md", index("Season 1").replace("# War", "# Home"))
    project.write("war/core/index.md", "# Introduction\n\nRead on.\n").write("war/core/a.md", "# A\n\nGo.\n")
    assert played(rules(project.build())) == played(rules(project, ""))


def test_a_rule_that_cites_a_footnote_under_another_heading_keeps_its_pictures(project):
    text = "## Map\n\n![A map](map.png) Set up **here**.[^1]\n\n## Notes\n\n[^1]: Or there.\n"
    project.write("war/index.md", index("Season 1")).write("war/a.md", text).write("war/map.png", b"map")
    page = project.build().html(f"{ONE}r/map")
    assert "<strong>here</strong>" in page
    assert "<img" in page


@pytest.mark.parametrize("is_redacted", [False, True])
def test_the_titles_of_withdrawn_files_folders_and_bare_headings_are_gone(project, is_redacted):
    project.write("war/index.md", index("Season 1")).write("war/plot/index.md", "# Zorblax folder\n")
    project.write("war/plot/twist.md", "# Zorblax file\n\n## Zorblax heading\n\n### Ambush\n\nHide.\n")
    project.write(
        "war/a.md", "## Move\n\nSee [[Zorblax heading]], [[twist]] and [[Zorblax folder]].\n"
    ).build()
    project.write("war/a.md", "## Move\n\nWalk.\n")
    if is_redacted:
        shutil.rmtree(project.root / "rules_src/war/plot")
        project.run("redact", "ambush")
        assert b"zorblax" not in everything(project).lower()
    else:
        project.write("war/plot/index.md", "---\ndraft: true\n---\n# Zorblax folder\n").build()
        assert [path for path, text in project.built_files().items() if b"zorblax" in text.lower()] == []
    assert rules(project)["move"]["text"].startswith("See [")


def test_a_draft_holds_back_what_its_rules_said_under_an_earlier_file_name(project):
    rule = "## Ambush\n\nThe zorblax door.\n"
    project.write("war/index.md", index("Season 1")).write("war/old.md", rule)
    project.write("war/a.md", "## Sheet\n\n![[Ambush]]\n").build()
    (project.root / "rules_src/war/old.md").unlink()
    project.write("war/new.md", rule).build().write("war/a.md", "## Sheet\n\nEmpty.\n")
    project.write("war/new.md", f"---\ndraft: true\n---\n{rule}").build()
    assert [path for path, text in project.built_files().items() if b"zorblax door" in text] == []


def test_a_season_can_be_frozen_after_its_games_folder_was_renamed(club):
    (club.root / "rules_src/war").rename(club.root / "rules_src/raid")
    club.write("raid/index.md", index("Season 1", "Two")).build()
    assert played(rules(club, "seasons/raid/two/")) == [
        row for row in played(rules(club, "")) if row[0] != "sailing"
    ]


def test_a_published_season_that_is_lost_is_not_frozen_again_unasked(club):
    shutil.rmtree(club.root / "rules_src/_history/seasons")
    assert "history-missing" in club.run("build", "--record").err
    assert "Froze Season 1" in club.run("build", "--record", "--new-history").err


def test_a_season_whose_words_are_lost_stops_the_build(club):
    club.write("war/map.md", "## Map\n\nAnywhere.\n").build()
    min((club.root / "rules_src/_history").glob("*.json")).unlink()
    assert "history-damaged" in club.run("build").err
