"""Every chart's colour key. It stands above the chart, where it fits a phone."""

import json
from collections.abc import Iterable, Sequence
from typing import Any

import altair as alt
import numpy as np

from . import axes, wrapping
from .common import Chart

_LETTERS, _FEWER_LETTERS = 32, 20  # in a line of a name: usually, and where a wide axis leaves little room
_LETTER_WIDTH, _SWATCH_WIDTH, _GAP = 6.8, 18, 10  # pixels
_CHANCES_IN_KEY = 5

# Vega lays a chart out before it knows how much the axes take from the width. Counting the room for a key in coarse
# steps gives the same number of rows before and after.
_ROOM = "(width < 400 ? min(width, 260) : 200 * floor(width / 200))"


def colours(field: str, names: Iterable[str]) -> alt.Color:
    """Colour by a category, in a theme's colours. The key has as many columns as fit, and every name in full."""
    names = list(names)
    return alt.Color(f"{field}:N", scale=alt.Scale(domain=names), legend=_key_of(names))


def fills(field: str, names: Iterable[str]) -> alt.Fill:
    """The same, in a chart whose `color` is taken by `shades`."""
    names = list(names)
    return alt.Fill(f"{field}:N", scale=alt.Scale(domain=names), legend=_key_of(names))


def coloured(marks: Chart, word: str, channel: str = "color") -> Chart:
    """The marks in the colour that goes with a word, such as "Cost", for a chart that needs no key.

    Their edges take it if the `channel` is "stroke".
    """
    colour = {"field": "meaning", "type": "nominal", "scale": {"domain": [word]}, "legend": None}
    return marks.transform_calculate(meaning=json.dumps(word)).encode(**{channel: colour})


def shades(field: str, scale: alt.Scale, samples: Sequence[float], **options: Any) -> alt.Color:
    """Colour by a number, in a theme's shades. The key has a swatch for each of the `samples`.

    It is no gradient, because Vega refers to a gradient by the page's address. Such a key goes blank when the address
    changes, and in a saved picture.
    """
    swatches = {"type": "symbol", "symbolType": "square", "symbolSize": 170, "symbolStrokeWidth": 0}
    spacing = {"labelFontSize": 12, "labelOffset": 3, "columnPadding": 6}
    key = _key(values=list(samples), format=axes.ALL_DIGITS, **swatches, **spacing, **options)
    return alt.Color(f"{field}:Q", scale=scale, legend=key)


def chance_shades(field: str, ends: tuple[float, float] = (0, 1), **options: Any) -> alt.Color:
    """Colour by a chance, which lies between the `ends`."""
    samples = np.linspace(*ends, _CHANCES_IN_KEY).round(10).tolist()
    return shades(field, alt.Scale(domain=list(ends)), samples, labelExpr=axes.PERCENT, **options)


def ink(field: str) -> alt.ColorValue:
    """Black or white, whichever reads better on the `shades` of this field. One of them always meets WCAG AA.

    The shades must be the only `color` scale of a chart that stands alone, for Vega to know them by that name.
    """
    shade = f"scale('color', datum.{field})"
    return alt.ColorValue(alt.ExprRef(f"contrast('white', {shade}) > contrast('black', {shade}) ? 'white' : 'black'"))


def sizes(field: str, title: str) -> alt.Size:
    """Size by a number."""
    key = _key(title=title, format=axes.ALL_DIGITS, tickCount=2)
    return alt.Size(f"{field}:Q", title=title, scale=alt.Scale(range=[20, 300]), legend=key)


def _key_of(names: list[str]) -> alt.Legend:
    longest_lines = [max(map(len, wrapping.lines(name, _LETTERS))) for name in names]
    widths = [_SWATCH_WIDTH + round(_LETTER_WIDTH * letters) for letters in longest_lines]
    widest = max(widths, default=_SWATCH_WIDTH)
    one_row = sum(widths) + _GAP * (len(widths) - 1)
    fitting = f"{_ROOM} < {one_row} ? max(floor(({_ROOM} + {_GAP}) / {widest + _GAP}), 1) : 0"  # 0 is one row
    is_cramped = f"width < {widest}"
    lines = f"{is_cramped} ? {wrapping.label_lines(_FEWER_LETTERS)} : {wrapping.label_lines(_LETTERS)}"
    return _key(labelExpr=lines, columns=alt.ExprRef(fitting), columnPadding=_GAP)


def _key(**options: Any) -> alt.Legend:
    usual: dict[str, Any] = {"title": None, "orient": "top", "labelLimit": 0, "symbolOpacity": 1, "rowPadding": 3}
    return alt.Legend(**usual | options)
