import pytest
from support.armoury import armoury
from support.projects import new_project


@pytest.fixture(scope="session")
def yard(tmp_path_factory):
    """The armoury, built once. Do not change it."""
    return armoury(new_project(tmp_path_factory.mktemp("yard"))).build()
