"""Makes a keeper's own light-dark() colours work in Safari before 17.5, as ours do."""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import partial

_COLOUR = rb"((?:[^(),]|\((?:[^()]|\([^()]*\))*\))+)"  # brackets may nest twice, as in rgb(var(--red) 0 0)
_LIGHT_DARK = re.compile(rb"light-dark\(%s,%s\)" % (_COLOUR, _COLOUR), re.IGNORECASE)


_Render = Callable[[], str | bytes]


def without_light_dark(files: Mapping[str, _Render], stylesheets: Iterable[str]) -> dict[str, _Render]:
    """Rewrites the stylesheets among the files to use the variables of web/css/00-tokens.css."""
    return {path: partial(_rewritten, files[path]) for path in stylesheets if path in files}


def _rewritten(render: _Render) -> bytes:
    content = render()
    stylesheet = content.encode() if isinstance(content, str) else content
    return _LIGHT_DARK.sub(rb"var(--rk-light,\1) var(--rk-dark,\2)", stylesheet)
