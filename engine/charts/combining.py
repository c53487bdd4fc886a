"""What lets an analyst join a public chart to any other with `|`, `&` and `+`.

Left to itself, Vega-Lite gives charts that stand side by side one key, reads their `width` and `height` as 0, and
refuses two selections of one name.
"""

import re
from collections.abc import Callable, Collection, Iterator
from functools import wraps
from typing import Any, ClassVar, ParamSpec

import altair as alt

from .common import TARGETS, Chart

Arguments = ParamSpec("Arguments")
Spec = dict[str, Any]

POINTED = "pointed"  # how the name of a selection that follows the pointer starts
KEYS_APART: dict[str, Any] = dict.fromkeys(("color", "fill", "stroke", "size"), "independent")
_OF_THE_WHOLE = ("data", "width", "height", "params")  # what altair keeps with a chart, and not with its layers
EXPRESSIONS = ("expr", "labelExpr", "filter", "calculate", "test")  # the properties that hold one
_SIDE_OR_QUOTED = re.compile(r"""(?<![\w.])(width|height)\b|'[^']*'|"[^"]*\"""")
_FIXED_PLACES = (type(alt.Undefined), alt.XDatum, alt.YDatum, alt.XValue, alt.YValue)


class Combinable(alt.LayerChart):
    """A chart whose marks are one level down, in `layer[0]`, where its key is out of a neighbour's reach.

    What is added with `+` goes in there too, so it shares the axes, and its words in the key get colours of their own.
    """

    USUAL_SIZE: ClassVar[dict[str, int]] = {"width": 300, "height": 300}  # altair's

    def __add__(self, other: Chart) -> Chart:
        both = self.copy(deep=True)
        both += other
        return both

    def __iadd__(self, other: Chart) -> Chart:
        if isinstance(other, Combinable) and len(other.layer) > len(self.layer):  # this one goes in its first panel
            both = other + self
            return both if self.title is alt.Undefined else both.properties(title=self.title)
        self.take_in(self.as_a_layer(other))
        return self

    def take_in(self, other: Chart) -> None:
        self.layer[0].layer.append(other)

    def as_a_layer(self, other: Chart) -> Chart:
        """A copy of a chart without its size and its parameters, which pass to this one unless it has its own."""
        group: Chart = alt.layer(other)  # which also refuses, in altair's words, what cannot be a layer
        if self["width"] is alt.Undefined:
            self["width"] = group.width
        names = {parameter.name for parameter in _parameters(self)}
        new = [each for each in _parameters(group) if each.name not in names]
        self.params = [*_parameters(self), *new] or alt.Undefined

        [layer] = group.layer
        layer.data = group.data
        if isinstance(layer, Combinable):
            layer.resolve = alt.Undefined
        for marks in units(layer):
            if layer.data is alt.Undefined and marks.data is alt.Undefined and _has_a_fixed_place(marks):
                marks.data = alt.InlineData(values=[{}])  # or it would be drawn once for each row of this chart
        return layer

    def add_params(self, *params: Any) -> Chart:
        return self._with_first_layer(lambda layer: layer.add_params(*params))

    def interactive(self, name: str | None = None, bind_x: bool = True, bind_y: bool = True) -> Chart:
        return self._with_first_layer(lambda layer: layer.interactive(name, bind_x, bind_y))

    def _with_first_layer(self, change: Callable[[Chart], Chart]) -> Chart:
        chart = self.copy(deep=True)
        layers = chart.layer[0].layer
        layers[0] = chart.as_a_layer(change(layers[0]))
        return chart

    def to_dict(self, *args: Any, context: dict[str, Any] | None = None, **options: Any) -> Spec:
        """altair says in the `context` whether this is the whole picture, or a part of one."""
        spec = super().to_dict(*args, context=context, **options)
        is_alone = (context or {}).get("top_level", True)
        _name_things_once(spec, takes_clicks=is_alone)
        return self.alone(spec) if is_alone else self.as_a_part(spec)

    def alone(self, spec: Spec) -> Spec:
        return spec

    def as_a_part(self, spec: Spec) -> Spec:
        """Write the chart's size into its expressions. If it has none of its own, it takes the picture's."""
        sizes = {}
        for side, usual in self.USUAL_SIZE.items():
            size = spec.get(side)
            sizes[side] = str(size) if isinstance(size, int | float) else f"({side} || {usual})"
        rewrite(spec["layer"], EXPRESSIONS, _SIDE_OR_QUOTED, lambda found: sizes.get(found[0], found[0]))
        return spec


def combinable(draw: Callable[Arguments, Chart]) -> Callable[Arguments, Chart]:
    """The same chart function, with a result that is `Combinable`."""

    @wraps(draw)
    def drawn(*args: Arguments.args, **options: Arguments.kwargs) -> Chart:
        marks = draw(*args, **options)
        if isinstance(marks, Combinable):
            return marks
        marks.params = [each for each in _parameters(marks) if not _is_for_clicks(each)] or alt.Undefined
        chart = Combinable(resolve=alt.Resolve(scale=KEYS_APART))
        for part in _OF_THE_WHOLE:
            chart[part], marks[part] = marks[part], alt.Undefined
        chart.layer = [grouped([marks])]
        return chart

    return drawn


def grouped(layers: list[Chart], **properties: Any) -> Chart:
    """The layers as one. `alt.layer` would copy them all several times, and lift their selections out of them."""
    group = alt.LayerSpec(layer=[], **properties)
    group.layer = layers
    return group


def units(chart: Chart) -> Iterator[Chart]:
    """Each chart of one kind of mark, however deep in the layers."""
    if isinstance(chart, alt.Chart):
        yield chart
    else:
        for layer in chart.layer:
            yield from units(layer)


def rewrite(part: object, properties: Collection[str], pattern: re.Pattern[str], new: Callable[[Any], str]) -> None:
    """Replace each match in these properties, however deep in a part of a specification."""
    if isinstance(part, list):
        for each in part:
            rewrite(each, properties, pattern, new)
    elif isinstance(part, dict):
        for name, value in part.items():
            if name in properties and isinstance(value, str):
                part[name] = pattern.sub(new, value)
            else:
                rewrite(value, properties, pattern, new)


def _parameters(chart: Chart) -> list[Any]:
    return [] if chart.params is alt.Undefined else list(chart.params)


def _is_for_clicks(parameter: Any) -> bool:
    """Only the app listens for clicks, and altair warns of two charts that ask for the same one."""
    return any(view.startswith(TARGETS) for view in getattr(parameter, "views", ()))


def _has_a_fixed_place(marks: Chart) -> bool:
    if marks.encoding is alt.Undefined:
        return False
    return isinstance(marks.encoding.x, _FIXED_PLACES) and isinstance(marks.encoding.y, _FIXED_PLACES)


def _name_things_once(spec: Spec, takes_clicks: bool) -> None:
    """Leave one chart's `clickable` marks their name and their click, at most."""
    taken: set[str] = set()
    for marks in _parts(spec):
        if not marks.get("name", "").startswith(TARGETS):
            continue
        selections = [each for each in marks.pop("params", ()) if each["name"] not in taken]
        if not takes_clicks:
            del marks["name"]
            selections = [each for each in selections if each["name"].startswith(POINTED)]
        if selections:
            marks["params"] = selections
        taken |= {each["name"] for each in selections}
        takes_clicks = False


def _parts(spec: Spec) -> Iterator[Spec]:
    for layer in spec.get("layer", ()):
        yield layer
        yield from _parts(layer)
