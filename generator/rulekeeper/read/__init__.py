"""Source files into model values, one construct a file."""

from rulekeeper.read.document import read_document, read_wording

__all__ = ["read_document", "read_wording"]
