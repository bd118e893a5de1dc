"""What an author marks as private is in nothing that is read from the file."""

import pytest
from rulekeeper.problems import Report
from rulekeeper.read.document import read_document, read_wording
from rulekeeper.read.private import public_markdown


def read(source):
    document, problems = read_document("a.md", "a.md", source.replace("⏎", "\n"))
    return document, [(problem.code, problem.line) for problem in problems]


def texts(document):
    return [clause.text for section in document.sections for clause in section.clauses]


@pytest.mark.parametrize(
    "private",
    [
        "%%SECRET%%",
        "%% SECRET ⏎⏎## SECRET⏎%%",
        "%%%SECRET%%%",
        "<!-- SECRET -->",
        "<!— SECRET —>",
        "<!-- ⏎```⏎SECRET⏎```⏎ -->",
        "{/* SECRET */}",
        "{{/* SECRET */}}",
        "{% comment %}SECRET{% endcomment %}",
        "{::comment}SECRET{:/comment}",
        "{{< comment >}}SECRET{{< /comment >}}",
        "{# SECRET #}",
        "<%# SECRET %>",
        "{>>SECRET<<}",
        "⏎[//]: # (SECRET)⏎",
        "⏎[note]: <> (SECRET⏎SECRET)⏎",
        "<span hidden>SECRET</span>",
        "<div hidden><div>SECRET</div>⏎⏎## SECRET⏎⏎SECRET</div>",
        '<P STYLE="color: red; DISPLAY : none">SECRET</P>',
        "<div style={{display: 'none'}}>SECRET</div>",
        '<b style="visibility:hidden" title="a > b">SECRET</b>',
        '<Card class="wide hidden" cost="SECRET">SECRET</Card>',
        '<img hidden src="SECRET.png">',
    ],
)
def test_a_comment_is_gone_even_inside_a_word(private):
    source = f"# A⏎Roll{private} once."
    document, problems = read(source)
    assert (texts(document), problems) == (["Roll once."], [])
    assert "SECRET" not in repr(document) + public_markdown(source.replace("⏎", "\n"), Report(""))


@pytest.mark.parametrize(
    ("source", "problem"),
    [
        ("%% SECRET⏎⏎SECRET", "unclosed-comment"),
        ("<!-- SECRET", "unclosed-comment"),
        ("{/* SECRET", "unclosed-comment"),
        ("<div hidden>⏎⏎SECRET", "unclosed-comment"),
        ("<!-- SECRET <!-- SECRET --> SECRET -->", "unclosed-comment"),
        ("<!-- SECRET⏎⏎SECRET <!-- SECRET -->", "unclosed-comment"),
        ("~~~~~~~~⏎<!-- SECRET -->", "unclosed-fence"),
        ("```⏎%% SECRET %%", "unclosed-fence"),
        ("```text⏎<!-- SECRET -->⏎⏎```text⏎x⏎```", "unclosed-fence"),
        ("> ```⏎⏎<!-- SECRET -->⏎⏎```⏎x⏎```", "unclosed-fence"),
        ("~~~~~~~~⏎<!-- SECRET -->⏎~~~~~~~~", None),
        ("<!--⏎```⏎-->⏎<!-- SECRET -->⏎```⏎x⏎```", None),
        ("Don`t <!-- SECRET --> won`t", None),
        ("| `a | <!-- SECRET --> b` |", None),
        ("SECRET⏎SECRET⏎{: .d-none }", None),
        ("Roll d%% %%SECRET%%", None),
        ("```ad-note⏎Shown %%SECRET%%⏎<!-- SECRET -->⏎```", None),
        ("```statblock⏎name: Orc %%SECRET%%⏎hp: 3 # SECRET⏎```", None),
        ("<ul><li hidden>SECRET<li>Shown</ul>", None),
        ("```calculator⏎title: A <!-- SECRET -->⏎```", None),
    ],
)
def test_a_slip_publishes_no_comment(source, problem):
    document, problems = read(f"# A⏎Kept.⏎⏎{source}")
    assert (texts(document)[0], problems) == ("Kept.", [(problem, 4)] if problem else [])
    assert "SECRET" not in repr(document)


