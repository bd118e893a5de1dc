from bs4 import BeautifulSoup
from rulekeeper.render.games.guide import LINES_A_PAGE


def select(project, address, selector):
    page = BeautifulSoup(project.html(address), "html.parser")
    return page.find(id="rk-content").select(selector)


def texts(project, address, selector):
    return [" ".join(found.get_text(" ").split()) for found in select(project, address, selector)]


def test_the_overview_leads_to_each_page_of_its_game(showcase):
    assert texts(showcase, "rules/skirmish", ".rk-shortcuts b") == [
        "What we changed",
        "Rulings and open questions",
        "Calculators and tables",
        "Booklet",
        "Since you last played",
    ]


def test_each_change_stands_beside_what_it_changes_and_proposals_apart(showcase):
    address = "games/skirmish/changed"
    assert texts(showcase, address, "h2") == ["Replaced and amended", "Proposed changes"]
    assert texts(showcase, address, ".rk-verb") == ["Replaces", "Amends one clause of", "Would replace"]
    assert texts(showcase, address, ".rk-verb ~ .rk-wording") == [
        "A model that falls is wounded.",
        "Roll to hit.",
        "Page 12 of the printed book",
    ]
    assert "steps:" not in showcase.html(address)


def test_house_rules_that_replace_nothing_are_additions(project):
    project.write("game/book.md", "---\nstatus: official\n---\n## Walking\n\nSlowly.\n")
    project.write(
        "game/ours/index.md", "---\nstatus: house\n---\n# Ours\n\nWelcome.\n\n## Running\n\nFast.\n"
    )
    assert texts(project.build(), "games/game/changed", ".rk-entry a") == ["Running"]


def test_rulings_and_open_questions_link_to_their_clauses(showcase):
    address = "games/skirmish/rulings"
    assert texts(showcase, address, "h2, .rk-question") == [
        "Fighting",
        "Q: From any height?",
        "Open questions",
        "Q: And into water?",
    ]
    assert select(showcase, address, ".rk-ruling a")[0]["href"].endswith("/fighting/#soft-landings:height")


def test_calculators_and_tables_are_listed_by_kind(showcase):
    assert texts(showcase, "games/skirmish/tables", "h2, .rk-entry a") == [
        "Calculators",
        "Does the grip hold?",
        "Tables to roll on",
        "Climbing",
        "Other tables",
        "Climbing",
    ]


def test_the_glossary_merges_a_games_books_and_no_other_game(project):
    project.write(
        "game/war/glossary.md", "# Glossary\n\nOur words.\n\n## Leader\n\nA boss.\n\n## Élan\n\nDash.\n"
    )
    project.write("game/race/glossary.md", "## Leader\n\nIn front.\n\n## Axle\n\nA rod.\n")
    project.write("other/glossary.md", "## Bow\n\nThe front.\n").build()
    assert texts(project, "games/game/glossary", ".rk-entry") == [
        "Axle Race A rod.",
        "Élan War Dash.",
        "Leader Race In front.",
        "Leader War A boss.",
    ]


def test_the_glossary_marks_terms_that_are_not_in_force(project):
    terms = "## Axle\n\n- Status: retired\n\nA rod.\n\n## Bow\n\n- Status: proposed\n\nThe front.\n"
    project.write("game/war/glossary.md", terms).build()
    assert texts(project, "games/game/glossary", ".rk-entry") == [
        "Axle Retired War A rod.",
        "Bow Proposed War The front.",
    ]


def test_empty_pages_are_left_out_and_the_keepers_names_are_free(project):
    project.write("game/rulings.md", "# Our rulings\n\nNone yet.\n").build()
    assert [path.name for path in (project.site / "games/game").iterdir()] == ["booklet", "since"]
    assert "None yet." in project.html("rules/game/rulings")


def test_files_directly_in_rules_src_get_the_pages_too(project):
    project.write("a.md", "# Cover\n\nQ: Is `<img src=x>` cover?\n").build()
    assert texts(project, "games/rulings", ".rk-question") == ["Q: Is <img src=x> cover?"]
    assert "Rulings and open questions" in texts(project, "", ".rk-shortcuts b")


def test_a_long_list_is_paged_and_loses_nothing(project):
    count = LINES_A_PAGE // 2 + 1
    project.write("game/a.md", "# Cover\n\n" + "".join(f"Q: Case {n}?\n\n" for n in range(count))).build()
    addresses = ["games/game/rulings", "games/game/rulings/2", "games/game/rulings/3"]
    questions = [text for address in addresses for text in texts(project, address, ".rk-question")]
    assert questions == [f"Q: Case {n}?" for n in range(count)]
    assert texts(project, addresses[1], ".rk-pager a") == ["1", "2", "3"]
