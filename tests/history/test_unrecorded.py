"""A site never offers a lasting link for a wording that is not recorded."""

import re

RULES = "# Combat\n\n## Cover\n\nWalls give -1.\n\n> Q: Hedges?\n>\n> A: Yes.\n\n## Charge\n\nRun.\n"


def named_wordings(club):
    pages = b" ".join(content for name, content in club.built_files().items() if not name.endswith(".js"))
    return {found.decode() for found in re.findall(rb"v-[0-9a-f]{10}", pages)}


def test_a_site_that_was_never_recorded_names_no_wording(club):
    club.write("war/combat.md", RULES).plain_build()
    assert club.rules()["cover"]["quote_url"] == "r/cover/"
    assert "Draft wording" in club.html("r/cover")
    assert named_wordings(club) == set()
    assert "2026-03-01" not in club.html("changes") + club.html("r/cover") + club.html("rules/war/combat")


def test_only_the_changed_rule_is_a_draft_and_its_old_link_still_opens(club):
    links = [club.write("war/combat.md", RULES).publish().link(id) for id in ("cover", "charge")]
    club.write("war/combat.md", RULES.replace("-1", "-2") + "\n## Ambush\n\nHide.").plain_build()
    assert [rule["quote_url"] for rule in club.rules().values()] == ["r/cover/", links[1], "r/ambush/"]
    assert named_wordings(club) == {link.split("#")[1] for link in links}
    assert b"<entry>" not in club.built_files()["changes/feed.xml"]
    assert club.try_out().follow(f"{links[0]}-1").text == "Walls give -1."
    assert "This rule has changed" in club.follow(links[0]).text


def test_recording_gives_the_draft_its_date_and_link(club):
    club.write("war/combat.md", RULES).plain_build().build()
    assert "#v-" in club.rules()["cover"]["quote_url"]
    assert "Draft wording" not in club.html("r/cover") + club.html("rules/war/combat")


def test_a_calculators_comments_are_never_recorded(project):
    calculator = '# Zebra\ntitle: "Shot # 1"  # zebra\nsteps:\n  hit: D6 is 3+  # zebra 4"\nshow: [hit]'
    project.write("a.md", f"## Shoot\n\nRoll.\n\n```calculator\n{calculator}\n```\n").build()
    stored = b"".join(file.read_bytes() for file in (project.root / "rules_src/_history").iterdir())
    assert (b"zebra" in stored.lower(), b"Shot # 1" in stored) == (False, True)
