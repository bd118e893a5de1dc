"""A renderer is run again exactly when something that it read has changed, whatever that is."""

from functools import partial

import pytest
from msgspec.structs import replace
from rulekeeper.publish.tracing import Tracer


def look_up(site):
    return site.rules["a"].title


def miss(site):
    return "c" in site.rules


def count(site):
    return len(site.rules)


def list_all(site):
    return [rule.title for rule in site.rules.values()]


def through_a_method(site):
    return site.history.timeline("b")[-1].entry.title


def walk_the_tree(site):
    return [chapter.path for chapter in site.root.chapters()]


def from_a_copy(site):
    return replace(site, manual=()).rules["b"].title


def describe(value):
    return str(value)


@pytest.mark.parametrize(
    ("renderer", "edits"),
    [
        (look_up, "a"),
        (miss, "c"),
        (count, "abc"),
        (list_all, "abc"),
        (through_a_method, "b"),
        (walk_the_tree, "abc"),
        (from_a_copy, "b"),
    ],
)
def test_only_what_was_read_counts(project, renderer, edits):
    site = project.write("a.md", "# A\nOne.").write("b.md", "# B\nTwo.").compile().site
    result, trace = Tracer(site).run(partial(renderer, site))
    assert result == renderer(site)
    stale = ""
    for name in "abc":
        file = project.root / f"rules_src/{name}.md"
        before = file.read_text() if file.exists() else ""
        file.write_text(f"# {name.upper()}\nSomething else.")
        edited = project.compile().site
        stale += "" if Tracer(edited).is_current(partial(renderer, edited), trace) else name
        file.write_text(before)
    assert stale == edits


def test_arguments_count_and_a_closure_is_never_current(project):
    site = project.compile().site
    tracer = Tracer(site)
    _, trace = tracer.run(partial(describe, value=1))
    assert [tracer.is_current(partial(describe, value=n), trace) for n in (1, 2)] == [True, False]
    for render in (lambda: site.settings, partial(describe, lambda: site), partial(describe, object())):
        assert not tracer.is_current(render, tracer.run(render)[1])
