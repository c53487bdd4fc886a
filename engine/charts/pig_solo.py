"""Charts of one player's games of Pig, turn by turn and throw by throw."""

from collections.abc import Mapping, Sequence

import altair as alt
import numpy as np
import pandas as pd

from ..distribution import Distribution
from ..numerics.arrays import Ints
from . import axes, keys
from .common import BLUE, CHANCE, GREEN, GREY, ORANGE, RED, ROLL_HOLD, Chart, every_few, in_order

LEVELS = (0.05, 0.25, 0.5, 0.75, 0.95)
MAX_THROWS = 1_000
_MAX_POINTS = 4_000
_MOST_MARKED_TURNS = 60  # with more, a dot for each turn would hide the line
_HEIGHT = 280


def sample_paths(paths: Sequence[Ints], target: int, *, bands: Ints | None = None, chosen: int = 1) -> Chart:
    """The games of `pig.score_paths`, numbered from 1, over `bands` from `pig.score_quantiles` at `LEVELS`."""
    turns = [len(path) for path in paths]
    fastest, slowest = int(np.argmin(turns)) + 1, int(np.argmax(turns)) + 1
    table = _points(paths, _MAX_POINTS)
    table["role"] = table.game.map({slowest: "Slowest", fastest: "Fastest"}).fillna("Other games")
    palette = {"Fastest": GREEN, "Slowest": RED, "Chosen": ORANGE, "Other games": GREY}
    if bands is not None:
        palette["Exact median"] = BLUE
    colour = keys.colours("role", palette)
    lines = _lines(table).encode(colour)
    has_points = max(turns) < _MOST_MARKED_TURNS
    # The chosen game is drawn wider and underneath, so that it shows even when it is also the fastest or slowest.
    followed = lines.transform_filter(f"datum.game == {chosen}").transform_calculate(role="'Chosen'")
    layers = [
        _goal([target]),
        lines.transform_filter("datum.role == 'Other games'").mark_line(strokeWidth=1.2, opacity=_faint(len(paths))),
        followed.mark_line(strokeWidth=6 if chosen in (fastest, slowest) else 3, point=has_points),
        lines.transform_filter("datum.role != 'Other games'").mark_line(strokeWidth=2.5, point=has_points),
    ]
    if bands is not None:
        layers = [*_bands(bands, colour), *layers]
    return alt.layer(*layers).properties(height=_HEIGHT)


def paths_compared(games: Mapping[str, Sequence[Ints]], targets: Sequence[int], *, chosen: int = 1) -> Chart:
    """Each named set of games in its own colour, with the `chosen` game of each in bold."""
    share = _MAX_POINTS // len(games)
    table = pd.concat([_points(paths, share).assign(scenario=name) for name, paths in games.items()])
    lines = _lines(table).encode(keys.colours("scenario", in_order(games)))
    faint = lines.transform_filter(f"datum.game != {chosen}")
    faint = faint.mark_line(strokeWidth=1, opacity=_faint(sum(map(len, games.values()))))
    has_points = int(table.turn.max()) < _MOST_MARKED_TURNS
    bold = lines.transform_filter(f"datum.game == {chosen}").mark_line(strokeWidth=3, point=has_points)
    return alt.layer(_goal(targets), faint, bold).properties(height=_HEIGHT)


def throws(game: pd.DataFrame, most: int = MAX_THROWS) -> Chart:
    """The last throws of a `pig.replay` as bars: from the points that were safe, up to those at stake."""
    table = game.assign(number=np.arange(1, len(game) + 1), before=game.score.shift(fill_value=0))
    adds = table.effect.isin(["add", "force"])
    is_banked = adds.groupby(table.turn).transform("last")
    table = table.assign(
        top=np.where(adds, table.before + table.turn_total, table.score),
        fate=np.select([~adds, is_banked], ["Bust or wipe", "Banked"], default="Lost"),
    ).tail(most)
    tooltip = [alt.Tooltip(name, title=name.replace("_", " ")) for name in game.columns]
    base = alt.Chart(table.assign(left=table.number - 0.42, right=table.number + 0.42)).encode(
        keys.colours("fate", {"Banked": BLUE, "Lost": ORANGE, "Bust or wipe": RED}), tooltip=tooltip
    )
    across = alt.X("left:Q", title="Throw", axis=axes.counts(), scale=alt.Scale(nice=False, zero=False))
    bars = base.mark_rect().encode(across, alt.X2("right"), _score("before"), alt.Y2("top"))
    failures = base.transform_filter("datum.fate == 'Bust or wipe'").mark_point(
        shape="cross", angle=45, filled=True, size=70
    )
    return (bars + failures.encode(x=alt.X("number:Q"), y=alt.Y("top:Q"))).properties(height=200)


