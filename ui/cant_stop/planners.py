"""The choice between exact play and the heuristic."""

from contextlib import suppress
from functools import partial
from typing import NoReturn

import streamlit as st

from engine import TooLarge, cant_stop
from engine.budget import as_duration
from engine.cant_stop import Heuristic, Planner, Position, Rules, Solution, SolvedTurn
from ui import controls, meanwhile
from ui.hosting import cached
from ui.state import visit

from .parameters import METHOD

QUICK_SECONDS = 5  # a longer exact solve waits to be asked for
_SOLVING = "Solving the rest of the game"


class _RememberingHeuristic(Heuristic):
    """Every tap of a turn asks about the same anchor, so the turn is solved once."""

    def plan(self, anchor: tuple[int, ...]) -> SolvedTurn:
        return cached.call(Heuristic.plan, self, anchor)


def method() -> str:
    with st.sidebar:
        quick = f"“Exact when quick” solves whatever takes up to about {QUICK_SECONDS} seconds."
        return METHOD.radio("Values", help=quick)


def planner(rules: Rules, position: Position, method: str) -> Planner:
    """The exact solution if it is quick, or was asked for and is within reach. Otherwise, the heuristic."""
    if is_to_be_solved(rules, position, method):
        with suppress(TooLarge):  # `offer_exact` says so
            start = _start(rules, position)
            solution = solve(rules, start)
            _solved_starts()[rules] = start
            return solution
    return _RememberingHeuristic(rules, settle=True)


def planner_if_ready(rules: Rules, position: Position, method: str) -> Planner | None:
    """The same, or None if that would mean waiting. The page then ends with `solve_and_redraw`."""
    if is_to_be_solved(rules, position, method):
        with suppress(TooLarge):
            start = _start(rules, position)
            solution = meanwhile.solution(cant_stop.solve, rules, start)
            if solution:
                _solved_starts()[rules] = start
            return solution
    return _RememberingHeuristic(rules, settle=True)


def solve_and_redraw(rules: Rules, position: Position) -> NoReturn:
    meanwhile.solve_and_redraw(_SOLVING, cant_stop.solve, rules, _start(rules, position))


def solve(rules: Rules, start: Position) -> Solution:
    return cached.solve(_SOLVING, cant_stop.solve, rules, start)


def is_to_be_solved(rules: Rules, position: Position, method: str) -> bool:
    seconds = cant_stop.solve_seconds(rules, position)
    if method == "exact":
        return seconds <= cached.BUDGET.seconds * cached.BUDGET.threads  # more would certainly be refused
    return method == "auto" and seconds <= QUICK_SECONDS


def _start(rules: Rules, position: Position) -> Position:
    """Where to solve from. A solution serves the rest of its game, so a visitor's later turns need no new solve."""
    if cant_stop.solve_seconds(rules) <= QUICK_SECONDS:
        return Position()
    anchor = position.busted()
    earlier = _solved_starts().get(rules, anchor)
    return earlier if lowest(earlier, anchor) == earlier else anchor


def lowest(one: Position, other: Position) -> Position:
    """The latest anchor that both of two positions can follow."""
    heights = dict(other.progress)
    return Position({column: min(height, heights.get(column, 0)) for column, height in one.progress})


def _solved_starts() -> dict[Rules, Position]:
    return visit.kept("solved starts of Can't Stop", dict)


def offer_exact(planner: Planner, position: Position, method: str) -> None:
    """Where the heuristic has answered, offer an exact answer if one is within reach, or say why there is none."""
    if planner.is_exact:
        return
    seconds = cant_stop.solve_seconds(planner.rules, position)
    if method == "exact":
        st.warning("Too many positions can follow this one for an exact answer, so the heuristic gives these figures.")
    elif method == "auto" and seconds <= cached.BUDGET.seconds:
        label = f"Solve this position exactly (about {as_duration(round(seconds))})"
        controls.button(label, "solve_exactly", partial(METHOD.set, "exact"), icon=":material/verified:")


def note(planner: Planner) -> str:
    return "Exact" if planner.is_exact else "Heuristic estimate"
