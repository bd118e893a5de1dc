from xml.etree import ElementTree

import pytest
from rulekeeper.render.changes.pages import FEED, MAX_CHANGES
from support.projects import CONFIGURATION, new_project

ATOM = {"": "http://www.w3.org/2005/Atom"}


def cover(club, words, details="- Status: house", title="Cover"):
    return club.write("war/combat.md", f"# Combat\n\n## {title}\n\n{details}\n\n{words}\n").publish()


def texts(elements):
    return [" ".join(element.text.split()) for element in elements]


def feed(club):
    return ElementTree.fromstring(club.files[FEED]())


def test_the_card_of_a_link_has_the_rules_name_standing_and_words(club):
    club.write("war/index.md", "---\nnotice: Restated\n---\n")
    page = cover(club, 'Walls & "hedges" help. ' + "Ещё слова. " * 60, title="Ж" * 50).open(f"r/{'ж' * 28}/")
    card = {tag["property"]: tag["content"] for tag in page.select("meta[property]")}
    assert card["og:title"] == "Ж" * 33 + "…"
    assert card["og:description"].startswith('House rule. Restated. Walls & "hedges" help.')
    assert 330 < len(card["og:description"].encode()) <= 350
    assert card["og:url"] == f"https://example.org/club/rules/r/{'%D0%B6' * 28}/"


def test_the_history_lists_every_change_with_its_date_and_reason(club):
    cover(club, "On a 3+.", "- Status: proposed")
    cover(club, "On a 4+.", "- Status: proposed")
    cover(club, "On a 4+.", "- Status: proposed\n- Changed 2026-03-02: Too esay.")
    cover(club, "On a 4+.", "- Status: proposed\n- Changed 2026-03-02: Too easy.")
    cover(club, "On a 4+.", title="Shelter")
    assert texts(club.open("r/cover/").select("#history li")) == [
        "2026-03-05 Renamed from “Cover” to “Shelter”. "
        "Status changed from proposed to house. Read this wording",
        "2026-03-02 Reworded. Read this wording Too easy.",
        "2026-03-01 First recorded. Read this wording",
    ]
    assert "Current wording since 2026-03-02" in club.follow(club.link("cover")).text


def test_an_earlier_wording_keeps_its_lists_and_tables(club):
    link = cover(club, "4. *Look.*\n5. Roll.\n\n| D6 | Hit |\n|-|-|\n| 1-6 | Yes |").link("cover")
    past = cover(club, "Gone.").follow(link)
    assert past.select_one("ol[start='4'] em").text == "Look."
    assert texts(club.follow(f"{link}-3").select("td")) == ["1-6", "Yes"]


def test_a_change_to_a_calculator_alone_is_called_that(club):
    wording = "Roll.\n\n```calculator\nsteps:\n  hit: D6 is {}+\nshow: [hit]\n```"
    link = cover(club, wording.format(3)).link("cover")
    past = cover(club, wording.format(4)).follow(link)
    assert "Every clause reads the same" in past.text
    assert texts(past.select(".rk-diff :is(del, ins)")) == ["3+", "4+"]


def test_a_rule_lists_those_under_it(club):
    page = cover(club, "Walls.\n\n### Kinds\n\n#### Soft\n\nHedges.\n\n## Charge\n\nRun.").open("r/cover/")
    assert texts(page.select("main > ul a")) == ["Soft"]


def test_markup_in_a_title_wording_or_reason_stays_text(club):
    text = r"\<img src=x onerror=a()> \" ]]> \x01".replace(r"\x01", "\x01")
    for number in range(3):
        cover(
            club,
            f"{text} {number}",
            f"- Id: cover\n- Changed 2026-03-0{number + 1}: {text}",
            f"{text} {number}",
        )
    club.move("war", "sea").publish()
    for address in ("r/cover/", "changes/", "rules/war/combat/"):
        page = club.open(address)
        assert "<img src=x" in page.text
        assert not page.select("[onerror]")
    assert "<img src=x" in feed(club).find("entry/title", ATOM).text


def test_what_changed_lists_changes_newest_first_but_not_the_first_record(club):
    cover(club, "On a 3+.")
    assert "The history begins on 2026-03-01. Nothing has changed since." in club.open("changes/").text
    assert feed(club).findall("entry", ATOM) == []
    link = cover(club, "On a 4+.", "- Status: house\n- Changed 2026-03-02: Too easy.").link("cover")
    [entry_id] = texts(feed(club).findall("entry/id", ATOM))
    cover(club, "On a 4+.", "- Status: retired")

    page = club.open("changes/")
    assert texts(page.select("h2")) == ["2026-03-03", "2026-03-02"]
    assert texts(page.select(".rk-change")[1].select("p")) == ["Reworded.", "Too easy.", "On a 3+ 4+."]
    entry = feed(club).findall("entry", ATOM)[1]
    assert entry.find("id", ATOM).text == entry_id
    assert entry.find("link", ATOM).get("href") == f"https://example.org/club/rules/{link}"


