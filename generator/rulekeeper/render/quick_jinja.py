"""Spares Jinja the checks that our own templates never need. A site renders tens of thousands of macros."""

import re
from collections.abc import Callable
from typing import Any

from jinja2 import nodes
from jinja2.compiler import CodeGenerator, Frame
from jinja2.runtime import Context
from markupsafe import Markup, escape

_needs_escaping = re.compile("[&<>'\"]").search


def escaped(value: object) -> str:
    """Returns what `markupsafe.escape` would, without making a new Markup of text that is safe as it is."""
    if type(value) is Markup or (type(value) is str and not _needs_escaping(value)):
        return value
    return escape(value)


class QuickEscapes(CodeGenerator):
    """Compiles templates that escape with `escaped`."""

    def visit_Template(self, node: nodes.Template, frame: Frame | None = None) -> None:
        super().visit_Template(node, frame)
        self.writeline(f"from {__name__} import escaped as escape")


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
