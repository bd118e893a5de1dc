"""Whole builds of random sources: no marked secret is in any output, and no other word is lost."""

import json
import random
import re
from itertools import count

import pytest

# Each @ becomes a word of its own.
CONSTRUCTS = [
    "@ *@* **@** `@` ==@== ~~@~~ [@](https://example.org/) <@> {{ @ }} $3 @ $5",
    "@\n@  \n@",
    "- @\n  - @\n\n    @\n- [ ] @",
    "1. @\n3. @ ^name",
    "> @\n> > @",
    "> [!NOTE] @\n> @",
    "> [!warning]- @\n> @",
    '!!! note "@"\n    @',
    '=== "@"\n    @',
    ":::tip @\n@\n:::",
    "| @ | @ |\n|---|---|\n| @ | @ |\n| @ | @ | @ |",
    "<table><caption>@</caption><tr><th>@<th>@<tr><td>@<td>**@**</table>",
    "<table>@<tr>@<td>@</td></tr></table>",
    "<details><summary>@</summary>\n\n@\n\n</details>",
    "<dl><dt>@<dd>@</dl>",
    "@\n: @",
    "Q: @?\nA: @",
    "Example: @",
    "@[^1]\n\n[^1]: @",
    "[@]: @",
    "```\n@\n```",
    "    @",
    "![@](https://example.org/a.png)",
    '<Card cost="@">@</Card>',
]
WRAPPINGS = [
    "<X>@</X> @",
    "@ <X a='b'>@</X>",
    "<X>\n@\n</X>",
    "<X>\n\n@\n\n</X>",
    "@ <X/> @",
    "<X>@",
    "@</X> @",
]
TAGS = """a audio b body button canvas caption card circle col colgroup dd desc dialog div
    dt embed figure font foreignObject form frame frameset h2 head hr html iframe image
    img input label li link list listing marquee math max menu meta noembed noframes
    noscript object ol optgroup option p path plaintext power pre rt ruby script select
    set style summary svg switch table tbody td template text textarea tfoot th thead
    title tr ul video wiki calculator ruling raw anchor xmp my-own ns:tag""".split()  # noqa: SIM905
COMMENTS = [
    "<!-- # -->",
    "%%#%%",
    "{/* # */}",
    "{% comment %}#{% endcomment %}",
    "<span hidden>#</span>",
    '<span style="display:none">#</span>',
]
DRAFTS = ["---\ndraft: true\n---", "+++\ndraft = true\n+++", "---\npublished: false\n---"]
SECRET = "xyzzy"


def with_words(text, numbers):
    return re.sub("@", lambda _: f"w{next(numbers)}w", text)


def random_rules(choose, blocks):
    blocks = choose.sample(blocks, len(blocks))
    groups = (blocks[start : start + 3] for start in range(0, len(blocks), 3))
    return [f"# Rule {number}\n\n" + "\n\n".join(group) + "\n" for number, group in enumerate(groups)]


@pytest.mark.parametrize("seed", range(2))
def test_every_word_reaches_its_page_and_the_json_or_a_problem_names_its_line(project, seed):
    choose, numbers = random.Random(seed), count()
    tagged = [
        wrapping.replace("X", choose.choice([tag, tag.title()]))
        for tag in TAGS
        for wrapping in choose.sample(WRAPPINGS, 3)
    ]
    sources = [with_words(rule, numbers) for rule in random_rules(choose, CONSTRUCTS * 2 + tagged)]
    for number, source in enumerate(sources):
        project.write(f"{number}.md", source)
    named = {(problem.file, problem.line) for problem in project.compile().problems}
    in_json = json.dumps(project.build().rules())
    lost = []
    for number, source in enumerate(sources):
        page, is_named = project.html(f"rules/{number}"), False
        for line, text in enumerate(source.split("\n"), 1):
            # A problem about a tag names the line that opens it.
            is_named = is_named or (f"rules_src/{number}.md", line) in named
            words = [] if is_named else re.findall(r"w\d+w", text)
            lost += [(word, source) for word in words if word not in page or word not in in_json]
            is_named = is_named and "</" not in text
    assert not lost
    assert len(named) < len(sources) / 2


@pytest.mark.parametrize("seed", range(2))
def test_a_marked_secret_is_in_no_output(project, seed):
    choose, numbers = random.Random(seed), count()

    def secret():
        return choose.choice(COMMENTS).replace("#", SECRET)

    def with_secrets(text):
        return with_words(re.sub("@", lambda _: f"@{choose.choice(['', ' '])}{secret()}", text), numbers)

    prose = [construct for construct in CONSTRUCTS if not re.search('`|="@', construct)]
    for number, rule in enumerate(random_rules(choose, prose)):
        front = f"---\ntitle: T{number} {secret()}\nauthor: Jo # {SECRET}\nnotice: Mind {secret()}\n---\n"
        details = f"## Part @\n- Also: @\n- Source: @\n- Changed 2020-01-01: @\n\n@\n\n[//]: # ({SECRET})\n"
        ending = choose.choice(["%% ", "<!-- ", "<div hidden>\n\n", "~~~~~~~~\n\n<!-- "]) + SECRET
        project.write(f"game/{number}.md", f"{front}{with_secrets(rule + details)}\n{ending}")
    draft = f"{choose.choice(DRAFTS)}\n# {SECRET}\n{SECRET}"
    for folder in ("rules_src/game", "docs"):
        project.put(f"{folder}/draft.md", draft).put(f"{folder}/next/index.md", draft)
        for held in ("next", "next/deeper", "_drafts", ".hidden"):
            project.put(f"{folder}/{held}/a.md", f"# {SECRET}\n{SECRET}").put(
                f"{folder}/{held}/a.png", SECRET
            )
    project.write("game/whole.md", "# Whole\n{{#include _part.md}}\n\n{{#include draft.md}}")
    project.write("game/_part.md", with_secrets("@\n\n## Included @\n\n@"))
    project.write("game/map.md", "# Map\n![](next/a.png) ![](_drafts/a.png) [[next/a]] ![[draft]]")
    project.put("docs/about.md", with_secrets(f"---\ntitle: About {secret()}\n---\n# About @\n\n@\n\n- @"))
    outputs = project.build("--record").built_files()
    outputs |= {str(file): file.read_bytes() for file in project.root.glob("rules_src/_history/**/*.json")}
    assert [name for name, content in outputs.items() if SECRET.encode() in content + name.encode()] == []
    assert any("_history" in name and b"w0w" in content for name, content in outputs.items())
