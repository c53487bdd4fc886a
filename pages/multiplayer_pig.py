"""Pig against opponents who also play to win."""

from ui import controls
from ui.pig import many_players, position, sidebar, strategy_card, sweep, turn_limit, two_players

VIEWS = {
    "two": ("Two players", two_players.show),
    "many": ("3 or more", many_players.show),
    "limit": ("Turn limit", turn_limit.show),
    "card": ("Card", strategy_card.show),
    "sweep": ("Sweep", sweep.with_opponents),
}

rules, panel = sidebar.page("Multi-player Pig", "Roll or hold, to win?", opponents=True)
position.style()
show = controls.view(VIEWS, unlisted=["sweep"])
show(rules, panel)
