"""The expected length of a game of Pig at every threshold, and how the best one changes with the rules."""

from ui import controls
from ui.pig import sidebar, sweep, threshold_averages

VIEWS = {
    "thresholds": ("Every threshold", threshold_averages.show),
    "sweep": ("Sweep the rules", sweep.for_one_player),
}

rules, panel = sidebar.page("Threshold Averages", "Which total is the best one to hold at?")
show = controls.view(VIEWS)
show(rules, panel)
