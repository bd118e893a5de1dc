"""The date at the end of a heading, as in "Parrying (21st Jan, 2007)", which becomes a detail of its rule."""

import re

from msgspec.structs import replace

from rulekeeper.importers.blocks import Paragraph
from rulekeeper.problems import Report
from rulekeeper.read import dates

_DATED = re.compile(
    rf"(?<=\S)(?: *(?P<bracket>[(\[])| [-–—] |, )"
    rf"(?P<note>(?:[^\W\d]{{2,12}}[:,]? ){{0,3}}(?P<date>{dates.DATE}))"
    r"(?(bracket)[)\]]):?$"
)


def without_date(title: str) -> str:
    dated = _DATED.search(title)
    return title[: dated.start()] if dated else title


def with_date_apart(heading: Paragraph, report: Report) -> Paragraph:
    text = heading.text.strip()
    if not (dated := _DATED.search(text.plain)):
        return heading
    try:
        day = dates.iso_date(dated["date"])
    except ValueError as cause:
        hint = 'to date the rule, put a line such as "- Changed 2026-03-14: why" under the heading'
        report.warn("import-heading-date", heading.line, f"{cause}, so it stays in the heading", hint)
        return heading
    return replace(heading, text=text[: dated.start()], dated=(day, dated["note"]))
