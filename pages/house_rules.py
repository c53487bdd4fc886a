"""Change the rules of Pig, and see what that does to the game."""

from ui import controls
from ui.pig import sidebar
from ui.pig.house_rules import compare, fairness, the_die

VIEWS = {
    "edit": ("The die", the_die.show),
    "compare": ("Compare", compare.show),
    "fairness": ("Fairness", fairness.show),
}

rules, panel = sidebar.page("House Rules", "How do you play it?", opponents=True)
show = controls.view(VIEWS)
show(rules, panel)
