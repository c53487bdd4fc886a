"""The first view of the Optimal Strategy page: the most points in one turn."""

from collections.abc import Mapping
from contextlib import suppress
from fractions import Fraction
from functools import partial
from typing import NamedTuple

import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from engine import TooLarge, pig
from engine.charts.pig_turns import Boundary, TurnGrid, turn_table_plot
from ui import chart, layout, live, words
from ui.hosting import cached
from ui.share import Heading
from ui.state.parameters import Whole
from ui.views.derived import drawn_from

from . import cell, compare, hold_guess, programs, scenarios, why
from .cell import Cell
from .parameters import FRACTIONS
from .scenarios import Scenario

MOST_THROWS = Whole("throws", 10, low=1, high=30)

METHOD = r"""
With $V(n, t)$ the best expected score after $n$ throws worth $t$ points, and $N$ the most throws,

$$
V(N, t) = t, \qquad V(n, t) = \max\Big(t,\ \sum_{\text{adds}} p\, V(n + 1, t + k) + \sum_{\text{busts}} p\, k\Big)
$$

where an outcome has chance $p$ and $k$ points. The first throw is compulsory, a tie holds, the target is ignored,
and a wipe counts as a bust.
"""
_KINDS = (*compare.ALONE, "turn", "deadline", "points")
_NO_CELL = Cell(-1, -1)
_MOST_FRACTIONS = 4_000


class _Turn(NamedTuple):
    """What the view needs of a solution, worked out once. The `fraction` is missing if the table is too large."""

    plan: str
    fraction: Fraction | None
    reached: cell.Reached
    grid: TurnGrid
    highest_drawn: int


class _FirstTurn(NamedTuple):
    boundary: Boundary
    worth: float


def show(rules: pig.Rules, panel: DeltaGenerator) -> None:
    with panel:
        max_throws = MOST_THROWS.slider("Most throws")
        wants_fractions = FRACTIONS.toggle("Exact fractions", help="Short ones are always shown.")
    live.part(_answer, Scenario(rules, "turn", max_throws), wants_fractions=wants_fractions)


