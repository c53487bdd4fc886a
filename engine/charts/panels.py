"""Two charts in one, so that pointing at one can redraw the other without asking a server.

They stand side by side, or one above the other on a phone. Vega-Lite's own concatenation cannot change with the width,
so both are layers of one chart, and each has scales that cover only its share of the pixels.
"""

import re
from collections.abc import Callable
from itertools import count
from typing import Any, ClassVar, NamedTuple

import altair as alt
import pandas as pd

from . import axes
from .combining import EXPRESSIONS, KEYS_APART, POINTED, Combinable, Spec, grouped, rewrite, units
from .common import WIDTH, Chart

AxisKind = Callable[..., alt.Axis]  # such as `axes.counts` or `axes.chances`

_NARROW, _HEIGHT = 480, 280  # pixels
_IS_NARROW = f"width < {_NARROW}"
_GUTTER = 36  # half of the room between the panels, which holds an axis
_HEADING = 20
_KEY = 22  # the height of a key of one row
_TICKS = 7
_FIT_WIDTH = {"type": "fit-x", "contains": "padding"}  # titles and keys take nothing from the height
_HEADING_STYLE, _SHOWN = "heading", "shown"
_PLACES_OF_NAMES = ("name", "param", *EXPRESSIONS)
_charts_drawn = count(1)


class Panel(NamedTuple):
    """The edges of a chart's share, as Vega expressions in pixels."""

    left: str
    right: str
    top: str
    bottom: str

    def x(self, field: str, title: str, scale: alt.Scale | None = None, kind: AxisKind = axes.counts) -> alt.X:
        """The horizontal position. The `scale` is by default as wide as the data."""
        axis = kind(orient="bottom", offset=alt.ExprRef(f"({self.bottom}) - height"), grid=False, tickCount=_TICKS)
        return alt.X(f"{field}:Q", title=title, axis=axis, scale=_between(self.left, self.right, scale))

    def y(self, field: str, title: str, scale: alt.Scale | None = None, kind: AxisKind = axes.counts) -> alt.Y:
        axis = kind(orient="left", offset=alt.ExprRef(f"-({self.left})"), grid=self == WHOLE, tickCount=_TICKS)
        return alt.Y(f"{field}:Q", title=title, axis=axis, scale=_between(self.bottom, self.top, scale))

    def full_height(self) -> dict[str, Any]:
        """The properties of a mark that runs from the top of the panel to its bottom."""
        return {"y": alt.ExprRef(self.top), "y2": alt.ExprRef(self.bottom)}

    def full_width(self) -> dict[str, Any]:
        return {"x": alt.ExprRef(self.left), "x2": alt.ExprRef(self.right)}

    def heading(self, text: str, data: Chart = None) -> Chart:
        """A line above the panel. `text` is a Vega expression, which may use the one row of `data`."""
        place: dict[str, Any] = {"x": alt.ExprRef(self.left), "y": alt.ExprRef(f"({self.top}) - 8")}
        base = alt.Chart(pd.DataFrame({"row": [0]})) if data is None else data
        words = base.transform_calculate(heading=text).mark_text(
            align="left", baseline="bottom", fontSize=12, fontWeight="bold", style=_HEADING_STYLE, **place
        )
        return words.encode(text=alt.Text("heading:N"))


WHOLE = Panel("0", "width", "0", "height")
FIRST = Panel(
    "0",
    f"{_IS_NARROW} ? width : width / 2 - {_GUTTER}",
    f"{_HEADING}",
    f"{_IS_NARROW} ? height / 2 - {_GUTTER} : height",
)
SECOND = Panel(
    f"{_IS_NARROW} ? 0 : width / 2 + {_GUTTER}",
    "width",
    f"{_IS_NARROW} ? height / 2 + {_HEADING + _GUTTER // 2} : {_HEADING}",
    "height",
)
# The second panel with a key of its own, which is level with the first one's, or on a phone between the panels.
SECOND_WITH_KEY = SECOND._replace(top=f"({SECOND.top}) + ({_IS_NARROW} ? {_KEY} : 0)")
SECOND_KEY_PLACE: dict[str, Any] = {
    "orient": "none",
    "direction": "horizontal",
    "padding": 0,
    "legendX": alt.ExprRef(SECOND.left),
    "legendY": alt.ExprRef(f"({SECOND_WITH_KEY.top}) - {_HEADING + _KEY}"),
}


