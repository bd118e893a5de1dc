"""How a rule's calculators differ between two wordings, in words that a player can read."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest

import yaml

from rulekeeper.history.diff import DiffPassage, Run, changed_words
from rulekeeper.problems import Report
from rulekeeper.read.yaml_text import compose

_Path = tuple[str, ...]
_SECTIONS = {
    "title": "its title",
    "id": "its name in links",
    "assumes": "what it assumes",
    "inputs": "the input",
    "steps": "how it works out",
    "show": "what it shows",
    "checks": "what it checks",
    "use": "what it uses",
    "examples": "its examples",
}
_INPUT_KEYS = {"start": "starts at", "from": "goes down to", "to": "goes up to", "label": "is called"}


def changed_calculators(old: Sequence[str], new: Sequence[str]) -> list[DiffPassage]:
    """Takes each calculator's YAML."""
    gone, come = [text for text in old if text not in new], [text for text in new if text not in old]
    return [passage for pair in zip_longest(gone, come) for passage in _changed(*pair)]


def _changed(old: str | None, new: str | None) -> Iterator[DiffPassage]:
    before, after = _settings(old or ""), _settings(new or "")
    title = after.get(("title",)) or before.get(("title",))
    name = f"The calculator “{title}”" if title else "The calculator"
    if old is None or new is None:
        yield DiffPassage((Run("del" if new is None else "ins", name),))
        return
    changed = [path for path in before | after if before.get(path) != after.get(path)]
    # Its examples only follow from the rest.
    for path in [path for path in changed if path[0] != "examples"] or changed:
        words = changed_words(before.get(path, ""), after.get(path, ""))
        yield DiffPassage((Run("same", f"{name}, {_described(path, before | after)}: "), *words))


def _described(path: _Path, settings: dict[_Path, str]) -> str:
    section, *rest = path
    words = [_SECTIONS.get(section, section)]
    if rest:
        label = settings.get((section, rest[0], "label")) or settings.get(("show", rest[0]))
        words.append(f"“{label or rest[0].replace('_', ' ')}”")
    words += [_INPUT_KEYS.get(key, f"({key})") if section == "inputs" else f"({key})" for key in rest[1:]]
    return " ".join(words)


def _settings(text: str) -> dict[_Path, str]:
    root = compose(text, Report(""), 1)
    return dict(_leaves(root, ())) if isinstance(root, yaml.MappingNode) else {}


def _leaves(node: yaml.Node, path: _Path) -> Iterator[tuple[_Path, str]]:
    if isinstance(node, yaml.MappingNode):
        for key, value in node.value:
            yield from _leaves(value, (*path, _flat(key)))
    else:
        yield path, _flat(node)


def _flat(node: yaml.Node) -> str:
    if isinstance(node, yaml.MappingNode):
        return ", ".join(f"{_flat(key)} {_flat(value)}" for key, value in node.value)
    if isinstance(node, yaml.SequenceNode):
        return "; ".join(map(_flat, node.value))
    return " ".join(str(node.value).split())
