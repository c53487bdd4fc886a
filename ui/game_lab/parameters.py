"""The parameters of the Lab's link, apart from the tables and their discounts, which are in shelf.py."""

from ui.state import parameters
from ui.state.parameters import OneOf, Whole

from .stepper import Counter

VIEW = OneOf("view", "solved", options={"solved": "Solved", "steps": "Step by step", "random": "Random play"})

# The table decides how far these go.
STEP = Whole("step", 1, low=1, high=1)
CUT = Counter("cut", 0, last=0)
FOCUS = OneOf("focus", "1", options={})
PLACE = (STEP, CUT, FOCUS)


def start_at_the_top() -> None:
    """A place in one solution means nothing in another."""
    parameters.clear(PLACE)
