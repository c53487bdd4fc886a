"""Every chart's colour key. It stands above the chart, where it fits a phone."""

from collections.abc import Iterable, Sequence
from typing import Any

import altair as alt

from . import axes, wrapping

_LETTERS, _FEWER_LETTERS = 32, 20  # in a line of a name: usually, and where a wide axis leaves little room
_LETTER_WIDTH, _SWATCH_WIDTH, _GAP = 7, 20, 10  # pixels

# Vega lays a chart out before it knows how much the axes take from the width. Counting the room for a key in coarse
# steps gives the same number of rows before and after.
_ROOM = "(width < 400 ? min(width, 250) : 200 * floor(width / 200))"


def colours(field: str, names: Iterable[str]) -> alt.Color:
    """Colour by a category, in a theme's colours. The key has as many columns as fit, and every name in full."""
    names = list(names)
    longest_lines = [max(map(len, wrapping.lines(name, _LETTERS))) for name in names]
    widths = [_SWATCH_WIDTH + _LETTER_WIDTH * letters + _GAP for letters in longest_lines]
    widest = max(widths, default=_SWATCH_WIDTH)
    fitting = f"{_ROOM} < {sum(widths)} ? max(floor({_ROOM} / {widest}), 1) : 0"  # 0 is one row
    is_cramped = f"width < {widest - _GAP}"
    lines = f"{is_cramped} ? {wrapping.label_lines(_FEWER_LETTERS)} : {wrapping.label_lines(_LETTERS)}"
    key = _key(labelExpr=lines, columns=alt.ExprRef(fitting), columnPadding=_GAP)
    return alt.Color(f"{field}:N", scale=alt.Scale(domain=names), legend=key)


def meaning(name: str) -> alt.ColorDatum:
    """The colour that goes with a word, such as "Cost", for a chart that has one kind of mark and needs no key."""
    return alt.ColorDatum(name, type="nominal", scale=alt.Scale(domain=[name]), legend=None)


def shades(field: str, scale: alt.Scale, samples: Sequence[float], **options: Any) -> alt.Color:
    """Colour by a number. The key has a swatch for each of the `samples`.

    It is no gradient, because Vega refers to a gradient by the page's address. Such a key goes blank when the address
    changes, and in a saved picture.
    """
    swatches = {"type": "symbol", "symbolType": "square", "symbolSize": 170, "symbolStrokeWidth": 0}
    spacing = {"labelFontSize": 12, "labelOffset": 3, "columnPadding": 6}
    key = _key(values=list(samples), format=axes.ALL_DIGITS, **swatches, **spacing, **options)
    return alt.Color(f"{field}:Q", scale=scale, legend=key)


def chance_shades(field: str, **options: Any) -> alt.Color:
    """Colour by a chance of winning: orange for a loss, and blue for a win."""
    scale = alt.Scale(scheme="blueorange", domain=[0, 1], reverse=True)
    return shades(field, scale, [0, 0.25, 0.5, 0.75, 1], labelExpr=axes.PERCENT, **options)


def sizes(field: str, title: str) -> alt.Size:
    """Size by a number."""
    key = _key(title=title, format=axes.ALL_DIGITS, tickCount=2)
    return alt.Size(f"{field}:Q", title=title, scale=alt.Scale(range=[20, 300]), legend=key)


def _key(**options: Any) -> alt.Legend:
    usual: dict[str, Any] = {"title": None, "orient": "top", "labelLimit": 0, "symbolOpacity": 1, "rowPadding": 3}
    return alt.Legend(**usual | options)
