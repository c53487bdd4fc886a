"""Draw a chart as Vega does, without a browser, and read back the words and marks that a visitor would see."""

import json
import math
import re
import string
from functools import cache
from typing import NamedTuple
from xml.etree import ElementTree

import altair as alt
import numpy as np
import vl_convert

from engine.charts.plot import Plot
from ui import specs

# The part of Streamlit 1.69's theme that decides where text falls. Its own font is narrower than the one measured here.
_APP_THEME = {
    "title": {"anchor": "start", "fontSize": 16, "offset": 26},
    "axis": {
        "labelFontSize": 12,
        "labelFlush": True,
        "labelLimit": 100,
        "labelOverlap": True,
        "labelPadding": 16,
        "labelSeparation": 4,
        "ticks": False,
        "titleFontSize": 14,
        "titleFontWeight": "normal",
        "titlePadding": 16,
    },
    "legend": {
        "columnPadding": 8,
        "labelFontSize": 14,
        "padding": 8,
        "rowPadding": 4,
        "symbolStrokeWidth": 4,
        "titleFontSize": 14,
        "titleFontWeight": "normal",
        "titlePadding": 8,
    },
}
SCREENS = {"notebook": None, "wide": 1000, "phone": 328}  # the chart's width in the app
_ASCENT, _DESCENT = 0.72, 0.12  # of a line of text, as shares of the font's size
_LETTERS = string.digits + string.ascii_letters + string.punctuation + " −–·×…’"


class Text(NamedTuple):
    """One line of text. `role` is Vega's, such as "axis-label", and a label on an axis or a key has a `value`."""

    words: str
    role: str
    corners: np.ndarray
    value: object


class Guide(NamedTuple):
    """An axis or a colour key: the words of its title, its visible labels, and the fills of its swatches."""

    title: str
    labels: list[Text]
    fills: list[str]


class Mark(NamedTuple):
    """A drawn mark: its `kind`, such as "rule", where it starts, and its attributes in the SVG."""

    kind: str
    place: np.ndarray
    look: dict[str, str]


class Picture:
    def __init__(self, svg, has_only_our_axes):
        self.has_only_our_axes = has_only_our_axes
        self.svg, self.texts, self.axes, self.keys, self.marks = svg, [], [], [], []
        self.root = ElementTree.fromstring(svg)
        self.size = np.array([float(self.root.get("width")), float(self.root.get("height"))])
        self._read(self.root, np.eye(3), "", [])

    def _read(self, element, placing, role, fills):
        if element.get("opacity") == "0":  # a label that Vega hid for lack of room
            return
        placing = placing @ _matrix(element.get("transform", ""))
        role = next(iter(re.findall(r"role-([\w-]+)", element.get("class", ""))), role)
        if kind := re.match(r"mark-(\w+) role-mark", element.get("class", "")):
            for mark in element:
                self.marks.append(Mark(kind[1], (placing @ _matrix(mark.get("transform", "")))[:2, 2], mark.attrib))
        if element.tag.endswith("}text"):
            self.texts += _lines(element, placing, role)
            return
        if role in ("legend-symbol", "legend-gradient") and element.tag.endswith("}path"):
            fills.append(element.get("fill", ""))
        guides = {"mark-group role-axis": self.axes, "mark-group role-legend": self.keys}.get(element.get("class"))
        first, fills = len(self.texts), fills if guides is None else []
        for child in element:
            self._read(child, placing, role, fills)
        if guides is not None and (inside := self.texts[first:]):
            title = " ".join(text.words for text in inside if text.role.endswith("title"))
            guides.append(Guide(title, [text for text in inside if text.role.endswith("label")], fills))


def draw(chart, screen):
    """A chart as it is drawn on one of the `SCREENS`."""
    if screen == "notebook":
        chart = chart.chart() if isinstance(chart, Plot) else chart
        with alt.data_transformers.disable_max_rows():
            return draw_spec(chart.to_dict(validate=False), screen)
    spec = specs.of(chart)
    return draw_spec(spec | {"datasets": {name: rows_of(table) for name, table in spec["datasets"].items()}}, screen)


