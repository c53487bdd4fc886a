"""Strategies for Pig against each other."""

from ui import controls
from ui.pig import sidebar, tournament

VIEWS = {
    "all": ("Round robin", tournament.round_robin),
    "one": ("One strategy", tournament.one_strategy),
    "table": ("A table of players", tournament.table_of_players),
}

rules, panel = sidebar.page("Tournament", "Which strategy wins?", opponents=True)
controls.view(VIEWS, on_change=tournament.level_the_scores)(rules, panel)
