"""Charts of one turn of Pig, and of games with a limit on turns."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, NamedTuple

import altair as alt
import numpy as np
import pandas as pd

from . import axes, keys
from .common import CHANCE, Chart, clickable, every_few
from .pig_maps import hold_line
from .plot import Plot, Table

if TYPE_CHECKING:
    from ..pig import Rules, Strategy

MAX_CELLS = 600
_MOVES = {"roll": "Roll", "hold": "Hold"}
_HEIGHT = 280
_INK = "currentColor"  # that of the page's text, in a light theme or a dark one
_FILL_OPACITY = 0.5  # so that the page's text can be read on either move's colour
_SMALLEST_TEXT, _LARGEST_TEXT = 8, 13  # in pixels
_DIGIT_WIDTH = 0.56  # as a share of the text's size


class Boundary(NamedTuple):
    """A first turn holds `at` a turn total, or `after` so many throws, whichever it has and comes to first."""

    at: int | None
    after: int | None

    @classmethod
    def of(cls, strategy: Strategy, rules: Rules) -> Boundary:
        from ..pig import HoldAfter, TurnSolution

        if isinstance(strategy, TurnSolution):
            return cls(strategy.threshold, len(strategy.rolls) - 1)
        if isinstance(strategy, HoldAfter):
            return cls(None, strategy.throws)
        return cls(int(hold_line(strategy, rules).hold_at.iloc[0]), None)


class TurnGrid(NamedTuple):
    """The cells that are drawn, each from `points` to `last`. Past `MAX_CELLS`, like ones in a row are joined.

    `hold_at` is the total at which Roll gives way to Hold, unless only the limit on throws ends the turn.
    """

    cells: pd.DataFrame
    is_joined: bool
    hold_at: int | None

    @classmethod
    def of(cls, cells: pd.DataFrame, up_to: int = 0) -> TurnGrid:
        """From a turn's frame, up to one throw past the last total at which to roll, and at least `up_to` a total."""
        rolls = cells.move == "roll"
        last_roll = int(cells.points[rolls].max())
        holds_by_choice = (~rolls & (cells.throws < cells.throws.max())).any()
        longest_throw = np.max(cells.points[cells.throws == 1].to_numpy(), initial=0)

        shown = cells.loc[cells.points <= max(last_roll + longest_throw, up_to), ["throws", "points", "move", "value"]]
        shown = shown.assign(move=shown.move.map(_MOVES), last=shown.points)
        is_joined = len(shown) > MAX_CELLS
        if is_joined:  # a row rolls up to some total, and holds from there on
            shown = shown.groupby(["throws", "move"], as_index=False).agg({"points": "min", "last": "max"})
        return cls(shown.reset_index(drop=True), is_joined, last_roll + 1 if holds_by_choice else None)


def turn_table(
    cells: pd.DataFrame,
    here: tuple[int, int] | None = None,
    *,
    beside: Mapping[str, tuple[Strategy, Rules]] | None = None,
) -> Chart:
    """The `frame()` of `pig.solve_turn`, with the cell `here` outlined: its throws made, and its points.

    Each named strategy `beside` it is a line, where its first turn holds under its own rules.
    """
    boundaries = {name: Boundary.of(*each) for name, each in (beside or {}).items()}
    return turn_table_plot(TurnGrid.of(cells, here[1] if here else 0), here, boundaries).chart()


def turn_table_plot(grid: TurnGrid, here: tuple[int, int] | None, boundaries: Mapping[str, Boundary]) -> Plot:
    return Plot(
        _turn_table,
        cells=grid.cells,
        here=pd.DataFrame([here], columns=["throws", "points"]) if here else None,
        lines=_lines(grid, boundaries) if boundaries else None,
        names=tuple(boundaries),
        is_joined=grid.is_joined,
        hold_at=grid.hold_at,
    )


def by_turns(table: pd.DataFrame, *, limit: float | None = None) -> Chart:
    """A table of `turns` and `win_probability`, and perhaps the `limit` that the chance tends to."""
    return by_turns_plot(table, limit=limit).chart()


def by_turns_plot(table: pd.DataFrame, *, limit: float | None = None) -> Plot:
    shown = table.iloc[:: every_few(len(table), 1000)]
    chances = shown.win_probability
    scale = axes.up_to_chances(chances) if limit is None else axes.around_chances(chances, limit)
    ends = pd.DataFrame({"end": scale.to_dict()["domain"], "endless_game": limit}, dtype=float)
    return Plot(_by_turns, chances=shown, ends=ends, has_limit=limit is not None, has_points=len(shown) <= 120)


