"""Spares Jinja the checks that our own templates never need. A site renders tens of thousands of macros."""

from collections.abc import Callable
from typing import Any

from jinja2 import nodes
from jinja2.compiler import CodeGenerator, Frame
from jinja2.runtime import Context
from markupsafe import Markup, escape


def escaped(value: object) -> str:
    """Returns what `markupsafe.escape` would, without making a new Markup of text that is safe as it is."""
    if type(value) is str:
        is_safe = not ("&" in value or "<" in value or ">" in value or '"' in value or "'" in value)
        return value if is_safe else escape(value)
    return value if type(value) is Markup else escape(value)


class QuickCode(CodeGenerator):
    """Compiles templates that escape with `escaped`, and in which a dot means only an attribute."""

    def visit_Template(self, node: nodes.Template, frame: Frame | None = None) -> None:
        super().visit_Template(node, frame)
        self.writeline(f"from {__name__} import escaped as escape")

    def visit_Getattr(self, node: nodes.Getattr, frame: Frame) -> None:
        self.visit(node.node, frame)
        self.write(f".{node.attr}")


class PlainCalls(Context):
    """Calls a function without asking whether it wants the template's context."""

    def call(
        self,
        function: Callable[..., Any],
        /,
        *arguments: Any,
        _loop_vars: object = None,
        _block_vars: object = None,
        **keywords: Any,
    ) -> Any:
        return function(*arguments, **keywords)
