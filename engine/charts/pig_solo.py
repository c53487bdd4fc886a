"""Charts of one player's games of Pig, turn by turn and throw by throw."""

from collections.abc import Mapping, Sequence
from typing import Any

import altair as alt
import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..distribution import Distribution
from ..numerics.arrays import Ints
from . import axes, keys
from .common import CHANCE, GREY, Chart, every_few
from .plot import Plot, Table

LEVELS = (0.05, 0.25, 0.5, 0.75, 0.95)
MAX_THROWS = 1_000
_MAX_POINTS = 4_000
_MAX_BAND_POINTS = 400
_MOST_MARKED_TURNS = 60  # with more, a dot for each turn would hide the line
_FEWEST_PLACES = 30  # for bars, across a chart of a turn's scores
_HEIGHT = 280


def sample_paths(paths: Sequence[Ints], target: int, *, bands: Ints | None = None, chosen: int = 1) -> Chart:
    """The games of `pig.score_paths`, numbered from 1, over `bands` from `pig.score_quantiles` at `LEVELS`."""
    return paths_plot(paths, target, bands=bands, chosen=chosen).chart()


def paths_plot(paths: Sequence[Ints], target: int, *, bands: Ints | None, chosen: int) -> Plot:
    points = pd.DataFrame(_points(paths, _MAX_POINTS))
    percentiles = None if bands is None else _percentiles(bands)
    return Plot(_paths, points=points, percentiles=percentiles, target=target, games=len(paths), chosen=chosen)


def _paths(points: Table, percentiles: Table | None, target: int, games: int, chosen: int) -> Chart:
    names = ["Followed"]
    if games > 1:
        names.append("Simulated")
    if percentiles is not None:
        names.append("Exact")
    colour = keys.colours("kind", names)
    lines = _lines(points).transform_calculate(kind=f"datum.game == {chosen} ? 'Followed' : 'Simulated'")
    layers = [_goal(target), *_faint_and_bold(lines.encode(colour), games, chosen)]
    if percentiles is not None:
        layers = [*_bands(percentiles, colour), *layers]
    return alt.layer(*layers).properties(height=_HEIGHT)


def paths_compared(games: Mapping[str, Sequence[Ints]], targets: Sequence[int], *, chosen: int = 1) -> Chart:
    """Each named set of games in its own colour, with the `chosen` game of each in bold."""
    return paths_compared_plot(games, targets, chosen=chosen).chart()


def paths_compared_plot(games: Mapping[str, Sequence[Ints]], targets: Sequence[int], *, chosen: int) -> Plot:
    share = _MAX_POINTS // len(games)
    points = pd.concat([pd.DataFrame({"scenario": name} | _points(paths, share)) for name, paths in games.items()])
    in_all = sum(map(len, games.values()))
    return Plot(_compared, points=points, names=tuple(games), targets=frozenset(targets), games=in_all, chosen=chosen)


def _compared(points: Table, names: tuple[str, ...], targets: frozenset[int], games: int, chosen: int) -> Chart:
    lines = _lines(points).encode(keys.colours("scenario", names))
    goals = map(_goal, sorted(targets))
    return alt.layer(*goals, *_faint_and_bold(lines, games, chosen)).properties(height=_HEIGHT)


def throws(game: pd.DataFrame, most: int = MAX_THROWS) -> Chart:
    """The last throws of a `pig.replay` as bars: from the points that were safe, up to those at stake.

    A cross marks each throw that ended its turn.
    """
    return throws_plot(game, most).chart()


def throws_plot(game: pd.DataFrame, most: int = MAX_THROWS) -> Plot:
    before = game.score.shift(fill_value=0)
    adds = game.effect.isin(["add", "force"])
    is_held = adds.groupby(game.turn).transform("last")
    is_banked = is_held | (game.score > before)  # a throw that ends the turn may still score
    bars = game.assign(
        number=np.arange(1, len(game) + 1),
        before=before,
        top=np.where(adds, before + game.turn_total, game.score),
        fate=np.where(is_banked, "Banked", "Lost"),
        ends_turn=~adds,
    )
    return Plot(_throws, bars=bars.tail(most), told=tuple(game.columns))


def _throws(bars: Table, told: tuple[str, ...]) -> Chart:
    tooltip = [alt.Tooltip(f"{name}:N", title=name.replace("_", " ")) for name in told]
    base = alt.Chart(bars).encode(keys.colours("fate", ["Banked", "Lost"]), tooltip=tooltip)
    faded = alt.OpacityValue(alt.ExprRef("datum.fate == 'Lost' ? 0.5 : 1"))  # so that hue alone need not tell
    columns = base.transform_calculate(left="datum.number - 0.42", right="datum.number + 0.42").mark_rect()
    columns = columns.encode(_across("left", "Throw"), alt.X2("right"), _score("before"), alt.Y2("top"), faded)
    crosses = base.transform_filter("datum.ends_turn").mark_point(shape="cross", angle=45, filled=True, size=70)
    return (columns + crosses.encode(_across("number", "Throw"), _score("top"))).properties(height=200)


