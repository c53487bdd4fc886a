"""Strategies for Pig against each other."""

from ui import controls, live
from ui.pig import opened_tables, sidebar
from ui.pig.tournament import one_strategy, round_robin, table_of_players

VIEWS = {
    "all": ("Round robin", round_robin.show),
    "one": ("One strategy", one_strategy.show),
    "table": ("One table", table_of_players.show),
}

rules, panel = sidebar.page("Tournament", "Which strategy wins?", opponents=True)
show = controls.view(VIEWS)
with panel:
    opened_tables.opener("Open a class's tables")
    opened_tables.listing()
opened_tables.left_out()
live.part(show, rules, panel)
