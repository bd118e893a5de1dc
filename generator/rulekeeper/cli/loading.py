"""The project in the current folder, for the commands that only read it."""

from rulekeeper.model.site import Site
from rulekeeper.problems import Refusal


def load_site() -> Site:
    from rulekeeper.adapter.commands import compile_project  # `odds 2D6` needs no project

    compiled = compile_project()
    if errors := [problem for problem in compiled.problems if problem.severity == "error"]:
        raise Refusal(*errors)
    return compiled.site
