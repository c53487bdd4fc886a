"""What a chart of the Designer takes with it when it is shared: its game's settings in words, and its Python."""

from textwrap import dedent

from ui.share import Heading
from ui.views.programs import titling

from .chosen import Chosen

_FRONT = "from rollorhold import "
_ENDINGS = {"equal_turns": "equal turns", "final_round": "a final round"}


def settings(chosen: Chosen, *more: str, apart_from: str = "") -> str:
    """Such as "Hog, to 100, most dice 10, sides 6". A sweep leaves out the setting that it varies."""
    parts = {"target": f"to {chosen.rules.target:,}"}
    for number in chosen.numbers:
        if number.value is not False:
            label = number.label[:1].lower() + number.label[1:]
            parts[number.name] = label if number.value is True else f"{label} {number.value:,}"
    parts.pop(apart_from, None)
    ending = _ENDINGS.get(chosen.rules.ending, "")
    return ", ".join(filter(None, [chosen.name, *parts.values(), ending, *more]))


def whole(chosen: Chosen, code: str, heading: Heading) -> str:
    """A program around `code`, which finds `rules` defined, and makes a `chart`."""
    opening = chosen.program.replace(_FRONT, f"{_FRONT}charts, ", 1)
    return "\n".join([opening, dedent(code).strip(), titling(heading)])
