"""The board and the position as controls, and the choice between exact play and the heuristic."""

from contextlib import suppress
from functools import partial

import streamlit as st

from engine import InvalidInput, TooLarge, cant_stop
from engine.budget import as_duration
from engine.cant_stop import Planner, Position, Rules
from ui import controls
from ui.hosting import cached
from ui.state import link, visit

from . import game

QUICK_SECONDS = 5  # a longer exact solve waits to be asked for
_METHODS = {"auto": "Exact when quick", "exact": "Always exact", "heuristic": "Heuristic"}
_HEIGHTS_HELP = "Each column and its height, counted from the foot: 6:11 7:4."


def rules() -> Rules:
    def slider(label: str, name: str, help: str | None = None) -> int:
        real = getattr(Rules(), name)
        return controls.slider(label, name, *game.SIZES[name], real, help=help, on_change=partial(game.resize, name))

    return Rules(
        slider("Sides of each die", "sides", "The real game has six."),
        slider("Shortest column", "shortest", "The real board's is 3 steps."),
        slider("Each next column is longer by", "step"),
    )


def progress_box() -> str:
    return controls.text(
        "Progress kept", "progress", placeholder="e.g. 6:5 7:4", help=_HEIGHTS_HELP, on_change=_on_new_progress
    )


def markers_box() -> str:
    return controls.text(
        "This turn's markers",
        "markers",
        placeholder="e.g. 7:6 8:2",
        help=_HEIGHTS_HELP,
        on_change=lambda _: game.checkpoint(),
    )


def dice_box() -> str:
    def on_change(_: str) -> None:
        game.checkpoint()
        link.write(thrown=None)

    hint = "Leave empty to ask: roll or stop?"
    return controls.text("Dice", "dice", placeholder="e.g. 1 3 4 6", help=hint, on_change=on_change)


def _on_new_progress(typed: str) -> None:
    """A marker that the new progress has caught up with comes off."""
    game.checkpoint()
    with suppress(InvalidInput):
        markers = dict(game.position().markers)
        remaining = game.fitted(game.rules(), dict(Position.parse(typed).progress), markers).markers
        link.write(markers=cant_stop.write_heights(remaining) or None)


def method() -> str:
    with st.sidebar:
        quick = f"“Exact when quick” solves whatever takes up to about {QUICK_SECONDS} seconds."
        return controls.choice("Values", "values", _METHODS, help=quick)


def chosen_method() -> str:
    """The same, for an action, which comes before the control is drawn."""
    written = (link.text("values") or "").strip().lower()
    return written if written in _METHODS else "auto"


def planner(rules: Rules, position: Position, method: str) -> Planner:
    """The exact solution if it is quick, or was asked for and is within reach. Otherwise, the heuristic."""
    is_quick = cant_stop.solve_seconds(rules, position) <= QUICK_SECONDS
    if method == "exact" or (method == "auto" and is_quick):
        with suppress(TooLarge):  # `offer_exact` says so
            return _solution(rules, position.busted())
    return cant_stop.Heuristic(rules, settle=True)


def _solution(rules: Rules, anchor: Position) -> cant_stop.Solution:
    """A solution serves the rest of its game, so a visitor's later turns need no new solve."""
    starts: dict[Rules, Position] = visit.kept("solved starts of Can't Stop", dict)
    earlier = starts.get(rules, anchor)
    heights = dict(anchor.progress)
    if cant_stop.solve_seconds(rules) <= QUICK_SECONDS:
        anchor = Position()
    elif all(height <= heights.get(column, 0) for column, height in earlier.progress):
        anchor = earlier
    solution = cached.solve("Solving the rest of the game", cant_stop.solve, rules, anchor)
    starts[rules] = anchor
    return solution


def offer_exact(planner: Planner, position: Position, method: str) -> None:
    """Where the heuristic has answered, offer an exact answer if one is within reach, or say why there is none."""
    if planner.is_exact:
        return
    seconds = cant_stop.solve_seconds(planner.rules, position)
    if method == "exact":
        st.warning("Too many positions can follow this one for an exact answer, so the heuristic gives these figures.")
    elif method == "auto" and seconds <= cached.BUDGET.seconds:
        label = f"Solve this position exactly (about {as_duration(round(seconds))})"
        controls.shortcut(label, "solve_exactly", {"values": "exact"}, icon=":material/verified:")


def note(planner: Planner) -> str:
    return "Exact" if planner.is_exact else "Heuristic estimate"
