import pytest
from rulekeeper.preview.source_text import SourceText


def source(text):
    return SourceText("a.md", text.encode())


def test_an_edit_leaves_every_other_byte():
    before = source("\ufeff# A\r\n\r\n## B  \n\r\nOne.\r\nTwo.\n\r\n\r\n## C\rcafe\u0301\u00a0")
    span = before.span(5)
    assert before.excerpt(span) == "## B  \n\nOne.\nTwo."
    assert before.replaced(span, before.excerpt(span)).content == before.content
    after = before.replaced(span, "## B  \n\nThree.\nFour.\nTwo.")
    assert after.content == before.content.replace(b"One.", b"Three.\r\nFour.")


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("# A\nText.", "# A\n\n- Status: retired\n\nText."),
        ("A\n===\n\nText.\n", "A\n===\n\n- Status: retired\n\nText.\n"),
        ("# A\n\n* Also: b\n", "# A\n\n* Status: retired\n* Also: b\n"),
        ("# A\n\n- One.\n- Two.\n", "# A\n\n- Status: retired\n- One.\n- Two.\n"),
        ("# A\r\n- **Status:** house\r\n\r\nText.", "# A\r\n- **Status:** retired\r\n\r\nText."),
        ("# A\n- Status: *House* <!-- 3-2 -->\n\nText.", "# A\n- Status: *retired* <!-- 3-2 -->\n\nText."),
        (
            "# A\n- Status: house %%Jo\n  objects%%\n\nText.",
            "# A\n- Status: retired %%Jo\n  objects%%\n\nText.",
        ),
        ("---\ntitle: A\n---\nText.", "---\ntitle: A\n---\n\n- Status: retired\n\nText."),
    ],
)
def test_setting_a_status(before, after):
    edited = source(before).with_status(source(before).section_at(1), "retired")
    assert (edited.content.decode(), edited.section_at(1).details.status) == (after, "retired")


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("", '---\nseasons: ["Two"]\n---\n\n'),
        ("# War\n", '---\nseasons: ["Two"]\n---\n\n# War\n'),
        ("---\r\ntitle: War\r\n---", '---\r\ntitle: War\r\nseasons: ["Two"]\r\n---'),
        ("title: War\n\nText.", 'title: War\nseasons: ["Two"]\n\nText.'),
        ('+++\ntitle = "War"\n+++\n', '+++\ntitle = "War"\nseasons = ["Two"]\n+++\n'),
        ("---\nseasons: [One] # so far\n---\n", '---\nseasons: [One, "Two"] # so far\n---\n'),
        ("---\nseasons: []\n---\n", '---\nseasons: ["Two"]\n---\n'),
        ("---\nseasons:\n---\n", '---\nseasons: ["Two"]\n---\n'),
        ("---\nseasons: One\n---\n", '---\nseasons: [One, "Two"]\n---\n'),
        ("---\nseasons:\n  - One\norder: 1\n---\n", '---\nseasons:\n  - One\n  - "Two"\norder: 1\n---\n'),
    ],
)
def test_adding_to_a_list_in_the_front_matter(before, after):
    assert source(before).with_listed("seasons", "Two").content.decode() == after
