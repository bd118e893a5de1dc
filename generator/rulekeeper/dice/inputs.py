"""Reads what a calculator asks its reader."""

import re

from msgspec import Struct
from msgspec.structs import replace

from rulekeeper.dice.field import Field, whole_number
from rulekeeper.dice.kinds import Typed
from rulekeeper.dice.library import CalculatorSource
from rulekeeper.model.clause import Table
from rulekeeper.model.names import slug
from rulekeeper.model.odds import Input, Option, Value

WIDEST = 1_000  # a number's limit either way, where none is given
MAX_PICKS = 50
_SWITCH = {"yes": 1, "true": 1, "no": 0, "false": 0}
_BLANK = ("", "-", "–", "—")


class Declared(Struct, frozen=True):
    input: Input
    value: Typed
    start: Field


def label_for(name: str) -> str:
    words = name.replace("_", " ")
    return words[:1].upper() + words[1:]


def setting_in(field: Field) -> str:
    """A value as the evaluator reads it. A list's items are "lasgun slung" or "lasgun: slung"."""
    if field.is_text:
        return field.text() if field.value else ""
    if field.is_mapping:
        return ", ".join(f"{row.replace(',', '')} {state.text()}" for row, state in field.members().items())
    return ", ".join(setting_in(item).replace(",", "") for item in field.items())


def read_input(field: Field, name: str, source: CalculatorSource) -> Declared:
    """Raises Mistake."""
    field = _in_full(field)
    keys = field.members()
    blank = Input(name, field.prose_at("label", label_for(field.key)), "number")
    if "pick" in keys:
        return _pick(field, blank, source.table(keys["pick"]))
    if "choose" in keys:
        return _choice(field, blank)
    field.members(("label", "start", "from", "to", "choose", "pick"))
    if keys.keys() <= {"label", "start"} and setting_in(field.optional("start")).lower() in _SWITCH:
        return Declared(replace(blank, kind="switch"), Typed("switch", ["input", name]), keys["start"])
    return _number(field, blank)


def _in_full(field: Field) -> Field:
    """Spells out the short forms: `3`, `no`, `1..6` and `[a, b]`."""
    if field.is_mapping:
        return field
    members: tuple[Field, ...] = (replace(field, key="start" if field.is_text else "choose"),)
    if field.is_text and (ends := re.fullmatch(r"(\S+?) ?\.\. ?(\S+)", field.text())):
        members = (replace(field, key="from", value=ends[1]), replace(field, key="to", value=ends[2]))
    return replace(field, value=members, is_mapping=True)


def _start(field: Field, otherwise: str) -> Field:
    return field.members().get("start") or Field(field.file, field.line, "start", otherwise)


def _number(field: Field, blank: Input) -> Declared:
    given = {key: member.number() for key, member in field.members().items() if key != "label"}
    start = given.get("start", given.get("from", 0))
    least = given.get("from", min(0 if "to" in given else -WIDEST, start))
    most = given.get("to", max(WIDEST, start))
    if least > most:
        raise field.mistake("bad-calculator", f'"from" is {least}, which is above "to"', "swap them")
    value = Typed("number", ["input", blank.name])
    return Declared(replace(blank, least=least, most=most), value, _start(field, str(start)))


def _choice(field: Field, blank: Input) -> Declared:
    offered = field.members(("label", "choose", "start"))["choose"]
    if offered.is_mapping:
        texts = {label: member.prose() for label, member in offered.members().items()}
    else:
        texts = {item.prose(): item.prose() for item in offered.items()}
    if not texts:
        raise offered.misshapen("a list of choices", 'for example "choose: [Open, Cover]"')
    value, values = _column(list(texts.values()))
    options = tuple(map(Option, texts, values))
    chosen = replace(value, formula=["input", blank.name])
    return Declared(replace(blank, kind="choice", options=options), chosen, _start(field, options[0].label))


def _pick(field: Field, blank: Input, table: Table) -> Declared:
    keys = field.members(("label", "pick", "start", "states", "most"))
    rows = [row.cells for row in table.rows if row.cells[0]]
    names = [cells[0] for cells in rows]
    if len(set(map(slug, names))) < len(names) or not names:
        hint = "give each row a name of its own in the first column"
        raise keys["pick"].mistake("bad-calculator", "this table's rows cannot be told apart by name", hint)
    headers = [slug(header).replace("-", "_") for header in table.header]
    columns = {header: _column([cells[at] for cells in rows]) for at, header in enumerate(headers) if header}
    columns["name"] = Typed("text", "", labels=tuple(names)), list(names)
    states = tuple(state.prose() for state in field.optional("states").items())
    if states:
        columns.pop("state", None)
    options = tuple(
        Option(name, {header: values[at] for header, (_, values) in columns.items()})
        for at, name in enumerate(names)
    )
    kinds = {header: kind for header, (kind, _) in columns.items()}
    value = Typed("rows", ["input", blank.name], columns=kinds)
    start = field.optional("start")
    if start.is_text and start.value and not states and "most" not in keys:
        return Declared(replace(blank, kind="choice", options=options), replace(value, kind="row"), start)
    if states:
        kinds["state"] = Typed("text", "", labels=states)
    most = min(keys["most"].number(), MAX_PICKS) if "most" in keys else MAX_PICKS
    return Declared(replace(blank, kind="list", options=options, states=states, most=most), value, start)


def _column(cells: list[str]) -> tuple[Typed, list[Value]]:
    """Numbers if all of them are, yes or no if all of them are, and otherwise text."""
    filled = [cell for cell in cells if cell not in _BLANK]
    if all(whole_number(cell) is not None for cell in filled):
        return Typed("number", 0), [whole_number(cell) or 0 for cell in cells]
    if all(cell.lower() in _SWITCH for cell in filled):
        return Typed("switch", 0), [_SWITCH.get(cell.lower(), 0) for cell in cells]
    return Typed("text", "", labels=tuple(dict.fromkeys(cells))), list(cells)
