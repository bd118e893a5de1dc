"""What the browser needs to filter, sort and compare a list. web/lists/data.js describes it."""

from collections import Counter
from collections.abc import Sequence

import msgspec
from markupsafe import Markup

from rulekeeper.model.names import slug
from rulekeeper.render.lists.entries import ListEntry, price_column
from rulekeeper.render.lists.gather import GameList, is_numeric
from rulekeeper.render.lists.table import source_of


def data_json(listed: GameList, entries: Sequence[ListEntry]) -> Markup:
    """Returns JSON that may stand in a <script>."""
    price = price_column(listed.headings)
    columns = [{"heading": listed.name_heading}] + [
        {
            "heading": heading,
            "isNumeric": is_numeric(entry.values[at].text for entry in entries),
            "isPrice": at == price,
        }
        for at, heading in enumerate(listed.headings)
    ]
    seen: Counter[str] = Counter()
    rows = []
    for entry in entries:
        # By name and not by number, so that a posted link survives a row put in above.
        key = f"{entry.rule.id}.{slug(entry.name.text)}"
        seen[key] += 1
        texts = [entry.name.text, *(value.text for value in entry.values)]
        numbers = [None, *(value.number for value in entry.values)]
        rows.append((key if seen[key] == 1 else f"{key}.{seen[key]}", source_of(entry), texts, numbers))
    encoded = msgspec.json.encode({"columns": columns, "rows": rows}).decode()
    return Markup(encoded.replace("<", "\\u003c"))