def turn_scores(scores: Distribution) -> Chart:
    """The distribution from `pig.turn_scores`."""
    table = scores.frame().head(_MAX_POINTS)
    chances = axes.up_to_chances(table.probability)
    return (
        alt.Chart(table)
        .mark_bar(color=BLUE)
        .encode(
            alt.X("value:O", title="Points banked", axis=axes.columns()),
            alt.Y("probability:Q", title="Chance (exact)", axis=axes.chances(), scale=chances),
            tooltip=[
                alt.Tooltip("value:Q", title="points"),
                alt.Tooltip("probability:Q", title="chance (exact)", format=CHANCE),
            ],
        )
        .properties(height=180)
    )


def throw_gains(table: pd.DataFrame) -> Chart:
    """`table` has turn_total and gain."""
    return (
        alt.Chart(table.assign(move=np.where(table.gain > 0, "Roll", "Hold")))
        .mark_bar()
        .encode(
            alt.X("turn_total:O", title="Turn total", axis=axes.columns(values=list(range(0, 101, 5)))),
            alt.Y("gain:Q", title="Mean gain of a throw", axis=axes.numbers()),
            keys.colours("move", ROLL_HOLD),
            tooltip=[
                alt.Tooltip("turn_total:Q", title="turn total"),
                alt.Tooltip("gain:Q", title="gain (exact)", format="+.2f"),
            ],
        )
        .properties(height=240)
    )


def _points(paths: Sequence[Ints], most: int) -> pd.DataFrame:
    """A row for each game and turn. Very long games are drawn through every few turns."""
    step = every_few(sum(map(len, paths)), most)
    turns = [np.union1d(np.arange(0, len(path), step), [len(path) - 1]) for path in paths]
    games = np.repeat(np.arange(1, len(paths) + 1), list(map(len, turns)))
    scores = np.concatenate([path[drawn] for path, drawn in zip(paths, turns, strict=True)])
    return pd.DataFrame({"game": games, "turn": np.concatenate(turns), "score": scores})


def _lines(table: pd.DataFrame) -> Chart:
    return alt.Chart(table).encode(
        _turn(),
        _score("score"),
        detail=alt.Detail("game:N"),
        tooltip=[alt.Tooltip("game:Q"), alt.Tooltip("turn:Q"), alt.Tooltip("score:Q")],
    )


def _bands(quantiles: Ints, colour: alt.Color) -> list[Chart]:
    table = pd.DataFrame(quantiles, columns=[f"p{100 * level:.0f}" for level in LEVELS])
    table = table.assign(turn=range(len(table)), role="Exact median").iloc[:: every_few(len(table), 400)]
    exact = alt.Chart(table).encode(_turn())
    tooltip = [alt.Tooltip(f"p{level}:Q", title=f"{level}th percentile (exact)") for level in (95, 75, 50, 25, 5)]
    shade = exact.mark_area(opacity=0.16, color=BLUE).encode(tooltip=[alt.Tooltip("turn:Q"), *tooltip])
    areas = [shade.encode(_score(f"p{low}"), y2=alt.Y2(f"p{100 - low}:Q")) for low in (5, 25)]
    return [*areas, exact.mark_line(strokeDash=[5, 4]).encode(alt.Y("p50:Q"), colour)]


def _goal(targets: Sequence[int]) -> Chart:
    levels = alt.Chart(pd.DataFrame({"target": sorted(set(targets))}))
    return levels.mark_rule(color=GREY).encode(_score("target"), tooltip=alt.Tooltip("target:Q"))


def _turn() -> alt.X:
    return alt.X("turn:Q", title="Turn", axis=axes.counts(), scale=alt.Scale(nice=False))


def _score(field: str) -> alt.Y:
    return alt.Y(f"{field}:Q", title="Score", axis=axes.counts())


def _faint(games: int) -> float:
    """The opacity of the games that are not followed. Any less, and a thin line is lost on a dark page."""
    return max(0.45, min(0.7, 8 / games))
