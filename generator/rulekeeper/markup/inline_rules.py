"""What a line of text may hold beyond CommonMark."""

import re

from markdown_it.rules_inline import StateInline

_WIKI = re.compile(r"(!?)\[\[([^\[\]\n|]{1,300}?)(?:\\?\|([^\[\]\n]{0,300}))?\]\](?!\()")
_TIMES = re.compile(r"(?<=[0-9)])\*(?=[A-Za-z0-9(])|(?<=[A-Za-z])\*(?=[A-Z0-9(]|d[0-9])")
_ADDRESS = re.compile(r"://[^\s<>]*[^\s<>.,;:!?'\"*_\]]")
_HIGHLIGHT = re.compile(r"==(?=[^\s=])([^=\n]{1,500})(?<=\S)==")


def wiki_reference(state: StateInline, silent: bool) -> bool:
    match = _WIKI.match(state.src, state.pos, state.posMax)
    if not match:
        return False
    if not silent:
        token = state.push("wiki", "wiki", 0)
        token.attrs = {"target": match[2].strip(), "embed": match[1]}
        token.content = (match[3] or "").strip()
    state.pos = match.end()
    return True


def times_sign(state: StateInline, silent: bool) -> bool:
    """Reads the stars in `2*D6 then 3*D3` as arithmetic, not emphasis."""
    if not _TIMES.match(state.src, state.pos, state.posMax):
        return False
    if not silent:
        state.append_pending("*")
    state.pos += 1
    return True


def bare_address(state: StateInline, silent: bool) -> bool:
    match = _ADDRESS.match(state.src, state.pos, state.posMax)
    if not match or silent or state.linkLevel:
        return False
    scheme = next((name for name in ("https", "http") if state.pending.endswith(name)), None)
    if not scheme:
        return False
    rest = match[0]
    if rest.count(")") > rest.count("("):
        rest = rest[: rest.rindex(")")]
    state.pending = state.pending.removesuffix(scheme)
    state.push("link_open", "a", 1).attrs = {"href": scheme + rest}
    state.push("text", "", 0).content = scheme + rest
    state.push("link_close", "a", -1)
    state.pos += len(rest)
    return True


def highlight(state: StateInline, silent: bool) -> bool:
    match = _HIGHLIGHT.match(state.src, state.pos, state.posMax)
    if not match or silent or state.src[state.pos - 1 : state.pos].isalnum():
        return False
    outer_end = state.posMax
    state.push("mark_open", "mark", 1)
    state.pos, state.posMax = match.span(1)
    state.md.inline.tokenize(state)
    state.push("mark_close", "mark", -1)
    state.pos, state.posMax = match.end(), outer_end
    return True
