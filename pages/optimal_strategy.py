"""The best play for one player, for each of four aims."""

from ui import controls
from ui.pig import one_turn, optimal_strategy, sidebar

AIMS = {
    "turn": ("Most points in one turn", one_turn.show),
    "fewest": ("Fewest turns", optimal_strategy.fewest_turns),
    "deadline": ("Target within N turns", optimal_strategy.deadline),
    "points": ("Most points in N turns", optimal_strategy.most_points),
}

rules, panel = sidebar.page("Optimal Strategy", "What is the best play? That depends on the aim.", is_race=False)
controls.view(AIMS, "points" if sidebar.is_skunk() else "turn", name="aim")(rules, panel)
