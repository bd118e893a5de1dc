"""What may be an id, and the ids that authors give with `Id:`."""

import re
import unicodedata
from collections.abc import Collection, Sequence

from rulekeeper.history.candidates import Candidate
from rulekeeper.model.names import slug
from rulekeeper.problems import Problem, Report

MAX_BYTES = 120
_SHAPE = re.compile(r"[^\W_](?:[\w.-]*[\w-])?")
_WINDOWS_DEVICE = re.compile(r"(?:con|prn|aux|nul|com[\d¹²³]|lpt[\d¹²³])(?:\.|$)", re.IGNORECASE)


def is_usable(name: str) -> bool:
    """Whether it can name a folder on every system, and be a fragment."""
    letters = name if name.isascii() else "".join(map(_mark_as_letter, name))
    return (
        bool(_SHAPE.fullmatch(letters))
        and len(name.encode()) <= MAX_BYTES
        and not _WINDOWS_DEVICE.match(name)
    )


def shortened(name: str, size: int) -> str:
    """Cuts a slug to at most `size` bytes, between words where it has several."""
    if len(name.encode()) <= size:
        return name
    start = name.encode()[:size].decode(errors="ignore")
    return start if name[len(start)] == "-" else start.rsplit("-", 1)[0]


def given_ids(found: Sequence[Candidate], recorded: Collection[str]) -> tuple[dict[int, str], list[Problem]]:
    """Returns the sound `Id:` details, by index into `found`."""
    given: dict[int, str] = {}
    first: dict[str, Candidate] = {}
    spellings: dict[str, str] = {}
    problems: list[Problem] = []
    for index, rule in enumerate(found):
        details = rule.section.details
        if details.id is None:
            continue
        report = Report(rule.chapter.file, problems)
        if not is_usable(details.id):
            report.error("bad-id", details.id_line, *_why_unusable(details.id))
        # Windows and macOS keep one folder for names that differ only in capitals.
        elif (other := first.setdefault(details.id.casefold(), rule)) is not rule:
            place = f"{other.chapter.file}:{other.section.details.id_line}"
            message = f'the id "{details.id}" is already that of "{other.entry.title}" at {place}'
            hint = "an id names one rule in the whole site; change or delete the Id line of the newer rule"
            report.error("duplicate-id", details.id_line, message, hint)
        elif details.id in recorded:
            given[index] = details.id
        else:
            spellings = spellings or {rule_id.casefold(): rule_id for rule_id in recorded}
            given[index] = old_id = spellings.get(details.id.casefold(), details.id)
            if old_id != details.id:
                message = (
                    f'the id stays "{old_id}": '
                    f"Windows and macOS cannot hold r/{details.id}/ beside r/{old_id}/"
                )
                hint = f'write "- Id: {old_id}", or an id that differs in more than its capitals'
                report.warn("id-capitals", details.id_line, message, hint)
    return given, problems


def _why_unusable(name: str) -> tuple[str, str]:
    if _WINDOWS_DEVICE.match(name):
        cause = "Windows allows no folder of that name"
    elif len(name.encode()) > MAX_BYTES:
        cause = f"it is longer than {MAX_BYTES} bytes"
    else:
        cause = (
            "an id starts with a letter or digit, and holds only those, hyphens, underscores and inner dots"
        )
    plain = shortened(slug(name), MAX_BYTES // 2) or "my-rule"
    example = plain if is_usable(plain) else f"{plain}-rule"
    return f'"{name[:MAX_BYTES]}" cannot be an id: {cause}', f'write "- Id: {example}"'


def _mark_as_letter(character: str) -> str:
    """Returns a letter in place of a combining mark.

    Many scripts write vowels as combining marks, which `\\w` leaves out.
    """
    return "a" if unicodedata.category(character)[0] == "M" else character
