"""Pig against opponents who also play to win."""

from ui import controls
from ui.pig import many_players, sidebar, strategy_card, sweep, turn_limit, two_players

VIEWS = {
    "two": ("Two players", two_players.show),
    "limit": ("A limit on turns", turn_limit.show),
    "many": ("Three or more", many_players.show),
    "card": ("Strategy card", strategy_card.show),
    "sweep": ("Sweep the rules", sweep.with_opponents),
}

rules, panel = sidebar.page("Multi-player Pig", "Roll or hold, when the aim is to win?", opponents=True)
show = controls.view(VIEWS)
show(rules, panel)
