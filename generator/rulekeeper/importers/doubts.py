"""Lists what looks broken in the document itself. Nothing here changes it."""

import re
from collections.abc import Iterator

from rulekeeper.importers import phrases
from rulekeeper.importers.blocks import Block, Paragraph, Table, heading_level, paragraph_at
from rulekeeper.importers.phrases import excerpt
from rulekeeper.importers.promises import warn_of_broken_promises
from rulekeeper.problems import Report

_IN_A_BOOK = re.compile(
    r"(?:-\d+)?,? (?:of|in) (?!this\b)"
)  # "page 62 of the rulebook" still leads somewhere
# Each is a code, a pattern, what is wrong with the words that it finds, and what to do.
_SLIPS = [
    (
        "import-run-together",
        re.compile(r"\b[^\W\d]*[a-z]{2}[)\"'”’]?[.!?][A-Z][a-z]*\b(?![./]\w)"),
        "has no space after its sentence: two paragraphs may have run together",
        "start a new paragraph there, or add the space",
    ),
    (
        "import-stray-markup",
        re.compile(r"^:::.*|\[/[a-z]{1,12}\]|</[a-z]{1,12}>|&[a-z]{2,6};", re.I),
        "looks like another program's markup, and is kept as text",
        "delete it if it means nothing",
    ),
    (
        "import-garbled",
        re.compile(r"\ufffd|â€.?|Ã[\x80-\xbf]"),
        "looks like a character that was damaged before the import",
        "type the right one, here and wherever else it stands",
    ),
    (
        "import-formula",
        re.compile(r"#(?:REF!|VALUE!|DIV/0!|NUM!|NAME\?|N/A|ERROR!)|^#{4,}$"),
        "is a spreadsheet's error, not a value",
        "type the value; a cell such as +1 to hit must be formatted as text",
    ),
    (
        "import-navigation",
        re.compile(
            r"^(?:[←‹].{0,60}|« (?:previous|reply|last edit).{0,60}|.{0,60}[→›]"
            r"|(?:next|previous) ?[→»›:].{0,60}|back to top|(?:table of )?contents)$",
            re.I,
        ),
        "looks like a part of the original's navigation",
        "delete it: the site has its own",
    ),
]


def warn_of_doubts(blocks: list[Block], report: Report) -> None:
    paragraphs = [block for block in blocks if isinstance(block, Paragraph)]
    if not any(map(heading_level, blocks)) and any(len(paragraph.words) > 80 for paragraph in paragraphs):
        hint = 'put a line such as "## Charging" above each rule, so that it can be found and linked to'
        report.warn(
            "import-no-headings", blocks[0].line, "no headings were found, so it is all one rule", hint
        )
    for line, words in _passages(blocks):
        _check_wording(line, words, report)
    for index, block in enumerate(blocks):
        if isinstance(block, Paragraph) and not (block.level or block.fixed or block.note):
            _check_ends(block, paragraph_at(blocks, index - 1), report)
    warn_of_broken_promises(blocks, report)


def _passages(blocks: list[Block]) -> Iterator[tuple[int, str]]:
    for block in blocks:
        if isinstance(block, Table):
            yield from ((row.line, cell.plain) for row in block.rows for cell in row.cells)
        elif isinstance(block, Paragraph) and not block.fixed:
            yield block.line, block.words


def _check_wording(line: int, words: str, report: Report) -> None:
    for page in phrases.PAGE_REFERENCE.finditer(words):
        before = words[max(page.start() - 20, 0) : page.start()].lower()
        if not _IN_A_BOOK.match(words, page.end()) and not before.rstrip(" ,").endswith("book"):
            message = f'"{page[0]}" points to a page, and the site has no page numbers'
            report.warn(
                "import-page-reference", line, message, "link to the rule as [[Its title]], or name the book"
            )
    for code, pattern, fault, hint in _SLIPS:
        if found := pattern.search(words):
            report.warn(code, line, f"{excerpt(found[0])} {fault}", hint)


def _check_ends(paragraph: Paragraph, above: Paragraph | None, report: Report) -> None:
    words, hint = paragraph.words, "compare it with the original, and type what is missing"
    last = words.rpartition(" ")[2]
    if words.count(" ") < 6:
        return
    # Many people leave the full stop off a list item or a single sentence, but not off the last of several.
    is_prose = not paragraph.marker and ". " in words and (last.isalpha() or last.endswith(","))
    if is_prose or (phrases.dangles(words) and not (paragraph.marker and last in ("and", "or"))):
        report.warn(
            "import-cut-off", paragraph.line, f"{excerpt(words, end=True)} stops in mid-sentence", hint
        )
    first = words.partition(" ")[0]
    if (
        first.isalpha()
        and first.islower()
        and not paragraph.depth
        and above
        and above.level
        and ". " in words
    ):
        report.warn("import-cut-off", paragraph.line, f"{excerpt(words)} starts in mid-sentence", hint)
