"""Settings for all tests, doctests included."""

import gc
import os

import pytest
from hypothesis import HealthCheck, settings

from engine.runtime.folders import kernels_folder
from engine.runtime.precompile import YOUNG_OBJECTS
from ui.hosting import tuning, updates

settings.register_profile(
    "quick", max_examples=30, derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.register_profile("thorough", settings.get_profile("quick"), max_examples=500, derandomize=False)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "quick"))

os.environ["NUMBA_CACHE_DIR"] = str(kernels_folder())
os.environ["ROLLORHOLD_WARM_UP"] = "0"  # a test's server compiles only what the test needs

gc.set_threshold(YOUNG_OBJECTS)  # as in a server


def pytest_collection_finish():
    """The modules and the tests last to the end, so the garbage collector need not look at them again."""
    gc.collect()
    gc.freeze()


@pytest.fixture(scope="session", autouse=True)
def _empty_table_cache(tmp_path_factory):
    """Tests share the user's compiled kernels, but never read or write the user's solved tables."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("ROLLORHOLD_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(scope="session", autouse=True)
def _no_server():
    """AppTest runs the entry script in pytest's own process, which must not be tuned or restarted as a server is."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(tuning, "tune", lambda: None)
        patch.setattr(updates, "restart_if_changed", lambda: None)
        yield
