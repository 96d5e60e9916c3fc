import gc
import os
from pathlib import Path

import pytest
from hypothesis import settings

from tests import ROOT
from tests.city import City

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")
gc.set_threshold(50_000)


def pytest_collection_finish():
    gc.freeze()  # else every search for garbage goes through all that was imported


@pytest.fixture(scope="session")
def real_data():
    """The folder of public records that cannot be shipped with the project."""
    folder = Path(os.environ.get("AUDITKIT_TEST_DATA", ROOT.parent / "shared" / "data"))
    if not folder.is_dir():
        stop = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        stop(f"no real data at {folder}; set AUDITKIT_TEST_DATA")
    return folder.resolve()


@pytest.fixture(scope="session", autouse=True)
def private_home(tmp_path_factory):
    """No test may touch the developer's own keys."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("AUDITKIT_HOME", str(tmp_path_factory.mktemp("home")))
        yield


@pytest.fixture
def city(tmp_path):
    return City(tmp_path)
