"""Reads a file's front matter: our own settings, and those of other tools that we understand.

A plain value is taken whole, because YAML would refuse `Scenario: Ambush` and cut `Ruling #2`.
"""

import math
import re
from typing import Any

from rulekeeper.markup.comments import without_comments
from rulekeeper.markup.source import PublicText
from rulekeeper.model.document import FrontMatter
from rulekeeper.model.names import clean
from rulekeeper.problems import Report
from rulekeeper.read.draft_marks import is_marked_above_the_text, is_marked_in_front_matter
from rulekeeper.read.front_block import ENTRY, OWN_KEYS, NumberedLines, find_block
from rulekeeper.read.status import read_status

_ORDER_KEYS = ("sidebar_position", "nav_order", "weight")
_PATH_KEYS = ("permalink", "slug", "url", "redirect_from", "id")
_FOREIGN_KEYS = {*_ORDER_KEYS, *_PATH_KEYS, "parent"}
_NESTED_ORDER = re.compile(r"\b(?:order|weight) ?: *(-?\d{1,9}(?:\.\d+)?)")  # under Starlight's `sidebar`
_YAML_COMMENT = re.compile(r"(?:^|(?<=\s))#(?!\d).*")
_Entries = dict[str, tuple[int, str]]


def split_front_matter(text: str, report: Report) -> tuple[FrontMatter, str, int]:
    """Returns the front matter, the rest of the text, and the line on which the rest starts."""
    lines, end = find_block(text, report)
    rest, first_line = text[end:], text.count("\n", 0, end) + 1
    if is_marked_in_front_matter(lines, report) or _is_marked_below(rest, first_line, report):
        return FrontMatter(draft=True), rest, first_line
    return _front_matter(_entries(lines, report), report), rest, first_line


def _is_marked_below(rest: str, first_line: int, report: Report) -> bool:
    top = rest[:4000]
    if "draft" not in (folded := top.casefold()) and "publish" not in folded:
        return False
    source = without_comments(PublicText.of_file(top, first_line), Report(""))
    return is_marked_above_the_text(list(zip(source.lines, source.text.split("\n"), strict=False)), report)


def _entries(lines: NumberedLines, report: Report) -> _Entries:
    entries: _Entries = {}
    key = ""
    for number, line in lines:
        if entry := ENTRY.match(line):
            key = entry["key"].lower()
            if key in entries and key in OWN_KEYS:
                message = f'"{key}" is given twice, here and on line {entries[key][0]}; the first is used'
                report.warn("repeated-key", number, message, "delete one of them")
                key = ""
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
    values = {key: _value(typed, line, report) for key, (line, typed) in entries.items() if key in OWN_KEYS}
    words = {key: value.partition(" #")[0].strip("\"' ") for key, value in values.items()}
    theirs = {
        key: _value(typed, 0, Report("")) for key, (_, typed) in entries.items() if key in _FOREIGN_KEYS
    }
    aliases = _names(entries, "aliases") or _names(entries, "alias")
    paths = [path for key in _PATH_KEYS for path in split_names(theirs.get(key, ""))]
    own_order = _order(words["order"], entries["order"][0], report) if words.get("order") else None
    return FrontMatter(
        title=values.get("title") or None,
        status=read_status(words["status"], entries["status"][0], report) if words.get("status") else None,
        author=values.get("author") or None,
        source=values.get("source") or None,
        terms=values.get("terms") or None,
        notice=values.get("notice") or None,
        also=split_names(values.get("also", "")),
        order=_foreign_order(theirs, entries) if own_order is None else own_order,
        glossary=words.get("glossary", "").lower() in ("true", "yes"),
        aliases=tuple(name for name in aliases if not name.startswith("/")),
        permalinks=(*paths, *(name for name in aliases if name.startswith("/"))),  # Hugo's aliases are paths
        seasons=tuple(_names(entries, "seasons")),
        seasons_line=entries.get("seasons", (0, ""))[0],
        parent=theirs.get("parent") or None,
    )


def _foreign_order(values: dict[str, str], entries: _Entries) -> float | None:
    """Returns the order that another tool's keys give.

    A `weight` that is no number is something else, so nothing here gets a warning.
    """
    nested = _NESTED_ORDER.findall(entries.get("sidebar", (0, ""))[1])
    orders = (
        _order(typed, 0, Report("")) for typed in [*(values.get(key, "") for key in _ORDER_KEYS), *nested]
    )
    return next((order for order in orders if order is not None), None)


def _value(typed: str, line: int, report: Report) -> str:
    """Quotes, lists and folded text mean what YAML says, where it can read them. A list joins with commas."""
    typed = typed.strip(" \t")
    if (items := _yaml_items(typed)) is not None:
        return clean(", ".join(items))
    # `#rules` and `# 2` may be meant as words, unlike `# a note`.
    if (comment := _YAML_COMMENT.search(typed)) and re.match(r"#[^\s#]|# \d+$", comment[0]):
        message = "the # in this value starts a comment, so the rest of its line is left out"
        report.warn("bad-front-matter", line, message, 'to keep it, put the whole value in "quotes"')
    return clean(_YAML_COMMENT.sub("", typed))


def _yaml_items(typed: str) -> list[str] | None:
    """Returns the items of a list, or a quoted or folded text as the only one. None for anything else."""
    if not typed.startswith(("'", '"', "[", ">", "|", "\n")):
        return None
    from rulekeeper.read.yaml_text import compose  # most front matter needs no YAML

    root = compose(f"key: {typed}", Report(""), 1)
    if root is None:
        return None
    value = root.value[0][1].value
    items: list[Any] = [value] if isinstance(value, str) else [getattr(item, "value", None) for item in value]
    return items if all(isinstance(item, str) for item in items) else None


def _names(entries: _Entries, key: str) -> list[str]:
    """Reads a list, whose items may hold commas of their own, or names with commas between them."""
    line, typed = entries.get(key, (0, ""))
    items = _yaml_items(typed.strip(" \t"))
    if items is None:
        return list(split_names(_value(typed, line, Report(""))))
    return [name for item in items if (name := clean(item))]


def _order(typed: str, line: int, report: Report) -> float | None:
    if re.fullmatch(r"[-+]?\d+(\.\d+)?", typed) and math.isfinite(order := float(typed)):
        return order
    report.warn("bad-front-matter", line, f'the order "{typed}" is not a number', 'write it like "order: 2"')
    return None


def split_names(typed: str) -> tuple[str, ...]:
    return tuple(name for part in re.split(r"[,;、，]", typed) if (name := clean(part)))
