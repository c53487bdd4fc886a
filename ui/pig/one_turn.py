"""The first view of the Optimal Strategy page: the most points in one turn."""

from contextlib import suppress

import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from engine import TooLarge, charts, pig
from engine.charts.pig_turns import MAX_CELLS, worth_showing
from ui import layout, words
from ui.hosting import cached
from ui.state.parameters import Whole

from . import cell, maps, scenarios, sidebar, takeaway
from .cell import Cell
from .parameters import FRACTIONS
from .takeaway import Click, Heading, Program

MOST_THROWS = Whole("throws", 10, low=1, high=30)

METHOD = r"""
With $V(n, t)$ the best expected score after $n$ throws worth $t$ points, and $N$ the most throws,

$$
V(N, t) = t, \qquad V(n, t) = \max\Big(t,\ \sum_{\text{adds}} p\, V(n + 1, t + k) + \sum_{\text{busts}} p\, k\Big)
$$

where an outcome has chance $p$ and $k$ points. The first throw is compulsory, a tie stops, the target is ignored,
and a wipe counts as a bust.
"""
_NO_CELL = Cell(-1, -1)


def show(rules: pig.Rules, panel: DeltaGenerator) -> None:
    with panel:
        max_throws = MOST_THROWS.slider("Most throws")
        wants_fractions = FRACTIONS.toggle("Exact fractions", help="Short ones are always shown.")
    if sidebar.is_guessing("To score the most in one turn, **which total would you hold at?**"):
        return

    solution = cached.solve("Solving the turn", pig.solve_turn, rules, max_throws)
    cells = maps.drawn_from(solution, _cells)
    layout.finding(f"**{_plan(solution, max_throws)}**: {_worth(solution, cells, wants_fractions=wants_fractions)}")

    here = cell.picked(cells)
    drawn = worth_showing(cells)
    can_be_clicked = len(drawn) <= MAX_CELLS  # past that, like cells are joined
    click = Click("cell", (here or _NO_CELL)._asdict(), cell.pick) if can_be_clicked else None
    heading = _heading(rules, max_throws)
    table = _with_fractions_as_text(cells, every_one=wants_fractions)
    left, right = st.columns([2, 1])
    with left:
        takeaway.chart(charts.turn_table(solution.frame(), here), heading, table, click)
        st.caption(_caption(cells, drawn))
    with right:
        if here:
            layout.finding(cell.arithmetic(solution, cells, here, wants_fractions=wants_fractions))
        elif can_be_clicked:
            st.caption("Click a cell to see the arithmetic that decided it.")
    takeaway.folded_table(table, {"value": "%.4f"})

    code = _code(max_throws, here, prints_fraction=wants_fractions and "fraction" in cells)
    takeaway.in_python(Program(rules, code, heading))
    layout.method(METHOD + scenarios.twists_note(rules))


def _plan(solution: pig.TurnSolution, max_throws: int) -> str:
    rules = solution.rules
    if not rules.die.chance(pig.Effect.ADD):
        return "There is no choice to make"
    if not solution.threshold:
        plan = f"Make {words.count(max_throws, 'throw')}"
        if rules.minimum_bank:
            plan += f", and more if it takes more to reach {rules.minimum_bank:,}"
        elif rules.die.idle:
            plan += ", and more while the total is 0"
        return plan
    holding = pig.HoldAt(min(solution.threshold, pig.MAX_TARGET), stop_at_target=False)
    without_a_limit = cached.call(pig.turn_scores, holding, rules).mean
    if without_a_limit > solution.expected_score * (1 + 1e-9):
        return f"Hold at {solution.threshold:,}, or after {max_throws} throws"
    return f"Hold at {solution.threshold:,}"


def _worth(solution: pig.TurnSolution, cells: pd.DataFrame, *, wants_fractions: bool) -> str:
    worth = f"the turn is worth **{words.number(solution.expected_score)} points** on average"
    if "fraction" in cells and (wants_fractions or words.is_short(cells.fraction[0])):
        return f"{worth} (exactly {cells.fraction[0]})."
    if wants_fractions:
        return f"{worth} (exact). This table is too large to work out in fractions."
    return f"{worth} (exact)."


def _heading(rules: pig.Rules, max_throws: int) -> Heading:
    settings = f"{scenarios.described(rules, apart_from='target')}, at most {words.count(max_throws, 'throw')}"
    return Heading("Continue or stop", settings, "Exact expected scores")


def _caption(cells: pd.DataFrame, drawn: pd.DataFrame) -> str:
    if len(drawn) > MAX_CELLS:
        caption = "There are too many cells to draw, so like ones are joined."
    else:
        caption = "No throws lead to a blank cell."
    if len(drawn) < len(cells):
        caption += " At every higher total, stop."
    return caption


def _code(max_throws: int, here: Cell | None, *, prints_fraction: bool) -> str:
    fraction = ", solution.fraction()" if prints_fraction else ""
    marked = f", here={tuple(here)}" if here else ""
    return f"""
        solution = pig.solve_turn(rules, {max_throws})
        print(f"{{solution.expected_score:.2f}}"{fraction})
        chart = charts.turn_table(solution.frame(){marked})
    """


def _cells(solution: pig.TurnSolution) -> pd.DataFrame:
    """The solution's frame, with each value as a fraction too unless the table is too large for that."""
    cells = solution.frame()
    with suppress(TooLarge):
        if len(cells) <= MAX_CELLS:
            places = zip(cells.throws.tolist(), cells.points.tolist(), strict=True)
            cells["fraction"] = pd.Series([solution.fraction(throws, points) for throws, points in places])
    return cells


def _with_fractions_as_text(cells: pd.DataFrame, *, every_one: bool) -> pd.DataFrame:
    if "fraction" not in cells:
        return cells
    return cells.assign(fraction=[str(each) if every_one or words.is_short(each) else "" for each in cells.fraction])
