import pytest

DUEL = "# Duel\n\n## Disarm\n\nRoll a D6.\n\nOn a 4+ it \\<b>drops.\n\n## Flee\n\nRun.\n"
AMENDMENT = "# Harder\n\n- Status: {}\n- Amends: [[Disarm]]\n\nChange: ~~4+~~ 5+\n"


@pytest.fixture
def summary(project, tmp_path, monkeypatch):
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", str(tmp_path / "summary"))
    project.write("war/duel.md", DUEL).build()

    def check():
        assert project.run("check", "--format", "github").code == 0
        return (tmp_path / "summary").read_text("utf-8")

    return check


@pytest.mark.parametrize(
    ("status", "heading"), [("house", "Disarm: amended"), ("proposed", "Disarm: if “Harder” is adopted")]
)
def test_the_played_rule_is_shown_before_and_after(project, summary, status, heading):
    assert summary() == ""
    project.write("war/harder.md", AMENDMENT.format(status))
    assert summary().splitlines()[3] == (
        f"<h3>{heading}</h3><p>On a<del> 4+</del><ins> 5+</ins> it &lt;b&gt;drops.</p>"
        "<p><b>Before</b></p><blockquote>Roll a D6.<br>On a 4+ it &lt;b&gt;drops.</blockquote>"
        "<p><b>After</b></p><blockquote>Roll a D6.<br>On a 5+ it &lt;b&gt;drops.</blockquote>"
    )


def test_a_removal_is_shown_and_what_stays_is_not(project, summary):
    project.write("war/duel.md", DUEL.partition("## Flee")[0])
    assert summary().splitlines()[3:] == [
        "<h3>Flee: removed</h3><p><b>Before</b></p><blockquote>Run.</blockquote>"
    ]
