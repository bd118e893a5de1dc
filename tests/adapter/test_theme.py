import pytest
from bs4 import BeautifulSoup
from rulekeeper.adapter.menu import MOST_SHOWN

MATERIALS_SCRIPT = "assets/javascripts/bundle."


def configure(project, theme="", more=""):
    project.put(
        "mkdocs.yml", f"site_name: Club\ntheme: {{name: material, {theme}}}\nplugins: [rulekeeper]\n{more}"
    )
    return project.write("game/a.md", "# Cover\n\nHide.\n").write("game/b.md", "# Dash\n\nRun.\n")


def menu(project, address):
    return BeautifulSoup(project.html(address), "html.parser").select("#rk-menu nav a")


@pytest.mark.parametrize("folder", ["", "game/"])
def test_the_menu_shows_the_neighbours_of_a_page_and_the_way_to_the_rest(project, folder):
    for number in range(100):
        project.write(f"{folder}{number}.md", f"# Spell {number}\n\nIt burns.\n")
    links = {link.text: link for link in menu(project.build(), f"rules/{folder}70")}
    assert sum(title.startswith("Spell") for title in links) == MOST_SHOWN
    assert links["Spell 70"]["aria-current"] == "page"
    assert links["All 100 pages…"]["href"].endswith(f"../rules/{folder}")
    assert {"Our club", "Booklet", "Spell 69", "Spell 71"} <= links.keys()


def test_the_keepers_nav_is_the_menu(project):
    configure(
        project, more="nav: [index.md, Hiding: rules/game/a.md, Forum: 'https://example.org/forum']"
    ).build()
    links = [(link.text, link["href"]) for link in menu(project, "rules/game/a")]
    assert links[1:3] == [("Hiding", "../../../rules/game/a/"), ("Forum", "https://example.org/forum")]


def test_the_keepers_overrides_see_each_page(project):
    project.put("theme/partials/copyright.html", "Foot of {{ page.title }}")
    project.put(
        "theme/main.html", '{% extends "base.html" %}{% block content %}Top {{ super() }}{% endblock %}'
    )
    configure(project, "custom_dir: theme").build()
    assert "Foot of Cover" in project.html("rules/game/a")
    assert all(words in project.html("rules/game/b") for words in ("Foot of Dash", "Top", "Run."))


def test_materials_script_is_on_rule_pages_only_when_the_keeper_needs_it(project):
    assert MATERIALS_SCRIPT not in configure(project).build().html("rules/game/a")
    assert MATERIALS_SCRIPT in project.html("")
    html = configure(project, "features: [navigation.top, navigation.instant]").build().html("rules/game/a")
    assert MATERIALS_SCRIPT in html
    assert "navigation.instant" not in html


def test_the_keepers_favicon_and_copyright_are_shown(project):
    project.put("docs/club.png", b"")
    configure(project, "favicon: club.png", "copyright: The club, 2027").build()
    assert '<link rel="icon" href="../../club.png">' in project.html("r/cover")
    assert '<link rel="icon" href="../../../club.png">' in project.html("rules/game/a")
    assert "The club, 2027" in project.html("rules/game/a")