def rows_of(table):
    return json.loads(table.to_json(orient="records", double_precision=15))


def draw_spec(spec, screen):
    width = SCREENS[screen]
    vega = vl_convert.vegalite_to_vega(spec if width is None else _in_the_app(spec, width))
    groups = list(_groups(vega))
    for guide in [guide for group in groups for kind in ("axes", "legends") for guide in group.get(kind, ())]:
        label = guide.setdefault("encode", {}).setdefault("labels", {}).setdefault("update", {})
        label["description"] = {"signal": "isNumber(datum.value) ? '' + datum.value : 'null'"}
    limits = {axis.get("labelLimit") for group in groups for axis in group.get("axes", ()) if axis.get("labels", True)}
    return Picture(vl_convert.vega_to_svg(vega), has_only_our_axes=limits == {0})  # ours do not limit a label's length


def _groups(group):
    yield group
    for mark in group.get("marks", ()):
        yield from _groups(mark)


def _in_the_app(spec, width):
    """What Streamlit makes of a chart that stretches to this width."""
    own = spec.get("config", {})
    config = own | {part: theme | own.get(part, {}) for part, theme in _APP_THEME.items()}
    shown = dict(spec)
    # Streamlit lays a chart out twice, and `resize` makes this renderer do so too.
    shown["autosize"] = spec["autosize"] | {"resize": True}
    if title := spec.get("title"):
        shown["title"] = {"limit": width - 40} | ({"text": title} if isinstance(title, str) else title)
    return shown | {"config": config, "width": width}


def _lines(element, placing, role):
    size = float(element.get("font-size").removesuffix("px"))
    widths = _letter_widths(element.get("font-weight") == "bold")
    before = {"start": 0, "middle": 0.5, "end": 1}[element.get("text-anchor")]
    value = json.loads(element.get("aria-label", "null")) if role.endswith("label") else None
    baseline = 0
    for line in list(element) or [element]:
        baseline += float(line.get("dy", 0))
        if line.text:
            width = size * sum(widths.get(letter, 1) for letter in line.text)
            left, right = -before * width, (1 - before) * width
            top, bottom = baseline - _ASCENT * size, baseline + _DESCENT * size
            corners = np.array([[left, top, 1], [right, top, 1], [right, bottom, 1], [left, bottom, 1]])
            yield Text(line.text, role, (corners @ placing.T)[:, :2], value)


def _matrix(transform):
    matrix = np.eye(3)
    for move, arguments in re.findall(r"(\w+)\(([^)]*)\)", transform):
        numbers = [float(number) for number in arguments.split(",")]
        if move == "translate":
            matrix = matrix @ [[1, 0, numbers[0]], [0, 1, numbers[1]], [0, 0, 1]]
        else:
            cos, sin = math.cos(math.radians(numbers[0])), math.sin(math.radians(numbers[0]))
            matrix = matrix @ [[cos, -sin, 0], [sin, cos, 0], [0, 0, 1]]
    return matrix


@cache
def _letter_widths(is_bold):
    """Each letter's width as a share of the font's size, from the renderer itself."""
    samples = [{"text": f"|{letter}|"} for letter in ["", *_LETTERS]]  # between bars, a space is not trimmed
    look = {"text": {"field": "text"}, "fontSize": {"value": 100}, "fontWeight": {"value": "bold" if is_bold else 400}}
    measured = {"text": {"signal": "datum.bounds.x2 - datum.bounds.x1"}}
    marks = [
        {"type": "text", "name": "samples", "from": {"data": "letters"}, "encode": {"update": look}},
        {"type": "text", "from": {"data": "samples"}, "encode": {"update": measured}},
    ]
    svg = vl_convert.vega_to_svg({"data": [{"name": "letters", "values": samples}], "marks": marks})
    bars, *widths = map(float, re.findall(r">([\d.]+)</text>", svg))
    return {letter: (width - bars) / 100 for letter, width in zip(_LETTERS, widths, strict=True)}
