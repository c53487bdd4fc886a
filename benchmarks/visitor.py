"""The visitor has moved to tests/visitor.py."""

from tests.visitor import Control, Visitor, visiting

__all__ = ["Control", "Visitor", "visiting"]
