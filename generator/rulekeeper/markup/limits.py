"""How deep a source may nest, and how large a table may be."""

MAX_NESTING = 60  # elements; a level of a list takes two
MAX_TABLE_CELLS = 200_000


class PastLimit(Exception):
    def __init__(self, code: str, line: int, cause: str, hint: str) -> None:
        self.code, self.line, self.cause, self.hint = code, line, cause, hint


def too_deep(line: int) -> PastLimit:
    cause = f"lists, quotes or HTML tags are nested more than {MAX_NESTING // 2} deep here"
    return PastLimit("too-deep", line, cause, "flatten them, or close the tags that were left open")
