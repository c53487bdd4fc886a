"""Maps of where to roll in Pig, and of the chance of winning."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

import altair as alt
import numpy as np
import pandas as pd

from . import axes, keys, panels
from .common import CHANCE, Chart, clickable, every_few, ring, runs
from .panels import FIRST, SECOND_KEY_PLACE, SECOND_WITH_KEY
from .plot import Plot, Table

if TYPE_CHECKING:
    from ..pig import RaceSolution, Rules, Solution, Strategy

MAX_COLUMNS = 200
MAX_RUNS = 3_000
MAX_HEATMAP_SIDE = 50
_RUNS_WHILE_POINTING = 400  # in each of the maps that are sent ahead to the browser
_RUNS_PER_SCORE = 4  # about so many, where a plan has pockets
_MOVES = ("Roll", "Hold", "Randomise")
_ROLL, _HOLD, _RANDOMISE = range(3)  # their places
_HEIGHT = 300
_HIGHEST_TOTAL = 20_000
_PRESENT = -1  # in place of an opponent's score, for the map that shows while nothing is pointed at


class RollMap(NamedTuple):
    """Where a solution rolls, for one score in `every`.

    Each row of `runs` is a stretch with one `move`: at a `score`, from `turn_total` to `turn_total_last`.
    """

    runs: pd.DataFrame
    every: int

    @classmethod
    def of(
        cls,
        solution: Solution,
        opponents: Sequence[int] = (),
        turns_left: int | None = None,
        seat: int = 0,
        most_runs: int = MAX_RUNS,
    ) -> RollMap:
        """A map ends where holding wins, if it does. It leaves out as many scores as it must to stay small."""
        rules = solution.rules
        every = _every(solution, min(MAX_COLUMNS, most_runs // _RUNS_PER_SCORE))
        rolls = solution.roll_map(opponents, every=every, turns_left=turns_left, seat=seat)
        moves = np.select([rolls == 1, rolls == 0], [_ROLL, _HOLD], default=_RANDOMISE)
        table = runs(moves, "score", "turn_total", "move")
        scores = table.score.to_numpy() * every
        lasts = table.turn_total_last.to_numpy()
        target_wins = not hasattr(solution, "ceiling") and not rules.last_turn
        if target_wins:
            lasts = np.where(table.move == _HOLD, np.minimum(lasts, rules.target - 1 - scores), lasts)
        every *= every_few(len(table), most_runs)
        table = table.assign(score=scores, turn_total_last=lasts, move=np.array(_MOVES)[table.move])
        is_drawn = (table.turn_total.to_numpy() <= lasts) & (scores % every == 0)
        return cls(table[is_drawn].reset_index(drop=True), every)

    @property
    def top(self) -> int:
        """The highest turn total worth drawing: a little above the last at which to roll."""
        lasts = self.runs.turn_total_last.to_numpy()
        rolling = lasts[self.runs.move.to_numpy() != "Hold"].max()
        return int(min(lasts.max(), 1.3 * rolling + 8))

    def shapes(self, top: int) -> pd.DataFrame:
        """What is drawn, up to the turn total `top`. A browser is quick with few marks.

        Hold is one area, with a row for the height of each score. Over it lies a rectangle for each other run, which
        takes in the same run at the next scores. `shape` numbers the rows.
        """
        heights: dict[int, int] = {}
        rectangles = []
        latest: dict[tuple[str, int, int], list[Any]] = {}
        columns = (self.runs[name].tolist() for name in ("score", "turn_total", "turn_total_last", "move"))
        for score, first, last, move in zip(*columns, strict=True):
            heights[score] = min(last, top)
            if move == "Hold":
                continue
            neighbour = latest.get((move, first, last))
            if neighbour and neighbour[2] == score - 1:
                neighbour[2] += self.every
            else:
                latest[move, first, last] = [move, score, score + self.every - 1, first, last]
                rectangles.append(latest[move, first, last])
        end = max(heights)
        heights[end + self.every] = heights[end]  # where the last step of the area ends
        area = [["Hold", score, score, 0, height] for score, height in heights.items()]
        rows = [[number, *row] for number, row in enumerate(area + rectangles)]
        return pd.DataFrame(rows, columns=["shape", "move", "score", "score_last", "turn_total", "turn_total_last"])


class RaceMaps(NamedTuple):
    """A two-player game at one score in `step`: the mover's `chances`, and the roll map against each opponent."""

    chances: pd.DataFrame
    step: int
    by_opponent: dict[int, RollMap]

    @classmethod
    def of(cls, race: RaceSolution, seat: int = 0) -> RaceMaps:
        step = every_few(race.rules.target, MAX_HEATMAP_SIDE)
        grid = race.chance_map(every=step, seat=seat)
        score, opponent = np.indices(grid.shape).reshape(2, -1) * step
        chances = pd.DataFrame({"score": score, "opponent": opponent, "chance": grid.reshape(-1)})
        opponents = range(0, race.rules.target, step)
        return cls(chances, step, {each: small_map(race, each, seat) for each in opponents})


