"""Callouts as MkDocs (`!!!`, `???`, `===`), Docusaurus (`:::`), GitHub and Obsidian (`> [!NOTE]`) write them.

The stock plugins end a `!!!` at two blank lines, and let an unclosed `:::` swallow every later rule.
"""

import re

from markdown_it.rules_block import StateBlock

from rulekeeper.markup.element import Element

_KIND = r"(?P<kind>(?i:house rules?)$|[A-Za-z][\w-]*)"
_INDENTED = re.compile(rf'(?:!!!|\?\?\?\+?) *{_KIND}(?P<title>.*)|===[+!]* +(?P<tab>".*")')
_FENCED = re.compile(rf":{{3,}}+ *{_KIND}(?P<title>.*)")
_OPTIONS = re.compile(r'\{(?:title="(?P<title>[^"]*)"|[.#][\w-]+|\w+=)[^{}]*\}$')
_CLOSER = re.compile(r":{3,}")
_HEADING = re.compile(r"#{1,6} ")
_QUOTED = re.compile(r"\[!(?P<kind>[^\W_][\w -]{0,30}?)(?:\|[^\]]*)?\](?P<fold>[+-]?) *")


def line_text(state: StateBlock, line: int) -> str:
    return state.src[state.bMarks[line] + state.tShift[line] : state.eMarks[line]].rstrip()


def indented_callout(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    opener = _INDENTED.fullmatch(line_text(state, start))
    if not opener or state.is_code_block(start):
        return False
    if silent:
        return True
    stop, indent = indented_run(state, start + 1, end, state.sCount[start])
    typed = (opener["tab"] or opener["title"]).strip()
    quoted = re.search(r'"(.*)"$', typed)
    kind, folded = opener["kind"] or "tab", bool(re.match(r"\?{3}(?!\+)", opener[0]))
    _push(
        state, start, stop, indent, kind, quoted[1] if quoted else typed or kind.capitalize(), folded=folded
    )
    return True


def indented_run(state: StateBlock, start: int, end: int, outer: int) -> tuple[int, int]:
    """Returns where the lines that are indented beyond `outer` end, and their least indent (0 if none is)."""
    stop = start
    while stop < end and (state.isEmpty(stop) or state.sCount[stop] > outer):
        stop += 1
    return stop, min(
        (state.sCount[line] for line in range(start, stop) if not state.isEmpty(line)), default=0
    )


def parse_nested(state: StateBlock, start: int, stop: int, indent: int) -> None:
    outer = state.blkIndent, state.lineMax
    state.blkIndent, state.lineMax = indent, stop
    state.line = start
    state.md.block.tokenize(state, start, stop)
    state.blkIndent, state.lineMax = outer
    state.line = max(start, min(state.line, stop))


def fenced_callout(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    text = line_text(state, start)
    opener = _FENCED.fullmatch(text)
    if not (opener or _CLOSER.fullmatch(text)) or state.is_code_block(start):
        return False
    if silent:
        return True
    if not opener:  # a closer with nothing to close says nothing
        state.line = start + 1
        return True
    closer = _closer(state, start, end)
    stop = closer or next((n for n in range(start + 1, end) if _ends_unclosed(line_text(state, n))), end)
    typed = _OPTIONS.sub(lambda options: options["title"] or "", opener["title"])
    title = typed.strip().removeprefix("[").removesuffix("]") or opener["kind"].capitalize()
    _push(state, start, stop, state.blkIndent, opener["kind"], title, unclosed=closer is None)
    return True


def _closer(state: StateBlock, start: int, end: int) -> int | None:
    depth = 0
    for line in range(start, end):
        if state.src.startswith(":::", state.bMarks[line] + state.tShift[line]):
            depth += -1 if _CLOSER.fullmatch(line_text(state, line)) else 1
            if depth == 0:
                return line
            if depth > 5:  # not nesting, but one unclosed callout after another
                break
    return None


def _ends_unclosed(text: str) -> bool:
    return bool(_HEADING.match(text) or _FENCED.match(text))


def _push(
    state: StateBlock,
    start: int,
    stop: int,
    indent: int,
    kind: str,
    title: str,
    *,
    unclosed: bool = False,
    folded: bool = False,
) -> None:
    token = state.push("callout_open", "details" if folded and title else "div", 1)
    token.attrs = _attributes(kind)
    token.map = [start, stop]
    token.info = "unclosed" if unclosed else ""
    if title:
        state.push("callout_title_open", "p", 1).attrs = {"class": "rk-callout-title"}
        state.push("inline", "", 0).content = title
        state.push("callout_title_close", "p", -1)
    parse_nested(state, start + 1, stop, indent)
    state.push("callout_close", "div", -1)


def _attributes(kind: str) -> dict[str, str | int | float]:
    return {"class": "rk-callout", "data-kind": kind.lower().replace(" ", "-")}


def restyle_quoted_callout(quote: Element) -> None:
    """Turns a block quote that starts with `[!KIND] Title` into a callout."""
    first = next(quote.elements(), None)
    if not first or first.tag != "p" or not (marker := _QUOTED.match(first.text())):
        return
    first.drop_text(marker.end())
    title = Element("p", first.line, [], {"class": "rk-callout-title"})
    while first.children:
        node = first.children.pop(0)
        if isinstance(node, str) and "\n" in node:
            words, rest = node.split("\n", 1)
            title.add_text(words)
            first.children[:0] = [rest] if rest else []
            break
        if isinstance(node, Element) and node.tag == "br":
            break
        title.children.append(node)
    title.children = title.children or [marker["kind"].capitalize()]
    quote.tag = "details" if marker["fold"] == "-" else "div"
    quote.attributes = {name: str(value) for name, value in _attributes(marker["kind"]).items()}
    quote.children[:1] = [title, first] if first.children else [title]


def give_summary(folded: Element) -> None:
    """Makes a folded callout's title what opens it. The title stays a paragraph, and so a clause."""
    folded.children[0] = Element("summary", folded.line, folded.children[:1])
