import re

from support.projects import REPOSITORY


def test_the_worked_example_is_what_really_happens(club):
    pages = ("history.md", "formats.md")
    manual = "".join((REPOSITORY / "docs/manual" / page).read_text("utf-8") for page in pages)
    first, second, printed, recorded = re.findall(r"^```\w+\n(.*?)^```", manual, re.MULTILINE | re.DOTALL)
    link = club.write("skirmish/combat.md", first).publish().link("disarm")
    assert f"`{link}-1`" in manual
    assert club.write("skirmish/combat.md", second).publish().summary == printed.strip()
    assert list(club.records().values())[1].decode() == recorded
    warning = club.follow(link).select_one(".rk-alert")
    assert "3+ won every duel." in warning.text
    assert [tag.text for tag in warning.select(".rk-diff :is(del, ins)")] == ["3+", "4+"]
