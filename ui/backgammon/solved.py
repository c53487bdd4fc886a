"""The solutions that the views ask for, shared by all visitors."""

from engine import backgammon
from ui.hosting import cached

from .setup import Setup


def best_for(setup: Setup) -> backgammon.Solution | None:
    return backgammon.best_solution(setup.position, setup.checkers, cached.solve)


def bearoff() -> backgammon.BearoffSolution:
    return cached.solve("Solving every one-sided bear-off", backgammon.solve_bearoff)


def hypergammon(setup: Setup) -> backgammon.HypergammonSolution:
    return cached.solve("Solving hypergammon", backgammon.solve_hypergammon, setup.checkers)


def cycle(setup: Setup) -> backgammon.Cycle:
    return cached.solve("Searching for a cycle", backgammon.find_cycle, setup.position)
