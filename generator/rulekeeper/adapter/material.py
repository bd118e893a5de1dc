"""Material as Rulekeeper needs it. Whatever the keeper has set or overridden still wins."""

import os
from functools import cache, partial
from pathlib import Path

from jinja2 import ChoiceLoader, Environment, FileSystemLoader, PrefixLoader
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.theme import Theme

from rulekeeper.adapter.look import look_of, palettes
from rulekeeper.render.shell.frame import icon_address
from rulekeeper.render.templating import tune

_OVERRIDES = str(Path(__file__).with_name("overrides"))
_STOCK_FONT = {"text": "Roboto", "code": "Roboto Mono"}


def prepare_material(config: MkDocsConfig) -> None:
    theme = config.theme
    if _OVERRIDES in theme.dirs:
        return
    theme.dirs.insert(1 if theme.custom_dir else 0, _OVERRIDES)
    if theme["font"] == _STOCK_FONT:  # it would be fetched from Google
        theme["font"] = False
    if look_of(config).favicon is None:
        theme["favicon"] = icon_address()
    options = palettes(config)
    theme["palette"] = options if len(options) > 1 else options[0]
    # Instant loading swaps pages under our scripts, which start once for each page.
    features = theme["features"] or ()
    theme["features"] = [name for name in features if not str(name).startswith("navigation.instant")]
    # MkDocs lists the theme's files before any hook can reach the environment.
    theme.get_env = cache(partial(_environment, theme))  # type: ignore[method-assign]


def _environment(theme: Theme) -> Environment:
    environment = Theme.get_env(theme)
    stock = PrefixLoader({"material": FileSystemLoader(theme.dirs[theme.dirs.index(_OVERRIDES) + 1])})
    environment.loader = _ThemeLoader(theme.dirs, stock)
    tune(environment)
    return environment


class _ThemeLoader(ChoiceLoader):
    """Lets an override extend "material/base.html", and lists only the files that the site uses."""

    def __init__(self, folders: list[str], stock: PrefixLoader) -> None:
        super().__init__([FileSystemLoader(folders), stock])
        self._folders = folders

    def list_templates(self) -> list[str]:
        names = set()
        for root in self._folders:
            for folder, inner, files in os.walk(root):
                # Material has 14,000 icons in a hidden folder, and lunr and workers serve its own search.
                inner[:] = [name for name in inner if name[0] != "." and name not in _UNUSED]
                prefix = Path(folder).relative_to(root)
                names |= {
                    (prefix / name).as_posix() for name in files if not name.endswith((".map", ".html"))
                }
        return sorted(names)


_UNUSED = ("lunr", "workers", "__pycache__")
