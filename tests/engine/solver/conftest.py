import pytest

from engine.solver import meter


@pytest.fixture(autouse=True)
def _compiled(monkeypatch):
    """Small games would run in plain Python. Test the kernels, and hold the plain run to them in test_cold.py."""
    monkeypatch.setattr(meter, "SMALL_EDGES", -1)