def small_map(race: RaceSolution, opponent: int, seat: int) -> RollMap:
    return RollMap.of(race, (opponent,), None, seat, _RUNS_WHILE_POINTING)


def roll_map(
    solution: Solution,
    opponents: Sequence[int] = (),
    *,
    turns_left: int | None = None,
    seat: int = 0,
    here: tuple[int, int] | None = None,
) -> Chart:
    """Where any solution rolls, against the scores of its `opponents`. `here` marks a score and a turn total."""
    return roll_map_plot(RollMap.of(solution, opponents, turns_left, seat), here).chart()


def race_maps(race: RaceSolution, scores: tuple[int, int] = (0, 0), turn_total: int = 0, *, seat: int = 0) -> Chart:
    """The roll map at these scores, beside the chance of winning. Pointing at that shows another opponent's map."""
    return race_maps_plot(RaceMaps.of(race, seat), small_map(race, scores[1], seat), scores, turn_total).chart()


def roll_map_plot(plan: RollMap, here: tuple[int, int] | None = None, wrong: pd.DataFrame | None = None) -> Plot:
    """`wrong` has runs to draw over the map, as somebody's wrong moves."""
    top = max(plan.top, here[1] if here else 0)
    names = ["Roll", "Hold"]
    if "Randomise" in plan.runs.move.to_numpy():
        names.append("Randomise")
    if wrong is None:
        shapes = plan.shapes(top)
    else:
        names.append("Wrong")
        shapes = plan.shapes(wrong.turn_total_last.to_numpy().max(initial=top))
        over = wrong.assign(move="Wrong", score_last=wrong.score, shape=len(shapes) + np.arange(len(wrong)))
        shapes = pd.concat([shapes, over], ignore_index=True)
    dot = pd.DataFrame([here], columns=["x", "y"]) if here else None
    return Plot(_roll_map, shapes=shapes, dot=dot, names=tuple(names))


def _roll_map(shapes: Table, dot: Table | None, names: tuple[str, ...]) -> Chart:
    colour = keys.colours("move", names)
    edges = alt.Chart(shapes).transform_calculate(
        left="datum.score - 0.5",
        right="datum.score_last + 0.5",
        bottom="datum.turn_total - 0.5",
        top="datum.turn_total_last + 0.5",
    )
    edges = edges.encode(_score("left"), _total("top"), colour, y2=alt.Y2("bottom:Q"))
    holding = edges.transform_filter("datum.move == 'Hold'").mark_area(interpolate="step-after", opacity=1, aria=False)
    rolling = edges.transform_filter("datum.move != 'Hold'").mark_rect(strokeWidth=0.6, aria=False)
    rolling = rolling.encode(
        _outline(names),
        alt.Key("shape:Q"),  # so that the browser moves a rectangle, and does not make a new one
        x2=alt.X2("right:Q"),
        tooltip=[
            alt.Tooltip("move:N"),
            alt.Tooltip("score:Q", title="from score"),
            alt.Tooltip("score_last:Q", title="to score"),
            alt.Tooltip("turn_total:Q", title="from turn total"),
            alt.Tooltip("turn_total_last:Q", title="to turn total"),
        ],
    )
    layers = [holding, rolling]
    if dot is not None:
        layers += [mark.encode(_score("x"), _total("y")) for mark in ring(dot)]
    return alt.layer(*layers).properties(height=_HEIGHT)


