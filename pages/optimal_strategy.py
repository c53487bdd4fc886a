"""The best play for one player, for each of four aims."""

from ui import controls
from ui.pig import deadline, fewest_turns, most_points, one_turn, rules_in_words, sidebar

AIMS = {
    "turn": ("One turn", one_turn.show),
    "fewest": ("Fewest turns", fewest_turns.show),
    "deadline": ("Deadline", deadline.show),
    "points": ("Most points", most_points.show),
}

rules, panel, heading = sidebar.start("Optimal Strategy", "When should you hold?")
usual_aim = "points" if sidebar.is_skunk() else "turn"
show = controls.view(AIMS, usual_aim, name="aim")
if show in (one_turn.show, most_points.show):
    heading.caption(rules_in_words.for_points(rules, is_skunk=sidebar.is_skunk()))
else:
    heading.caption(rules_in_words.line(rules))
    sidebar.explain_skunk(rules)
show(rules, panel)
