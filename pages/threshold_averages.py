"""The expected length of a game of Pig at every threshold, and how the best one changes with the rules."""

from ui import controls
from ui.pig import sidebar, sweep, threshold_averages

VIEWS = {
    "thresholds": ("Thresholds", threshold_averages.show),
    "sweep": ("Sweep", sweep.for_one_player),
}

rules, panel = sidebar.page("Threshold Averages", "Which total is the best one to hold at?")
show = controls.view(VIEWS, unlisted=["sweep"])
show(rules, panel)
