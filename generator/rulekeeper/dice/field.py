"""A calculator's YAML as values that know where they were written."""

import re
from collections.abc import Collection, Iterator
from contextlib import contextmanager

import yaml
from msgspec import Struct

from rulekeeper.dice.mistake import Mistake, Unsuitable
from rulekeeper.model.source import Fence
from rulekeeper.problems import Problem, Report, did_you_mean
from rulekeeper.read.yaml_text import compose

MAX_LENGTH = 50_000
WHOLE_NUMBER = re.compile(r"[-+−–]?[0-9]{1,12}")


def whole_number(text: str) -> int | None:
    return int(re.sub("[−–]", "-", text)) if WHOLE_NUMBER.fullmatch(text) else None


class Field(Struct, frozen=True, cache_hash=True):
    """A text, a list, or a mapping, whose members are the fields that have a key."""

    file: str
    line: int
    key: str
    value: "str | tuple[Field, ...]"
    is_mapping: bool = False
    after: str = ""  # the rest of a text's line

    @property
    def is_text(self) -> bool:
        return isinstance(self.value, str)

    def mistake(self, code: str, message: str, hint: str) -> Mistake:
        return Mistake(Problem("error", code, self.file, self.line, message, hint))

    def misshapen(self, wanted: str, hint: str) -> Mistake:
        return self.mistake("bad-calculator", f"{self._called} should be {wanted}", hint)

    def text(self) -> str:
        if not isinstance(self.value, str):
            raise self.misshapen("one value", 'put it in "quotes" if it holds ": " or starts with a bracket')
        self._refuse_cut(r"\s+#\S")
        if not self.value.strip():
            raise self.mistake("bad-calculator", f"{self._called} is empty", "fill it in, or delete the line")
        return " ".join(self.value.split())

    def prose(self) -> str:
        """Returns words for a reader, where a # is more likely one of them than the start of a remark."""
        self._refuse_cut(" #")
        return self.text()

    def number(self) -> int:
        number = whole_number(self.text())
        if number is None:
            raise self.misshapen("a whole number", f'"{self.text()}" is not one')
        return number

    def items(self) -> "tuple[Field, ...]":
        """Returns a list's items. A lone value counts as a list of one."""
        if isinstance(self.value, str):
            return (self,) if self.value else ()
        return (self,) if self.is_mapping else self.value

    def members(self, allowed: Collection[str] | None = None) -> "dict[str, Field]":
        if self.value == "":
            return {}
        if isinstance(self.value, str) or not self.is_mapping:
            raise self.misshapen('made of "name: value" lines', "indent them, with a space after each colon")
        for member in self.value:
            if allowed is not None and member.key not in allowed:
                raise member._unknown(allowed)
        return {member.key: member for member in self.value}

    def member(self, key: str, hint: str) -> "Field":
        if key not in self.members():
            raise self.mistake("bad-calculator", f'{self._called} has no "{key}"', hint)
        return self.members()[key]

    def optional(self, key: str) -> "Field":
        """Returns a member, or an empty field in its place."""
        return self.members().get(key) or Field(self.file, self.line, key, "")

    def prose_at(self, key: str, otherwise: str) -> str:
        return self.members()[key].prose() if key in self.members() else otherwise

    @property
    def _called(self) -> str:
        return f'"{self.key}"' if self.key else "this"

    def _refuse_cut(self, pattern: str) -> None:
        if re.match(pattern, self.after):
            message = f'the value is cut at "#", so "{self.after.strip()}" is lost'
            hint = 'put the whole value in "quotes"; or, for a remark, put two spaces before # and one after'
            raise self.mistake("cut-at-hash", message, hint)

    def _unknown(self, allowed: Collection[str]) -> Mistake:
        hint = f"use {', '.join(allowed)}"
        if self.value == "":
            hint = 'between { and } a comma ends a value: put a value that holds one in "quotes"'
        message = f'"{self.key}" means nothing here'
        return self.mistake("unknown-key", message, did_you_mean(self.key, allowed, hint))


@contextmanager
def written_at(field: Field) -> Iterator[None]:
    try:
        yield
    except Unsuitable as fault:
        raise field.mistake(fault.code, fault.message, fault.hint) from None


def read_fence(file: str, fence: Fence) -> Field:
    """Reads a calculator's YAML. Raises Mistake."""
    whole = Field(file, fence.line, "", "")
    if len(fence.text) > MAX_LENGTH:
        message = f"this calculator is longer than {MAX_LENGTH:,} characters"
        raise whole.mistake("calculator-too-big", message, 'split it, and join the parts with "use"')
    # Word processors and forums indent with no-break spaces.
    text = fence.text.replace("\u00a0", " ")
    report = Report(file)
    root = compose(text, report, fence.line + 1)
    if report.problems:
        raise Mistake(*report.problems)
    lines = text.splitlines()

    def field(node: yaml.Node, key: str, line: int) -> Field:
        if isinstance(node, yaml.ScalarNode):
            end = node.end_mark
            after = "".join(lines[end.line : end.line + 1])[end.column :] if not node.style else ""
            return Field(file, line, key, node.value, after=after)
        if isinstance(node, yaml.SequenceNode):
            return Field(file, line, key, tuple(field(item, key, line_of(item)) for item in node.value))
        members = (field(value, field(name, "", line).text(), line_of(name)) for name, value in node.value)
        return Field(file, line, key, tuple(members), is_mapping=True)

    def line_of(node: yaml.Node) -> int:
        return int(fence.line + 1 + node.start_mark.line)

    return whole if root is None else field(root, "", fence.line)
