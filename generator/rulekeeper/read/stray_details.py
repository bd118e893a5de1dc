"""Finds details that would decide what is played, but stand where they are only text."""

import re
from collections.abc import Sequence

from rulekeeper.markup import Element, Part
from rulekeeper.model.status import NOT_PLAYED
from rulekeeper.problems import Report

# Without its "s" or its colon, a label may begin a sentence, so nothing may follow the reference.
_STRAY = re.compile(
    rf"""[-*+_\s]*+(?:
        (?P<verb>amend|replace)(?:s[*_]*\ ?:[*_\ ]*\[\[ | s?[*_:\ ]+\[\[[^\]]*\]\]\W*$)
      | status[*_]*\ ?:[*_\ ]*(?P<status>{"|".join(NOT_PLAYED)})\W*$)""",
    re.IGNORECASE | re.VERBOSE,
)


def report_stray_details(part: Part, taken: Sequence[range], report: Report) -> None:
    """Warns of each. `taken` holds the lines of each detail that counts."""
    for number, line in part.source:
        stray = _STRAY.match(line)
        if stray and all(number != lines.start for lines in taken) and not _is_code(part.body, number):
            verb, status = stray.groups()
            right = f"{verb.capitalize()}s: [[rule]]" if verb else f"Status: {status.lower()}"
            message = "this looks like a detail, but it is only text here, so it changes nothing"
            hint = f'put "- {right}" in the list right under the heading'
            report.warn("stray-detail", number, message, hint)


def _is_code(body: Element, line: int) -> bool:
    blocks = (block for block in body.descendants() if block.tag in ("pre", "calculator"))
    return any(block.line <= line <= block.line + block.text().count("\n") for block in blocks)
