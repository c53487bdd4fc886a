"""Exact solvers for dice games. Each game is imported on request: `from rollorhold import pig`."""

from .budget import Budget
from .errors import InvalidInput, NotConverged, TooLarge
from .record import Record

__all__ = ["Budget", "InvalidInput", "NotConverged", "Record", "TooLarge"]
