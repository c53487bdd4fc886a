"""Seeded games of Pig, over the exact percentiles of the score."""

from engine import pig
from ui import controls
from ui.pig import sample_paths, sidebar

rules, panel = sidebar.page("Sample Paths", "What does a game look like?")
with panel:
    strategy = pig.HoldAt(sidebar.threshold(rules))
    games = controls.slider("Games", "games", 1, 200, 10)
    seed = controls.seed()
sample_paths.show(strategy, rules, games, seed)
