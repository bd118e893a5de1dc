"""Markdown and raw HTML as a tree of safe elements. Nothing else imports markdown_it."""

from rulekeeper.markup.element import Element, Node
from rulekeeper.markup.parser import Part, has_includes, parse, public_text

__all__ = ["Element", "Node", "Part", "has_includes", "parse", "public_text"]
