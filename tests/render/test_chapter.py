import pytest
from bs4 import BeautifulSoup
from rulekeeper.render.chapter.listing import MOST_CARDS
from rulekeeper.render.rule.parts import MOST_BACKLINKS


def read(project, address):
    return BeautifulSoup(project.html(address), "html.parser").select_one("#rk-content, main.rk-sheet")


def words(element):
    return " ".join(element.get_text(" ").split())


def test_a_rule_shows_its_standing_source_and_what_it_displaces(showcase):
    rule = read(showcase, "rules/skirmish/fighting").find(id="soft-landings")
    assert words(rule.select_one(".rk-badge")) == "House rule"
    assert words(rule.dl) == "Source Club night Replaces Falling Amends Shooting Side by side"


def test_the_other_side_says_so_and_marks_the_clause(showcase):
    book = read(showcase, "rules/skirmish/rulebook")
    assert [words(badge) for badge in book.select("#falling > .rk-rule-head .rk-badge")] == [
        "Official",
        "Replaced",
    ]
    assert words(book.select_one("#falling .rk-notice")).startswith("This rule is replaced by Soft landings")
    assert words(book.select_one("#shooting .rk-notice")).startswith("Amended by Soft landings")
    assert words(book.select_one("#shooting .rk-inset")).startswith("Amended by Soft landings (house rule)")


@pytest.mark.parametrize(("status", "verb"), [("proposed", "Would replace"), ("retired", "Used to replace")])
def test_a_rule_that_is_not_in_force_displaces_nothing(project, status, verb):
    project.write(
        "a.md", f"## Old\n\nWalk.\n\n## New\n\n- Status: {status}\n- Replaces: [[Old]]\n\nRun.\n"
    ).build()
    chapter = read(project, "rules/a")
    assert words(chapter.select_one("#new dt")) == verb
    assert chapter.select("#old .rk-notice, #old .rk-badge") == []
    assert words(read(project, "side-by-side/new").select_one(".rk-verb")) == verb


def test_each_ruling_links_to_itself(showcase):
    rulings = read(showcase, "rules/skirmish/fighting").select(".rk-ruling")
    links = [ruling.select_one(".rk-signed a")["href"] for ruling in rulings]
    assert links == ["#soft-landings:height", "#soft-landings~5"]


def test_a_book_gives_its_terms_before_its_rules_and_its_card_its_author(showcase):
    book = words(read(showcase, "rules/skirmish/rulebook"))
    assert "Rulebook Official By The publisher Terms Summarised with no licence. Note Not the" in book
    assert "Rulebook Official The publisher Falling Shooting" in words(read(showcase, "rules/skirmish"))


def test_a_chapter_of_a_book_opens_with_its_notice(project):
    project.write("game/book/index.md", "---\nauthor: Us\nnotice: Unofficial\n---\n")
    project.write("game/book/moving.md", "# Moving\n\n## Walk\n\nSlowly.\n").build()
    assert "Moving Unofficial Walk Quote Slowly. By Us" in words(read(project, "rules/game/book/moving"))


def test_a_chapter_cuts_a_long_list_of_backlinks_short_and_the_rules_page_does_not(project):
    count = MOST_BACKLINKS + 5
    others = "".join(f"## Rule {number}\n\nSee [[Cover]].\n\n" for number in range(count))
    project.write("a.md", f"## Cover\n\nHide.\n\n{others}").build()
    links = read(project, "rules/a").select("#cover .rk-backlinks a")
    assert (len(links), links[-1]["href"]) == (MOST_BACKLINKS + 1, "../../r/cover/")
    assert len(read(project, "r/cover").select(".rk-backlinks a")) == count


def test_a_full_folder_lists_every_page(project):
    for number in range(MOST_CARDS + 1):
        project.write(f"game/{number}.md", f"# Spell {number}\n\nIt burns.\n")
    assert len(read(project.build(), "rules/game").select(".rk-titles a")) == MOST_CARDS + 1


def test_the_home_page_leads_to_the_games_below_the_keepers_words(showcase):
    assert words(read(showcase, "")).startswith("Our club Search the rules and rulings Skirmish Fighting")
