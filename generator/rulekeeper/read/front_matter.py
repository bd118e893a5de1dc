"""The `key: value` lines at the top of a file, between `---` lines or bare as MkDocs allows.

A plain value is taken whole, because YAML would refuse `Scenario: Ambush` and cut `Ruling #2`.
"""

import math
import re

from rulekeeper.model.document import FrontMatter
from rulekeeper.model.names import clean
from rulekeeper.problems import Report
from rulekeeper.read.status import read_status

_OURS = set(FrontMatter.__struct_fields__)
_COMMON = _OURS | {"authors", "date", "description", "summary", "tags"}
_FENCED = re.compile(r"\s*+---[ \t]*\n(?P<lines>(?:.*\n){0,300}?)(?:---|\.\.\.)[ \t]*(?:\n|\Z)")
_BARE = re.compile(r"\s*+(?:---[ \t]*\n)?(?P<lines>(?:[\w-]+:(?!//).*(?:\n|\Z)(?:(?: {4}|\t) *\S.*\n)*)+)")
_ENTRY = re.compile(r" {0,1}(?P<key>[\w-][\w .-]{0,40}?)[ \t]*:(?!//)(?P<value>.*)")
_Entries = dict[str, tuple[int, str]]


def split_front_matter(text: str, report: Report) -> tuple[FrontMatter, str, int]:
    """Returns the front matter, the rest of the text, and the line on which the rest starts."""
    for pattern in (_FENCED, _BARE):
        block = pattern.match(text)
        if block and _is_metadata(block["lines"].split("\n"), fenced=pattern is _FENCED):
            first_line = text.count("\n", 0, block.start("lines")) + 1
            front = _front_matter(_entries(block["lines"], first_line, report), report)
            return front, text[block.end() :], text.count("\n", 0, block.end()) + 1
    return FrontMatter(), text, 1


def _is_metadata(lines: list[str], *, fenced: bool) -> bool:
    """A file may also open with a ruled line, or with `Example:` or `Range: 24`."""
    keys = [entry["key"] for line in lines if (entry := _ENTRY.match(line))]
    others = [line for line in lines if line.strip() and line[0] not in " \t#-]" and not _ENTRY.match(line)]
    if not fenced:
        return all(key[0].islower() for key in keys) or keys[0].lower() in _COMMON - {"source", "also"}
    if others:
        return any(key in _OURS for key in keys)
    is_spaced_like_prose = lines[0].startswith("#") or not lines[0].strip()
    return any(key[0].islower() or key.lower() in _COMMON or not is_spaced_like_prose for key in keys)


def _entries(block: str, first_line: int, report: Report) -> _Entries:
    entries: _Entries = {}
    key = ""
    for number, line in enumerate(block.split("\n"), first_line):
        if entry := _ENTRY.match(line):
            key = entry["key"].lower()
            if key in entries and key in _OURS:
                message = f'"{key}" is given twice, here and on line {entries[key][0]}; the first is used'
                report.warn("repeated-key", number, message, "delete one of them")
                key = "" if key != "draft" else key
            entries[key] = number, entry["value"]
        elif key in entries and line[:1] in (" ", "\t", "-", "]"):
            entries[key] = entries[key][0], f"{entries[key][1]}\n{line}"
        elif line.strip() and not line.lstrip().startswith("#"):
            message = f'"{line.strip()[:40]}" is left out, because it stands between the --- lines'
            report.warn(
                "bad-front-matter", number, message, 'write it as "key: value", or move it below them'
            )
    return entries


def _front_matter(entries: _Entries, report: Report) -> FrontMatter:
    values = {key: _value(typed) for key, (_, typed) in entries.items() if key in _OURS}
    words = {key: value.partition(" #")[0].strip("\"' ") for key, value in values.items()}
    if words.get("draft", "").lower() not in ("", "false", "no", "off", "0"):
        return FrontMatter(draft=True)
    return FrontMatter(
        title=values.get("title") or None,
        status=read_status(words["status"], entries["status"][0], report) if words.get("status") else None,
        author=values.get("author") or None,
        source=values.get("source") or None,
        terms=values.get("terms") or None,
        notice=values.get("notice") or None,
        also=split_names(values.get("also", "")),
        order=_order(words["order"], entries["order"][0], report) if words.get("order") else None,
    )


def _value(typed: str) -> str:
    """Quotes, lists and folded text mean what YAML says, where it can read them. A list joins with commas."""
    typed = typed.strip(" \t")
    if typed.startswith(("'", '"', "[", ">", "|", "\n")):
        from rulekeeper.read.yaml_text import compose  # most front matter needs no YAML

        root = compose(f"key: {typed}", Report(""), 1)
        node = root.value[0][1] if root else None
        if node and isinstance(node.value, str):
            return clean(node.value)
        if node and all(isinstance(getattr(item, "value", None), str) for item in node.value):
            return clean(", ".join(item.value for item in node.value))
    return clean(typed)


def _order(typed: str, line: int, report: Report) -> float | None:
    if re.fullmatch(r"[-+]?\d+(\.\d+)?", typed) and math.isfinite(order := float(typed)):
        return order
    report.warn("bad-front-matter", line, f'the order "{typed}" is not a number', 'write it like "order: 2"')
    return None


def split_names(typed: str) -> tuple[str, ...]:
    return tuple(name for part in re.split(r"[,;、，]", typed) if (name := clean(part)))
