"""The names that our overrides of Material's templates use."""

from collections.abc import Callable, Hashable
from functools import partial

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page
from mkdocs.structure.toc import AnchorLink

from rulekeeper.adapter.menu import Menu
from rulekeeper.model.site import Settings
from rulekeeper.render.shell.frame import icon_address, shared_head_html
from rulekeeper.render.templating import macro

_SCRIPTED_EXTRAS = ("analytics", "consent", "version")


def template_names(config: MkDocsConfig, settings: Settings, nav: Navigation) -> dict[str, object]:
    rendered: dict[Hashable, str] = {}

    def once(*key: Hashable, caller: Callable[[], str]) -> str:
        """Renders a block once for each key, but every time in the keeper's own templates.

        Those may say anything about the page.
        """
        if config.theme.custom_dir or key not in rendered:
            rendered[key] = caller()
        return rendered[key]

    return {
        "rulekeeper_contents": _contents,
        "rulekeeper_head": partial(shared_head_html, settings),
        "rulekeeper_icon": icon_address(),
        "rulekeeper_is_stock": _is_stock(config),
        "rulekeeper_look": settings.look,
        "rulekeeper_masthead": partial(macro, "shell/masthead.html"),
        "rulekeeper_menu": Menu(nav.items),
        "rulekeeper_once": once,
        "rulekeeper_root": _root,
    }


def _is_stock(config: MkDocsConfig) -> bool:
    """Whether the keeper has asked for nothing that might need Material's script."""
    theme = config.theme
    return not (
        theme.custom_dir
        or theme["features"]
        or isinstance(theme["palette"], list)
        or config.extra_javascript
        or any(name in config.extra for name in _SCRIPTED_EXTRAS)
    )


def _root(base_url: str) -> str:
    return f"{base_url.rstrip('/')}/"


def _contents(page: Page | None) -> list[AnchorLink]:
    """Returns the headings below the page's title."""
    top = list(page.toc) if page else []
    return [*top[0].children, *top[1:]] if top and top[0].level == 1 else top
