"""Follow one turn in plain Python, asking a strategy about each position that the turn can reach."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import count
from typing import NamedTuple

import numpy as np

from ...errors import TooLarge
from ...numerics.arrays import Floats
from ..rules import Effect, Rules

Place = tuple[int, int]  # a turn total, and the throws made so far

# At one total, by the throws made: the chance of arriving with a choice, and the chance of arriving by force.
_Arrivals = dict[int, list[float]]
_CHOOSING, _FORCED = 0, 1

_NEGLIGIBLE = 1e-20
_MAX_PLACES = 1_000_000


class Walk(NamedTuple):
    """Chances by place, in order of turn total. A place counts again when a throw that adds 0 leads back to it."""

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


class _Step(NamedTuple):
    """An outcome that adds 1 or more."""

    points: int
    chance: float
    arrival: int  # how it arrives: _CHOOSING or _FORCED


def walk(
    rules: Rules, rolls: Callable[[int, int], float], *, counts_throws: bool = True, until: int | None = None
) -> Walk:
    """Walk the turn that rolls with the chance `rolls(turn_total, throws)` wherever it has a choice.

    Unless it `counts_throws`, every place after the first has 1 for its throws, which makes far fewer places. The
    walk ends at a total of `until`, or once the turn has ended all but negligibly often.
    """
    found = Walk(choosing={}, held={}, rolling={}, counts_throws=counts_throws)
    first_steps, later_steps = _steps(rules, 0), _steps(rules, 1)

    # A throw that adds 0 leads to the place with one more throw if those are counted, and otherwise to the same place.
    idle = float(rules.die.idle)
    idling_on = idle if counts_throws else 0.0
    returning = 0.0 if counts_throws else idle

    arriving: dict[int, _Arrivals] = defaultdict(dict)  # by turn total
    arriving[0][0] = [0.0, 1.0]  # a turn starts with a throw that is forced
    ended = 0.0  # the chance of having held so far
    total = 0
    while arriving and total != until:
        places = arriving.pop(total, {})
        steps = first_steps if total == 0 else later_steps
        for throws in _by_throws(places) if idling_on else places:
            choosing, forced = places[throws]
            has_choice = (choosing or returning) and rules.may_hold(total)
            chance = rolls(total, throws) if has_choice else 1.0
            rolling = (choosing * chance + forced) / (1 - returning * chance)
            choosing += returning * rolling
            if has_choice:
                found.choosing[total, throws] = choosing
                found.held[total, throws] = choosing * (1 - chance)
                ended += choosing * (1 - chance)

            is_negligible = total >= rules.target and rolling <= _NEGLIGIBLE * ended
            if rolling == 0 or is_negligible:
                continue
            found.rolling[total, throws] = rolling
            if idling_on:
                places.setdefault(throws + 1, [0.0, 0.0])[_CHOOSING] += rolling * idling_on
            next_throws = throws + 1 if counts_throws else 1
            for points, step_chance, arrival in steps:
                arriving[total + points].setdefault(next_throws, [0.0, 0.0])[arrival] += rolling * step_chance
        if len(found.rolling) > _MAX_PLACES:
            raise TooLarge('This strategy\'s turn is too long to follow. Hold sooner, or do not let it read "throws".')
        total += 1
    return found


def _by_throws(places: _Arrivals) -> Iterator[int]:
    """The counts of throws at one total, lowest first. Throws that add 0 keep adding more, each less likely."""
    arrived = sum(sum(chances) for chances in places.values())
    last = max(places, default=-1)
    for throws in count(min(places, default=0)):
        if throws > last and sum(places.get(throws, ())) <= _NEGLIGIBLE * arrived:
            return
        if throws in places:
            yield throws


@lru_cache(maxsize=4)
def _steps(rules: Rules, turn_total: int) -> list[_Step]:
    return [
        _Step(outcome.points, float(outcome.weight), _FORCED if outcome.effect is Effect.FORCE else _CHOOSING)
        for outcome in rules.outcomes_at(turn_total)
        if outcome.effect.adds and outcome.points
    ]
