"""Reads what a calculator asks its reader."""

import re

from msgspec import Struct
from msgspec.structs import replace

from rulekeeper.dice.cells import BLANK
from rulekeeper.dice.field import Field, whole_number
from rulekeeper.dice.kinds import Typed
from rulekeeper.dice.library import CalculatorSource
from rulekeeper.dice.sheets import SWITCH, Sheet, encoded
from rulekeeper.model.odds import Input, Option, Value

WIDEST = 1_000  # a number's limit either way, where none is given
MAX_PICKS = 50
_LONGEST_UNSEARCHED = 12


class Declared(Struct, frozen=True):
    input: Input
    value: Typed
    start: Field
    sheet: Sheet | None = None


def label_for(name: str) -> str:
    words = name.replace("_", " ")
    return words[:1].upper() + words[1:]


def setting_in(field: Field) -> str:
    """Returns a value as the evaluator reads it. A list's items are "lasgun slung" or "lasgun: slung"."""
    if field.is_text:
        return field.text() if field.value else ""
    if field.is_mapping:
        return ", ".join(f"{row.replace(',', '')} {state.text()}" for row, state in field.members().items())
    return ", ".join(setting_in(item).replace(",", "") for item in field.items())


def read_input(field: Field, name: str, source: CalculatorSource) -> Declared:
    """Reads the declaration of an input. Raises Mistake."""
    field = _in_full(field)
    keys = field.members()
    blank = Input(name, field.prose_at("label", label_for(field.key)), "number")
    if "pick" in keys:
        return _pick(field, blank, source.sheet(keys["pick"]))
    if "choose" in keys:
        return _choice(field, blank)
    field.members(("label", "start", "from", "to", "choose", "pick"))
    if keys.keys() <= {"label", "start"} and setting_in(field.optional("start")).lower() in SWITCH:
        return Declared(replace(blank, kind="switch"), Typed("switch", ["input", name]), keys["start"])
    return _number(field, blank)


def _in_full(field: Field) -> Field:
    """Spells out the short forms: `3`, `no`, `1..6`, `0-5` and `[a, b]`."""
    if field.is_mapping:
        return field
    members: tuple[Field, ...] = (replace(field, key="start" if field.is_text else "choose"),)
    if field.is_text and (
        ends := re.fullmatch(r"(\S+?) ?(?:\.\.|(?<=\d)[-–]|(?<=\d )(?:to|-)) ?(\S+)", field.text())
    ):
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
    column = _column(list(texts.values()))
    options = tuple(Option(label, _value(text, column)) for label, text in texts.items())
    chosen = replace(column, formula=["input", blank.name])
    if column.kind != "text":
        chosen = replace(chosen, labels=(), as_text=Typed("text", ["label", blank.name], labels=tuple(texts)))
    return Declared(replace(blank, kind="choice", options=options), chosen, _start(field, options[0].label))


def _pick(field: Field, blank: Input, sheet: Sheet) -> Declared:
    keys = field.members(("label", "pick", "start", "states", "most"))
    if not sheet.rows:
        raise keys["pick"].mistake(
            "bad-calculator", "there is no row to pick", "name each row in its first column"
        )
    kinds = {
        key: replace(
            _column([cell for row in sheet.rows if (cell := row.cells[at]) is not None]), heading=heading
        )
        for at, (key, heading) in enumerate(zip(sheet.columns, sheet.headings, strict=True))
    }
    kinds["name"] = Typed("text", "", labels=tuple(row.label for row in sheet.rows))
    states = tuple(state.prose() for state in field.optional("states").items())
    if states:
        kinds["state"] = Typed("text", "", labels=states)
    value = Typed("rows", ["input", blank.name], columns=kinds)
    is_gathered = not keys["pick"].is_text
    blank = replace(
        blank, sheet=encoded(sheet)[0], searchable=is_gathered or len(sheet.rows) > _LONGEST_UNSEARCHED
    )
    start = _start(field, sheet.rows[0].label) if is_gathered else field.optional("start")
    if start.is_text and start.value and not states and "most" not in keys:
        return Declared(replace(blank, kind="choice"), replace(value, kind="row"), start, sheet)
    most = min(keys["most"].number(), MAX_PICKS) if "most" in keys else MAX_PICKS
    return Declared(
        replace(blank, kind="list", states=states, most=most), value, field.optional("start"), sheet
    )


def _column(cells: list[str]) -> Typed:
    """Numbers if all of them are, yes or no if all of them are, and otherwise text."""
    labels = tuple(dict.fromkeys(cells))
    filled = [cell for cell in labels if cell not in BLANK]
    if all(whole_number(cell) is not None for cell in filled):
        return Typed("number", 0, labels=labels)
    return Typed("switch" if all(cell.lower() in SWITCH for cell in filled) else "text", 0, labels=labels)


def _value(text: str, column: Typed) -> Value:
    return text if column.kind == "text" else whole_number(text) or SWITCH.get(text.lower(), 0)
