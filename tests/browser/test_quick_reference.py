import pypdfium2
import pytest
from playwright.sync_api import expect

WORDS = "Measure from the edge of the base, then roll one die for each model that is in range and in sight. "
SHEET = "rules/duel/sheet/"


def club_with(project, count):
    rules = "".join(f"\n## Move {n}\n\n{WORDS * 3}It costs {n} points.\n" for n in range(count))
    project.write("duel/moves.md", f"# Moves\n{rules}")
    project.write("duel/dearer.md", "# Dearer\n\n- Amends: [[Move 1]]\n\nChange: ~~1 points~~ 99 credits\n")
    project.write("duel/fly.md", "# Fly\n\n- Status: proposed\n\nAnyone may soar.\n")
    return project.write("duel/sheet.md", "# At a glance\n\n![[moves.md]]\n\n![[Fly]]\n").build()


def sides(page, paper="A4"):
    document = pypdfium2.PdfDocument(page.pdf(format=paper))
    return [" ".join(side.get_textpage().get_text_range().split()) for side in document]


@pytest.mark.parametrize("address", [SHEET, "games/duel/booklet/#rules=at-a-glance&view=original"])
def test_a_chapter_of_embeds_is_fitted_to_two_sides_as_played(page, project, host, address):
    page.goto(host(club_with(project, 60)) + address, wait_until="networkidle")
    for paper in ("A4", "Letter"):
        printed = sides(page, paper)
        text = " ".join(printed)
        assert len(printed) == 2
        assert "It costs 99 credits" in text
        assert "It costs 59 points" in text
        assert not [words for words in ("costs 1 points", "Contents", "soar", "original") if words in text]


def test_one_too_long_for_two_sides_is_whole_and_as_played_whatever_the_control_says(page, project, host):
    amendment = "# Quicker\n\n- Amends: [[At a glance]]\n\nAdd: Play quickly.\n"
    page.goto(host(club_with(project, 120).write("duel/quicker.md", amendment).build()) + SHEET)
    page.get_by_role("radio", name="Original").check()
    page.wait_for_load_state("networkidle")
    printed = sides(page)
    assert len(printed) > 2
    assert all(words in " ".join(printed) for words in ("99 credits", "119 points", "Play quickly"))


def test_among_other_rules_it_has_a_sheet_of_its_own(page, project, host):
    page.goto(host(club_with(project, 3)) + "games/duel/booklet/#rules=move-2,at-a-glance")
    expect(page.locator(".rk-booklet-rule")).to_have_count(2)
    rules, sheet = sides(page)
    assert "Contents" in rules
    assert "99 credits" in sheet


def test_a_chapter_with_one_embed_among_its_own_words_prints_as_usual(project):
    club_with(project, 2).write("duel/own.md", f"# Own\n\n{WORDS * 9}\n\n![[Move 1]]\n").build()
    assert "data-quick-reference" in project.html(SHEET)
    assert "data-quick-reference" not in project.html("rules/duel/own/")


def test_the_title_stands_over_both_columns_above_a_wide_table(page, project, host):
    table = f"|{' Stat |' * 10}\n|{'--|' * 10}\n|{' 1 |' * 10}\n"
    project.write("duel/guns.md", f"# Guns\n\n## Musket\n\n{table}\n## Reload\n\n{WORDS}\n")
    project.write("duel/sheet.md", "# At a glance\n\n![[Musket]]\n\n![[Reload]]\n").build()
    page.goto(host(project) + SHEET, wait_until="networkidle")
    page.emulate_media(media="print")
    head, sheet = page.locator(".rk-rule-head:has(h1)"), page.locator("[data-quick-reference]")
    assert head.bounding_box()["width"] == sheet.bounding_box()["width"]