def turn_scores(scores: Distribution) -> Chart:
    """The distribution from `pig.turn_scores`."""
    return turn_scores_plot(scores).chart()


def turn_scores_plot(scores: Distribution) -> Plot:
    """Where the scores go up in tens, say, the bars are wider. But one must not look like a range of scores."""
    bars = scores.frame().head(_MAX_POINTS)
    values = bars.value.to_numpy()
    spacing = int(np.gcd.reduce(values))
    widest = int(np.ptp(values)) // _FEWEST_PLACES
    return Plot(_turn_scores, bars=bars, reach=0.42 * max(min(spacing, widest), 1))


def _turn_scores(bars: Table, reach: float) -> Chart:
    columns = alt.Chart(bars).transform_calculate(left=f"datum.value - {reach}", right=f"datum.value + {reach}")
    return (
        columns.mark_rect()
        .encode(
            _across("left", "Points banked"),
            alt.X2("right"),
            alt.Y("probability:Q", title="Chance", axis=axes.chances(), scale=alt.Scale(zero=True, nice=True)),
            alt.Y2Datum(0),
            tooltip=[
                alt.Tooltip("value:Q", title="points"),
                alt.Tooltip("probability:Q", title="chance", format=CHANCE),
            ],
        )
        .properties(height=180)
    )


def _points(paths: Sequence[Ints], most: int) -> dict[str, NDArray[Any]]:
    """The columns of a table with a row for each game and turn. Very long games are drawn through every few turns."""
    step = every_few(sum(map(len, paths)), most)
    turns = [np.append(np.arange(0, len(path) - 1, step), len(path) - 1) for path in paths]
    games = np.repeat(np.arange(1, len(paths) + 1), list(map(len, turns)))
    scores = np.concatenate([path[drawn] for path, drawn in zip(paths, turns, strict=True)])
    has_dot = np.full(len(games), max(map(len, paths)) < _MOST_MARKED_TURNS)
    return {"game": games, "turn": np.concatenate(turns), "score": scores, "has_dot": has_dot}


def _percentiles(bands: Ints) -> pd.DataFrame:
    turns = np.arange(0, len(bands), every_few(len(bands), _MAX_BAND_POINTS))
    columns = ["turn", *(f"p{100 * level:.0f}" for level in LEVELS)]
    return pd.DataFrame(np.column_stack([turns, bands[turns]]), columns=columns)


def _lines(points: Table) -> Chart:
    return alt.Chart(points).encode(
        _across("turn", "Turn"),
        _score("score"),
        detail=alt.Detail("game:N"),
        tooltip=[alt.Tooltip("game:Q"), alt.Tooltip("turn:Q"), alt.Tooltip("score:Q")],
    )


def _faint_and_bold(lines: Chart, games: int, chosen: int) -> list[Chart]:
    opacity = max(0.45, min(0.7, 8 / games))  # any less, and a thin line is lost on a dark page
    others = lines.transform_filter(f"datum.game != {chosen}").mark_line(strokeWidth=1.2, opacity=opacity, aria=False)
    followed = lines.transform_filter(f"datum.game == {chosen}")
    dots = followed.transform_filter("datum.has_dot").mark_circle(size=45, opacity=1, aria=False)
    return [others, followed.mark_line(strokeWidth=3), dots]


def _bands(percentiles: Table, colour: alt.Color) -> list[Chart]:
    exact = alt.Chart(percentiles).transform_calculate(kind="'Exact'").encode(_across("turn", "Turn"), colour)
    tooltip = [alt.Tooltip(f"p{level}:Q", title=f"{level}th percentile") for level in (95, 75, 50, 25, 5)]
    shade = exact.mark_area(opacity=0.16, aria=False).encode(tooltip=[alt.Tooltip("turn:Q"), *tooltip])
    areas = [shade.encode(_score(f"p{low}"), y2=alt.Y2(f"p{100 - low}:Q")) for low in (5, 25)]
    return [*areas, exact.mark_line(strokeDash=[5, 4]).encode(_score("p50"))]


def _goal(target: int) -> Chart:
    """It makes its own row, since every table costs time on the way to a browser."""
    level = alt.Chart(alt.sequence(target, target + 1, as_="target"))
    return level.mark_rule(color=GREY).encode(_score("target"), tooltip=alt.Tooltip("target:Q"))


def _across(field: str, title: str) -> alt.X:
    return alt.X(f"{field}:Q", title=title, axis=axes.counts(), scale=alt.Scale(nice=False, zero=False))


def _score(field: str) -> alt.Y:
    return alt.Y(f"{field}:Q", title="Score", axis=axes.counts())