@pytest.mark.parametrize(
    "source",
    [
        "50%% off %%SECRET%%",
        "50%% off⏎⏎%% SECRET %%",
        "50%% off %%SECRET%% and 20%% more",
        "50%% off %% SECRET %% and 20%% more",
        "50%% off, or 20%%.",
        "50%% off",
        "%% SECRET⏎⏎Text. %% SECRET %%",
        "%%⏎SECRET⏎⏎%%⏎SECRET⏎%%",
        "%% SECRET⏎Text.⏎%% SECRET",
        "- One. %% SECRET⏎- Two. %% SECRET",
        "%%SECRET %%SECRET",
        "%%SECRET%%%%SECRET%%",
        "%%SECRET d%% SECRET%%",
        "Vitamin D%%SECRET⏎and %% SECRET",
    ],
)
def test_percent_marks_that_do_not_pair_up_stop_the_build_and_show_nothing_after_them(source):
    document, problems = read_document("a.md", "a.md", f"# A\nKept. %%x%%\n\n{source}".replace("⏎", "\n"))
    assert [(p.severity, p.code, p.line) for p in problems] == [("error", "unclosed-comment", 4)]
    assert (texts(document)[0], "SECRET" in repr(document)) == ("Kept.", False)


def test_a_comment_that_lacks_its_first_mark_stops_the_build(project):
    result = project.write("a.md", "# A\n\nRoll. Ask Jo first%%\n").run("build")
    assert (result.code, "a.md:3: error" in result.err, project.site.exists()) == (1, True, False)


@pytest.mark.parametrize(
    "source",
    [
        "Pay 50%% SECRET %%",
        "Pay 50%%SECRET%%",
        "%% SECRET %%Pay 50",
        "Pay %% SECRET⏎SECRET %% 50",
        "%%⏎SECRET⏎⏎SECRET⏎%%⏎Pay 50 %%SECRET%% %%SECRET%%",
    ],
)
def test_percent_marks_that_pair_up_are_no_problem(source):
    document, problems = read(f"# A⏎{source}")
    assert (texts(document), problems) == (["Pay 50"], [])


@pytest.mark.parametrize(
    "shown", ["Roll d%% and then D%%.", "Draw <a hidden weapon>.", "%%%%%%%%", "[Range]: 24", "Go --> there"]
)
def test_what_only_looks_like_a_comment_stays(shown):
    document, problems = read(f"# A⏎{shown}")
    assert (texts(document), problems) == ([shown], [])


@pytest.mark.parametrize("code", ["`X`", "```⏎X⏎```", "~~~⏎X⏎~~~", "- ```html⏎  X⏎  ```", "> ```⏎> X⏎> ```"])
def test_code_shows_a_comment_as_an_example(code):
    document, problems = read(f"# A⏎{code.replace('X', '<!-- a --> %%b')}⏎⏎Text.%%SECRET%%")
    assert (texts(document), problems) == (["<!-- a --> %%b", "Text."], [])


@pytest.mark.parametrize("opener", ["~~~~~~~~", "```", "```calculator"])
def test_an_unclosed_fence_takes_no_later_rule(opener):
    document, _ = read(f"# A⏎{opener}⏎⏎## B⏎Text.")
    assert [section.title for section in document.sections] == ["A", "B"]


@pytest.mark.parametrize(
    "title",
    [
        "Combat # SECRET",
        "Combat <!-- SECRET -->",
        '"Combat %%SECRET%%" # SECRET',
        "Combat⏎  # SECRET",
        "Combat <!-- SECRET⏎author: SECRET -->",
    ],
)
def test_a_comment_in_front_matter_is_gone(title):
    document, problems = read(f"---⏎title: {title}⏎---⏎Text.")
    assert (document.title, problems, "SECRET" in repr(document)) == ("Combat", [], False)


def test_a_hash_that_may_be_a_word_is_left_out_with_a_warning():
    document, problems = read("---⏎source: Discord #rules⏎---⏎Text.")
    assert (document.front.source, problems) == ("Discord", [("bad-front-matter", 2)])


@pytest.mark.parametrize(
    "top",
    [
        "---⏎  draft: true⏎---",
        "---⏎title: A⏎  draft: true⏎---",
        '---⏎"draft": true⏎---',
        "---⏎# not yet⏎draft: true⏎---",
        "<!-- not yet -->⏎---⏎draft: true⏎---",
        '+++⏎title = "A"⏎draft = true⏎+++',
        "---⏎published: false⏎---",
        "---⏎publish: No # yet⏎---",
        "---⏎dg-publish: false⏎---",
        "---⏎draft:⏎  true⏎---",
        "---⏎draft: false⏎draft: true⏎---",
    ],
)
def test_a_draft_in_any_spelling(top):
    document, problems = read(f"{top}⏎SECRET")
    assert (document.front.draft, document.sections, problems) == (True, (), [])
    assert public_markdown(top.replace("⏎", "\n"), Report("")) is None


