"""The CSV of each chart that draws more than one result. Each takes what its chart takes, and leaves none of it out.

A chart with two panels has both in one table, whose first column names the `panel`.
"""

from collections.abc import Mapping, Sequence

import pandas as pd

from engine import pig
from engine.charts.pig_lengths import can_be_drawn
from engine.charts.pig_maps import RaceMaps, RollMap
from engine.distribution import Distribution
from engine.numerics.arrays import Ints
from ui.views import paths


def paths_compared(games: Mapping[str, Sequence[Ints]], targets: Sequence[int]) -> pd.DataFrame:
    tables = map(paths.chart_table, games.values(), targets)
    return stacked("scenario", dict(zip(games, tables, strict=True)))


def thresholds_compared(curves: Mapping[str, pig.ThresholdAverages | float], held: Mapping[str, int]) -> pd.DataFrame:
    """A row for each scenario and threshold. A strategy that has no threshold has one row."""
    tables = {}
    for name, curve in curves.items():
        if isinstance(curve, float):
            tables[name] = pd.DataFrame({"expected_turns": [curve]})
        else:
            table = curve.frame()
            tables[name] = table.assign(is_held=table.threshold == held[name])
    return stacked("scenario", tables)[["scenario", "threshold", "expected_turns", "is_held"]]


def beside_histogram(curves: pd.DataFrame, threshold: int, histogram: Distribution) -> pd.DataFrame:
    """The table of a curve, and the histogram of the threshold that is chosen."""
    panels = {"expected turns": curves}
    if can_be_drawn(histogram):
        bars = pd.DataFrame({"turns": histogram.values, "share_of_games": histogram.probabilities})
        panels[f"histogram, hold at {threshold}"] = bars
    return stacked("panel", panels)


def roll_map(plan: RollMap) -> pd.DataFrame:
    """A row for each stretch of turn totals that has one move."""
    return plan.runs.rename(columns={"turn_total": "from_turn_total", "turn_total_last": "to_turn_total"})


def race_maps(maps: RaceMaps, present: RollMap, opponent: int) -> pd.DataFrame:
    """The heatmap's cells, and the roll map against this opponent."""
    return stacked("panel", {"your chance": maps.chances, "where to roll": roll_map(present).assign(opponent=opponent)})


def stacked(column: str, tables: Mapping[str, pd.DataFrame]) -> pd.DataFrame:
    """Tables one below another, each named in the first `column`. Whole numbers stay whole beside blank cells."""
    with_blanks = {}
    for name, table in tables.items():
        whole_numbers = table.select_dtypes("integer").columns
        with_blanks[name] = table.astype(dict.fromkeys(whole_numbers, "Int64"))
    return pd.concat(with_blanks, names=[column]).reset_index(column).reset_index(drop=True)
