"""Rows that need each other at one turn total. shortcuts.py cuts the simple loops, and these are the rest.

On one level of a turn, each option is worth a known `extra`, plus the value of the row that it `links` to:

    V(row) = sum over its menus of  chance * max over the menu's options of  (extra + V(link))

The rows are solved part by part, and a part that is a loop by policy iteration. That starts from a plan that leaves the
loop, and changes a choice only for a better one. So no plan ever goes round in circles for nothing.

A race with such a loop takes one turn at a time, and not 16 as in side_by_side.py, so it is much slower.
"""

from typing import NamedTuple

import numpy as np

from ..budget import Cost
from ..errors import NotConverged
from ..numerics.arrays import Bools, Floats, Ints
from ..runtime.jit import inner, kernel
from ..runtime.uncompiled import without_waiting
from .graph import BUST, ENDS, Parts, parts_of
from .menus import Menus

_MOST_PLANS = 500
_ROUNDING = 1e-13
_TINY_OPTIONS = 2_000  # so few are solved once in plain Python, sooner than the compiler could start


class Level(NamedTuple):
    """`links` has a row for each option. One that leaves the level links to BUST, which is worth 0."""

    links: Ints
    parts: Parts

    @classmethod
    def of(cls, menus: Menus, links: Ints) -> "Level":
        return cls(links.astype(np.int64), parts_of(menus.rows, menus.row_of_option, links))

    def cost(self) -> Cost:
        """Of solving its loops once."""
        sizes = np.diff(self.parts.first)[self.parts.is_loop].astype(float)
        return Cost(8 * sizes.max(initial=0) ** 2, float((1e-6 + sizes * 2e-7 + sizes**3 * 2e-10).sum()))


def solve_level(menus: Menus, level: Level, ends: Floats, extra: Floats, chosen: Ints) -> Floats:
    """V, given what the `ends` are worth. `chosen` comes in as a plan that ends, and is improved in place."""
    values = np.append(ends, np.zeros(menus.rows - ENDS))
    is_tiny = len(extra) <= _TINY_OPTIONS and level.cost().seconds < 1e-5
    (without_waiting(_solve_level) if is_tiny else _solve_level)(menus, level, extra, values, chosen)
    require_settled(values)
    return values


def require_settled(values: Floats) -> None:
    if np.isnan(values).any():
        raise NotConverged("The best play in a loop of this turn did not settle, so there is no answer to give.")


@kernel
def backward(menus: Menus, level: Level, gain: Floats, chosen: Ints) -> None:
    """The backward pass of turn.py, for a turn that has loops. An option that adds points leaves the level."""
    extra = np.zeros(len(menus.points))
    for total in range(len(chosen) - 1, -1, -1):
        for option in range(len(extra)):
            if menus.points[option]:
                extra[option] = gain[total + menus.points[option], menus.leads_to[option]]
        _solve_level(menus, level, extra, gain[total], chosen[total])


@kernel
def forward(menus: Menus, level: Level, chosen: Ints, reached: Floats) -> None:
    """The forward pass of turn.py, for a turn that has loops."""
    parts = level.parts
    for total in range(len(chosen)):
        for part in range(len(parts.is_loop) - 1, -1, -1):
            rows = parts.order[parts.first[part] : parts.first[part + 1]]
            if parts.is_loop[part]:
                _count_visits(menus, level, rows, chosen[total], reached[total])
            for row in rows:
                for menu in range(menus.first_menu[row], menus.first_menu[row + 1]):
                    option = menus.first_option[menu] + chosen[total, menu]
                    if parts.part_of[level.links[option]] != part:
                        after = total + menus.points[option]
                        reached[after, menus.leads_to[option]] += reached[total, row] * menus.chance[menu]


@kernel
def _solve_level(menus: Menus, level: Level, extra: Floats, values: Floats, chosen: Ints) -> None:
    parts = level.parts
    for part in range(len(parts.is_loop)):
        rows = parts.order[parts.first[part] : parts.first[part + 1]]
        if rows[0] < ENDS:
            continue
        if not parts.is_loop[part]:
            values[rows[0]] = _best_without_loop(menus, level.links, rows[0], extra, values, chosen)
            continue
        plans = 1
        scale = evaluate_plan(menus, level, rows, extra, values, chosen)
        while improve_plan(menus, level.links, rows, extra, values, chosen, _ROUNDING * scale):
            scale = evaluate_plan(menus, level, rows, extra, values, chosen)
            plans += 1
            if plans > _MOST_PLANS:
                values[rows[0]] = np.nan
                return


