"""Whether the top of a file marks it as a draft, in any tool's spelling. In doubt, it does."""

import re
from collections.abc import Iterator
from difflib import get_close_matches

from rulekeeper.problems import Report

_YES = {"true", "yes", "on", "1", "y"}
_NO = {"false", "no", "off", "0", "n"}
_HIDES_IF_YES = ("draft", "private", "hidden", "unlisted", "unpublished", "secret")
_HIDES_IF_NO = ("published", "publish", "dgpublish", "public")
_STATES = {"status", "state", "visibility", "access"}
_CERTAIN = {"draft", "private", "published", "publish", "dgpublish"}
_SETTING = re.compile(
    r"""(?:^|(?<=[{,]))[\s>*-]*+(?P<quote>["'“‘]?)(?P<key>\w[\w-]{2,20}(?:[ ]draft)?)["'”’*]*+
        (?P<sign>[ \t]*[:=：]|[ \t](?=(?:true|false)\s*$))[\s*]*?(?P<value>[^,}\#\n]*)""",
    re.VERBOSE | re.IGNORECASE,
)
_MAY_MARK = re.compile(
    r"(?i)draft|\b(?:true|f[alse]{4}|yes|no|on|off|[01yn]|private|hidden|un[a-z]+ed|secret)\b|: *$"
)
_BEFORE_PROSE = re.compile(r"""\s|$|\w+ (?:true|false)$|[-+—–;{}.=\[#]|["']?[\w -]{1,40}["']? ?[:=：]""")


def is_marked_in_front_matter(lines: list[tuple[int, str]], report: Report) -> bool:
    """Whether the front matter marks a draft. A mark that is only nearly right counts, with a warning."""
    for number, setting, value in _settings(lines):
        key = re.sub(r"^is|[-_ ]", "", setting["key"].lower())
        if _hides(key, value):
            is_plain = key in _CERTAIN and value in _YES | _NO and setting["sign"].strip() in (":", "=")
            if not is_plain:
                _warn(report, number, setting[0], "looks like a mark for a draft")
            return True
    return False


def is_marked_above_the_text(lines: list[tuple[int, str]], report: Report) -> bool:
    """Finds `draft: true` in what was meant as front matter and is none, as under a heading."""
    head = []
    for number, line in lines:
        if not _BEFORE_PROSE.match(line) or line.lstrip().startswith(("```", "~~~")):
            break
        head.append((number, line))
    for number, setting, value in _settings(head):
        key = setting["key"].lower()
        if key.startswith(("draft", "publish")) and value in ("true", "false") and _hides(key, value):
            _warn(report, number, setting[0], "is not between two --- lines at the very top")
            return True
    return False


def _settings(lines: list[tuple[int, str]]) -> Iterator[tuple[int, re.Match[str], str]]:
    for (number, line), (_, following) in zip(lines, [*lines[1:], (0, "")], strict=False):
        if not _MAY_MARK.search(line):
            continue
        is_mapping = line.lstrip().startswith("{") or ": {" in line
        for setting in _SETTING.finditer(line):
            if setting.start() == 0 or is_mapping:
                value = setting["value"].strip() or (following if following.startswith(" ") else "")
                yield number, setting, value.partition("#")[0].strip(" \t\"'“”‘’*.;").lower()


def _hides(key: str, value: str) -> bool:
    if key == "draft":
        return bool(value) and value not in _NO
    if key in _STATES:
        return value in _HIDES_IF_YES
    if value in _YES:
        return _is_near(key, _HIDES_IF_YES)
    if value in _NO or sorted(value) == sorted("false"):
        return _is_near(key, _HIDES_IF_NO)
    return False


def _is_near(key: str, words: tuple[str, ...]) -> bool:
    """Whether it is one slip away, as `drafts` and `darft` are. `craft` and `publisher` are not."""
    nearest = get_close_matches(key, words, n=1, cutoff=0.8)
    return bool(nearest) and nearest[0][0] == key[0] and not key.endswith("er")


def _warn(report: Report, line: int, typed: str, cause: str) -> None:
    message = f'"{typed.strip()[:40]}" {cause}, so the file is held back'
    hint = 'write "draft: true" between --- lines at the top to keep it back, or delete this to publish it'
    report.warn("doubtful-draft", line, message, hint)
