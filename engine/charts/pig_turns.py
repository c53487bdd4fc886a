"""Charts of one turn of Pig, and of games with a limit on turns."""

import altair as alt
import numpy as np
import pandas as pd

from . import axes, keys
from .common import BLUE, CHANCE, RED, Chart, clickable, every_few, runs

MAX_CELLS = 4_000
_MOST_ROWS, _MOST_COLUMNS = 70, 16  # in a table whose cells have room to show their values
_ROW_HEIGHT = 18
_NO_CELL = -1  # beside 0 for continuing and 1 for stopping
_CONTINUE_STOP = {"Continue": "#8ec8ee", "Stop": "#f3cd77"}
_LABELS = {"roll": "Continue", "hold": "Stop"}


def worth_showing(cells: pd.DataFrame) -> pd.DataFrame:
    """The rows of a turn's frame up to one throw past the last total at which to continue."""
    longest_throw = np.max(cells[cells.throws == 1].points.to_numpy(), initial=0)
    highest = int(cells[cells.move == "roll"].points.max() + longest_throw)
    return cells[cells.points <= highest]


def turn_table(cells: pd.DataFrame, here: tuple[int, int] | None = None) -> Chart:
    """The `frame()` of `pig.solve_turn`, with the cell `here` outlined: its throws made, and its points.

    Points run down the page, so that it fits a phone. Past `MAX_CELLS`, like cells are drawn as one.
    """
    cells = worth_showing(cells)
    cells = cells.assign(move=cells.move.map(_LABELS))
    if len(cells) > MAX_CELLS:
        return _merged_table(cells)
    rows, columns = cells.points.max() + 1, cells.throws.max() + 1
    totals = list(range(rows)) if rows <= MAX_CELLS else sorted(set(cells.points.tolist()))
    base = alt.Chart(cells).encode(
        _throws(),
        alt.Y("points:O", title="Points so far", scale=alt.Scale(domain=totals), axis=axes.columns()),
    )
    tooltip = [
        alt.Tooltip("throws:Q"),
        alt.Tooltip("points:Q"),
        alt.Tooltip("move:N"),
        alt.Tooltip("value:Q", title="value (exact)", format=".4f"),
    ]
    layers = [base.mark_rect().encode(keys.colours("move", _CONTINUE_STOP))]
    if rows <= _MOST_ROWS and columns <= _MOST_COLUMNS:
        size = alt.ExprRef(f"min(12, width / {columns} / 2.9)")  # "12.34" is about 2.9 times as wide as its font size
        layers.append(base.mark_text(color="#1c1c1c", fontSize=size).encode(text=alt.Text("value:Q", format=".2f")))
    if here:
        outlined = base.transform_filter(f"datum.throws == {here[0]} && datum.points == {here[1]}")
        layers.append(outlined.mark_rect(filled=False, stroke=RED, strokeWidth=2.5))
    targets = base.mark_rect(opacity=0, cursor="pointer", aria=False).encode(tooltip=tooltip)
    layers.append(clickable(targets, "cell", ["throws", "points"]))
    return alt.layer(*layers).properties(height=_ROW_HEIGHT * min(len(totals), _MOST_ROWS))


def by_turns(table: pd.DataFrame, *, limit: float | None = None) -> Chart:
    """A table of `turns` and `win_probability`, and perhaps the `limit` that the chance tends to."""
    shown = table.iloc[:: every_few(len(table), 1000)]
    chances = shown.win_probability
    scale = axes.up_to_chances(chances) if limit is None else axes.around_chances(chances, limit)
    up = alt.Y("win_probability:Q", title="Chance", axis=axes.chances(), scale=scale)
    tooltip = alt.Tooltip("win_probability:Q", title="chance (exact)", format=CHANCE)
    across = alt.X("turns:Q", title="Turns", axis=axes.counts(), scale=alt.Scale(nice=False))
    line = alt.Chart(shown).mark_line(point=len(shown) <= 120, color=BLUE)
    line = line.encode(across, up, tooltip=[alt.Tooltip("turns:Q"), tooltip])
    if limit is not None:
        endless = alt.Chart(pd.DataFrame({"win_probability": [limit], "kind": "The endless game"}))
        dashed = endless.mark_rule(strokeDash=[5, 4], strokeWidth=2)
        line += dashed.encode(up, keys.colours("kind", {"The endless game": RED}), tooltip=tooltip)
    return line.properties(height=220)


def _merged_table(cells: pd.DataFrame) -> Chart:
    """A rectangle for each stretch of totals with one move. It also covers the totals between that cannot occur."""
    moves = cells.assign(stops=cells.move == "Stop").pivot(index="throws", columns="points", values="stops")
    filled = moves.astype(float).ffill(axis=1, limit_area="inside").fillna(_NO_CELL)
    table = runs(filled.to_numpy(), "throws", "first", "stops").query(f"stops != {_NO_CELL}")
    totals = moves.columns.to_numpy()
    table = table.assign(first=totals[table["first"]], last=totals[table.first_last])
    table = table.assign(move=np.where(table.stops, "Stop", "Continue"), end=table["last"] + 1).head(MAX_CELLS)
    down = alt.Y("first:Q", title="Points so far", axis=axes.counts(), scale=alt.Scale(reverse=True, nice=False))
    tooltip = [
        alt.Tooltip("throws:Q"),
        alt.Tooltip("move:N"),
        alt.Tooltip("first:Q", title="from"),
        alt.Tooltip("last:Q", title="to"),
    ]
    stretches = alt.Chart(table).mark_rect()
    return stretches.encode(
        _throws(), down, keys.colours("move", _CONTINUE_STOP), y2=alt.Y2("end"), tooltip=tooltip
    ).properties(height=420)


def _throws() -> alt.X:
    return alt.X("throws:O", title="Throws made", axis=axes.columns(orient="top"))
