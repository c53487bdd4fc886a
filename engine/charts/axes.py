"""Every chart's axes, and the ranges that they cover.

Vega picks round numbers for the ticks. Each label here has all the digits of its tick, so no two can read the same. A
tick that the quantity cannot take, such as half a turn or a chance of 110%, is not drawn.
"""

import math
from collections.abc import Iterable
from typing import Any

import altair as alt
import numpy as np
from numpy.typing import ArrayLike

from . import wrapping

ALL_DIGITS = ",.12~g"  # enough for any round number, and too few to show a float's rounding error
PERCENT = f"format(100 * datum.value, '{ALL_DIGITS}') + '%'"

_NARROWEST = 1e-4  # an axis spans at least this share of its values, or rounding error would look like a trend
_MARGIN = 0.04  # of an axis's length, between the data and each end
_MOST_LOG_TICKS = 9
_NAME_LETTERS, _LINE_HEIGHT = 22, 13


def counts(**options: Any) -> alt.Axis:
    """An axis for turns, points and other whole numbers."""
    is_whole = "datum.value >= 0 && datum.value % 1 == 0"
    return _only_where(is_whole, "datum.label", format=",d", tickMinStep=1, **options)


def whole_numbers(**options: Any) -> alt.Axis:
    """Like `counts`, for a quantity that may be negative."""
    return _only_where("datum.value % 1 == 0", "datum.label", format=",d", tickMinStep=1, **options)


def chances(**options: Any) -> alt.Axis:
    """An axis for chances and shares, in percent."""
    return _only_where("inrange(datum.value, [0, 1])", PERCENT, format=".12~p", **options)


def numbers(**options: Any) -> alt.Axis:
    """An axis for any other quantity, such as a mean."""
    return _axis(**{"format": ALL_DIGITS} | options)


def columns(**options: Any) -> alt.Axis:
    """An axis for a row of bars or cells with short labels. Where they are crowded, only some are labelled."""
    return _axis(**{"labelAngle": 0} | options)


def names() -> alt.Axis:
    """An axis for rows that each have a name, which is written in full, on several lines if need be."""
    lines = wrapping.label_lines(_NAME_LETTERS)
    centred = alt.ExprRef(f"(1 - length({lines})) * {_LINE_HEIGHT / 2}")
    return _axis(labelExpr=lines, labelLineHeight=_LINE_HEIGHT, labelOffset=centred, labelOverlap=False)


def height_for(rows: Iterable[str], least: int) -> int:
    """The pixels that these rows need along an axis of `names`, if each is at `least` so high."""
    lines = [len(wrapping.lines(name, _NAME_LETTERS)) for name in rows]
    return len(lines) * max(least, _LINE_HEIGHT * max(lines, default=1) + 8)


def around(*values: ArrayLike, within: tuple[float, float] = (-math.inf, math.inf), **options: Any) -> alt.Scale:
    """A scale that closes in on all the `values`, and stays `within` the possible ones.

    >>> around([10, 20], 35).domain, around([0.5, 1], within=(0, 1)).domain
    ([9.0, 36.0], [0.48, 1])
    """
    low, high = _ends(values)
    least_span = _NARROWEST * max(abs(low), abs(high)) or 1
    margin = max(_MARGIN * (high - low), (least_span - (high - low)) / 2)
    domain = [max(low - margin, within[0]), min(high + margin, within[1])]
    return alt.Scale(domain=domain, nice=True, zero=False, **options)


def around_chances(*values: ArrayLike) -> alt.Scale:
    return around(*values, within=(0, 1))


def up_to_chances(*values: ArrayLike) -> alt.Scale:
    """A scale from 0 to the greatest of these chances. If they are all 0, it runs to 100%."""
    _, high = _ends(values)
    return alt.Scale(domain=[0, min(high, 1) or 1], nice=True)


def logarithmic(*values: ArrayLike) -> tuple[alt.Scale, list[float]]:
    """A log scale around the positive `values`, and the round numbers to label on it.

    >>> logarithmic([300, 4000])[1], logarithmic([1, 1e12])[1]
    ([500.0, 1000.0, 2000.0], [1.0, 100.0, 10000.0, 1000000.0, 100000000.0, 10000000000.0, 1000000000000.0])
    """
    low, high = _ends(values, above=0)
    margin = max((high / low) ** _MARGIN, math.sqrt(6 * low / high))  # a range of six times holds two ticks
    low, high = low / margin, high * margin
    powers = range(math.floor(math.log10(low)), math.ceil(math.log10(high)))
    ticks = [float(f"{digit}e{power}") for power in powers for digit in (1, 2, 5)]
    ticks = [tick for tick in ticks if low <= tick <= high]
    if len(ticks) > _MOST_LOG_TICKS:
        step = math.ceil((len(powers) - 1) / _MOST_LOG_TICKS)
        ticks = [float(f"1e{power}") for power in powers[1:] if power % step == 0]
    return alt.Scale(type="log", domain=[low, high], nice=False), ticks


def _ends(values: Iterable[ArrayLike], above: float = -math.inf) -> tuple[float, float]:
    every = np.concatenate([np.asarray(each, dtype=float).ravel() for each in values])
    drawn = every[np.isfinite(every) & (every > above)]
    return (float(drawn.min()), float(drawn.max())) if len(drawn) else (1.0, 1.0)


def _only_where(is_possible: str, label: str, **options: Any) -> alt.Axis:
    """`is_possible` and `label` are Vega expressions about a tick."""
    seen = {"condition": {"test": is_possible, "value": 1}, "value": 0}
    return _axis(labelExpr=f"{is_possible} ? {label} : ''", gridOpacity=seen, tickOpacity=seen, **options)


def _axis(**options: Any) -> alt.Axis:
    usual: dict[str, Any] = {"labelLimit": 0, "labelOverlap": True, "labelSeparation": 5}  # a limit of 0 is no limit
    usual |= {"labelPadding": 5, "titlePadding": 7}  # a phone has no room for Streamlit's 16 pixels
    if "values" in options:
        usual["tickCount"] = len(options["values"])  # or Vega would drop some that have room
    return alt.Axis(**usual | options)
