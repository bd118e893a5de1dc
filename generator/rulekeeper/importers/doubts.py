"""Lists what looks broken in the document itself. Nothing here changes it."""

import re

from rulekeeper.importers import phrases
from rulekeeper.importers.blocks import Block, Paragraph, TableBlock, heading_level, paragraph_at, passages
from rulekeeper.importers.phrases import excerpt
from rulekeeper.importers.promises import warn_of_broken_promises
from rulekeeper.problems import Report

_AUXILIARIES = ("may", "must", "cannot", "should", "each", "every", "your", "into", "unless", "when", "which")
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
            r"^(?:[←‹].{0,60}|« (?:previous|reply|last edit).{0,60}|.{1,60}[→›]"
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
    for line, words in passages(blocks):
        _check_wording(line, words, report)
    for index, block in enumerate(blocks):
        if isinstance(block, Paragraph) and not (block.level or block.fixed or block.note):
            below = blocks[index + 1] if index + 1 < len(blocks) else None
            _check_ends(block, paragraph_at(blocks, index - 1), below, report)
    warn_of_broken_promises(blocks, report)


def _check_wording(line: int, words: str, report: Report) -> None:
    for code, pattern, fault, hint in _SLIPS:
        if found := pattern.search(words):
            report.warn(code, line, f"{excerpt(found[0])} {fault}", hint)


def _check_ends(paragraph: Paragraph, above: Paragraph | None, below: Block | None, report: Report) -> None:
    words, hint = paragraph.words, "compare it with the original, and type what is missing"
    last = words.rpartition(" ")[2]
    if words.count(" ") < 6:
        return
    # Many people leave the full stop off, so that alone shows nothing; the last word or the next one must.
    is_open = not paragraph.marker and (last.isalpha() or last.endswith(","))
    is_resumed = isinstance(below, Paragraph) and below.is_bare and re.match(r"[a-z]+ [a-z]", below.words)
    leads_in = isinstance(below, TableBlock) or (
        isinstance(below, Paragraph) and below.depth > paragraph.depth
    )
    needs_more = phrases.dangles(words) or (is_open and (last.endswith(",") or last in _AUXILIARIES))
    is_listed = (paragraph.marker or phrases.OTHER_ITEM.match(words)) and last.endswith(("and", "or", ","))
    if (is_open and is_resumed) or (needs_more and not (leads_in or is_listed or "\n" in words)):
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
