"""Finds what an author has marked as private: comments in every tool's spelling, and hidden HTML."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property

from rulekeeper.markup.hidden_html import HiddenElements, may_hide
from rulekeeper.markup.percent_marks import first_doubt
from rulekeeper.markup.source import CODE_SPAN, PublicText
from rulekeeper.problems import Report

# Each opener, with the pattern of its closer and the closer as a hint spells it.
_PAIRS = {
    "html": (r"<!(?:--|[–—])", r"(?:--!?|[–—])>", "-->"),  # word processors turn -- into a dash
    "obsidian": (r"%{2,}+", r"%{2,}+", "%%"),
    "mdx": (r"\{ ?/\*", r"\*/ ?\}", "*/}"),
    "hugo": (r"\{\{-? ?/\*", r"\*/ ?-?\}\}", "*/}}"),
    "liquid": (r"\{%-? *comment *-?%\}", r"\{%-? *endcomment *-?%\}", "{% endcomment %}"),
    "shortcode": (r"\{\{[<%] *comment *[>%]\}\}", r"\{\{[<%] */comment *[>%]\}\}", "{{< /comment >}}"),
    "liquid_line": (r"\{%-? *\#", r"%\}", "%}"),
    "kramdown": (r"\{::comment\}", r"\{:/(?:comment)?\}", "{:/comment}"),
    "jinja": (r"\{\#(?=\s[^{}]*\#\})", r"\#\}", "#}"),
    "erb": (r"<%\#", r"%>", "%>"),
    "critic": (r"\{>>", r"<<\}", "<<}"),
}
_CLOSERS = {kind: re.compile(closer) for kind, (_, closer, _) in _PAIRS.items()}
_OPENERS = "|".join(f"(?P<{kind}>{opener})" for kind, (opener, _, _) in _PAIRS.items())
# `[//]: # (note)`: a link's definition that leads nowhere, which is plain Markdown's only comment.
_DEFINITION = r"""\[(?:(?://|(?i:comment))\]:|[^\[\]\n]{1,200}\]:[ ]*(?:\#|<>)(?=[ ]+[("']))
                  (?:[^\n("]*(?:\([^()]{0,5000}\)|"[^"]{0,5000}"))?.*"""
_MARK = re.compile(
    rf"(?=[`\\<%{{\[])(?:{CODE_SPAN}|\\[<%{{]|{_OPENERS}|(?P<tag><[A-Za-z])|(?P<definition>(?x:{_DEFINITION})))"
)
_SIGNS = re.compile(r"<!|<%#|%%|\{(?: ?/\*|\{[-<]|%|::|#\s|>>)|\]: *(?:#|<>)|\[(?://|(?i:comment))\]:")
_HTML_MARK = re.compile(f"({_PAIRS['html'][0]})|{_PAIRS['html'][1]}")
_HEADING_ID = re.compile(r"\{/\* *#[\w-]+ *\*/\}")
_PERCENTILE_DICE = re.compile(r"\b\d*[dD]%%")
_STARTS_LINE = re.compile(r"(?:\A|\n)[ \t>]*(?:[-*+] +)?\Z")

FindCode = Callable[[str], Sequence[range]]


def without_comments(source: PublicText, report: Report, find_code: FindCode = lambda _: ()) -> PublicText:
    """Removes all that is private, except where a block of code shows it as an example.

    `find_code` gives those blocks' offsets in order. It is called only if a mark may be in one.
    """
    if not (_SIGNS.search(source.text) or may_hide(source.text)):
        return source
    return source.replaced((span, "") for span in _Scanner(source, report, find_code).private_spans())


class _Scanner:
    def __init__(self, source: PublicText, report: Report, find_code: FindCode) -> None:
        self.source, self.text, self.report, self.find_code = source, source.text, report, find_code
        self.hidden = HiddenElements(self.text)
        self._passed_over: list[int] = []  # the offsets of the `%%` that were taken for text

    def private_spans(self) -> list[range]:
        """Returns the spans in order. Where `%%` marks do not clearly pair up, all that follows is one."""
        reported, spans = len(self.report.problems), list(self._spans())
        marked = [span for span in spans if self.text.startswith("%%", span.start)]
        if (doubt := first_doubt(self.text, marked, self._passed_over)) is None:
            return spans
        line = self.source.line_at(doubt)
        self.report.problems[reported:] = [p for p in self.report.problems[reported:] if p.line < line]
        message = "from here on the %% marks do not pair up, so it is not clear what is private"
        hint = 'give each comment both marks, as in "text %%note%%"; write a percentage as "50%"'
        self.report.error("unclosed-comment", line, message, hint)
        return [*(span for span in spans if span.start < doubt), range(doubt, len(self.text))]

    def _spans(self) -> Iterator[range]:
        fence = re.search("```|~~~", self.text)
        code: list[range] | None = None  # the blocks ahead, nearest last
        position = 0
        while mark := _MARK.search(self.text, position):
            position = mark.end("ticks") if self._spans_cells(mark) else mark.end()
            opens = self._opens(mark)
            if not opens and mark.lastgroup != "obsidian":
                continue
            if code is None and fence and fence.start() < mark.start():
                code = list(reversed(self.find_code(self.text)))
            while code and code[-1].stop <= mark.start():
                code.pop()
            if code and mark.start() in code[-1]:
                position = code.pop().stop
                continue
            if not opens:
                self._passed_over.append(mark.start())
                continue
            # A template's tags stay, for the sanitiser to report.
            span = self.hidden.template_content(mark.start()) or range(mark.start(), self._end(mark))
            position = span.stop
            yield span
            if fence and code is None and fence.start() < position:
                code = list(reversed(self.find_code(self.text)))
            while code and code[-1].start < position:
                if code.pop().stop > position:
                    code = []  # half a fence was in the comment, so what seemed to be code may not be

    def _spans_cells(self, mark: re.Match[str]) -> bool:
        """Whether these are lone backticks in two cells of a table, and so no code."""
        return bool(mark["ticks"]) and " | " in mark[0] and "|" in self._rest_of_line(mark)

    def _opens(self, mark: re.Match[str]) -> bool:
        start = mark.start()
        match mark.lastgroup:
            case "tag":
                return self.hidden.starts_at(start) or bool(self.hidden.template_content(start))
            case "mdx":
                line = self.text[max(0, start - 300) : start].rpartition("\n")[2]
                return not (line.startswith("#") and _HEADING_ID.match(self.text, start))
            case "definition":
                return bool(_STARTS_LINE.search(self.text, max(0, start - 80), start))
            case "obsidian":
                is_divider = len(mark[0]) > 4 and not self._rest_of_line(mark).strip()
                is_dice = _PERCENTILE_DICE.search(self.text, max(0, start - 4), mark.end())
                # In `d%% %%note%%` the marks that follow pair up without this one.
                return not is_divider and not (
                    is_dice and _PERCENTILE_DICE.sub("", self._rest_of_line(mark)).count("%%") % 2 == 0
                )
        return mark.lastgroup in _PAIRS

    def _rest_of_line(self, mark: re.Match[str]) -> str:
        return self.text[mark.end() : mark.end() + 2000].partition("\n")[0]

    def _end(self, mark: re.Match[str]) -> int:
        kind, start = mark.lastgroup or "", mark.start()
        if kind == "definition":
            return mark.end()
        if kind == "tag":
            return self.hidden.end(start) or self._unclosed(start, "hidden element", "its closing tag")
        if kind == "html" and start in self._html_ends:
            end = self._html_ends[start]
            is_doubtful = bool(re.search(_PAIRS["html"][0], self.text[mark.end() : end]))
        elif closer := _CLOSERS[kind].search(self.text, mark.end()):
            end, is_doubtful = closer.end(), kind == "html"
        else:
            return self._unclosed(start, "comment", _PAIRS[kind][2])
        if is_doubtful:
            message = f"this comment runs on to line {self.source.line_at(end - 1)}, and all that is left out"
            hint = f"if it should end sooner, put {_PAIRS[kind][2]} there; keep comments out of comments"
            self.report.warn("unclosed-comment", self.source.line_at(start), message, hint)
        return end

    def _unclosed(self, start: int, what: str, closer: str) -> int:
        message = f"this {what} is never closed, so the rest of the file is left out"
        hint = f"put {closer} where it ends, or a backslash before it if it is ordinary text"
        self.report.warn("unclosed-comment", self.source.line_at(start), message, hint)
        return len(self.text)

    @cached_property
    def _html_ends(self) -> dict[int, int]:
        """Pairs the marks as brackets, because people comment out passages that hold comments."""
        ends, starts = {}, []
        for mark in _HTML_MARK.finditer(self.text):
            if mark[1]:
                starts.append(mark.start())
            elif starts:
                ends[starts.pop()] = mark.end()
        return ends
