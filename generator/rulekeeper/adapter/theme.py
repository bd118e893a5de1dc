"""Material as Rulekeeper needs it. Whatever the keeper has set or overridden still wins."""

import os
from functools import partial
from pathlib import Path

from jinja2 import ChoiceLoader, Environment, FileSystemLoader, PrefixLoader
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.theme import Theme

from rulekeeper.render.templating import compiled_templates

_OVERRIDES = str(Path(__file__).with_name("overrides"))
_STOCK_FONT = {"text": "Roboto", "code": "Roboto Mono"}
_PALETTES = [
    ("(prefers-color-scheme)", "default", "material/brightness-auto", "Switch to light mode"),
    ("(prefers-color-scheme: light)", "default", "material/brightness-7", "Switch to dark mode"),
    ("(prefers-color-scheme: dark)", "slate", "material/brightness-4", "Follow the device's mode"),
]


def prepare_theme(config: MkDocsConfig) -> None:
    theme = config.theme
    if _OVERRIDES in theme.dirs:
        return
    theme.dirs.insert(1 if theme.custom_dir else 0, _OVERRIDES)
    if theme["font"] == _STOCK_FONT:  # it would be fetched from Google
        theme["font"] = False
    if not theme.get("palette"):
        own = {"primary": "custom", "accent": "custom"}
        theme["palette"] = [
            {"media": media, "scheme": scheme, "toggle": {"icon": icon, "name": name}, **own}
            for media, scheme, icon, name in _PALETTES
        ]
    # MkDocs lists the theme's files before any hook can reach the environment.
    theme.get_env = partial(_environment, theme)  # type: ignore[method-assign]


def _environment(theme: Theme) -> Environment:
    environment = Theme.get_env(theme)
    stock = PrefixLoader({"material": FileSystemLoader(theme.dirs[theme.dirs.index(_OVERRIDES) + 1])})
    environment.loader = _ThemeLoader(theme.dirs, stock)
    environment.bytecode_cache = compiled_templates()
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