def _by_turns(chances: Table, ends: Table, has_limit: bool, has_points: bool) -> Chart:
    """The axis of chances runs between two `ends`, which are unseen marks so that they can move."""

    def up(field: str) -> alt.Y:
        return alt.Y(f"{field}:Q", title="Chance", axis=axes.chances(), scale=alt.Scale(nice=True, zero=False))

    def tooltip(field: str) -> alt.Tooltip:
        return alt.Tooltip(f"{field}:Q", title="chance (exact)", format=CHANCE)

    across = alt.X("turns:Q", title="Turns", axis=axes.counts(), scale=alt.Scale(nice=False))
    line = alt.Chart(chances).mark_line(point=has_points)
    line = line.encode(across, up("win_probability"), tooltip=[alt.Tooltip("turns:Q"), tooltip("win_probability")])
    layers = [alt.Chart(ends).mark_rule(opacity=0, aria=False).encode(up("end"))]
    if has_limit:
        colour = keys.colours("kind", ["Exact", "The endless game"])
        line = line.transform_calculate(kind="'Exact'").encode(colour)
        endless = alt.Chart(ends).transform_calculate(kind="'The endless game'")
        dashed = endless.mark_rule(strokeDash=[5, 4], strokeWidth=2)
        layers.append(dashed.encode(up("endless_game"), colour, tooltip=tooltip("endless_game")))
    return alt.layer(*layers, line).properties(height=220)


def _lines(grid: TurnGrid, boundaries: Mapping[str, Boundary]) -> pd.DataFrame:
    """Each boundary as the corners of a line, which runs up beside its total and then left below its throws."""
    right = max(grid.cells["last"].max(), *(each.at or 0 for each in boundaries.values())) + 0.5
    top = max(grid.cells.throws.max(), *(each.after or 0 for each in boundaries.values())) + 0.5
    rows = []
    for name, (at, after) in boundaries.items():
        x = right if at is None else at - 0.5
        y = top if after is None else after - 0.5
        corners = [(x, y)]
        if at is not None:
            corners.insert(0, (x, -0.5))
        if after is not None:
            corners.append((-0.5, y))
        rows += [(name, order, *corner) for order, corner in enumerate(corners)]
    return pd.DataFrame(rows, columns=["scenario", "order", "x", "y"])


def _turn_table(
    cells: Table, here: Table | None, lines: Table | None, names: tuple[str, ...], is_joined: bool, hold_at: int | None
) -> Chart:
    key = [*_MOVES.values(), *names]
    tooltip = [alt.Tooltip("throws:Q"), alt.Tooltip("points:Q", title="turn total")]
    if is_joined:
        tooltip += [alt.Tooltip("last:Q", title="to"), alt.Tooltip("move:N")]
    else:
        tooltip += [alt.Tooltip("move:N"), alt.Tooltip("value:Q", title="worth", format=".4f")]
    filled = _boxes(cells, "last", reach=0.47).mark_rect(fillOpacity=_FILL_OPACITY, cursor="pointer", aria=False)
    layers = [clickable(filled.encode(keys.colours("move", key), tooltip=tooltip), "cell", ["throws", "points"])]

    if lines is not None:
        line = alt.Chart(lines).mark_line(strokeWidth=3)
        layers.append(line.encode(_total("x"), _throws("y"), keys.colours("scenario", key), order=alt.Order("order:Q")))
    elif hold_at is not None:
        one_row = alt.Chart(cells).transform_aggregate(rows="count()")  # which names no cell, should it be clicked
        once = one_row.transform_calculate(edge=f"{hold_at - 0.5}")
        layers.append(once.mark_rule(color=_INK, strokeWidth=2, aria=False).encode(_total("edge")))
    if lines is None and not is_joined:
        layers.append(_values(cells))
    if here is not None:
        layers.append(_boxes(here, "points", reach=0.5).mark_rect(filled=False, stroke=_INK, strokeWidth=2.5))
    return alt.layer(*layers).properties(height=_HEIGHT)


def _boxes(cells: Table, last: str, reach: float) -> Chart:
    """A box for each row, which has the same `reach` on every side of its cells' middles."""
    edges = alt.Chart(cells).transform_calculate(
        left=f"datum.points - {reach}",
        right=f"datum.{last} + {reach}",
        bottom=f"datum.throws - {reach}",
        top=f"datum.throws + {reach}",
    )
    return edges.encode(_total("left"), _throws("bottom"), x2=alt.X2("right"), y2=alt.Y2("top"))


def _values(cells: Table) -> Chart:
    """What each cell is worth, where there is room to read it. The text carries the cell, so a click on it counts."""
    fitting_across = f"width / (datum.highest + 1) / ({_DIGIT_WIDTH} * length(format(datum.highest, '.2f')))"
    fitting_up = "height / (datum.most + 1)"
    sized = (
        alt.Chart(cells)
        .transform_joinaggregate(highest="max(points)", most="max(throws)")
        .transform_calculate(size=f"min({fitting_across}, {fitting_up}, {_LARGEST_TEXT})")
        .transform_filter(f"datum.size >= {_SMALLEST_TEXT}")
        .transform_calculate(label="format(datum.value, datum.move == 'Hold' ? 'd' : '.2f')")
    )
    text = sized.mark_text(fontSize=alt.ExprRef("datum.size"), cursor="pointer", aria=False)
    return text.encode(_total("points"), _throws("throws"), text=alt.Text("label:N"))


def _total(field: str) -> alt.X:
    return alt.X(
        f"{field}:Q", title="Turn total", axis=axes.counts(grid=False), scale=alt.Scale(nice=False, zero=False)
    )


def _throws(field: str) -> alt.Y:
    scale = alt.Scale(nice=False, zero=False)
    return alt.Y(f"{field}:Q", title="Throws made", axis=axes.counts(grid=False), scale=scale)
