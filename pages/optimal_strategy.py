"""The best play for one player, for each of four aims."""

from ui import controls
from ui.pig import deadline, fewest_turns, most_points, one_turn, sidebar

AIMS = {
    "turn": ("Most points in one turn", one_turn.show),
    "fewest": ("Fewest turns", fewest_turns.show),
    "deadline": ("Target within N turns", deadline.show),
    "points": ("Most points in N turns", most_points.show),
}

rules, panel = sidebar.page("Optimal Strategy", "What is the best play? That depends on the aim.", is_race=False)
usual_aim = "points" if sidebar.is_skunk() else "turn"
show = controls.view(AIMS, usual_aim, name="aim")
show(rules, panel)
