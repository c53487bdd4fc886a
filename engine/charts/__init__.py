"""The app's charts, for notebooks too. Results go in and altair charts come out.

Nothing here calls Streamlit, and nothing else in the engine imports altair. The public names draw Pig's results without
importing Pig, so a page about another game does not pay for them.
"""

from .common import titled
from .pig_lengths import turns_compared, turns_histogram
from .pig_maps import boundaries, hold_line, race_maps, roll_map
from .pig_solo import LEVELS, paths_compared, sample_paths, throws, turn_scores
from .pig_sweeps import sweep
from .pig_thresholds import threshold_averages, thresholds_compared
from .pig_turns import by_turns, turn_table

__all__ = [
    "LEVELS",
    "boundaries",
    "by_turns",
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
