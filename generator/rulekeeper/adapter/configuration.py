"""Reads mkdocs.yml, and says what it means for the compiler."""

import os
import re
from functools import partial
from pathlib import Path
from typing import Any

from mkdocs.config import load_config
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import MkDocsException
from mkdocs.structure.files import File, Files, set_exclusions

from rulekeeper.adapter.destination import SUGGEST_HINT, destination_of
from rulekeeper.adapter.log import MkDocsLog
from rulekeeper.adapter.look import look_of
from rulekeeper.model.site import Settings
from rulekeeper.problems import Problem, Refusal
from rulekeeper.project import HOME_PAGE_HINT, RULES, Project

PLUGIN = "rulekeeper"
_NAMES = ("mkdocs.yml", "mkdocs.yaml", "properdocs.yml", "properdocs.yaml")
_EXAMPLE = 'it needs the lines "site_name: Club rules", "theme: material" and "plugins: [rulekeeper]"'


def load_configuration(**overrides: Any) -> MkDocsConfig:
    """Returns the configuration in the current folder. Raises Refusal."""
    file = next(filter(Path.exists, map(Path, _NAMES)), None)
    if file is None:
        hint = "run this in the project's folder, or start a project with: rulekeeper new FOLDER"
        raise Refusal(Problem("error", "no-project", _NAMES[0], 1, "there is no such file here", hint))
    try:
        with MkDocsLog() as log:
            config = load_config(str(file), **overrides)
    except (MkDocsException, OSError, ValueError, TypeError) as error:
        causes = [" ".join(cause.split()) for cause in log.messages or [str(error)]]
        hints = [HOME_PAGE_HINT if "'docs_dir'" in cause else _EXAMPLE for cause in causes]
        raise Refusal(*map(partial(bad_configuration, file), causes, hints)) from None
    if PLUGIN not in config.plugins:
        raise Refusal(bad_configuration(file, "rulekeeper is not among the plugins"))
    return config


def has_other_plugins(config: MkDocsConfig) -> bool:
    """Whether any plugin or hook runs beside ours."""
    return len(config.plugins) > 1


def bad_configuration(file: Path, cause: str, hint: str = _EXAMPLE) -> Problem:
    return Problem("error", "bad-configuration", file.name, _line_of(file, cause), cause, hint)


def _line_of(file: Path, cause: str) -> int:
    if lines := re.findall(r"line (\d+)", cause):
        return int(lines[-1])
    key = re.match(r"Config value '(\w+)'", cause)
    if not key:
        return 1
    typed = file.read_text("utf-8", "replace").split("\n")
    return next((number for number, line in enumerate(typed, 1) if line.lstrip().startswith(key[1])), 1)


def project_of(config: MkDocsConfig, *, preview: bool = False) -> Project:
    """Makes a `Project` of MkDocs' configuration.

    Also fills in the site's address from the environment, as a publishing workflow gives it.
    """
    source = Path(config.config_file_path)
    root = source.resolve().parent
    if not config.site_url and (url := os.environ.get("RULEKEEPER_SITE_URL")):
        config.site_url = f"{url.rstrip('/')}/"
    site = Path(config.site_dir).resolve()
    if site.is_relative_to(root / RULES) or root.is_relative_to(site):
        cause = "Config value 'site_dir': a build would overwrite the sources"
        raise Refusal(bad_configuration(source, cause, 'delete the line, so that the site goes to "site"'))
    if config.theme.name != "material":
        raise Refusal(bad_configuration(source, "Config value 'theme': Rulekeeper needs the Material theme"))
    try:
        destination = destination_of(config, config.plugins[PLUGIN].config["suggest"])
    except ValueError as fault:
        raise Refusal(bad_configuration(source, f"Config value 'suggest': {fault}", SUGGEST_HINT)) from None
    settings = Settings(
        name=config.site_name,
        url=config.site_url or None,
        language=str(config.theme.get("language") or "en"),
        destination=destination,
        former_urls=tuple(config.plugins[PLUGIN].config["former_urls"]),
        preview=preview,
        look=look_of(config),
    )

    def manual_address(path: str) -> str | None:
        file = File(path, config.docs_dir, config.site_dir, config.use_directory_urls)
        if not file.is_documentation_page():
            return None
        set_exclusions(Files([file]), config)
        return file.dest_uri.removesuffix("index.html") if file.inclusion.is_included() else None

    return Project(
        root,
        settings,
        Path(config.docs_dir),
        manual_address,
        site=Path(config.site_dir),
        strict=config.strict,
        theme_sources=(source, Path(templates)) if (templates := config.theme.custom_dir) else (source,),
    )
