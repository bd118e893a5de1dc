"""Builds elements from markdown-it's flat tokens."""

import re
from collections.abc import Sequence
from textwrap import dedent

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markdown_it.utils import EnvType

from rulekeeper.markup import raw_html
from rulekeeper.markup.callouts import give_summary, restyle_quoted_callout
from rulekeeper.markup.element import ESCAPED, Element, Node
from rulekeeper.markup.fences import is_calculator, is_nearly_calculator
from rulekeeper.markup.inline_lines import inline_tokens
from rulekeeper.markup.limits import MAX_NESTING, too_deep
from rulekeeper.markup.line_breaks import with_labelled_lines_broken
from rulekeeper.markup.simple_inline import MARKUP, simple_nodes
from rulekeeper.markup.tables import TypedTable
from rulekeeper.problems import Report

_TABLE_TAG = re.compile(r"(</?(?:table|thead|tbody|tfoot|tr|td|th)\b[^<>]*>)", re.IGNORECASE)
_MARKDOWN_IN_CELL = re.compile(r"\*\*|\]\(|\[\[|\n\s*\n\s*[^\s<]|\b_\w")


class TreeBuilder:
    """Serves one file. `has_raw_html` says whether the last tree still needs sanitising."""

    def __init__(self, markdown: MarkdownIt, env: EnvType, numbers: Sequence[int], report: Report) -> None:
        self.markdown = markdown
        self.env = env
        self.numbers = numbers
        self.report = report
        self.has_raw_html = False

    def build(self, tokens: Sequence[Token], line: int) -> Element:
        self.has_raw_html = False
        root = Element("", line)
        self._add_blocks(root, tokens, self.numbers)
        return root

    def _add_blocks(self, parent: Element, tokens: Sequence[Token], numbers: Sequence[int]) -> None:
        above: list[Element] = []
        line = parent.line
        for token in tokens:
            if token.hidden:  # the paragraph inside a tight list's item
                continue
            if token.nesting < 0:
                _finish(parent)
                parent = above.pop()
                continue
            if token.map:
                line = numbers[token.map[0]]
            if token.type == "inline":
                self._add_inline(parent, token.content, line)
            elif token.nesting:
                above.append(parent)
                parent = self._open(parent, token, line)
                if len(above) >= MAX_NESTING:
                    raise too_deep(line)
            else:
                self._add_leaf(parent, token, line, numbers)

    def _open(self, parent: Element, token: Token, line: int) -> Element:
        element = Element(token.tag, line)
        if token.attrs:
            element.attributes = {name: str(value) for name, value in token.attrs.items()}
        if token.type == "list_item_open" and token.info:
            element.attributes["value"] = token.info
        elif token.type == "footnote_reference_open":
            label = token.meta["label"]
            element = Element("div", line, [_anchor(f"fn:{label}", line)], {"class": "rk-footnote"})
            element.attributes["data-label"] = label
        elif token.type == "callout_open" and token.info:
            message = "this callout is never closed, so it ends at the next heading or callout"
            self.report.warn("unclosed-callout", line, message, "put ::: on a line of its own where it ends")
        parent.children.append(element)
        return element

    def _table(self, table: TypedTable, numbers: Sequence[int]) -> Element:
        """Makes a table's element. `numbers` are those of its lines, of which the second is the ruled one."""
        styles = [{"style": f"text-align:{side}"} if side else {} for side in table.alignments]
        rows: list[Node] = []
        for texts, line in zip(table.rows, [numbers[0], *numbers[2:]], strict=True):
            cells = [Element("td" if rows else "th", line, [], style.copy()) for style in styles]
            for cell, text in zip(cells, texts, strict=False):
                self._add_inline(cell, text, line)
            if extra := [text for text in texts[len(cells) :] if text]:
                self._keep_extra_cells(cells[-1], extra)
            rows.append(Element("tr", line, [*cells]))
        body = [Element("tbody", numbers[2], rows[1:])] if rows[1:] else []
        return Element("table", numbers[0], [Element("thead", numbers[0], rows[:1]), *body])

    def _keep_extra_cells(self, last: Element, extra: list[str]) -> None:
        """GitHub's tables drop the cells beyond the header's; here they join the last one."""
        if len(extra) == 1 and extra[0].startswith("^"):
            last.add_text(f" {extra[0]}")
            return
        self._add_inline(last, "".join(f" | {text}" for text in extra), last.line)
        message = "this row has more cells than the table's header, so the rest are shown in its last cell"
        self.report.warn("extra-cells", last.line, message, "add a column, or write a bar in a cell as \\|")

    def _add_leaf(self, parent: Element, token: Token, line: int, numbers: Sequence[int]) -> None:
        if token.meta.get("unclosed"):
            self._report_unclosed_fence(token, line)
        if token.type == "html_block":
            self._add_html_block(parent, token.content, line)
        elif token.type == "table" and token.map:
            parent.children.append(self._table(token.meta["table"], numbers[slice(*token.map)]))
        elif token.type == "hr":
            parent.children.append(Element("hr", line))
        elif is_calculator(token) and token.map:
            end = {"end": str(numbers[token.map[1] - 1])}
            parent.children.append(Element("calculator", line, [token.content], end))
        else:
            if is_nearly_calculator(token):
                message = f'this block is called "{token.info.strip()[:40]}", so it is shown as code'
                self.report.warn("unknown-fence", line, message, 'did you mean "calculator"?')
            parent.children.append(Element("pre", line, [Element("code", line, [token.content])]))

    def _report_unclosed_fence(self, token: Token, line: int) -> None:
        if token.type == "hr":
            message = "this row of tildes starts a block of code that is never closed, so it is a ruled line"
            hint = "write a ruled line as ***"
        else:
            message = "this block is never closed, so it ends at the next heading or block"
            hint = f"put {token.markup} on a line of its own where it ends"
        self.report.warn("unclosed-fence", line, message, hint)

    def _add_html_block(self, parent: Element, html: str, line: int) -> None:
        """Docusaurus reads Markdown inside a raw table's cells, so sites made for it have some there."""
        chunks = _TABLE_TAG.split(html)
        for index, chunk in enumerate(chunks):
            if not (index % 2 == 0 and 0 < index < len(chunks) - 1 and _MARKDOWN_IN_CELL.search(chunk)):
                self._add_raw(parent, chunk, line)
            elif re.search(r"\n\s*\n", chunk.strip()) or chunk.lstrip().startswith("- "):
                tokens: list[Token] = []
                self.markdown.block.parse(dedent(chunk), self.markdown, self.env, tokens)
                self._add_blocks(parent, tokens, range(line, line + chunk.count("\n") + 2))
            else:
                self._add_inline(parent, " ".join(chunk.split()), line)
            line += chunk.count("\n")

    def _add_raw(self, parent: Element, html: str, line: int) -> None:
        self.has_raw_html = True
        numbered = raw_html.with_line_numbers(html, line, self.env["closed"])
        parent.children.append(Element("raw", line, [numbered]))

    def _add_inline(self, parent: Element, text: str, line: int) -> None:
        if "\n" in text:
            text = with_labelled_lines_broken(text)
        if not MARKUP.search(text):
            parent.add_text(text)
        elif not parent.children and (nodes := simple_nodes(text, line)):
            parent.children = nodes
        else:
            self.add_parsed_inline(parent, text, line)

    def add_parsed_inline(self, parent: Element, text: str, first_line: int) -> None:
        above: list[Element] = []
        for token in inline_tokens(text, self.markdown, self.env):
            kind, line = token.type, first_line + (token.map[0] if token.map else 0)
            if kind == "text":
                parent.add_text(token.content)
            elif kind == "text_special":
                is_ours = token.markup in ("\\:", "\\^", "\\~")
                parent.add_text(ESCAPED + token.content if is_ours else token.content)
            elif token.nesting > 0:
                above.append(parent)
                parent = self._open(parent, token, line)
                if len(above) >= MAX_NESTING:
                    raise too_deep(line)
            elif token.nesting < 0:
                parent = above.pop()
            else:
                self._add_inline_leaf(parent, token, line)

    def _add_inline_leaf(self, parent: Element, token: Token, line: int) -> None:
        if token.type == "softbreak":
            parent.add_text("\n")
        elif token.type != "html_inline":
            parent.children.append(_inline_element(token, line))
        elif raw_html.is_markup(token.content, self.env["closed"]):
            self._add_raw(parent, token.content, line)
        else:
            parent.add_text(token.content)


def _finish(element: Element) -> None:
    if element.tag == "ol":
        _keep_typed_numbers(element)
    elif element.tag == "blockquote":
        restyle_quoted_callout(element)
    if element.tag == "details":
        give_summary(element)


def _inline_element(token: Token, line: int) -> Element:
    if token.type == "footnote_ref":
        label = token.meta["label"]
        return Element("sup", line, [Element("a", line, [f"[{label}]"], {"href": f"#fn:{label}"})])
    attributes = {name: str(value) for name, value in token.attrs.items()}
    if token.type == "image":
        return Element("img", line, [], attributes | {"alt": token.content})
    return Element(token.tag, line, [token.content] if token.content else [], attributes)


def _anchor(name: str, line: int) -> Element:
    return Element("anchor", line, [], {"id": name})


def _keep_typed_numbers(items: Element) -> None:
    """Keeps a list typed 1, 2, 4 so, since rules are cited by number. One typed 1, 1, 1 counts up."""
    expected = previous = int(items.attributes.get("start", 1))
    for item in items.elements():
        typed = int(item.attributes.pop("value", expected))
        if typed > previous and typed > expected:
            item.attributes["value"] = str(expected := typed)
        previous = typed
        expected += 1