class TwoPanels(Combinable):
    """`layer[0]` is the first panel, and `layer[1]` the second. What is added with `+` is drawn on the first."""

    USUAL_SIZE: ClassVar[dict[str, int]] = {"width": WIDTH, "height": _HEIGHT}

    def take_in(self, other: Chart) -> None:
        if isinstance(other, TwoPanels):
            self._take_in_panels(other)
            return
        for marks in units(other):
            _end_at_the_edges(marks, FIRST)
        super().take_in(other)

    def _take_in_panels(self, other: "TwoPanels") -> None:
        """Each goes beneath its like, whose heading and pointer then stand for both."""
        for panel, added in zip(self._panels(), other._panels(), strict=True):
            panel[:0] = [marks for marks in added if getattr(marks.mark, "style", None) != _HEADING_STYLE]
        shown, *also_shown = (parameter for parameter in self["params"] if parameter.name.startswith(_SHOWN))
        for parameter in also_shown:
            parameter.expr = shown.name

    def _panels(self) -> tuple[list[Chart], list[Chart]]:
        first, second = self.layer
        return first.layer, second.layer[0].layer

    def alone(self, spec: Spec) -> Spec:
        """Only a whole picture can follow the width of the screen.

        It needs no number in its names. Without one, a chart that is drawn again is the same to a browser.
        """
        shown = next(each["name"] for each in spec["params"] if each["name"].startswith(_SHOWN))
        numbered = re.compile(rf"\b({_SHOWN}|{POINTED}){shown.removeprefix(_SHOWN)}\b")
        rewrite([spec["layer"], spec["params"]], _PLACES_OF_NAMES, numbered, lambda name: name[1])
        height = spec.pop("height", _HEIGHT)
        tall_enough = {"name": "height", "expr": f"{_IS_NARROW} ? {_stacked(height)} : {height}"}
        return {"autosize": _FIT_WIDTH} | spec | {"params": [tall_enough, *spec["params"]]}

    def as_a_part(self, spec: Spec) -> Spec:
        if isinstance(spec.get("width"), int | float) and spec["width"] < _NARROW:
            spec["height"] = _stacked(spec["height"])
        return super().as_a_part(spec)


def side_by_side(first: list[Chart], second: list[Chart], shown: Any, height: int = _HEIGHT) -> Chart:
    """Join layers drawn on `FIRST` and layers drawn on `SECOND`, which may read the parameter `shown`."""
    apart: dict[str, Any] = {"x": "independent", "y": "independent"}
    both = TwoPanels(
        resolve=alt.Resolve(scale=KEYS_APART, axis=apart), width=WIDTH, height=height, params=[shown.param]
    )
    both.view = alt.ViewBackground(stroke=None)  # one frame round both would run through their headings
    # The second panel's scales are shut in a group of their own. So the first's are the whole chart's.
    both.layer = [grouped(first), grouped([grouped(second)], resolve=alt.Resolve(scale=apart))]
    return both


def pointing(field: str, otherwise: int) -> tuple[Any, Any]:
    """A selection that follows the pointer, and the parameter `shown`: the `field` pointed at, or else `otherwise`.

    Each chart has its own names for them, so an expression must ask for their `name`.
    """
    number = next(_charts_drawn)
    name = f"{POINTED}{number}"
    pointed = alt.selection_point(name, fields=[field], on="pointerover", clear="pointerleave", toggle=False)
    is_pointing = f"isArray({name}.{field}) && isValid({name}.{field}[0])"
    return pointed, alt.param(f"{_SHOWN}{number}", expr=f"{is_pointing} ? {name}.{field}[0] : {otherwise}")


def _stacked(height: int) -> int:
    """The height of a chart whose panels stand one above the other."""
    return 2 * height - 2 * _HEADING


def _end_at_the_edges(marks: Chart, panel: Panel) -> None:
    """A rule or a band that has only an x or only a y would run on across the other panel."""
    if getattr(marks.mark, "type", marks.mark) not in ("rule", "rect") or marks.encoding is alt.Undefined:
        return
    places = marks.encoding
    if places.y is alt.Undefined:
        places.y, places.y2 = _at(panel.top), _at(panel.bottom)
    if places.x is alt.Undefined:
        places.x, places.x2 = _at(panel.left), _at(panel.right)


def _at(pixels: str) -> Any:
    return alt.value(alt.ExprRef(pixels))


def _between(start: str, end: str, scale: alt.Scale | None) -> alt.Scale:
    """The scale, drawn between these pixels. Unless it says otherwise, it ends where its data do."""
    tight: dict[str, Any] = {"nice": False, "zero": False}
    options = {} if scale is None else scale.to_dict(validate=False)
    return alt.Scale(range=[alt.ExprRef(start), alt.ExprRef(end)], **tight | options)
