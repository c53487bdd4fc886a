"""Follow one turn in plain Python, asking a strategy about each position that the turn can reach."""

from collections import defaultdict
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ...errors import TooLarge
from ...numerics.arrays import Floats
from ..rules import Effect, Rules

Place = tuple[int, int]  # a turn total, and the throws made so far

_NEGLIGIBLE = 1e-20
_MAX_PLACES = 1_000_000


class Walk(NamedTuple):
    """Chances by place, in order of turn total."""

    choosing: dict[Place, float]  # of arriving where the rules allow holding
    held: dict[Place, float]  # of holding there
    rolling: dict[Place, float]  # of throwing from there, by choice or not
    counts_throws: bool

    def plan(self) -> Floats:
        """The chance of choosing to roll at each total, up to the last at which there is any."""
        totals = [total for total, _ in self.choosing]
        choosing = np.bincount(totals, list(self.choosing.values()), minlength=1)
        held = np.bincount(totals, list(self.held.values()), minlength=1)
        plan = np.divide(choosing - held, choosing, out=np.zeros(len(choosing)), where=choosing > 0)
        plan[0] = 1
        return np.asarray(plan[: np.flatnonzero(plan)[-1] + 1])


def walk(
    rules: Rules, rolls: Callable[[int, int], float], *, counts_throws: bool = True, until: int | None = None
) -> Walk:
    """Walk the turn that rolls with the chance `rolls(turn_total, throws)` wherever it has a choice.

    Unless it `counts_throws`, every place after the first has 1 for its throws, which makes far fewer places. The
    walk ends at a total of `until`, or once the turn has ended all but negligibly often.
    """
    found, total, ended = Walk({}, {}, {}, counts_throws), 0, 0.0
    arriving: dict[int, dict[int, list[float]]] = defaultdict(dict)  # [total][throws]: [with a choice, forced]
    arriving[0][0] = [0.0, 1.0]
    first_steps, later_steps = _steps(rules, 0), _steps(rules, 1)
    while arriving and total != until:
        for throws, (choosing, forced) in arriving.pop(total, {}).items():
            rolling = choosing + forced
            if choosing and rules.may_hold(total):
                chance = rolls(total, throws)
                found.choosing[total, throws] = choosing
                found.held[total, throws] = choosing * (1 - chance)
                ended += choosing * (1 - chance)
                rolling = choosing * chance + forced
            if rolling > (_NEGLIGIBLE * ended if total >= rules.target else 0):
                found.rolling[total, throws] = rolling
                for points, odds, forces in later_steps if total else first_steps:
                    onward = arriving[total + points].setdefault(throws + 1 if counts_throws else 1, [0.0, 0.0])
                    onward[forces] += rolling * odds
        if len(found.rolling) > _MAX_PLACES:
            raise TooLarge('This strategy\'s turn is too long to follow. Hold sooner, or do not let it read "throws".')
        total += 1
    return found


@lru_cache(maxsize=4)
def _steps(rules: Rules, turn_total: int) -> list[tuple[int, float, bool]]:
    """The points and chance of each outcome that adds, and whether it forces."""
    adding = [outcome for outcome in rules.outcomes_at(turn_total) if outcome.effect.adds]
    return [(outcome.points, float(outcome.weight), outcome.effect is Effect.FORCE) for outcome in adding]