def race_maps_plot(maps: RaceMaps, present: RollMap, scores: tuple[int, int], turn_total: int) -> Plot:
    """Every map goes to the browser as one row of text, and only the one that is shown is unpacked."""
    score, opponent = scores
    plans = maps.by_opponent | {_PRESENT: present}
    tops = {key: max(plan.top, turn_total) for key, plan in plans.items()}
    if max(tops.values()) <= MAX_COLUMNS:  # the axis can stay still. Otherwise each map has one that suits it.
        tops = dict.fromkeys(tops, max(tops.values()))
    rows = [
        (key, opponent if key == _PRESENT else key, plan.every, tops[key], _packed(plan)) for key, plan in plans.items()
    ]
    last_row = max(maps.by_opponent) + maps.step - 1  # of the heatmap, which an opponent past the target is beyond
    return Plot(
        _race_maps,
        plans=pd.DataFrame(rows, columns=["key", "opponent", "every", "ceiling", "runs"]),
        chances=maps.chances,
        dot=pd.DataFrame({"x": [score], "y": [turn_total]}),
        cell=pd.DataFrame({"x": [score + 0.5], "y": [min(opponent, last_row) + 0.5]}),
        step=maps.step,
        scores_drawn=max(maps.by_opponent) + maps.step,
    )


def _race_maps(plans: Table, chances: Table, dot: Table, cell: Table, step: int, scores_drawn: int) -> Chart:
    pointed, shown = panels.pointing("opponent", _PRESENT)
    plan = alt.Chart(plans).transform_filter(f"datum.key == {shown.name}")
    unpacked = (
        plan.transform_calculate(run="split(datum.runs, ' ')")
        .transform_flatten(["run"])
        .transform_calculate(parts="split(datum.run, ',')")
        .transform_calculate(
            score="+datum.parts[0]",
            turn_total="+datum.parts[1]",
            turn_total_last="+datum.parts[2]",
            move="datum.parts[3] == 'R' ? 'Roll' : 'Hold'",
        )
        .transform_filter("datum.turn_total <= datum.ceiling")
        .transform_window(number="row_number()", groupby=["score"])
        .transform_calculate(place="datum.score + ' ' + datum.number")
    )
    stretches = _stretches(unpacked).encode(
        FIRST.x("left", "Your score", alt.Scale(domain=[-0.5, scores_drawn - 0.5])),
        FIRST.y("bottom", "Turn total"),
        key=alt.Key("place:N"),  # so that the browser moves a rectangle, and does not make a new one
    )
    where = [stretches, *ring(dot), FIRST.heading("'Where to roll, against ' + datum.opponent", plan)]
    how_likely = [
        _heatmap(chances, step).add_params(pointed),
        *ring(cell),
        SECOND_WITH_KEY.heading("'Your chance as your turn starts'"),
    ]
    return panels.side_by_side(where, how_likely, shown)


def hold_line(strategy: Strategy, rules: Rules, opponents: Sequence[int] = (), seat: int = 0) -> pd.DataFrame:
    """For up to `MAX_COLUMNS` of its own scores, the lowest turn total at which a solution or a threshold holds."""
    from ..pig import Position, Solution

    if isinstance(strategy, Solution):
        against = opponents if strategy.reads & {"leader", "scores"} else ()
        every = _every(strategy, MAX_COLUMNS)
        totals = strategy.hold_map(against, every=every, seat=seat if against else 0)
        return pd.DataFrame({"score": every * np.arange(len(totals)), "hold_at": totals})

    def first_hold(score: int) -> int:
        def holds(total: int) -> bool:
            position = Position((score, *opponents), total)
            return rules.may_hold(total) and strategy.chance_of_rolling(position, rules) < 1

        return bisect_left(range(_HIGHEST_TOTAL), True, key=holds)

    scores = range(0, rules.target, every_few(rules.target, MAX_COLUMNS))
    return pd.DataFrame({"score": scores, "hold_at": [first_hold(score) for score in scores]})


