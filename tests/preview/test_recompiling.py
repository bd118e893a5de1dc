"""A compiler that is kept between saves gives what a new one gives, and redoes only what an edit reaches."""

from unittest.mock import Mock

import pytest
from rulekeeper.adapter import opening
from rulekeeper.preview.live_site import LiveSite
from support.editor import Editor
from support.projects import CONFIGURATION

COVER = "# Book\n\n## Cover\n\nIt saves on 4+.\n\nWalls count. ^walls\n"


def live_site(project, monkeypatch):
    monkeypatch.chdir(project.root)
    return LiveSite()


def outcome(compiled):
    site = compiled.site
    return site.rules, site.backlinks, site.assets, site.history, site.odds, compiled.problems


@pytest.mark.parametrize(
    ("reference", "before", "after"),
    [
        ("[[Cover#^walls]]", COVER, COVER.replace("It saves", "First.\n\nIt saves")),
        ("[[Cover#~3]]", COVER, f"{COVER}\nA third."),
        ("[[Cover#~2]]", COVER, "# Book\n\n## Cover\n\nOnly one."),
        ("[it](b.md#here)", COVER, f'{COVER}\n<a name="here"></a>Here.'),
        ("[it](b.md#here)", f'{COVER}\n<a name="here"></a>Here.', COVER),
        ("[[Cover]]", COVER, COVER.replace("Cover", "Shelter")),
        ("[[Far]]", COVER, f"{COVER}\n## Far\n\nNearer now."),
        ("[[Far]]", COVER, f"---\naliases: [Far]\n---\n{COVER}"),
        ("[[Twin]]", "## Twin\n\nA.\n\n## Twin\n\nB.", "## Twin\n\nA.\n\nMore.\n\n## Twin\n\nB."),
        ("![[Cover]]", COVER, COVER.replace("4+", "5+")),
        ("- Amends: [[Cover]]\n\nChange: ~~4+~~ 3+", COVER, COVER.replace("4+", "5+")),
        ("- Amends: [[Cover]]\n\nNot at night.", COVER, f"---\nstatus: retired\n---\n{COVER}"),
    ],
)
def test_an_edit_reaches_the_untouched_files_that_depend_on_it(
    project, monkeypatch, reference, before, after
):
    project.write("war/a.md", f"# Asker\n\n{reference}").write("war/b.md", before)
    live = live_site(project.write("sea/c.md", "# Far\n\nAway."), monkeypatch)
    earlier = live.compile_unsaved({})
    project.write("war/b.md", after)
    assert outcome(live.compile_unsaved({})) == outcome(project.compile()) != outcome(earlier)


@pytest.mark.parametrize("seed", range(20, 24))
def test_a_kept_compiler_agrees_with_a_new_one_after_any_edit(project, monkeypatch, seed):
    editor = Editor(project, seed)
    live = live_site(project.build(), monkeypatch)
    for _ in range(2 * len(editor.kinds)):
        edit = editor.edit()
        assert outcome(live.compile_unsaved({})) == outcome(project.compile()), edit


def test_rules_that_an_edit_does_not_reach_are_neither_linked_nor_amended_again(project, monkeypatch):
    project.write("war/a.md", "# House\n\n- Amends: [[Cover]]\n\nChange: ~~4+~~ 3+").write("war/b.md", COVER)
    live = live_site(project.write("war/c.md", "# Other\n\nSee [[Cover]]."), monkeypatch)
    before = live.built.plan.site.rules
    project.write("war/c.md", "# Other\n\nFirst this.\n\nSee [[Cover]].")
    live.recompile()
    rules = live.built.plan.site.rules
    assert [id for id in rules if rules[id] is not before[id]] == ["other"]
    assert "3+" in rules["cover"].text


@pytest.mark.parametrize(("hooks", "loads"), [("", 0), ("hooks: [hook.py]", 1)])
def test_a_new_page_loads_the_settings_again_only_for_other_plugins(project, monkeypatch, hooks, loads):
    project.put("mkdocs.yml", CONFIGURATION + hooks).put("hook.py", "")
    live = live_site(project.write("war/b.md", COVER), monkeypatch)
    load = Mock(wraps=opening.load_configuration)
    monkeypatch.setattr(opening, "load_configuration", load)
    project.write("war/a.md", "# Ambush\n\nHide.")
    live.recompile()
    assert b"Ambush" in live.read("rules/war/b/index.html")
    assert load.call_count == loads
