"""Compile the kernels that the Designer page uses before a visitor needs them."""

from collections.abc import Hashable, Iterator

from ..solver.nodes import Chance, Choice
from .nodes import Add, Bank, Bust, Node
from .race import solve_race
from .rules import Rules
from .simulation import simulate
from .solitaire import solve_solitaire

_STEPS = 1_200  # enough that nothing is left to plain Python


class _Ladder:
    """Climb for a point a step. With a `loop`, a slip leads back through two choices."""

    start = ("climb", 0)

    def __init__(self, *, loop: bool) -> None:
        self._loop = loop

    def node(self, state: Hashable) -> Node:
        match state:
            case "climb", int(step) if step < _STEPS:
                slip = ("rest", step) if self._loop and step == 1 else "fall"
                return Chance([(0.5, ("up", step + 1)), (0.25, slip), (0.25, "fall")])
            case "up", step:
                return Add(1, ("choose", step))
            case "choose", step:
                return Choice(0, {"stop": "bank", "go": ("climb", step)})
            case "rest", step:
                return Choice(0, {"stop": "bank", "go": ("choose", step)})
            case "fall":
                return Bust()
        return Bank()


def warm_up() -> Iterator[None]:
    rules = Rules(_Ladder(loop=False), 50)
    solitaire = solve_solitaire(rules)
    yield
    solve_race(rules)
    yield
    solitaire.length()
    simulate(solitaire, games=1)
    yield
    solve_solitaire(Rules(_Ladder(loop=True), 2))
    yield
