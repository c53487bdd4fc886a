"""What all charts share. A chart function takes frames and returns an altair chart, and never calls Streamlit."""

import math
import textwrap
from collections.abc import Iterable, Mapping
from itertools import cycle
from typing import Any

import altair as alt
import numpy as np
import pandas as pd
from numpy.typing import NDArray

Chart = Any  # altair's layered and concatenated charts have no useful common type

# After Okabe and Ito's colour-blind-safe palette. Each reads on white and on the dark theme.
BLUE, ORANGE, GREEN, PINK, RED, SKY, GREY = "#1f83c3", "#e69f00", "#009e73", "#cc79a7", "#d55e00", "#56b4e9", "#8c8c8c"
ROLL_HOLD = {"Roll": BLUE, "Hold": ORANGE}
HEIGHT, WIDTH = 360, 720
CHANCE = ".5~p"  # the format of a chance in a tooltip: by significant digits, so that a rare one is not 0%
_MOVES_DRAWN = 10
_PHONE_LINE = 60  # characters


def colours(field: str, palette: Mapping[str, str]) -> alt.Color:
    """Colour by a category, with the legend above the chart, where it fits a phone."""
    scale = alt.Scale(domain=list(palette), range=list(palette.values()))
    row_width = 7 * sum(map(len, palette)) + 30 * len(palette)
    columns = alt.ExprRef(f"width < {row_width} ? (2 * width < {row_width} || {len(palette)} == 2 ? 1 : 2) : 0")
    legend = alt.Legend(title=None, orient="top", labelLimit=240, symbolOpacity=1, columns=columns, columnPadding=10)
    return alt.Color(f"{field}:N", scale=scale, legend=legend)


def in_order(names: Iterable[str]) -> dict[str, str]:
    """A palette for things that are compared. Each keeps its colour as more are added after it."""
    return dict(zip(names, cycle((BLUE, ORANGE, GREEN, PINK, RED, GREY, SKY))))


def titled(chart: Chart, title: str, *settings: str) -> Chart:
    """The chart under a title and a line for each of its `settings`, so that it makes sense wherever it is pasted."""
    lines = [line for setting in settings for line in textwrap.wrap(setting, _PHONE_LINE)]
    heading = alt.Title(
        title, subtitle=lines, anchor="start", fontSize=15, subtitleFontSize=12, subtitleColor=GREY, offset=6
    )
    return chart.properties(
        config=alt.Config(legend=alt.LegendConfig(offset=6, padding=0)),
        title=heading,
        width=WIDTH,
        autosize=alt.AutoSizeParams(type="fit-x", contains="padding"),
        usermeta={"embedOptions": {"renderer": "svg"}},
    )


def clickable(marks: Chart, selection: str, fields: list[str], *, nearest: bool = False) -> Chart:
    """A click on one of the `marks`, or with `nearest` anywhere near it, puts its `fields` in the named selection."""
    point = alt.selection_point(selection, fields=fields, nearest=nearest, toggle=False)
    return marks.properties(name="targets").add_params(point)


def every_few(count: int, most: int) -> int:
    """The step that picks at most `most` of `count` things.

    >>> every_few(100, 100), every_few(101, 100)
    (1, 2)
    """
    return max(math.ceil(count / most), 1)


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