def _answer(current: Scenario, *, wants_fractions: bool) -> None:
    rules, max_throws = current.rules, current.number
    question = hold_guess.question(
        f"To score the most in one turn of up to {words.count(max_throws, 'throw')}", current
    )
    if question.is_asked():
        return

    control, answer = layout.control_and_answer()
    with answer:
        solution = cached.solve("Solving the turn", pig.solve_turn, rules, max_throws)
        turn = drawn_from(solution, _turn_of)
    with control:
        here = cell.picked(turn.reached, usual=(solution.threshold or turn.highest_drawn) // 2)
    throw = cell.throw_from(solution, here, exact=turn.fraction is not None) if here.throws < max_throws else None

    sentences = [f"**{turn.plan}**: {_worth(solution, turn, wants_fractions=wants_fractions)}"]
    if (guessed := question.made()) is not None:
        sentences.append(hold_guess.judged(solution, int(guessed), hold_guess.points))
    sentences.append(cell.verdict(solution, here, throw, wants_fractions=wants_fractions))
    with answer:
        layout.finding(" ".join(sentences))

    _chart(solution, turn, current, here, wants_fractions=wants_fractions)
    if throw and (inside := layout.folded("The arithmetic of this cell")):
        inside.markdown(cell.arithmetic(throw, wants_fractions=wants_fractions))
    layout.folded_table(partial(_table, solution, turn, every_fraction=wants_fractions), {"value": "%.4f"})
    layout.method(METHOD + scenarios.twists_note(rules))


def _chart(solution: pig.TurnSolution, turn: _Turn, current: Scenario, here: Cell, *, wants_fractions: bool) -> None:
    """The table, with the boundary of each kept scenario on it, and the words that go below it."""
    shown = compare.with_kept(current, _KINDS)
    compared = compare.each(shown, _first_turn) if len(shown) > 1 else {}
    shown = {name: shown[name] for name in compared}
    boundaries = {name: each.boundary for name, each in compared.items()}
    grid = turn.grid if here.points <= turn.highest_drawn else drawn_from(solution, _grid, here.points)

    settings = (
        f"{scenarios.described(current.rules, apart_from='target')}, at most {words.count(current.number, 'throw')}"
    )
    heading = Heading("Roll or hold in one turn", settings, "Exact expected scores")
    prints_fraction = wants_fractions and turn.fraction is not None
    tapped = here if cell.is_tapped() else _NO_CELL  # so that the slider alone does not replace the chart
    chart.show(
        turn_table_plot(grid, here, boundaries),
        heading,
        partial(_table, solution, turn, every_fraction=wants_fractions),
        is_main=True,
        click=chart.Click("cell", tapped._asdict(), cell.pick),
        compare=partial(compare.button, current, _KINDS),
        python=partial(_program, current, shown, here, heading, prints_fraction=prints_fraction),
        can_be_guessed=True,
    )
    if compared:
        rows = [(name, each.worth, *each.boundary) for name, each in compared.items()]
        table = pd.DataFrame(rows, columns=["scenario", "first_turn_is_worth", "holds_at", "or_after_throws"])
        layout.table(table, "compared", formats={"first_turn_is_worth": "%.4f"}, download=False)
    if reason := why.threshold(current.rules, solution.threshold):
        st.markdown(reason)
    st.caption(_caption(grid, is_cut=max(here.points, turn.highest_drawn) < max(turn.reached)))


def _turn_of(solution: pig.TurnSolution) -> _Turn:
    cells = solution.frame()
    fraction = None
    if len(cells) <= _MOST_FRACTIONS:
        with suppress(TooLarge):
            fraction = solution.fraction()
    reached: cell.Reached = {total: [] for total in sorted(set(cells.points.tolist()))}
    for throws, total in zip(cells.throws.tolist(), cells.points.tolist(), strict=True):
        reached[total].append(throws)
    grid = TurnGrid.of(cells)
    return _Turn(_plan(solution), fraction, reached, grid, int(grid.cells["last"].max()))


def _grid(solution: pig.TurnSolution, up_to: int) -> TurnGrid:
    return TurnGrid.of(solution.frame(), up_to)


def _first_turn(scenario: Scenario) -> _FirstTurn:
    return drawn_from(compare.strategy(scenario), _first_turn_of, scenario.rules)


def _first_turn_of(strategy: pig.Strategy, rules: pig.Rules) -> _FirstTurn:
    return _FirstTurn(Boundary.of(strategy, rules), pig.turn_scores(strategy, rules).mean)


def _plan(solution: pig.TurnSolution) -> str:
    rules = solution.rules
    threshold, max_throws = solution.threshold, len(solution.rolls) - 1
    if not rules.die.chance(pig.Effect.ADD):
        return "There is no choice to make"
    if not threshold:
        plan = f"Make {words.count(max_throws, 'throw')}"
        if rules.minimum_bank:
            plan += f", and more if it takes more to reach {rules.minimum_bank:,}"
        elif rules.die.idle:
            plan += ", and more while the total is 0"
        return plan
    holding = pig.HoldAt(min(threshold, pig.MAX_TARGET), stop_at_target=False)
    without_a_limit = pig.turn_scores(holding, rules).mean
    if without_a_limit > solution.expected_score * (1 + 1e-9):
        return f"Hold at {threshold:,}, or after {max_throws} throws"
    return f"Hold at {threshold:,}"


def _worth(solution: pig.TurnSolution, turn: _Turn, *, wants_fractions: bool) -> str:
    worth = f"the turn is worth **{words.number(solution.expected_score)} points** on average"
    if turn.fraction is not None and (wants_fractions or words.is_short(turn.fraction)):
        return f"{worth} (exactly {turn.fraction})."
    if wants_fractions:
        return f"{worth} (exact). This table is too large to work out in fractions."
    return f"{worth} (exact)."


def _caption(grid: TurnGrid, *, is_cut: bool) -> str:
    if grid.is_joined:
        caption = "There are too many cells to draw, so like ones are joined."
    else:
        caption = "Tap a cell to see what it is worth, and why. No throws lead to a blank one."
    if is_cut:
        caption += " At every higher total, hold."
    return caption


def _table(solution: pig.TurnSolution, turn: _Turn, *, every_fraction: bool) -> pd.DataFrame:
    """Every cell, with its value as a fraction too where that is known, and short or wanted."""
    cells = solution.frame()
    if turn.fraction is None:
        return cells
    fractions = map(solution.fraction, cells.throws.tolist(), cells.points.tolist())
    return cells.assign(fraction=[str(each) if every_fraction or words.is_short(each) else "" for each in fractions])


def _program(
    current: Scenario, compared: Mapping[str, Scenario], here: Cell, heading: Heading, *, prints_fraction: bool
) -> str:
    fraction = ", solution.fraction()" if prints_fraction else ""
    code = [f"solution = {current.python}", f'print(f"{{solution.expected_score:.2f}}"{fraction})']
    if not compared:
        code.append(f"chart = charts.turn_table(solution.frame(), here={tuple(here)})")
        return programs.whole(current.rules, "\n".join(code), heading)
    code = [
        f"rules = {programs.rules_in_python(current.rules)}",
        *code,
        "for name, each in scenarios.items():",
        '    print(name, f"{pig.turn_scores(*each).mean:.4f}")',
        f"chart = charts.turn_table(solution.frame(), here={tuple(here)}, beside=scenarios)",
    ]
    return programs.whole(compared, "\n".join(code), heading)
