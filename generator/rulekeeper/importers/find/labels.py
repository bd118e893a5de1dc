"""Examples and rulings, whose labels are typed in many ways and are read in one."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from rulekeeper.importers import phrases
from rulekeeper.importers.blocks import Block, Paragraph
from rulekeeper.importers.text import Style, Text

_BEFORE_ANSWER = re.compile(r"(?<=\?)\s+(?=(?:A|Answer) ?:)")


def find_labels(blocks: list[Block]) -> list[Block]:
    found: list[Block] = []
    asked = False
    for block in blocks:
        if not isinstance(block, Paragraph) or block.level or block.fixed or block.note:
            found.append(block)
            asked = False
            continue
        for line in _apart(block):
            question = phrases.QUESTION.match(line.text.plain)
            answer = phrases.ANSWER.match(line.text.plain) if asked else None
            asked = bool(question)
            if label := question or answer:
                line = _ruling_part(line, label, answer["by"] or "" if answer else "")
            elif example := phrases.EXAMPLE.match(line.text.plain):
                parts = [line.text[slice(*example.span("label"))], Text.of(": "), line.text[example.end() :]]
                line = replace(line, text=Text.join(parts))
            found.append(line)
    return found


def _apart(line: Paragraph) -> Iterator[Paragraph]:
    """Splits a question from an answer that shares its line."""
    for text in line.text.split(_BEFORE_ANSWER) if phrases.QUESTION.match(line.words) else [line.text]:
        yield replace(line, text=text)


def _ruling_part(line: Paragraph, label: re.Match[str], signature: str) -> Paragraph:
    number = f"({label['number'].strip()})" if label["number"] else ""
    parts = [
        Text.of(f"{label['name'].title()}{signature}:", Style(bold=True)),
        Text.of(number),
        line.text[label.end() :],
    ]
    return replace(line, text=Text.join(parts, " "), depth=0, marker="", quoted=0)