def test_what_changed_is_bounded_and_leads_to_all_the_rest(club):
    for version in "ab":
        club.write(
            "a.md", "".join(f"## Rule {n}\n\n{version} {n}\n\n" for n in range(MAX_CHANGES + 7))
        ).publish()
    assert (
        len(club.open("changes/").select(".rk-change"))
        == len(feed(club).findall("entry", ATOM))
        == MAX_CHANGES
    )
    assert club.open("changes/").select_one("a[href$='earlier/']").text == "Earlier edits: 7"
    listed = club.open("changes/").select(".rk-change h3 a") + club.open("changes/earlier/").select(
        "h2 + ul a"
    )
    assert sorted(texts(listed)) == sorted(f"Rule {n}" for n in range(MAX_CHANGES + 7))


def test_a_whole_book_is_one_edit(club):
    cover(club, "On a 3+.")
    book = "# Armoury\n\n" + "".join(f"## Gun {n}\n\nFires {n}.\n\n" for n in range(150))
    cover(club.write("war/armoury.md", book), "On a 4+.")
    club.write("war/armoury.md", book.replace("Fires 7.", "Jams.")).publish()
    changes = club.open("changes/").select(".rk-change")
    assert texts(change.a for change in changes) == ["Gun 7", "Cover", "Armoury"]
    assert changes[2].p.text == "A new book of 150 rules."
    assert changes[2].a["href"].endswith("rules/war/armoury/")
    assert len(feed(club).findall("entry", ATOM)) == 3


@pytest.mark.parametrize(("old", "new"), [("war/combat/", "sea/combat/"), ("war/", "sea/")])
def test_a_renamed_folders_pages_lead_to_their_successors(club, old, new):
    cover(club, "Walls.").move("war", "sea").publish()
    assert club.open(f"rules/{old}").select_one("[data-successor]")["href"].endswith(f"../rules/{new}")


def test_a_renamed_bare_heading_leads_to_the_rule_under_it(club):
    club.write("a.md", "# A\n\n## Shooting\n\n### Range\n\nFar.").publish()
    club.write("a.md", "# A\n\n## Firing\n\n### Range\n\nFar.").publish()
    assert club.follow("rules/a/#shooting").parent.a["href"] == "#range"


def test_a_file_renamed_only_in_its_capitals_keeps_its_old_address(club):
    cover(club, "Walls.").move("war/combat.md", "war/Combat.md").publish()
    assert club.follow("rules/war/combat/#cover").parent.a["href"].endswith("/war/Combat/#cover")


@pytest.mark.parametrize("has_address", [True, False])
def test_two_projects_share_no_atom_id_and_a_project_keeps_its_own(club, tmp_path, has_address):
    other = type(club)(new_project(tmp_path / "other").root)
    ids = []
    for project in (club, other):
        address = f"site_url: https://example.org/{project.root.name}/" if has_address else ""
        project.put("mkdocs.yml", f"site_name: Rules\ntheme: material\nplugins: [rulekeeper]\n{address}")
        club.today = club.today.replace(day=1)
        cover(cover(project, "On a 3+."), "On a 4+.")
        ids.append(texts(feed(project).findall(".//id", ATOM)))
    assert len({*ids[0], *ids[1]}) == 4
    club.put("mkdocs.yml", CONFIGURATION.replace("club/", "moved/")).publish()
    assert texts(feed(club).findall(".//id", ATOM)) == ids[0]


FORMATTED = """\
# Disarm

1. Pick *an enemy*, as in [[Reach]]. ![A map](https://example.org/map.png)
2. On a **4+ or more** they ~~never~~ drop `one` weapon.

![](https://example.org/sword.png)

| Weapon | Cost |
|---|---|
| **Axe** | *5* |

# Reach

Two inches.
# Harder
- Amends: [[Disarm]]

Change: ~~4+~~ 5+

Change: ~~weapon.~~ *heavy* blade.

Add: No **shields**.

Change:

| Weapon | Cost |
|---|---|
| Axe | 7 |
# Beasts
- Amends: [[Disarm]]

Not *beasts*. ![](https://example.org/beast.png)
"""


def test_a_past_wording_of_an_amended_rule_keeps_its_emphasis_and_pictures(club):
    link = club.write("war/a.md", FORMATTED).publish().link("disarm")
    texts = {clause.number: clause.text for clause in club.published.rules["disarm"].clauses}
    club.write("war/a.md", "# Disarm\n\nGone.\n# Harder\n\nNo *shields*.\n# Beasts\n\nNot beasts.").publish()
    past = club.follow(link).select_one(".rk-wording")
    assert [(tag.name, tag.text) for tag in past.select("em, strong, code")] == [
        ("em", "an enemy"),
        ("strong", "or more"),
        ("code", "one"),
        ("em", "heavy"),
        ("strong", "Axe"),
        ("strong", "shields"),
        ("em", "beasts"),
    ]
    assert [image["src"][20:] for image in past.select("img")] == ["map.png", "sword.png", "beast.png"]
    assert club.follow(f"{link}-2").text == texts["2"].replace("they", "they never")
