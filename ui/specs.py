"""A chart as the browser is sent it: a Vega-Lite specification in the app's colours, and its tables by name."""

import threading
from collections.abc import Callable, Hashable, Iterator
from functools import lru_cache
from typing import Any

import altair as alt
import pandas as pd

from engine.charts.common import Chart
from engine.charts.plot import Plot

from . import palette

Spec = dict[str, Any]

_ON_A_PHONE, _WIDER, _LOWEST = 200, 280, 120  # pixels between the axes of a first screen's chart
_KEY_ROW = 24  # pixels
_LETTERS_IN_A_ROW = 38  # of a key on a phone, where a swatch counts as four
_CONFIG = {
    "legend": {"offset": 6, "padding": 0},
    "mark": {"color": palette.UNNAMED},
    "text": {"color": "currentColor"},  # the page's own, in either theme
    "range": {"heatmap": palette.SHADES, "ramp": palette.SHADES},
}
_converting = threading.Lock()  # altair has one way of treating data for the whole process


def of(picture: Chart | Plot, *, fits: bool = False) -> Spec:
    """One that `fits` takes the height that the first screen has left for it."""
    if not isinstance(picture, Plot):
        return _for_the_app(picture, fits)
    spec = _described(picture.draw, tuple(picture.tables), tuple(picture.options.items()), fits)
    return spec | {"datasets": spec["datasets"] | picture.tables}


@lru_cache(maxsize=64)
def _described(
    draw: Callable[..., Chart], tables: tuple[str, ...], options: tuple[tuple[str, Hashable], ...], fits: bool
) -> Spec:
    names = {name: alt.NamedData(name) for name in tables}
    return _for_the_app(draw(**names, **dict(options)), fits)


def _for_the_app(chart: Chart, fits: bool) -> Spec:
    spec = _as_dict(chart)
    for scale in _named_colours(spec):
        scale["range"] = palette.colours_of(scale["domain"])
    spec["config"] = _CONFIG
    spec["autosize"] = {"type": "fit-x", "contains": "padding"}  # axes and keys take nothing from the height
    spec["padding"] = {"top": 4, "right": 4, "bottom": 4}
    spec["usermeta"] = {"embedOptions": {"renderer": "svg"}}  # so that the picture can be saved as it is drawn
    if fits:
        spec.pop("height", None)
        height = f"width < 480 ? {_height_on_a_phone(spec)} : {_WIDER}"
        spec["params"] = [*spec.get("params", []), {"name": "height", "expr": height}]
    return spec


def _height_on_a_phone(spec: Spec) -> int:
    """A key that does not fit one row may take a row for each name."""
    names: list[object] = max((scale["domain"] for scale in _named_colours(spec)), key=len, default=[])
    if sum(len(str(name)) + 4 for name in names) <= _LETTERS_IN_A_ROW:
        return _ON_A_PHONE
    return max(_ON_A_PHONE - _KEY_ROW * (len(names) - 1), _LOWEST)


def _as_dict(chart: Chart) -> Spec:
    """Frames stay frames, where altair would spell out every row."""
    names: dict[int, str] = {}
    tables: dict[str, pd.DataFrame] = {}

    def by_name(data: Any) -> dict[str, str]:
        name = names.setdefault(id(data), f"table_{len(names)}")
        tables[name] = data
        return {"name": name}

    with _converting:
        alt.data_transformers.register("by_name", by_name)
        with alt.data_transformers.enable("by_name"):
            spec: Spec = chart.to_dict(validate=False)
    return spec | {"datasets": tables}


def _named_colours(part: Spec) -> Iterator[Spec]:
    """Each scale that colours by names, in this part of a specification and in its layers."""
    for channel in ("color", "fill", "stroke"):
        encoding = part.get("encoding", {}).get(channel, {})
        scale = encoding.get("scale") or {}
        if encoding.get("type") == "nominal" and "domain" in scale:
            yield scale
    for layer in part.get("layer", []):
        yield from _named_colours(layer)
