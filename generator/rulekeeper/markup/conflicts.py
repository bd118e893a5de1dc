"""Finds the marks that git leaves where it could not merge two versions."""

import re

from rulekeeper.markup.comments import FindCode
from rulekeeper.markup.source import PublicText
from rulekeeper.problems import Report

_MARKER = re.compile(r"^(?:<{7}(?: [^<>\n]*)?|>{7} [^<>\s][^<>\n]*)$", re.MULTILINE)


def report_conflicts(source: PublicText, report: Report, find_code: FindCode = lambda _: ()) -> None:
    """Reports each conflict once. In a block of code it may be an example, so there it only warns."""
    if "<<<<<<<" not in source.text and ">>>>>>>" not in source.text:
        return
    code = list(reversed(find_code(source.text)))
    is_open = False
    for marker in _MARKER.finditer(source.text):
        while code and code[-1].stop <= marker.start():
            code.pop()
        opens = marker[0].startswith("<")
        if opens or not is_open:
            say = report.warn if code and marker.start() in code[-1] else report.error
            message = "two people's edits were not merged here, and git has left its marks"
            hint = "keep the right version, and delete the other with the <<<<<<<, ======= and >>>>>>> lines"
            say("merge-conflict", source.line_at(marker.start()), message, hint)
        is_open = opens
