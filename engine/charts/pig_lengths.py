"""Charts of how many turns a game of Pig takes."""

from collections.abc import Mapping

import altair as alt
import numpy as np
import pandas as pd

from ..distribution import Distribution
from ..estimate import Z_95
from . import axes, keys
from .common import CHANCE, GREY, RED, SKY, Chart, every_few, in_order

MAX_BARS = 120
_HEIGHT = 260
_SIMULATED, _EXACT = "Simulated, with 95% interval", "Exact"


def can_be_drawn(exact: Distribution) -> bool:
    """Whether most games end within the distribution's table."""
    return exact.tail < 0.5


def turns_to_draw(exact: Distribution, *, most: int = MAX_BARS, left_out: float = 1e-4) -> range:
    """Evenly spaced numbers of turns that cover all but `left_out` at each end of the distribution."""
    just_inside_the_table = (1 - exact.tail) * (1 - 1e-9)
    low = exact.quantile(left_out)
    high = exact.quantile(min(1 - left_out, just_inside_the_table))
    return range(low, high + 1, every_few(high - low + 1, most))


def binned(exact: Distribution | None, counts: pd.DataFrame | None = None) -> pd.DataFrame:
    """A row for each bar, from `turns` to `last`. They cover the whole of `counts`, which is a simulation's frame."""
    ends = [] if counts is None else [counts.turns.min(), counts.turns.max()]
    if exact is not None:
        likely = turns_to_draw(exact)
        ends += [likely.start, likely.stop - 1]
    width = every_few(max(ends) - min(ends) + 1, MAX_BARS)
    starts = np.arange(min(ends), max(ends) + 1, width)
    edges = np.append(starts, starts[-1] + width) - 0.5
    table = pd.DataFrame({"turns": starts, "last": starts + width - 1})
    if exact is not None:
        table["exact"] = np.histogram(exact.values, edges, weights=exact.probabilities)[0]
        if exact.tail > 1e-12:  # the table was cut short, so the bars past its end are unknown
            table["exact"] = table.exact.where(table["last"] <= exact.values[-1])
    if counts is not None:
        table["games"] = np.histogram(counts.turns, edges, weights=counts.games)[0]
        share = table.games / counts.games.sum()
        table["simulated"] = share
        table["margin"] = Z_95 * np.sqrt(share * (1 - share) / counts.games.sum())
    return table


def turns_histogram(exact: Distribution | None, counts: pd.DataFrame | None = None) -> Chart:
    """The distribution from `pig.turns_to_target` as a line, over a simulation's `frame()` as bars, or just one."""
    table = binned(exact, counts)
    table = table.assign(left=table.turns - 0.45, right=table["last"] + 0.45, middle=(table.turns + table["last"]) / 2)
    tooltip = [alt.Tooltip("turns:Q")]
    if (table["last"] > table.turns).any():
        tooltip.append(alt.Tooltip("last:Q", title="to"))
    tooltip += [alt.Tooltip(f"{name}:Q", format=CHANCE) for name in ("exact", "simulated", "margin") if name in table]
    base = alt.Chart(table).encode(tooltip=tooltip)

    palette = {}
    highest = []  # the columns that the axis must reach
    if counts is not None:
        palette[_SIMULATED] = SKY
        highest.append(table.simulated + table.margin)
    if exact is not None:
        palette[_EXACT] = RED
        highest.append(table.exact)

    def share(field: str) -> alt.Y:
        return _share(field, "Share of games", axes.up_to_chances(*highest))

    def layer(kind: str) -> Chart:
        return base.transform_calculate(kind=repr(kind)).encode(keys.colours("kind", palette))

    layers = []
    if counts is not None:
        bars = (
            layer(_SIMULATED)
            .mark_rect()
            .encode(_turns("left"), share("simulated"), x2=alt.X2("right"), y2=alt.Y2Datum(0))
        )
        bounds = base.transform_calculate(
            low="max(datum.simulated - datum.margin, 0)", high="min(datum.simulated + datum.margin, 1)"
        )
        layers += [bars, bounds.mark_rule(color=GREY).encode(_turns("middle"), share("low"), y2=alt.Y2("high"))]
    if exact is not None:
        layers.append(layer(_EXACT).mark_line(point=True).encode(_turns("middle"), share("exact")))
    return alt.layer(*layers).properties(height=_HEIGHT)


def curves_of(distributions: Mapping[str, Distribution]) -> pd.DataFrame:
    """For each distribution, at no more than `MAX_BARS` numbers of turns: the chance of `exactly` and `within` that."""
    tables = []
    for name, exact in distributions.items():
        turns = np.array(turns_to_draw(exact))
        places = turns - exact.values[0]
        within = np.minimum(np.cumsum(exact.probabilities), 1)[places]
        tables.append(
            pd.DataFrame({"scenario": name, "turns": turns, "exactly": exact.probabilities[places], "within": within})
        )
    return pd.concat(tables, ignore_index=True)


def turns_compared(distributions: Mapping[str, Distribution], *, within: bool = False) -> Chart:
    """A line for each named distribution: the chance of taking exactly n turns, or of finishing `within` n."""
    column = "within" if within else "exactly"
    chances = [alt.Tooltip(f"{name}:Q", format=CHANCE) for name in ("exactly", "within")]
    curves = curves_of(distributions)
    title = "Share of games finished" if within else "Share of games"
    lines = alt.Chart(curves).mark_line(point=alt.OverlayMarkDef(size=22))
    return lines.encode(
        _turns("turns"),
        _share(column, title, axes.up_to_chances(curves[column])),
        keys.colours("scenario", in_order(distributions)),
        tooltip=[alt.Tooltip("scenario:N"), alt.Tooltip("turns:Q"), *chances],
    ).properties(height=_HEIGHT)


def _turns(field: str) -> alt.X:
    return alt.X(f"{field}:Q", title="Turns", axis=axes.counts(), scale=alt.Scale(nice=False, zero=False))


def _share(field: str, title: str, scale: alt.Scale) -> alt.Y:
    return alt.Y(f"{field}:Q", title=title, axis=axes.chances(), scale=scale)
