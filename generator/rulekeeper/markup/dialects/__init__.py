"""Other tools' directions, which are no words."""

import re

from rulekeeper.markup.source import CODE_SPAN, PublicText

_SIGNS = ("import ", "[TOC]", "\n{:", ":material-", ":octicons-", ":fontawesome-")
_CODE_OR_DIRECTION = re.compile(
    rf"""
      ^[ \t>]*(?P<fence>`{{3,}}+(?![^\n]*`)|~{{3,}}+).*?(?:\n[ \t>]*(?P=fence)[`~]*[ \t]*$|\Z)
    | {CODE_SPAN}
    | (?P<direction>
          ^import\ [^\n]{{1,200}}\ from\ ['"][^\n'"]+['"];?[ \t]*$
        | ^(?:\[TOC\]|\{{:[ \t]*\.[^\n{{}}\#]{{1,200}}\}})[ \t]*$
        | :(?:material|octicons|fontawesome)-[a-z0-9-]{{1,60}}:\ ?
      )
    """,
    re.MULTILINE | re.DOTALL | re.VERBOSE,
)


def translate(source: PublicText) -> PublicText:
    if not any(sign in source.text for sign in _SIGNS):
        return source
    found = _CODE_OR_DIRECTION.finditer(source.text)
    return source.replaced((range(*match.span()), "") for match in found if match["direction"])
