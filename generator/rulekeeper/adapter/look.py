"""Reads the keeper's choices of colours, pictures and stylesheets from mkdocs.yml."""

from pathlib import Path
from typing import Any

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.utils import get_theme_dir

from rulekeeper.model.site import Look

_STOCK_FAVICON = "assets/images/favicon.png"
_OURS = Look()


def palettes(config: MkDocsConfig) -> list[dict[str, Any]]:
    """Returns the keeper's palettes, with our colours where they name none, and not Material's indigo."""
    chosen = config.theme.get("palette") or {}
    options = [
        option for option in (chosen if isinstance(chosen, list) else [chosen]) if isinstance(option, dict)
    ]
    scheme = "default" if len(options) > 1 else _OURS.scheme
    ours = {"scheme": scheme, "primary": _OURS.primary, "accent": _OURS.accent}
    return [
        {**option, **{key: str(option.get(key) or value).replace(" ", "-") for key, value in ours.items()}}
        for option in options or [{}]
    ]


def look_of(config: MkDocsConfig) -> Look:
    first, *others = palettes(config)
    is_coloured = (first["primary"], first["accent"]) != (_OURS.primary, _OURS.accent)
    favicon = config.theme.get("favicon")
    return Look(
        scheme=_OURS.scheme if others and first.get("media") else first["scheme"],
        switchable=bool(others) or first["scheme"] == _OURS.scheme,
        primary=first["primary"],
        accent=first["accent"],
        favicon=None if favicon == _STOCK_FAVICON else favicon,
        logo=config.theme.get("logo"),
        stylesheets=(*(_material_colours() if is_coloured else ()), *config.extra_css),
    )


def _material_colours() -> list[str]:
    theme = Path(get_theme_dir("material"))
    return [sheet.relative_to(theme).as_posix() for sheet in theme.glob("assets/stylesheets/palette.*.css")]
