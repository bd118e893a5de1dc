"""The syntax of a tag, as HTML and MDX write it."""

import re

_BRACES = r"\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*+\})*+\})*+\}"
ATTRIBUTES = rf"""(?:=\s*(?:"[^"]{{0,2000}}+"|'[^']{{0,2000}}+'|{_BRACES})|[^<>])*+"""
TAG = re.compile(rf"<(?P<closing>/?)(?P<name>[A-Za-z][\w:.-]*+)(?P<rest>{ATTRIBUTES})>")
_ATTRIBUTE = re.compile(rf"""([^\s=/]++)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|({_BRACES}|\S*)))?""")


def attributes_of(rest: str) -> dict[str, str]:
    """Returns the attributes that follow a tag's name.

    A bare word has an empty value, and braces are kept.
    """
    return {name: "".join(value) for name, *value in _ATTRIBUTE.findall(rest)}
