"""Where a block of raw HTML ends, and the Markdown inside it starts.

CommonMark reads nothing as Markdown until the next blank line. MDX, kramdown and the Homebrewery do.
"""

import re

from markdown_it.rules_block import StateBlock, html_block

from rulekeeper.markup.callouts import indented_run, line_text, parse_nested
from rulekeeper.markup.element import INLINE_TAGS, VOID_TAGS
from rulekeeper.markup.limits import MAX_NESTING, too_deep
from rulekeeper.markup.raw_html import LEFT_OUT, is_markup
from rulekeeper.markup.tags import TAG

_ONLY_TAGS = re.compile(rf"(?:{TAG.pattern}[ \t]*)++$", re.MULTILINE)
_VERBATIM = re.compile(rf"<(?:pre|textarea|{'|'.join(sorted(LEFT_OUT))})\b")
_TABLE_EDGE = re.compile(r"<(/?)table\b", re.IGNORECASE)
_TABLE_PART = re.compile(r"</?t(?:able|head|body|foot|[rdh])\b", re.IGNORECASE)
_HOLDS_MARKDOWN = re.compile(r"<(?:[A-Z][a-z]|[^<>]*\smarkdown\b|details|summary|a\s)")
_MARKDOWN = re.compile(
    r"\*\S|\b_\w|\]\(|\[\[|`|~~|^[ \t>]*(?:#{1,6} |[-+*>] |\d+[.)] |\||:::|!!!|---|___)", re.MULTILINE
)
_LOOKAHEAD = 100  # lines


def raw_block(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    text = line_text(state, start)
    if state.is_code_block(start) or not is_markup(text if ">" in text else f"{text}>", state.env["closed"]):
        return False
    tags = _ONLY_TAGS.match(state.src, state.bMarks[start] + state.tShift[start])
    is_block_tag = html_block(state, start, end, True)
    if silent:
        return is_block_tag or (tags is not None and _interrupts(state, tags))
    if not (is_block_tag or tags):
        return False
    if _VERBATIM.match(text):
        return html_block(state, start, end, False)
    stop = next((n for n in range(start + 1, min(end, start + _LOOKAHEAD)) if _ends_block(state, n)), None)
    whole = state.getLines(start, stop or min(end, start + _LOOKAHEAD), state.blkIndent, True)
    if _TABLE_PART.search(text):
        stop = _end_of_tables(state, start, end) or _first_blank(state, start, end)
    elif tags and (_HOLDS_MARKDOWN.match(text) or _MARKDOWN.search(whole) or _TABLE_EDGE.search(whole)):
        stop = min(end, start + 1 + tags[0].count("\n"))
    elif _MARKDOWN.search(whole):
        _push(state, "inline", start, _end_of_text(state, start, end))
        return True
    elif _TABLE_EDGE.search(whole):
        stop = _end_of_text(state, start, end)
    _push(state, "html_block", start, stop or _first_blank(state, start, end))
    _parse_indented_content(state, start, end)
    return True


def _interrupts(state: StateBlock, tags: re.Match[str]) -> bool:
    """Whether a line of tags ends the block above.

    A component's own line ends a paragraph. Any line of tags ends a table, of which it is no row.
    """
    is_inline = tags["name"].lower() in INLINE_TAGS or tags["rest"].endswith("/")
    return state.parentType == "table" or (tags["name"][0].isupper() and not is_inline)


def _ends_block(state: StateBlock, line: int) -> bool:
    return state.isEmpty(line) or state.sCount[line] < state.blkIndent


def _first_blank(state: StateBlock, start: int, end: int) -> int:
    return next((line for line in range(start + 1, end) if _ends_block(state, line)), end)


def _end_of_text(state: StateBlock, start: int, end: int) -> int:
    """Returns the line at which a block of text ends.

    Text that starts with a tag runs on as a paragraph does.
    """
    starts_block = state.md.block.ruler.getRules("paragraph")
    for line in range(start + 1, end):
        if _ends_block(state, line) or any(rule(state, line, end, True) for rule in starts_block):
            return line
    return end


def _end_of_tables(state: StateBlock, start: int, end: int) -> int:
    """Returns the line after an HTML table.

    A table runs on over blank lines, as it does in MkDocs. 0 if it is never closed.
    """
    depth = 0
    for line in range(start, end):
        text = line_text(state, line)
        if line > start and text.startswith("#") and state.sCount[line] == 0 and state.isEmpty(line - 1):
            break  # the closer is missing, and the next rule must not vanish into the table
        depth += sum(-1 if edge else 1 for edge in _TABLE_EDGE.findall(text))
        if depth <= 0:
            return line + 1
    return 0


def _push(state: StateBlock, kind: str, start: int, stop: int) -> None:
    token = state.push(kind, "", 0)
    token.content = state.getLines(start, stop, state.blkIndent, True)
    token.map = [start, stop]
    state.line = stop


def _parse_indented_content(state: StateBlock, start: int, end: int) -> None:
    """Parses what is indented under an open tag as its content, and not as a block of code."""
    stop, indent = indented_run(state, state.line, end, state.sCount[start])
    depth = 0
    for tag in TAG.finditer(state.tokens[-1].content if indent else ""):
        if tag["name"].lower() not in VOID_TAGS and not tag["rest"].endswith("/"):
            depth += -1 if tag["closing"] else 1
    if depth > 0:
        state.env["html_depth"] = state.env.get("html_depth", 0) + 1
        if state.env["html_depth"] > MAX_NESTING:
            raise too_deep(state.env["lines"][start])
        parse_nested(state, state.line, stop, indent)
        state.env["html_depth"] -= 1
