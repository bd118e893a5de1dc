"""How deep a source may nest."""

MAX_NESTING = 60  # elements; a level of a list takes two


class TooDeep(Exception):
    def __init__(self, line: int) -> None:
        self.line = line
