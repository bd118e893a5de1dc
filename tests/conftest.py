import pytest
from support.browser import browser, host, page  # noqa: F401
from support.forms import hands  # noqa: F401
from support.preview import preview  # noqa: F401
from support.projects import project, shipped  # noqa: F401
from support.showcase import showcase  # noqa: F401


@pytest.fixture(scope="session", autouse=True)
def own_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("RULEKEEPER_CACHE", str(tmp_path_factory.mktemp("cache")))
        patch.delenv("RULEKEEPER_SITE_URL", raising=False)
        patch.delenv("RULEKEEPER_SUGGEST", raising=False)
        patch.delenv("RULEKEEPER_BRANCH", raising=False)
        patch.delenv("GITHUB_STEP_SUMMARY", raising=False)
        yield
