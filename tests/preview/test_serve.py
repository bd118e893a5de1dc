import socket
from http.client import HTTPConnection
from urllib.parse import urlsplit

from playwright.sync_api import expect
from support.projects import CONFIGURATION


def test_a_save_shows_and_a_mistake_shows_with_its_place(project, preview, page):
    site = preview(project.write("war/duel.md", "# Duel\nRoll off."))
    page.goto(f"{site.url}rules/war/duel/")
    project.write("war/duel.md", "# Duel\n- Status: hose\n\nRoll twice.")
    expect(page.get_by_role("alert")).to_contain_text("rules_src/war/duel.md:2")
    project.put("mkdocs.yml", "site_name: [")
    expect(page.get_by_role("alert")).to_contain_text("mkdocs.yml:1")
    project.write("war/duel.md", "# Duel\nRoll thrice.").put(
        "mkdocs.yml", CONFIGURATION.replace("Club", "New")
    )
    expect(page).to_have_title("Duel - New rules")
    expect(page.get_by_text("Roll thrice.")).to_be_visible()
    expect(page.get_by_role("alert")).to_have_count(0)
    assert sorted(path.name for path in project.root.rglob("*") if path.is_file()) == [
        "duel.md",
        "index.md",
        "mkdocs.yml",
    ]


def test_new_files_and_the_manual_show(project, preview):
    site = preview(project)
    project.write("war/new.md", "# Fresh\nText.")
    site.wait_for("club/rules/r/fresh/", "Text.")
    project.put("docs/index.md", "# Welcome back")
    site.wait_for("", "Welcome back")


def test_only_the_site_is_served_and_only_under_its_own_name(project, preview):
    site = preview(project)
    assert [site.get(path) for path in ("../../../../etc/hostname", "mkdocs.yml", "\0")] == [None] * 3
    connection = HTTPConnection(urlsplit(site.url).netloc)
    connection.request("GET", "/", headers={"Host": "example.org"})
    assert connection.getresponse().status == 403
    connection.close()


def test_a_port_in_use_is_a_message(project):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = project.run("serve", "--port", str(taken.getsockname()[1]))
    assert (result.code, "--port" in result.err) == (1, True)
