"""The best play for one player, for each of four aims."""

from ui import controls
from ui.pig import deadline, fewest_turns, most_points, one_turn, sidebar

AIMS = {
    "turn": ("One turn", one_turn.show),
    "fewest": ("Fewest turns", fewest_turns.show),
    "deadline": ("Deadline", deadline.show),
    "points": ("Most points", most_points.show),
}

rules, panel = sidebar.page("Optimal Strategy", "When should you hold?", is_race=False)
usual_aim = "points" if sidebar.is_skunk() else "turn"
show = controls.view(AIMS, usual_aim, name="aim")
show(rules, panel)
