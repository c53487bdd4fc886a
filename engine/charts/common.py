"""What all charts share. A chart function takes frames and returns an altair chart, and never calls Streamlit."""

import math
from collections.abc import Iterable
from itertools import cycle
from typing import Any

import altair as alt
import numpy as np
import pandas as pd
from numpy.typing import NDArray

from . import axes, wrapping

Chart = Any  # altair's layered and concatenated charts have no useful common type

# After Okabe and Ito's colour-blind-safe palette. Each reads on white and on the dark theme.
BLUE, ORANGE, GREEN, PINK, RED, SKY, GREY = "#1f83c3", "#e69f00", "#009e73", "#cc79a7", "#d55e00", "#56b4e9", "#8c8c8c"
ROLL_HOLD = {"Roll": BLUE, "Hold": ORANGE}
HEIGHT, WIDTH = 360, 720
FIT_WIDTH = alt.AutoSizeParams(type="fit-x", contains="padding")  # titles and keys take nothing from the height
CHANCE = ".5~p"  # the format of a chance in a tooltip: by significant digits, so that a rare one is not 0%
TARGETS = "targets"  # the name of the marks that take a click
_MOVES_DRAWN = 10
_TITLE_LETTERS, _SUBTITLE_LETTERS = 38, 52  # in a line that fits a phone


def in_order(names: Iterable[str]) -> dict[str, str]:
    """A palette for things that are compared. Each keeps its colour as more are added after it."""
    return dict(zip(names, cycle((BLUE, ORANGE, GREEN, PINK, RED, GREY, SKY))))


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
    """A click on one of the `marks`, or with `nearest` anywhere near it, puts its `fields` in the named selection."""
    point = alt.selection_point(selection, fields=fields, nearest=nearest, toggle=False)
    return marks.properties(name=TARGETS).add_params(point)


def every_few(count: int, most: int) -> int:
    """The step that picks at most `most` of `count` things.

    >>> every_few(100, 100), every_few(101, 100)
    (1, 2)
    """
    return max(math.ceil(count / most), 1)


def move_costs(moves: Iterable[str], costs: Iterable[float], title: str) -> Chart:  # TEMPORARY: see move_costs.py
    """The leading moves, each with how far it falls short of the best."""
    table = pd.DataFrame({"move": moves, "cost": costs})
    heading = [title, f"(best {_MOVES_DRAWN} moves)"] if len(table) > _MOVES_DRAWN else title
    shown = table.head(_MOVES_DRAWN)
    shown = shown.assign(label=[f"{cost:.3g}" if cost else "best" for cost in shown.cost])
    room_for_labels = alt.Scale(domain=[0, 1.2 * shown.cost.max() or 1])
    base = alt.Chart(shown).encode(
        alt.X("cost:Q", title=heading, scale=room_for_labels, axis=axes.numbers(tickCount=6)),
        alt.Y("move:N", sort=None, title=None, axis=axes.names()),
        tooltip=["move:N", alt.Tooltip("cost:Q", format=".6~g")],
    )
    labels = base.mark_text(align="left", dx=4, color=GREY).encode(text="label:N")
    return (base.mark_bar(color=ORANGE) + labels).properties(height=80 + axes.height_for(shown.move, 26))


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
