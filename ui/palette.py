"""The app's colours. A word in a chart's key has the same colour on every page.

The charts themselves name no colours, so that in a notebook they follow the analyst's theme.
"""

from collections.abc import Iterable
from itertools import cycle

# After Okabe and Ito's colour-blind-safe palette, with a red that is further from the orange.
# Each reads on white and on the dark theme.
BLUE, ORANGE, GREEN, PINK, RED = "#1f83c3", "#e69f00", "#009e73", "#cc79a7", "#de4757"
VIOLET, GREY, OLIVE, BROWN = "#7a68c9", "#8c8c8c", "#9a9400", "#a0764f"

MEANINGS = {
    BLUE: ("Roll",),
    ORANGE: ("Hold", "Bank", "Banked"),
    RED: ("Bust", "Lost", "Risk", "Cost", "Wrong"),
    GREEN: ("Best", "Optimal play", "Gain", "Tied", "Force", "Fits"),
    VIOLET: ("Exact", "Exact median", "Add"),
    GREY: ("Simulated", "Other games", "Other", "Other sets", "Diagonal", "Does not fit"),
    PINK: ("You", "Yours", "Your guess", "Chosen", "Followed", "The class"),
    BROWN: ("Wipe",),
    OLIVE: ("Halve",),
}
UNNAMED = VIOLET  # of a mark that has no key, which is nearly always an exact result
SHADES = ("#f1eefa", "#b3a6e3", "#7a68c9", "#3b2a86")  # from a low number to a high one
_COLOUR_OF = {word: colour for colour, words in MEANINGS.items() for word in words}
_FOR_COMPARING = (VIOLET, GREEN, PINK, OLIVE, RED, BROWN, GREY)  # never the colours of Roll and Hold


def colours_of(names: Iterable[object]) -> list[str]:
    """A colour for each name in a key. One without a meaning takes the next that is free.

    >>> colours_of(["Hold", "Roll"]) == [ORANGE, BLUE], colours_of(["hold at 15", "Exact"]) == [GREEN, VIOLET]
    (True, True)
    """
    meant = [_COLOUR_OF.get(str(name)) for name in names]
    free = cycle([colour for colour in _FOR_COMPARING if colour not in meant] or _FOR_COMPARING)
    return [colour or next(free) for colour in meant]