@pytest.mark.parametrize(
    "top",
    [
        "---⏎drafts: true⏎---",
        "---⏎darft: true⏎---",
        "---⏎draft: ture⏎---",
        "---⏎status: draft⏎---",
        "---⏎hidden: true⏎---",
        "---⏎publised: false⏎---",
        "---⏎draft = true⏎---",
        "---⏎drafts = true⏎---",
        "---⏎draft true⏎---",
        "—⏎draft: true⏎—",
        "# Title⏎draft: true",
        '{⏎  "draft": true⏎}',
    ],
)
def test_a_near_miss_is_held_back_with_a_warning(top):
    document, problems = read(f"{top}⏎SECRET")
    assert (document.front.draft, problems) == (True, [("doubtful-draft", 2)])


@pytest.mark.parametrize(
    "top",
    [
        "---⏎draft: false⏎published: 2020-01-01⏎publisher: no one⏎craft: true⏎---",
        "---⏎title: Draft⏎# draft: true⏎tags: [draft, cards]⏎---",
        "# Scenario⏎- Draft: yes⏎- Hidden: true",
        "# Drafts⏎```yaml⏎draft: true⏎```",
    ],
)
def test_what_is_no_draft(top):
    document, problems = read(f"{top}⏎Text.")
    assert (document.front.draft, problems) == (False, [])


def test_toml_gives_the_same_settings():
    document, problems = read('+++⏎title = "A: b"⏎also = ["x", "y"]⏎[extra]⏎title = "Inner"⏎+++⏎Text.')
    assert (document.title, document.front.also, texts(document)) == ("A: b", ("x", "y"), ["Text."])
    assert not problems


@pytest.mark.parametrize(
    ("source", "line"),
    [
        ("# A⏎<<<<<<< HEAD⏎3+⏎=======⏎4+⏎>>>>>>> main", 2),
        ("# A⏎4+⏎>>>>>>> 1a2b3c (Harder)", 3),
        ("---⏎<<<<<<< HEAD⏎title: A⏎=======⏎order: 1⏎>>>>>>> main⏎---", 2),
        ("# A⏎```calculator⏎<<<<<<< HEAD⏎=======⏎>>>>>>> main⏎```", 3),
    ],
)
def test_a_merge_conflict_is_one_error_at_its_line(source, line):
    _, problems = read_document("a.md", "a.md", source.replace("⏎", "\n"))
    assert [(p.code, p.line) for p in problems if p.severity == "error"] == [("merge-conflict", line)]


def test_what_only_a_narrow_screen_hides_stays():
    assert texts(read('# A⏎<span class="d-none d-md-inline">Wide</span>')[0]) == ["Wide"]


@pytest.mark.parametrize(
    "unshown",
    [
        "<template>SECRET</template>",
        "<template>⏎⏎## SECRET⏎⏎<template>SECRET</template> SECRET⏎⏎</template>",
        "<script>⏎// SECRET⏎</script>",
        "<style>/* SECRET */ p {}</style>",
        "<svg><text>SECRET</text></svg>",
        "[plan]: https://example.org/SECRET",
        '[SECRET]: https://example.org/⏎  "SECRET"',
        "> [plan]: SECRET.md",
        "[map]: https://example.org/SECRET",
    ],
)
def test_what_no_page_shows_is_not_in_the_wording_that_the_history_stores(unshown):
    document, _ = read(f"# A⏎See [map].⏎⏎[map]: https://example.org/map⏎⏎{unshown}⏎⏎After.")
    assert (texts(document), "SECRET" in repr(document).upper()) == (["See map.", "After."], False)
    assert read_wording(document.sections[0].wording).clauses[0].body == document.sections[0].clauses[0].body


@pytest.mark.parametrize(
    "shown",
    [
        "`<script>a</script>`",
        "```⏎<template>a</template> <svg>a</svg>⏎⏎[a]: b.md⏎```",
        "<Script>a</Script> <Template>a</Template>",
        "Text⏎[a]: b.md",
        "[Range]: 24",
    ],
)
def test_what_a_page_shows_stays_in_the_wording(shown):
    assert read(f"# A⏎{shown}")[0].sections[0].wording == shown.replace("⏎", "\n")
