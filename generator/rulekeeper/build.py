"""The build in order, from a project's settings to its published site.

`rulekeeper build`, `check`, `serve` and the MkDocs plugin all call `build`, so they cannot disagree.
"""

from contextlib import ExitStack

from msgspec import Struct
from msgspec.structs import replace

from rulekeeper import history
from rulekeeper.compiler import Compiler
from rulekeeper.model.site import Site
from rulekeeper.problems import Problem, Refusal, as_text, counted, fails, shown
from rulekeeper.project import Project
from rulekeeper.publish.history_checks import (
    HISTORY_MISSING,
    NOT_RECORDED,
    has_history,
    lost_seasons,
    workflow_problems,
)
from rulekeeper.publish.plan import Plan
from rulekeeper.publish.site_folder import SiteFolder
from rulekeeper.publish.staging import Staging
from rulekeeper.publish.theme import Theme, Themed
from rulekeeper.publish.writer import Writer
from rulekeeper.seasons.catalogue import Catalogue


class Options(Struct, frozen=True):
    write: bool = True  # False finds the same problems, and leaves each file to be rendered on request
    record: bool = False
    locked: bool = False  # a change that is not recorded is an error
    new_history: bool = False  # go on although the history that the last site knew of is gone


class Built(Struct, frozen=True):
    plan: Plan
    themed: Themed
    problems: list[Problem]
    recorded: str = ""  # says what was added to the history


def build(project: Project, theme: Theme, options: Options, compiler: Compiler) -> Built:
    """Raises Refusal if it cannot write the whole site, and has then recorded and replaced nothing."""
    with ExitStack() as cleanup:
        if options.write:
            cleanup.enter_context(project.lock())

        compiled = compiler.compile(project)
        site = compiled.site
        if options.record:
            site = replace(site, history=site.history.being_recorded())
        seasons = Catalogue(site, project)
        site = seasons.listed_in(site)
        plan = Plan(site, project.cache("search"), seasons.editions)
        folder = SiteFolder(project.site)
        problems = (
            compiled.problems + seasons.problems + _history_problems(project, site, seasons, folder, options)
        )

        writer = None
        if options.write and not fails(problems, strict=project.strict):
            staging = cleanup.enter_context(Staging(folder, project.cache("site")))
            writer = cleanup.enter_context(Writer(plan, staging))  # its workers start on what needs no theme

        themed = theme.render(plan, compiled.docs)
        problems += themed.problems + plan.address_clashes(themed) + folder.obstacles(plan, themed)
        if not options.write:
            return Built(plan, themed, problems)
        if writer is None or fails(problems, strict=project.strict):
            raise Refusal(*problems)

        written = writer.finish(themed)
        recorded = [history.record(project.history, site.history), seasons.record()] if options.record else []
        staging.swap(written, has_history=has_history(project))
        return Built(plan, themed, problems, "\n".join(filter(None, recorded)))


def summary(project: Project, built: Built) -> str:
    """What to tell the keeper once a site has been written."""
    site = built.plan.site
    lines = [as_text(built.problems), built.recorded]
    if project.site and not site.settings.preview:
        terms = sum(rule.chapter.kind == "glossary" for rule in site.rules.values())
        contents = counted(len(site.rules) - terms, "rule") + (
            f" and {counted(terms, 'term')}" if terms else ""
        )
        lines.append(f"Built {contents} into {shown(project.site)}")
        if not built.recorded and not _is_recorded(site):
            lines.append("Changes are not recorded yet. Before you publish, run: rulekeeper build --record")
    return "\n".join(filter(None, lines))


def _is_recorded(site: Site) -> bool:
    return history.is_recorded(site.history) and not site.unfrozen


def _history_problems(
    project: Project, site: Site, seasons: Catalogue, folder: SiteFolder, options: Options
) -> list[Problem]:
    if folder.had_history and not options.new_history and not has_history(project):
        return [HISTORY_MISSING]
    if not options.new_history and (lost := lost_seasons(seasons.unstored, folder.files)):
        return lost
    if options.locked and not _is_recorded(site):
        return [NOT_RECORDED]
    return workflow_problems(project)
