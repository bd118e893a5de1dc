import pytest
from support.documents import Result
from support.pdfs import FILLER, box, heading, image, lines, pdf, text


def imported(*pages, **options):
    return Result("book.pdf", pdf(*pages, **options), target="book.md")


def test_headings_have_their_levels_and_give_their_pages():
    result = imported(
        heading(60, "Skirmish", 24) + heading(100, "Moving") + text(50, 120, FILLER),
        heading(160, "Climbing walls", 13) + heading(175, "and ladders", 13) + text(50, 195, FILLER),
        text(50, 200, "Falling", state="0.8 0 0 rg") + text(50, 220, FILLER),
    )
    assert result.headings == ["# Skirmish", "## Moving", "### Climbing walls and ladders", "#### Falling"]
    assert "## Moving\n\n- Source: page 1\n" in result.markdown
    assert "### Climbing walls and ladders\n\n- Source: page 2\n" in result.markdown


LEFT = lines(50, 200, "A fighter who starts the turn within", "reach of an enemy may not shoot, and")
RIGHT = lines(
    320, 200, "must either fight or else try to run for", "the nearest cover that is in sight of the"
)


@pytest.mark.parametrize("stored", [LEFT + RIGHT, RIGHT + LEFT], ids=["in order", "right first"])
def test_a_paragraph_runs_on_across_columns_and_pages(stored):
    result = imported(stored, text(50, 200, "leader.") + text(50, 222, "Then roll."))
    assert result.texts == [
        "A fighter who starts the turn within reach of an enemy may not shoot, and must either fight or else "
        "try to run for the nearest cover that is in sight of the leader.",
        "Then roll.",
    ]


def test_a_heading_that_is_stored_last_stands_where_it_is_printed():
    result = imported(text(50, 200, "Walk slowly.") + text(50, 300, "Run fast.") + heading(280, "Running"))
    assert (
        result.markdown.index("Walk") < result.markdown.index("# Running") < result.markdown.index("Run fast")
    )


def test_a_broken_word_is_spelt_as_the_book_spells_it():
    typed = (
        "Every fighter takes a two-handed weapon in the first move-",
        "ment phase, and keeps it for all later movement. A two-",
        "handed weapon needs both hands and strikes on a roll of 4-",
        "6.",
    )
    (words,) = imported(lines(50, 200, *typed)).texts
    assert all(part in words for part in ("first movement phase", "A two-handed weapon", "of 4-6."))


def test_lists_nest_and_keep_their_numbers_and_drawn_bullets():
    page = text(50, 200, "7.") + text(68, 200, "Choose a target that is in sight of the fighter and")
    page += text(68, 212, "in range.") + box(74, 219, 3, 3) + text(86, 224, "Not a friend.")
    page += text(50, 236, "8.") + text(68, 236, "Roll.")
    assert "and in range.\n   - Not a friend.\n8. Roll.\n" in imported(page).markdown


def test_bold_italic_struck_raised_and_linked_words():
    page = "BT /plain 10 Tf 50 600 Td (You may not ) Tj /bold 10 Tf (run away ) Tj /italic 10 Tf (twice) Tj "
    page += "/plain 10 Tf ( for 70) Tj /plain 6 Tf 4 Ts (1) Tj ET " + box(91, 197, 15, 0.5)
    link = "/Annots [<</Subtype /Link /Rect [49 596 68 610] /A <</S /URI /URI (https://example.org/)>>>>]"
    assert imported(page, page_keys=link).markdown.endswith(
        "[You](https://example.org/) may ~~not~~ **run away** *twice* for 70<sup>1</sup>\n"
    )


def book(count):
    return [
        text(50, 30, "Skirmish rules", size=8)
        + heading(100, f"Scenario {number}")
        + text(50, 120, f"{FILLER} See page 12.")
        + text(300, 780, str(number + 10))
        for number in range(1, count + 1)
    ]


def test_running_text_goes_and_the_printed_page_numbers_are_used():
    result = imported(*book(4))
    assert result.headings == [f"## Scenario {number}" for number in (1, 2, 3, 4)]
    assert result.texts == [f"{FILLER} See page 12."] * 4
    assert "## Scenario 3\n\n- Source: page 13" in result.markdown
    assert 'page 11: the page header or footer "Skirmish rules" was left out' in str(result.problems)


def test_a_page_reference_is_listed_with_the_rule_that_it_names():
    first = heading(100, "Shooting") + text(50, 120, "A target may be in cover (see page 2).")
    second = (
        heading(200, "Terrain") + text(50, 220, FILLER) + heading(260, "Cover", 13) + text(50, 280, FILLER)
    )
    result = imported(first, second)
    (problem,) = result.problems
    assert "[[Cover]]" in problem.hint
    assert "see page 2" in result.markdown.splitlines()[problem.line - 1]


