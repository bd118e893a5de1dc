"""Live calculators in docs/, whose other Markdown is MkDocs' to render."""

from collections.abc import Iterator

from rulekeeper.model.rule import Rule
from rulekeeper.model.site import Site
from rulekeeper.render.calculators.widgets import calculator_html
from rulekeeper.render.place import Place


def with_placeholders(source: str, site: Site, path: str) -> str:
    lines = source.split("\n")
    for rule, index in reversed(list(_calculators(site, path))):
        fence = rule.section.calculators[index]
        opener = lines[fence.line - 1]
        indent = opener[: len(opener) - len(opener.lstrip())]
        padding = [""] * (fence.end_line - fence.line - 1)  # problems further down keep their lines
        lines[fence.line - 1 : fence.end_line] = ["", indent + _placeholder(fence.line), *padding]
    return "\n".join(lines)


def with_calculators(html: str, site: Site, path: str) -> str:
    for rule, index in _calculators(site, path):
        calculator = calculator_html(Place(site, rule.chapter.address), rule, index)
        html = html.replace(_placeholder(rule.section.calculators[index].line), calculator)
    return html


def _calculators(site: Site, path: str) -> Iterator[tuple[Rule, int]]:
    for rule in site.manual:
        if rule.chapter.path == path:
            yield from ((rule, index) for index in range(len(rule.section.calculators)))


def _placeholder(line: int) -> str:
    return f'<div data-calculator-on-line="{line}"></div>'
