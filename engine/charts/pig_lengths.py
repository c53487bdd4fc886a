"""Charts of how many turns a game of Pig takes."""

from collections.abc import Mapping
from typing import Any

import altair as alt
import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..distribution import Distribution
from ..estimate import Z_95
from . import axes, keys
from .common import CHANCE, GREY, Chart, every_few
from .plot import Plot, Table

MAX_BARS = 120
_HEIGHT = 260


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
    """A row for each bar, from `turns` to `last`. They cover the whole of `counts`, which is a simulation's tally."""
    seen = np.array([]) if counts is None else counts.iloc[:, 0].to_numpy()
    ends = [seen.min(), seen.max()] if len(seen) else []
    if exact is not None:
        likely = turns_to_draw(exact)
        ends += [likely.start, likely.stop - 1]
    width = every_few(max(ends) - min(ends) + 1, MAX_BARS)
    starts = np.arange(min(ends), max(ends) + 1, width)
    edges = np.append(starts, starts[-1] + width) - 0.5
    lasts = starts + width - 1
    columns: dict[str, NDArray[Any]] = {"turns": starts, "last": lasts}
    if exact is not None:
        columns["exact"] = np.histogram(exact.values, edges, weights=exact.probabilities)[0]
        if exact.tail > 1e-12:  # the table was cut short, so the bars past its end are unknown
            columns["exact"][lasts > exact.values[-1]] = np.nan
    if counts is not None:
        games = np.histogram(seen, edges, weights=counts.games.to_numpy())[0]
        share = games / games.sum()
        columns |= {"games": games, "simulated": share, "margin": Z_95 * np.sqrt(share * (1 - share) / games.sum())}
    return pd.DataFrame(columns)


def turns_histogram(exact: Distribution | None, counts: pd.DataFrame | None = None) -> Chart:
    """The distribution of a game's turns as a line, over a simulation's `tally()` as bars, or just one of them."""
    return histogram_plot(exact, counts).chart()


def histogram_plot(exact: Distribution | None, counts: pd.DataFrame | None, guess: float | None = None) -> Plot:
    """The same, with a line at somebody's `guess` of the mean."""
    bars = binned(exact, counts)
    is_grouped = bool(bars["last"].iloc[0] > bars.turns.iloc[0])
    sources = {"has_exact": exact is not None, "has_sample": counts is not None}
    return Plot(_histogram, bars=bars, is_grouped=is_grouped, guess=guess, **sources)


def _histogram(bars: Table, is_grouped: bool, guess: float | None, has_exact: bool, has_sample: bool) -> Chart:
    names = []
    tooltip = [alt.Tooltip("turns:Q")]
    if is_grouped:
        tooltip.append(alt.Tooltip("last:Q", title="to"))
    if has_exact:
        names.append("Exact")
        tooltip.append(alt.Tooltip("exact:Q", format=CHANCE))
    if has_sample:
        names.append("Simulated")
        tooltip += [alt.Tooltip("simulated:Q", format=CHANCE), alt.Tooltip("margin:Q", title="± (95%)", format=CHANCE)]
    if guess is not None:
        names.append("Your guess")
    colour = keys.colours("kind", names)
    base = alt.Chart(bars).transform_calculate(middle="(datum.turns + datum.last) / 2")
    same_bar = alt.Key("turns:Q")  # so that the browser moves a mark, and does not make a new one

    layers = []
    if has_sample:
        sample = base.transform_calculate(
            kind="'Simulated'",
            left="datum.turns - 0.45",
            right="datum.last + 0.45",
            low="max(datum.simulated - datum.margin, 0)",
            high="min(datum.simulated + datum.margin, 1)",
        ).encode(same_bar)
        columns = sample.mark_rect(opacity=0.55, aria=False).encode(colour, tooltip=tooltip)
        layers.append(columns.encode(_turns("left"), _share("simulated"), x2=alt.X2("right"), y2=alt.Y2Datum(0)))
        intervals = sample.mark_rule(color=GREY, aria=False)
        layers.append(intervals.encode(_turns("middle"), _share("low"), y2=alt.Y2("high")))
    if has_exact:
        line = base.transform_calculate(kind="'Exact'").mark_line(point=alt.OverlayMarkDef(aria=False))
        layers.append(line.encode(_turns("middle"), _share("exact"), colour, tooltip=tooltip))
    if guess is not None:
        guessed = alt.Chart(pd.DataFrame({"middle": [guess], "kind": "Your guess"}))
        layers.append(guessed.mark_rule(strokeWidth=2.5).encode(_turns("middle"), colour))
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
    return compared_plot(distributions, within=within).chart()


def compared_plot(distributions: Mapping[str, Distribution], *, within: bool) -> Plot:
    return Plot(_compared, curves=curves_of(distributions), names=tuple(distributions), within=within)


def _compared(curves: Table, names: tuple[str, ...], within: bool) -> Chart:
    up = _share("within", "Share of games finished") if within else _share("exactly")
    chances = [alt.Tooltip(f"{name}:Q", format=CHANCE) for name in ("exactly", "within")]
    lines = alt.Chart(curves).mark_line(point=alt.OverlayMarkDef(size=22))
    return lines.encode(
        _turns("turns"),
        up,
        keys.colours("scenario", names),
        tooltip=[alt.Tooltip("scenario:N"), alt.Tooltip("turns:Q"), *chances],
    ).properties(height=_HEIGHT)


def _turns(field: str) -> alt.X:
    return alt.X(f"{field}:Q", title="Turns", axis=axes.counts(), scale=alt.Scale(nice=False, zero=False))


def _share(field: str, title: str = "Share of games") -> alt.Y:
    return alt.Y(f"{field}:Q", title=title, axis=axes.chances(), scale=alt.Scale(zero=True, nice=True))
