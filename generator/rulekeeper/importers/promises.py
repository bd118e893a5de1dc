"""Finds text that announces a table, a list or a section which the document does not have."""

import re
from collections.abc import Iterable, Iterator
from itertools import combinations

from rulekeeper.importers.blocks import Block, Divider, Paragraph, TableBlock, heading_level
from rulekeeper.importers.phrases import NAMES_A_TABLE, excerpt
from rulekeeper.importers.text import OBJECT
from rulekeeper.model.names import name_key
from rulekeeper.problems import Report

_NAME = r"[A-Z][\w'’-]{0,30}(?: (?:(?:of|the|and) ){0,2}(?:a )?[A-Z][\w'’-]{0,30}){0,6}"
_TABLE = r"(?i:tables?|charts?)"
_PROMISED_TABLE = re.compile(
    rf"\b(?:(?P<name>{_NAME}) )?{_TABLE},? \(?(?:see |shown |given )?(?:below|opposite|overleaf)\b\)?"
    rf"|\bfollowing (?:\w+ )?{_TABLE}\b|\b(?:[Rr]oll(?: \w+){{0,2}} on|[Cc]onsult) this {_TABLE}\b"
)
_SEE_SECTION = re.compile(rf"\b[Ss]ee (?P<name>{_NAME}),? (?:below|above)\b")
_RUN_IN = re.compile(r"[^:.]{1,40}(?=[:.] )")  # "Waterborne: These vehicles ..."
_HINT = "add it from the original, or reword the sentence"


def warn_of_broken_promises(blocks: list[Block], report: Report) -> None:
    sections = list(_sections(blocks))
    titles = [block.words for block in blocks if isinstance(block, Paragraph) and block.level]
    run_in = (_RUN_IN.match(block.words) for block in blocks if isinstance(block, Paragraph))
    names = _phrases([*titles, *(name[0] for name in run_in if name)])
    table_names = _phrases(_table_names(sections))
    for at, (section, following) in enumerate(zip(sections, [*sections[1:], []], strict=True)):
        reach = [*section, *_beyond(sections, at)]
        last_table = max((index for index, block in enumerate(reach) if _may_be_table(block)), default=-1)
        for index, block in enumerate(section):
            if isinstance(block, TableBlock):
                _check_cells(block, report)
            elif isinstance(block, Paragraph):
                if index > last_table:
                    _check_tables(block, table_names, report)
                _check_sections(block, names, report)
        _check_ending(section, following, report)


def _sections(blocks: list[Block]) -> Iterator[list[Block]]:
    section: list[Block] = []
    for block in blocks:
        if section and (heading_level(block) or isinstance(block, Divider)):
            yield section
            section = []
        if not isinstance(block, Divider):
            section.append(block)
    yield section


def _beyond(sections: list[list[Block]], at: int) -> Iterator[Block]:
    """Yields where else a section's table may stand: under the next heading, or in an early subsection."""
    level = heading_level(sections[at][0]) if sections[at] else 0
    for step, section in enumerate(sections[at + 1 : at + 6]):
        if section and 0 < heading_level(section[0]) <= level:
            is_its_own = isinstance(section[0], Paragraph) and NAMES_A_TABLE.fullmatch(section[0].words)
            yield from [] if step else section if is_its_own else section[:2]
            return
        yield from section


def _may_be_table(block: Block) -> bool:
    """Recognises a table or what may stand for one: a picture, or lines whose columns were lost."""
    return isinstance(block, TableBlock) or (
        isinstance(block, Paragraph) and (block.words == OBJECT or "\n" in block.words)
    )


def _table_names(sections: list[list[Block]]) -> Iterator[str]:
    for section in sections:
        headers = [block.rows[0].cells for block in section if isinstance(block, TableBlock)]
        yield from (cell.plain for header in headers for cell in header)
        if headers and isinstance(section[0], Paragraph):
            yield section[0].words


def _phrases(names: Iterable[str]) -> set[str]:
    """Collects each run of words in each name, because a pointer seldom gives a title in full."""
    found = set()
    for name in set(names):
        words = _key(name[:120]).split()[:12]
        found |= {" ".join(words[start:end]) for start, end in combinations(range(len(words) + 1), 2)}
    return found


def _key(name: str) -> str:
    return " ".join(word.removesuffix("s") for word in re.findall(r"\w+", name_key(name))).removeprefix(
        "the "
    )


def _check_tables(paragraph: Paragraph, table_names: set[str], report: Report) -> None:
    for promise in _PROMISED_TABLE.finditer(paragraph.words):
        name = _key(promise["name"] or "")
        if name in ("", "the") or name not in table_names:
            message = f'"{promise[0]}" promises a table, but none follows'
            report.warn("import-missing-table", paragraph.line, message, _HINT)
            return


def _check_sections(paragraph: Paragraph, names: set[str], report: Report) -> None:
    for pointer in _SEE_SECTION.finditer(paragraph.words):
        if _key(pointer["name"]) not in names:
            message = f'"{pointer[0]}" names a section that the document does not have'
            report.warn("import-missing-text", paragraph.line, message, _HINT)


def _check_cells(table: TableBlock, report: Report) -> None:
    for row in table.rows[1:]:
        if (words := row.cells[-1].plain).endswith(":") and " " in words:
            _nothing_follows(words, row.line, report)


def _check_ending(section: list[Block], following: list[Block], report: Report) -> None:
    last = section[-1] if section else None
    if not isinstance(last, Paragraph):
        return
    if last.level:
        if NAMES_A_TABLE.fullmatch(last.words) and not any(
            isinstance(block, TableBlock) for block in following
        ):
            _nothing_follows(last.words, last.line, report)
    # "... one of the following:" may well lead to headings.
    elif last.words.endswith(":") and not (following and heading_level(following[0])):
        _nothing_follows(last.words, last.line, report)


def _nothing_follows(words: str, line: int, report: Report) -> None:
    message = f"{excerpt(words, end=True)} announces something, but nothing follows"
    report.warn("import-missing-text", line, message, _HINT)