@inner
def _best_without_loop(menus: Menus, links: Ints, row: int, extra: Floats, values: Floats, chosen: Ints) -> float:
    mean = 0.0
    for menu in range(menus.first_menu[row], menus.first_menu[row + 1]):
        first = menus.first_option[menu]
        best = -np.inf
        for option in range(first, menus.first_option[menu + 1]):
            value = extra[option] + values[links[option]]
            if not value - best <= _ROUNDING * abs(value):  # so that a NaN is passed on
                best = value
                chosen[menu] = option - first
        mean += menus.chance[menu] * best
    return mean


@inner
def improve_plan(
    menus: Menus, links: Ints, rows: Ints, extra: Floats, values: Floats, chosen: Ints, margin: float
) -> bool:
    """Switch to each option that is better by more than the `margin`, and say whether there was one."""
    has_changed = False
    for row in rows:
        for menu in range(menus.first_menu[row], menus.first_menu[row + 1]):
            first = menus.first_option[menu]
            best = extra[first + chosen[menu]] + values[links[first + chosen[menu]]]
            for option in range(first, menus.first_option[menu + 1]):
                value = extra[option] + values[links[option]]
                if value > best + margin:
                    best = value
                    chosen[menu] = option - first
                    has_changed = True
    return has_changed


@inner
def evaluate_plan(menus: Menus, level: Level, rows: Ints, extra: Floats, values: Floats, chosen: Ints) -> float:
    """Solve the loop's linear equations under a plan. Return the size of the terms, by which to judge rounding."""
    size = len(rows)
    for row in rows:
        values[row] = 0.0
    known = np.zeros(size)  # what each row gets without staying in the loop
    sizes = np.zeros(size)
    for place, row in enumerate(rows):
        for menu in range(menus.first_menu[row], menus.first_menu[row + 1]):
            option = menus.first_option[menu] + chosen[menu]
            term = menus.chance[menu] * (extra[option] + values[level.links[option]])
            known[place] += term
            sizes[place] += abs(term)

    moves = _eliminated(menus, level, rows, chosen)
    _substitute(moves, known)
    _substitute(moves, sizes)
    scale = 0.0
    for place, row in enumerate(rows):
        values[row] = known[place]
        scale = max(scale, sizes[place])
    return scale


@inner
def _eliminated(menus: Menus, level: Level, rows: Ints, chosen: Ints) -> Floats:
    """Gaussian elimination of the chances of moving within a loop. The diagonal ends as the chance of moving on.

    That is found as a sum, and never as 1 less the chance of staying, so a loop that is seldom left loses no digits.
    """
    size = len(rows)
    parts = level.parts
    moves = np.zeros((size, size + 1))  # the last column is the chance of leaving the loop
    for place, row in enumerate(rows):
        moves[place, size] = menus.bust[row]
        for menu in range(menus.first_menu[row], menus.first_menu[row + 1]):
            link = level.links[menus.first_option[menu] + chosen[menu]]
            column = parts.place[link] if parts.part_of[link] == parts.part_of[row] else size
            moves[place, column] += menus.chance[menu]

    for pivot in range(size):
        moves[pivot, pivot] = 0.0
        for column in range(pivot + 1, size + 1):
            moves[pivot, pivot] += moves[pivot, column]
        for place in range(pivot + 1, size):
            if moves[place, pivot]:
                moves[place, pivot] /= moves[pivot, pivot]
                for column in range(pivot + 1, size + 1):
                    moves[place, column] += moves[place, pivot] * moves[pivot, column]
    return moves


@inner
def _substitute(moves: Floats, terms: Floats) -> None:
    """Turn what each row gets at once into what it gets in the end."""
    size = len(terms)
    for place in range(size):
        for earlier in range(place):
            terms[place] += moves[place, earlier] * terms[earlier]
    for place in range(size - 1, -1, -1):
        for later in range(place + 1, size):
            terms[place] += moves[place, later] * terms[later]
        terms[place] /= moves[place, place]


@inner
def _count_visits(menus: Menus, level: Level, rows: Ints, chosen: Ints, reached: Floats) -> None:
    """Turn the chance of coming into a loop at each row into the expected visits. It is `_substitute`, transposed."""
    moves = _eliminated(menus, level, rows, chosen)
    for place, row in enumerate(rows):
        for earlier in range(place):
            reached[row] += reached[rows[earlier]] * moves[earlier, place]
        reached[row] /= moves[place, place]
    for place in range(len(rows) - 1, -1, -1):
        for later in range(place + 1, len(rows)):
            reached[rows[place]] += reached[rows[later]] * moves[later, place]


def staying_links(menus: Menus) -> Ints:
    """The links at one turn total."""
    adds_nothing: Bools = menus.points == 0
    return np.where(adds_nothing, menus.leads_to, BUST)
