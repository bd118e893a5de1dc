"""The YAML of Obsidian's Fantasy Statblocks, as labelled lines and lists."""

import re
from collections.abc import Iterator

from rulekeeper.markup.dialects.dialect import Dialect, Rewrite

_LAYOUT_KEYS = {
    "layout",
    "columns",
    "columnWidth",
    "columnHeight",
    "forceColumns",
    "dice",
    "render",
    "bestiary",
}
_MAX_DEPTH = 8


def _statblock(match: re.Match[str]) -> str:
    """Leaves the block as it is if it cannot be read, or only names a creature that the plugin knows."""
    import yaml  # few sites need it

    try:
        depth = 0
        for event in yaml.parse(match[1], yaml.CBaseLoader):
            depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
            if depth > _MAX_DEPTH or isinstance(event, yaml.AliasEvent):
                return match[0]
        creature = yaml.load(match[1], yaml.CBaseLoader)
    except yaml.YAMLError:
        return match[0]
    if not isinstance(creature, dict) or creature.keys() & {"monster", "creature", "extends"}:
        return match[0]
    shown = {key: value for key, value in creature.items() if value and key not in _LAYOUT_KEYS}
    lists = {key: value for key, value in shown.items() if _is_list_of_entries(value)}
    lines = [f"{_label(key)} {_words(value)}  " for key, value in shown.items() if key not in lists]
    for key, entries in lists.items():
        lines += ["", _label(key), "", *_items(entries, "")]
    return "\n".join(["", *lines, ""])


def _items(entries: list[dict[str, object]], indent: str) -> Iterator[str]:
    for entry in entries:
        inner = [value for value in entry.values() if _is_list_of_entries(value)]
        rest = {
            key: value for key, value in entry.items() if key not in ("name", "desc") and value not in inner
        }
        name = f"**{_words(entry['name'])}** " if entry.get("name") else ""
        yield f"{indent}- {name}{_words(entry.get('desc', ''))} {_words(rest)}".rstrip()
        for nested in inner:
            yield from _items(nested, f"{indent}  ")  # type: ignore[arg-type]


def _is_list_of_entries(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(item, dict) and "name" in item for item in value)


def _label(key: str) -> str:
    words = re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", key)
    return f"**{words.upper() if len(key) < 3 else words.capitalize()}**"


def _words(value: object) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{key} {_words(inner)}" for key, inner in value.items())
    return ", ".join(map(_words, value)) if isinstance(value, list) else " ".join(str(value).split())


STATBLOCKS = Dialect(("```statblock",), (Rewrite(r"^```statblock *\n((?:(?!```).*\n)*+)``` *$", _statblock),))
