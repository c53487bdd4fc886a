"""What all charts share. A chart function takes frames and returns an altair chart, and never calls Streamlit."""

import math
from typing import Any

import altair as alt
import numpy as np
import pandas as pd
from numpy.typing import NDArray

from . import wrapping

Chart = Any  # altair's layered and concatenated charts have no useful common type

GREY = "#8c8c8c"  # for guides. It shows on a light page and a dark one. Every other colour is the theme's.
WIDTH = 720
CHANCE = ".5~p"  # the format of a chance in a tooltip: by significant digits, so that a rare one is not 0%
TARGETS = "targets"  # the name of the marks that take a click
_TITLE_LETTERS, _SUBTITLE_LETTERS = 38, 52  # in a line that fits a phone


def titled(chart: Chart, title: str, *settings: str) -> Chart:
    """The chart under a title and a line for each of its `settings`, so that it makes sense wherever it is pasted."""
    lines = wrapping.lines(title, _TITLE_LETTERS)
    heading = alt.Title(
        lines if len(lines) > 1 else title,
        subtitle=[line for setting in settings if setting for line in wrapping.lines(setting, _SUBTITLE_LETTERS)],
        anchor="start",
        fontSize=15,
        subtitleFontSize=12,
        offset=6,
    )
    is_one_view = isinstance(chart, alt.Chart | alt.LayerChart)
    if is_one_view and chart.width is alt.Undefined:
        return chart.properties(title=heading, width=WIDTH)
    return chart.properties(title=heading)


def clickable(marks: Chart, selection: str, fields: list[str], *, nearest: bool = False) -> Chart:
    """A click on one of the `marks`, or with `nearest` anywhere near it, puts its `fields` in the named selection.

    A double click, which would otherwise clear it, counts as one.
    """
    point = alt.selection_point(selection, fields=fields, nearest=nearest, toggle=False, clear=False)
    return marks.properties(name=TARGETS).add_params(point)


def ring(place: pd.DataFrame | alt.NamedData) -> list[Chart]:
    """A ring at `x` and `y` that shows on any colour. It is hollow, since its cell may differ from all the others."""
    spot = alt.Chart(place).encode(x=alt.X("x:Q"), y=alt.Y("y:Q"))
    looks: dict[str, Any] = {"size": 190, "filled": False, "opacity": 1, "tooltip": False, "aria": False}
    return [
        spot.mark_point(stroke="white", strokeWidth=5, **looks),
        spot.mark_point(stroke="black", strokeWidth=2, **looks),
    ]


def every_few(count: int, most: int) -> int:
    """The step that picks at most `most` of `count` things.

    >>> every_few(100, 100), every_few(101, 100)
    (1, 2)
    """
    return max(math.ceil(count / most), 1)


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
