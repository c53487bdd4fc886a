"""What all charts share. A chart function takes frames and returns an altair chart, and never calls Streamlit."""

from collections.abc import Iterable, Mapping
from typing import Any

import altair as alt
import numpy as np
import pandas as pd
from numpy.typing import NDArray

from . import quick_altair

Chart = Any  # altair's layered and concatenated charts have no useful common type

# After Okabe and Ito's colour-blind-safe palette. Each reads on white and on the dark theme.
BLUE, ORANGE, GREEN, PINK, RED, SKY, GREY = "#1f83c3", "#e69f00", "#009e73", "#cc79a7", "#d55e00", "#56b4e9", "#8c8c8c"
ROLL_HOLD = {"Roll": BLUE, "Hold": ORANGE}
HEIGHT = 360
_MOVES_DRAWN = 10

quick_altair.enable()


def colours(field: str, palette: Mapping[str, str]) -> alt.Color:
    """Colour by a category, with the legend above the chart, where it fits a phone."""
    scale = alt.Scale(domain=list(palette), range=list(palette.values()))
    row_width = 7 * sum(map(len, palette)) + 30 * len(palette)
    columns = alt.ExprRef(f"width < {row_width} ? (2 * width < {row_width} || {len(palette)} == 2 ? 1 : 2) : 0")
    legend = alt.Legend(title=None, orient="top", labelLimit=240, symbolOpacity=1, columns=columns, columnPadding=10)
    return alt.Color(f"{field}:N", scale=scale, legend=legend)


def whole_axis(**options: Any) -> alt.Axis:
    """An axis for counts, with no ticks between them."""
    return alt.Axis(format=",d", tickMinStep=1, **options)


def move_costs(moves: Iterable[str], costs: Iterable[float], title: str) -> Chart:
    """The leading moves, each with how far it falls short of the best."""
    table = pd.DataFrame({"move": moves, "cost": costs})
    title += f" (best {_MOVES_DRAWN} moves)" * (len(table) > _MOVES_DRAWN)
    shown = table.head(_MOVES_DRAWN)
    shown = shown.assign(label=[f"{cost:.3g}" if cost else "best" for cost in shown.cost])
    room_for_labels = alt.Scale(domain=[0, 1.2 * shown.cost.max() or 1])
    base = alt.Chart(shown).encode(
        alt.X("cost:Q", title=title, scale=room_for_labels, axis=alt.Axis(tickCount=6)),
        alt.Y("move:N", sort=None, title=None, axis=alt.Axis(labelLimit=200, labelOverlap=False)),
        tooltip=["move:N", alt.Tooltip("cost:Q", format=".6~g")],
    )
    labels = base.mark_text(align="left", dx=4, color=GREY).encode(text="label:N")
    return (base.mark_bar(color=ORANGE) + labels).properties(height=70 + 26 * len(shown))


def runs(grid: NDArray[Any], x: str, y: str, value: str) -> pd.DataFrame:
    """Merge each column's equal neighbours in `grid[x, y]` into one rectangle: browsers are slow past 10,000.

    A run covers `y` to `y_last`, inclusive.

    >>> runs(np.array([[7, 7, 8]]), "score", "total", "move").to_dict("list")
    {'score': [0, 0], 'total': [0, 2], 'total_last': [1, 2], 'move': [7, 8]}
    """
    edges = np.ones((grid.shape[0], grid.shape[1] + 1), dtype=bool)
    edges[:, 1:-1] = grid[:, 1:] != grid[:, :-1]
    columns, firsts = np.nonzero(edges[:, :-1])
    lasts = np.nonzero(edges[:, 1:])[1]
    return pd.DataFrame({x: columns, y: firsts, f"{y}_last": lasts, value: grid[columns, firsts]})