def boundaries(lines: Mapping[str, pd.DataFrame]) -> Chart:
    """A line for each named `hold_line`."""
    return boundaries_plot(lines).chart()


def boundaries_plot(lines: Mapping[str, pd.DataFrame]) -> Plot:
    table = pd.concat([line.assign(scenario=name) for name, line in lines.items()], ignore_index=True)
    return Plot(_boundaries, lines=table, names=tuple(lines))


def _boundaries(lines: Table, names: tuple[str, ...]) -> Chart:
    return (
        alt.Chart(lines)
        .mark_line(point=alt.OverlayMarkDef(size=12, aria=False))
        .encode(
            _score("score"),
            alt.Y("hold_at:Q", title="Hold at", axis=axes.counts(), scale=alt.Scale(zero=True, nice=True)),
            keys.colours("scenario", names),
            tooltip=[alt.Tooltip("scenario:N"), alt.Tooltip("score:Q"), alt.Tooltip("hold_at:Q", title="hold at")],
        )
        .properties(height=_HEIGHT - 40)
    )


def _score(field: str) -> alt.X:
    axis = axes.counts(grid=False)
    return alt.X(f"{field}:Q", title="Your score", axis=axis, scale=alt.Scale(nice=False, zero=False))


def _total(field: str) -> alt.Y:
    axis = axes.counts(tickCount=6)
    return alt.Y(f"{field}:Q", title="Turn total", axis=axis, scale=alt.Scale(nice=False, zero=False), stack=None)


def _outline(names: Sequence[str]) -> alt.Stroke:
    """A rectangle's edge in its own colour, which closes the hairline between it and the next."""
    return alt.Stroke("move:N", scale=alt.Scale(domain=list(names)), legend=None)


def _every(solution: Solution, columns: int) -> int:
    """The step that fits a solution's scores into so many columns. A game without a target has a ceiling instead."""
    return every_few(getattr(solution, "ceiling", solution.rules.target), columns)


def _packed(plan: RollMap) -> str:
    columns = (plan.runs[name].tolist() for name in ("score", "turn_total", "turn_total_last", "move"))
    return " ".join(f"{score},{first},{last},{move[0]}" for score, first, last, move in zip(*columns, strict=True))


def _stretches(cells: Chart) -> Chart:
    """`cells` has a map's runs, with its `every` and the `ceiling` at which it is cut off."""
    names = ["Roll", "Hold"]
    edges = cells.transform_calculate(
        left="datum.score - 0.5",
        right="datum.score + datum.every - 0.5",
        bottom="datum.turn_total - 0.5",
        top="min(datum.turn_total_last, datum.ceiling) + 0.5",
    )
    return edges.mark_rect(strokeWidth=0.6, aria=False).encode(
        keys.colours("move", names),
        _outline(names),
        x2=alt.X2("right:Q"),
        y2=alt.Y2("top:Q"),
        tooltip=[
            alt.Tooltip("score:Q"),
            alt.Tooltip("move:N"),
            alt.Tooltip("turn_total:Q", title="from turn total"),
            alt.Tooltip("turn_total_last:Q", title="to"),
        ],
    )


def _heatmap(chances: Table, step: int) -> Chart:
    """Each cell shows the position at its lower left, and selects it on a click."""
    cells = alt.Chart(chances).transform_calculate(right=f"datum.score + {step}", top=f"datum.opponent + {step}")
    heat = cells.mark_rect(cursor="pointer", aria=False).encode(
        SECOND_WITH_KEY.x("score", "Your score"),
        SECOND_WITH_KEY.y("opponent", "Opponent's score"),
        keys.chance_shades("chance", **SECOND_KEY_PLACE),
        x2=alt.X2("right:Q"),
        y2=alt.Y2("top:Q"),
        tooltip=[
            alt.Tooltip("score:Q"),
            alt.Tooltip("opponent:Q"),
            alt.Tooltip("chance:Q", title="your chance (exact)", format=CHANCE),
        ],
    )
    return clickable(heat, "cell", ["score", "opponent"])
