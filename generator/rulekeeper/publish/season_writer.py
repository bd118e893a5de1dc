"""Stages a season, doing nothing again that the last build did."""

from msgspec.structs import replace

from rulekeeper.publish.season_plan import PlannedEdition, SeasonPlan
from rulekeeper.publish.staging import Staging, Written
from rulekeeper.publish.traced_staging import TracedStaging


def stage_season(edition: PlannedEdition, staging: Staging) -> dict[str, Written]:
    """Stages a season's files, or returns those of the last build if nothing has changed.

    The trace of its rules.json is the key of the whole season, and that of a search file the index's.
    """
    address = edition.season.address
    key, frozen_key, data = edition.key.encode(), edition.frozen_key.encode(), f"{address}rules.json"
    last = staging.untouched_under(address)
    if data in last and last[data].trace == key:
        return last
    plan = SeasonPlan(edition)
    traced = TracedStaging(plan.site, staging, address)
    written = {address + path: traced.stage(path, render) for path, render in plan.files.items()}
    written[data] = replace(written[data], trace=key)
    index = {path: file for path, file in last.items() if file.trace == frozen_key}
    if not index:
        files = plan.search_index.items()
        index = {address + path: staging.put(address + path, content, frozen_key) for path, content in files}
    return written | index
