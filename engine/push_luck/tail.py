"""The rest of a turn once its total is so high that the best play no longer depends on it.

A turn may be forced on past that total, and may loop there for as long as the dice say. So the totals from there on
are treated as a single level of knots.py, and are solved exactly. With a total t, a row is then worth

    banks * stake(t) + wipes * (the stake of a wipe) + adds

Where more points are worth nothing more, as past the target, `adds` is 0.
"""

from typing import NamedTuple

import numpy as np

from ..numerics.arrays import Bools, Floats, Ints
from ..numerics.ties import TIE
from ..solver.meter import Meter
from .graph import BANK, BUST, ENDS, HOLD, WIPE, steps_to
from .knots import Level, solve_level
from .menus import Menus, is_bank

FORBIDDEN = -1e200  # worse than anything, and still a number when it is multiplied by 0


class Tail(NamedTuple):
    banks: Floats  # by row: the chance of banking in the end
    wipes: Floats  # by row: the chance of a wipe
    adds: Floats  # by row: the points still to be added, on average, counting none for a turn that does not bank
    chosen: Ints  # by menu: the place of the option to take
    has_ended: Bools  # by row: whether the turn ends there, with no more points


class Tails:
    """One turn's tails. `safest` banks as often as it can. It `suits_all` stakes unless wipes can be traded off."""

    def __init__(self, menus: Menus, meter: Meter) -> None:
        self._menus = menus
        self._for_points: tuple[Tail, float] | None = None
        self.way_out = way_out(menus)
        can_bank = is_bank(menus.leads_to[menus.options_at(0)])
        self._level = _level(menus, np.where(can_bank[menus.menu_of_option], BANK, menus.leads_to), meter)
        self.landings = np.unique(menus.leads_to[(menus.points > 0) & (menus.leads_to >= ENDS)]).astype(np.int64)

        banks, chosen = self._best(bank=1, wipe=0)
        most_wipes = fewest_wipes = np.zeros(menus.rows)
        if (menus.leads_to == WIPE).any():
            most_wipes = self._best(bank=0, wipe=1)[0]
            fewest_wipes = -self._best(bank=0, wipe=-1)[0]
        self.suits_all = np.allclose(most_wipes[self.landings], fewest_wipes[self.landings], rtol=TIE, atol=0)
        # If all plans risk a wipe equally, the fewest wipes are those of the safest plan too. If not, they go unused.
        self.safest = Tail(banks, fewest_wipes, np.zeros(menus.rows), chosen, has_ended(menus, chosen))

    @property
    def seconds(self) -> float:
        """About how long `at_stakes` takes."""
        return 0.0 if self.suits_all else 2e-4 + 3 * (self._level.cost().seconds + 2e-8 * len(self._level.links))

    def at_stakes(self, bank: float, wipe: float) -> Tail:
        """The best tail when a bank and a wipe are worth so much more than a bust."""
        if self.suits_all:
            return self.safest
        menus = self._menus
        chosen = self._best(bank, wipe)[1]
        fixed = self._level._replace(links=self._level.links[menus.options_at(chosen)][menus.menu_of_option])
        nothing = np.zeros(len(menus.points))
        banks = solve_level(menus, fixed, _ends(1, 0), nothing, chosen.copy())
        wipes = solve_level(menus, fixed, _ends(0, 1), nothing, chosen.copy())
        return Tail(banks, wipes, self.safest.adds, chosen, has_ended(menus, chosen))

    def for_points(self, meter: Meter) -> tuple[Tail, float]:
        """The tail for the most points, and the total from which it is best.

        With enough at stake, the player is as safe as can be, and of equally safe options takes the one that adds the
        most. Each option is worth a straight line in the total, so we find the last place where another crosses it.
        """
        if not self._for_points:
            self._for_points = self._solve_for_points(meter)
        return self._for_points

    def _solve_for_points(self, meter: Meter) -> tuple[Tail, float]:
        menus = self._menus
        safety = self.safest.banks[menus.leads_to]
        risk = menus.highest(safety) - safety
        is_safest = risk <= TIE * safety
        level = _level(menus, np.where(is_safest, menus.leads_to, BUST), meter)
        chosen = self.safest.chosen.copy()
        adds = solve_level(menus, level, _ends(0, 0), np.where(is_safest, menus.points * safety, FORBIDDEN), chosen)

        worth = menus.points * safety + adds[menus.leads_to]
        lead = worth - worth[menus.options_at(chosen)][menus.menu_of_option]
        crossings = lead[~is_safest] / risk[~is_safest]
        tail = Tail(self.safest.banks, np.zeros(menus.rows), adds, chosen, has_ended(menus, chosen))
        return tail, float(crossings.max(initial=0))

    def least_risk(self) -> float:
        """If the player may bank whenever points are added, the least chance that going on banks nothing. Else 0."""
        menus = self._menus
        if not self.safest.has_ended[self.landings].all():
            return 0.0
        goes_on = np.isin(menus.row_of_option, self.landings)
        goes_on[menus.options_at(0)] = False
        return max(1 - float(self.safest.banks[menus.leads_to[goes_on]].max(initial=0)), 0.0)

    def _best(self, bank: float, wipe: float) -> tuple[Floats, Ints]:
        chosen = self.way_out.copy()
        values = solve_level(self._menus, self._level, _ends(bank, wipe), np.zeros(len(self._menus.points)), chosen)
        return values, chosen


def way_out(menus: Menus) -> Ints:
    """A plan that is sure to end: on each menu, the first of the options that are nearest to an end."""
    busting = np.flatnonzero(menus.bust)
    source = np.append(menus.row_of_option, busting)
    target = np.append(menus.leads_to, np.full(len(busting), BUST))
    steps = steps_to(list(range(ENDS)), menus.rows, source, target)[menus.leads_to]
    nearest_first = np.lexsort([~is_bank(menus.leads_to), steps, menus.menu_of_option])
    return nearest_first[menus.options_at(0)] - menus.options_at(0)


def has_ended(menus: Menus, chosen: Ints) -> Bools:
    options = menus.options_at(chosen)
    banks_at_once = is_bank(menus.leads_to[options]) & (menus.points[options] == 0) & (menus.chance == 1)
    ended = np.arange(menus.rows) < ENDS
    ended[menus.row_of_menu[banks_at_once]] = True
    return ended


def _level(menus: Menus, links: Ints, meter: Meter) -> Level:
    level = Level.of(menus, links)
    require_room_for_loops(level, meter)
    return level


def require_room_for_loops(level: Level, meter: Meter) -> None:
    memory, seconds = level.cost()
    if memory:
        largest = int(np.diff(level.parts.first).max())
        meter.check(f"Its turn has a loop through {largest:,} states. Try fewer.", memory=memory, seconds=seconds)


def _ends(bank: float, wipe: float) -> Floats:
    ends = np.zeros(ENDS)
    ends[[BANK, HOLD]] = bank
    ends[WIPE] = wipe
    return ends