def test_a_table_of_contents_is_left_out_and_listed():
    contents = lines(
        50, 200, *(f"{title} {'.' * 60} 2" for title in ("Moving", "Hiding", "Shooting", "Fleeing"))
    )
    rules = "".join(
        heading(200 + 60 * at, title) + text(50, 220 + 60 * at, FILLER)
        for at, title in enumerate(("Moving", "Hiding", "Shooting", "Fleeing"))
    )
    result = imported(contents, rules)
    assert (result.texts, result.codes) == ([FILLER] * 4, ["import-left-out"])


@pytest.mark.parametrize(
    "hidden",
    [
        text(50, 300, "Secret", state="3 Tr"),
        text(50, 200, "Secret", state="3 Tr"),
        text(50, 300, "Secret", state="1 g"),
        text(50, 300, "Secret") + box(45, 288, 60, 16),
        text(50, 300, "Secret") + image(45, 288, 60, 16),
        image(0, 0, 600, 800) + lines(50, 400, *[FILLER] * 3) + text(50, 300, "Secret", state="3 Tr"),
        text(700, 300, "Secret"),
        text(50, 300, "Secret", size=0.5),
        f"q 0 0 10 10 re W n {text(50, 300, 'Secret')} Q ",
    ],
    ids=[
        "no ink",
        "under text",
        "white",
        "blacked out",
        "covered",
        "on art",
        "off the page",
        "tiny",
        "clipped",
    ],
)
def test_invisible_text_is_left_out_and_listed(hidden):
    result = imported(hidden + text(50, 200, FILLER))
    assert "Secret" not in result.markdown
    assert FILLER in result.markdown
    assert any("Secret" in problem.message for problem in result.problems)


def test_white_text_on_a_dark_band_is_kept_and_a_comment_is_not():
    note = "/Annots [<</Subtype /Text /Rect [0 0 20 20] /Contents (Secret)>>]"
    result = imported(box(40, 185, 400, 22) + text(50, 200, FILLER, state="1 g"), page_keys=note)
    assert (result.texts, result.codes) == ([FILLER], ["import-hidden-text"])


@pytest.mark.parametrize(("turned", "keys"), [("", "/Rotate 90"), ("0 1 -1 0 800 0 cm ", "")])
def test_a_page_on_its_side_is_read_upright(turned, keys):
    result = imported(turned + heading(300, "Moving") + text(50, 320, FILLER), page_keys=keys)
    assert (result.headings, result.texts) == (["# Moving"], [FILLER])


def test_a_picture_is_saved_in_its_place_but_a_background_is_not():
    page = lines(50, 200, "Set up the table like this, with the ford in the middle.") + image(
        50, 220, 200, 100
    )
    result = imported(page + text(50, 350, FILLER), image(0, 0, 600, 800) + lines(50, 200, FILLER, FILLER))
    assert "middle.\n\n![](book-pictures/1.png)\n\nThe rest" in result.markdown
    assert [content[:4] for content in result.pictures.values()] == [b"\x89PNG"]


def test_a_sign_that_is_a_picture_is_listed():
    result = imported(text(50, 200, "A shot hits on") + image(116, 191, 10, 10) + text(129, 200, "or more."))
    assert "import-symbol" in result.codes


def test_a_bold_line_under_every_heading_is_a_subtitle():
    spells = ["Blink", "Flight", "Ward", "Spark", "Mend"]
    page = "".join(
        heading(150 + 80 * at, name)
        + heading(170 + 80 * at, "Arcane Spell", 10)
        + text(50, 190 + 80 * at, FILLER)
        for at, name in enumerate(spells)
    )
    assert [title.lstrip("# ") for title in imported(page).headings] == spells


def test_a_word_that_is_drawn_as_shapes_is_read_from_the_text_laid_over_it():
    letters = "".join(f"{x} 600 m {x + 3} 608 l {x + 6} 600 l f " for x in (50, 56, 62))
    assert imported(letters + text(50, 200, "Aaa", state="3 Tr") + text(71, 200, "is good.")).texts == [
        "Aaa is good."
    ]


def test_printed_page_numbers_are_followed_where_they_jump():
    pages = book(8)
    result = imported(*pages[:3], *pages[5:8])
    sources = [line for line in result.markdown.splitlines() if line.startswith("- Source")]
    assert sources == [f"- Source: page {number}" for number in (11, 12, 13, 16, 17, 18)]
    assert result.texts == [f"{FILLER} See page 12."] * 6
