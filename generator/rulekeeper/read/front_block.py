"""Finds the settings at the top of a file: between `---` lines, TOML's `+++`, or bare as MkDocs allows."""

import re
from textwrap import dedent

from rulekeeper.markup.comments import without_comments
from rulekeeper.markup.conflicts import report_conflicts
from rulekeeper.markup.source import PublicText
from rulekeeper.problems import Report
from rulekeeper.read.draft_marks import is_marked_in_front_matter

_MAX_LINES = 2000
_SHARED_KEYS = {"title", "status", "author", "source", "terms", "notice", "also", "order", "draft"}
OWN_KEYS = _SHARED_KEYS | {"glossary", "seasons"}
_COMMON = _SHARED_KEYS | {"authors", "date", "description", "summary", "tags", "published", "publish"}
_ABOVE = r"(?:\s++|<!--(?s:.*?)-->|%%(?s:.*?)%%)*+"
_LINES = rf"[ \t]*\n(?P<lines>(?:.*\n){{0,{_MAX_LINES}}}?)"
_YAML = re.compile(rf"{_ABOVE}---{_LINES}(?:---|\.\.\.)[ \t]*(?:\n|\Z)")
_TOML = re.compile(rf"{_ABOVE}\+\+\+{_LINES}\+\+\+[ \t]*(?:\n|\Z)")
_BARE = re.compile(r"\s*+(?:---[ \t]*\n)?(?P<lines>(?:[\w-]+:(?!//).*(?:\n|\Z)(?:(?: {4}|\t) *\S.*\n)*)+)")
ENTRY = re.compile(r""" ?["']?(?P<key>[\w-][\w .-]{0,40}?)["']?[ \t]*:(?!//)(?P<value>.*)""")
_TOML_ENTRY = re.compile(r"""(?m)^[ \t]*(["']?[\w.-]+["']?)[ \t]*=""")
_QUOTED_VALUE = re.compile(r"""(?m)^[\w-]+: +(?:'(?:[^']|'')*+'|"(?:[^"\\]|\\.)*+")[ \t]*$""")
NumberedLines = list[tuple[int, str]]


def find_block(text: str, report: Report) -> tuple[NumberedLines, int]:
    """Returns the block's lines, as YAML and without private comments, and the offset of its end."""
    for pattern in (_YAML, _TOML, _BARE):
        if not (block := pattern.match(text)):
            continue
        typed = _TOML_ENTRY.sub(r"\1:", block["lines"]) if pattern is _TOML else dedent(block["lines"])
        if pattern is _YAML:
            typed = _QUOTED_VALUE.sub(_indent_continuation, typed)
        if pattern is not _TOML and not _is_metadata(typed.split("\n"), fenced=pattern is _YAML):
            continue
        if pattern is _TOML:  # what a table holds is nested, as under a key of YAML
            typed = re.sub(r"(?ms)^\[.*", lambda tables: "tables: " + tables[0].replace("\n", "\n  "), typed)
        first_line = text.count("\n", 0, block.start("lines")) + 1
        found = Report(report.file)
        source = without_comments(PublicText.of_file(typed, first_line), found)
        report.problems += found.problems
        if any(problem.code == "unclosed-comment" for problem in found.problems):
            return [(first_line, "draft: true")], block.end()  # all the rest of the file is in the comment
        report_conflicts(source, report)
        return list(zip(source.lines, source.text.split("\n"), strict=False)), block.end()
    return [], 0


def _indent_continuation(entry: re.Match[str]) -> str:
    """Indents the further lines of a quoted value, which YAML lets start at the margin."""
    return "\n".join(line if ENTRY.match(line) else f"  {line}" for line in entry[0].split("\n"))


def _is_metadata(lines: list[str], *, fenced: bool) -> bool:
    """Whether the lines are front matter.

    A file may also open with a ruled line, or with `Example:` or `Range: 24`.
    """
    keys = [entry["key"] for line in lines if (entry := ENTRY.match(line))]
    others = [line for line in lines if line.strip() and line[0] not in " \t#-]" and not ENTRY.match(line)]
    if not fenced:
        return all(key[0].islower() for key in keys) or keys[0].lower() in _COMMON - {"source", "also"}
    if others:
        entries = [(number, line) for number, line in enumerate(lines) if ENTRY.match(line)]
        return any(key in OWN_KEYS for key in keys) or is_marked_in_front_matter(entries, Report(""))
    is_spaced_like_prose = lines[0].startswith("#") or not lines[0].strip()
    return any(key[0].islower() or key.lower() in _COMMON or not is_spaced_like_prose for key in keys)
