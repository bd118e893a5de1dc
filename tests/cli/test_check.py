import json
import subprocess
import sys
from importlib.metadata import version

FAULTY = """
    # Duel
    - Id: duel
    - Status: hose
    - Changed 2026-02-30: Oops.

    See [[Dule]].

    # Brawl
    - Id: duel

    Text.
"""


def test_every_problem_comes_in_one_run(project):
    result = project.write("a.md", FAULTY).run("check", "--format", "json")
    problems = json.loads(result.out)
    assert result.code == 1
    assert [(p["line"], p["code"]) for p in problems] == [
        (3, "unknown-status"),
        (4, "bad-date"),
        (6, "broken-reference"),
        (9, "duplicate-id"),
    ]
    assert all(
        list(p) == ["severity", "code", "file", "line", "message", "hint"] and p["hint"] for p in problems
    )


def test_warnings_fail_only_a_strict_check(project):
    project.write("a.md", "# A\n[[Nothing]]")
    assert (project.run("check").code, project.run("check", "--strict").code) == (0, 1)
    assert not (project.root / "rules_src/_history").exists()


def test_a_long_report_is_grouped_and_counted(project):
    project.write("a.md", "# A\n- Status: hose\n\n" + "".join(f"[[Gone {n}]]\n" for n in range(50)))
    report = project.run("check").out
    assert report.count("there is no rule") == 20
    assert report.splitlines()[-1] == "1 error and 50 warnings: 1 unknown-status, 50 broken-reference"
    assert project.run("check", "--all").out.count("there is no rule") == 50


def test_github_annotations_keep_the_authors_text_as_text(project):
    out = project.write("a,b.md", "# A\n[[100% gone]]").run("check", "--format", "github").out
    assert out.startswith(
        '::warning file=rules_src/a%2Cb.md,line=2,title=broken-reference::there is no rule "100%25'
    )
    assert out.count("\n") == 1


def test_a_faulty_configuration_is_a_problem_with_its_line(project):
    project.put("mkdocs.yml", "site_name: x\ntheme: material\nplugins: [rulekeeper]\nsite_url: nonsense\n")
    [problem] = json.loads(project.run("check", "--format", "json").out)
    assert (problem["file"], problem["line"]) == ("mkdocs.yml", 4)


def test_outside_a_project_the_way_out_is_given(project):
    (project.root / "mkdocs.yml").unlink()
    result = project.run("build")
    assert (result.code, "rulekeeper new" in result.err) == (1, True)


def test_a_wrong_call_exits_with_2(project):
    assert [project.run(*call).code for call in ([], ["chekc"], ["check", "--format", "xml"])] == [2, 2, 2]


def test_the_version_is_that_of_the_installed_package(project):
    assert project.run("--version").out == f"Rulekeeper {version('rulekeeper')}\n"


def test_a_reader_who_stops_reading_causes_no_traceback():
    command = [sys.executable, "-m", "rulekeeper", "odds", "900D6"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert process.stderr.read() == b""


def test_the_jobs_summary_lists_every_problem_as_text(project, tmp_path, monkeypatch):
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", str(tmp_path / "summary"))
    project.write("a.md", "# A\n" + "".join(f"[[Gone {n}]]\n" for n in range(50)))
    project.run("check", "--format", "github")
    heading, _, *lines = (tmp_path / "summary").read_text().partition("\n## The rules")[0].splitlines()
    assert (heading, sum("there is no rule" in line for line in lines)) == ("## Problems", 50)
    assert all(line.startswith("    ") for line in lines)


def test_no_command_sends_a_control_character_to_the_terminal(project):
    project.write("a\x1b[2J.md", "# Duel \x1b]0;x\x07\nRoll \x9b2J off, see [[Gone]].")
    for command in (
        ["check"],
        ["check", "--format", "github"],
        ["build"],
        ["search", "duel"],
        ["odds", "\x1b"],
    ):
        result = project.run(*command)
        assert result.out + result.err
        assert not set("\x1b\x07\x9b") & set(result.out + result.err), command
    assert json.loads(project.run("check", "--format", "json").out)[0]["file"] == "rules_src/a\x1b[2J.md"


def test_check_writes_nothing_in_the_project(project):
    project.write("war/index.md", "---\nseasons: [One]\n---\n").write("war/a.md", "## Disarm\n\nOn a 4+.\n")
    before = sorted(project.root.rglob("*"))
    assert project.run("check").code == 0
    assert sorted(project.root.rglob("*")) == before
