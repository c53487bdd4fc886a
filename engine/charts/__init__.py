"""The app's charts, for notebooks too. Results go in and altair charts come out.

Nothing here calls Streamlit, and nothing else in the engine imports altair. The public names draw the results of `pig`
and of `push_luck` without importing either, so a page about another game does not pay for them.
"""

from . import pig_lengths, pig_maps, pig_solo, pig_sweeps, pig_thresholds, pig_turns, races
from .combining import combinable
from .common import titled
from .pig_maps import hold_line
from .pig_solo import LEVELS

boundaries = combinable(pig_maps.boundaries)
by_turns = combinable(pig_turns.by_turns)
chance_map = combinable(races.chance_map)
paths_compared = combinable(pig_solo.paths_compared)
race_maps = combinable(pig_maps.race_maps)
roll_map = combinable(pig_maps.roll_map)
sample_paths = combinable(pig_solo.sample_paths)
sweep = combinable(pig_sweeps.sweep)
threshold_averages = combinable(pig_thresholds.threshold_averages)
thresholds_compared = combinable(pig_thresholds.thresholds_compared)
throws = combinable(pig_solo.throws)
turn_scores = combinable(pig_solo.turn_scores)
turn_table = combinable(pig_turns.turn_table)
turns_compared = combinable(pig_lengths.turns_compared)
turns_histogram = combinable(pig_lengths.turns_histogram)

__all__ = [
    "LEVELS",
    "boundaries",
    "by_turns",
    "chance_map",
    "hold_line",
    "paths_compared",
    "race_maps",
    "roll_map",
    "sample_paths",
    "sweep",
    "threshold_averages",
    "thresholds_compared",
    "throws",
    "titled",
    "turn_scores",
    "turn_table",
    "turns_compared",
    "turns_histogram",
]
