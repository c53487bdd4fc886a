"""The number of turns in a game of Pig: simulated, and exact."""

from engine import pig
from ui import controls
from ui.pig import histogram, sidebar

rules, panel = sidebar.page("Histogram", "How many turns does it take to reach the target?")
with panel:
    strategy = pig.HoldAt(sidebar.threshold(rules), stop_at_target=sidebar.stops_at_target())
    games = controls.scale("Games", "games", 1, 10_000_000, 1_000)
    seed = controls.seed()
histogram.show(strategy, rules, games, seed)
