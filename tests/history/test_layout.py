"""An edit that moves words without changing any is still a new wording."""

import pytest

MOVES = [
    ("1. Roll.\n\n   Then move.\n2. Stop.", "1. Roll.\n\nThen move.\n\n2. Stop."),
    ("1. Roll.\n\n   Then move.", "1. Roll.\n\nThen move."),
    ("- If hit:\n  - fall\n  - rest", "- If hit:\n  - fall\n- rest"),
    ("> **House rule:** Run.\n>\n> Shout.", "> **House rule:** Run.\n\nShout."),
    ('!!! note "House rule"\n    Run.\n\n    Shout.', '!!! note "House rule"\n    Run.\n\nShout.'),
]


@pytest.mark.parametrize(("before", "after"), MOVES)
def test_a_new_margin_that_changes_the_clauses_is_recorded_and_can_be_undone(club, before, after):
    def publish(words):
        link = club.write("war/a.md", f"# Charge\n\n{words}\n").publish().link("charge")
        assert club.compile().site.history.pending is None
        return link

    first, second = publish(before), publish(after)
    assert (club.is_current(first), club.news()[0]) == (False, "Charge: reworded")
    assert (publish(before), publish(after)) == (first, second)


@pytest.mark.parametrize("after", ["- If hit:\n    - fall\n    - rest", "- If\n  hit:\n\n  - fall\n  - rest"])
def test_a_new_margin_that_reads_the_same_is_not_recorded(club, after):
    club.write("war/a.md", "# Charge\n\n- If hit:\n  - fall\n  - rest\n").publish()
    assert club.write("war/a.md", f"# Charge\n\n{after}\n").publish().summary is None


def test_a_new_margin_ends_a_format_1_wording(club):
    link = club.adopt("released").publish().link("disarm")
    words = club.words(f"{link}-2")
    club.edit("war/combat.md", "   - A shield", "- A shield").publish()
    assert (club.is_current(link), club.words(f"{link}-2")) == (False, words)


BOOK = "# Disarm\n\nPick one. ^pick\n\nDrop it. ^drop\n"
SHIELDS = (
    "# Shields\n- Amends: [[Disarm#^{}]]\n\nNo shields.\n# Walls\n- Replaces: [[Shields]]\n\nNo walls.\n"
)
ADD = "# {0}\n- Amends: [[Disarm]]\n\nAdd: No {0}.\n"
NESTED = "# Ours\n- Amends: [[Disarm]]\n\n- Add: No shields.\n\n{}Nor walls.\n"


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (SHIELDS.format("pick"), SHIELDS.format("drop")),
        (ADD.format("shields") + ADD.format("walls"), ADD.format("walls") + ADD.format("shields")),
        (NESTED.format("  "), NESTED.format("")),
    ],
)
def test_what_other_rules_move_in_a_rule_is_recorded(club, before, after):
    link = club.write("war/a.md", BOOK).write("war/b.md", before).publish().link("disarm")
    club.write("war/b.md", after).publish()
    assert not club.is_current(link)
    stored = club.published.history.timeline("disarm")[-1].entry
    assert "\n".join(stored.texts) == club.published.rules["disarm"].text


def test_wrapping_an_amendment_is_not_recorded(club):
    club.write("war/a.md", BOOK).write("war/b.md", ADD.format("shields")).publish()
    assert club.edit("war/b.md", "No shields", "No\nshields").publish().summary is None
