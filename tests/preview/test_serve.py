import socket
import subprocess
import sys
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlsplit

from playwright.sync_api import expect
from rulekeeper.preview.session import Session
from support.projects import CONFIGURATION, REPOSITORY
from watchdog.events import FileModifiedEvent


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


def test_a_file_that_was_only_read_causes_no_reload(project, monkeypatch):
    file = project.write("a.md", "# A\nOne.").root.resolve() / "rules_src/a.md"
    monkeypatch.chdir(project.root)
    with closing(Session()) as session:
        version = session.version
        session.on_any_event(FileModifiedEvent(str(file)))  # as Windows sends after a read
        assert session.version == version
        file.write_text("# A\nThree.")
        session.wait_for_change(version, 30)
        assert session.version != version


def test_a_second_preview_cannot_share_the_port(project, preview):
    result = project.run("serve", "--port", str(urlsplit(preview(project).url).port))
    assert (result.code, "--port" in result.err) == (1, True)


def test_a_signal_to_the_script_ends_its_server(project):
    script = (
        "import pathlib, sys; from scripts import environment as e;"
        "e.ROOT, e.PYTHON = pathlib.Path(sys.argv[1]), sys.executable;"
        "e.run('rulekeeper', 'serve', '--port', '0')"
    )
    command = [sys.executable, "-c", script, project.root]
    with subprocess.Popen(command, cwd=REPOSITORY, stdout=subprocess.PIPE) as process:
        assert b"Previewing" in process.stdout.readline()
        process.terminate()
        process.communicate(timeout=30)  # a server that lived on would hold the pipe open
