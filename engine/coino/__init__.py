"""Coino: flip as many coins as you dare. More heads than tails scores the heads; otherwise the tails are lost."""

from .rules import Rules
from .simulation import Simulation, simulate
from .solver import Flip, Solution, flips_frame, solve

__all__ = ["Flip", "Rules", "Simulation", "Solution", "flips_frame", "simulate", "solve"]
