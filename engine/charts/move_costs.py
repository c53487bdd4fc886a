"""What each move costs, in any game."""

from collections.abc import Iterable

import altair as alt
import pandas as pd

from . import axes, keys
from .common import Chart
from .plot import Plot, Table

_MOVES_DRAWN = 10
_ROW_HEIGHT = 26
_ROOM_FOR_LABELS = 1.2  # the axis is so many times as long as the longest bar


def move_costs_plot(moves: Iterable[str], costs: Iterable[float], title: str) -> Plot:
    """The leading moves, each with how far it falls short of the best. The `title` names the axis."""
    pairs = list(zip(moves, costs, strict=True))
    shown = pairs[:_MOVES_DRAWN]
    axis_end = _ROOM_FOR_LABELS * max((cost for _, cost in shown), default=0) or 1.0
    rows = [(rank, move, cost, f"{cost:.3g}" if cost else "best", axis_end) for rank, (move, cost) in enumerate(shown)]
    bars = pd.DataFrame(rows, columns=["rank", "move", "cost", "label", "axis_end"])
    height = axes.height_for([move for move, _ in shown], _ROW_HEIGHT)
    return Plot(_costs, bars=bars, title=title, is_cut_short=len(pairs) > len(shown), height=height)


def _costs(bars: Table, title: str, is_cut_short: bool, height: int) -> Chart:
    heading = [title, f"(best {_MOVES_DRAWN} moves)"] if is_cut_short else title

    def across(field: str) -> alt.X:
        return alt.X(f"{field}:Q", title=heading, scale=alt.Scale(nice=False), axis=axes.numbers(tickCount=6))

    in_order = alt.EncodingSortField("rank", op="min")
    moves = alt.Chart(bars).encode(
        across("cost"),
        alt.Y("move:N", sort=in_order, title=None, axis=axes.names()),
        tooltip=[alt.Tooltip("move:N"), alt.Tooltip("cost:Q", format=".6~g")],
    )
    return alt.layer(
        keys.coloured(moves.mark_bar(), "Cost"),
        moves.mark_text(align="left", dx=4).encode(text=alt.Text("label:N")),
        alt.Chart(bars)
        .transform_filter("datum.rank == 0")
        .mark_point(opacity=0, aria=False)
        .encode(across("axis_end")),
    ).properties(height=height)
