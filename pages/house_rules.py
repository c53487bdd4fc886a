"""Change the rules of Pig, and see what that does to the game."""

from ui import controls
from ui.pig import sidebar, sweep
from ui.pig.house_rules import compare, fairness, the_die

VIEWS = {
    "edit": ("The die", the_die.show),
    "compare": ("Compare", compare.show),
    "sweep": ("Sweep", sweep.show),
    "fairness": ("Fairness", fairness.show),
}

rules, panel = sidebar.page("House Rules", "What does a change of rules do?", opponents=True)
show = controls.view(VIEWS)
show(rules, panel)
