"""YAML with every value as text and with line numbers: `No`, `1.10` and `+1` stay as typed."""

import re

import yaml

from rulekeeper.problems import Report

MAX_DEPTH = 20
_COMMENT = re.compile("#.*")
_QUOTE_IT = 'put a value in "quotes" if it holds ": " or starts with a symbol, and indent with spaces'


def compose(text: str, report: Report, first_line: int) -> yaml.Node | None:
    """Returns the root node, whose marks count lines from 0.

    None if the text is empty or has been reported.
    """
    try:
        if not _is_plain(text, report, first_line):
            return None
        root: yaml.Node | None = yaml.compose(text, yaml.CBaseLoader)
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        cause = getattr(error, "problem", None) or "it holds a control character"
        line = first_line + (mark.line if mark else 0)
        report.error("bad-yaml", line, f"this cannot be read: {cause}", _QUOTE_IT)
        return None
    if root is not None:
        _report_repeated_keys(root, report, first_line)
    return root


def _is_plain(text: str, report: Report, first_line: int) -> bool:
    """Whether the YAML is shallow and has no aliases.

    Checked on the event stream, because composing recurses, and aliases can multiply without end.
    """
    depth = 0
    for event in yaml.parse(text, yaml.CBaseLoader):
        depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
        line = first_line + (event.start_mark.line if event.start_mark else 0)
        if isinstance(event, yaml.AliasEvent):
            report.error("bad-yaml", line, "a value cannot start with *", _QUOTE_IT)
            return False
        if depth > MAX_DEPTH:
            report.error("too-deep", line, f"this is nested more than {MAX_DEPTH} deep", "flatten it")
            return False
    return True


def _report_repeated_keys(node: yaml.Node, report: Report, first_line: int) -> None:
    if isinstance(node, yaml.SequenceNode):
        for item in node.value:
            _report_repeated_keys(item, report, first_line)
    elif isinstance(node, yaml.MappingNode):
        seen: dict[str, int] = {}
        for key, value in node.value:
            line = first_line + key.start_mark.line
            if isinstance(key.value, str) and key.value in seen:
                message = f'"{key.value}" is given twice, here and on line {seen[key.value]}'
                report.error("repeated-key", line, message, "rename or delete one of them")
            elif isinstance(key.value, str):
                seen[key.value] = line
            _report_repeated_keys(value, report, first_line)


def comments(text: str) -> dict[int, str]:
    """Returns each comment by its line, from 0. There are none in text that cannot be read."""
    if "#" not in text:
        return {}
    try:
        marks = [(token.start_mark, token.end_mark) for token in yaml.scan(text, yaml.BaseLoader)]
    except yaml.YAMLError:
        return {}
    found, done = {}, 0
    for start, end in ((start.index, end.index) for start, end in marks if start and end):
        for comment in _COMMENT.finditer(text, done, start):
            found[text.count("\n", 0, comment.start())] = comment[0]
        done = max(done, end)
    return found


def without_comments(text: str) -> str:
    found = comments(text)
    lines = enumerate(text.split("\n"))
    return "\n".join(line.removesuffix(found[n]).rstrip() if n in found else line for n, line in lines)
