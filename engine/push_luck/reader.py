"""Walk a turn from its start, checking each node and writing it into a `Graph`."""

import sys
import traceback
from array import array
from collections.abc import Hashable, Mapping, Set
from itertools import islice
from numbers import Real
from pathlib import Path
from typing import Any

import numpy as np

from ..errors import InvalidInput, TooLarge, quoted
from ..solver.explore import SUM_TOLERANCE
from ..solver.meter import Meter
from ..solver.nodes import Chance, Choice
from .graph import BANK, BUST, ENDS, ENTRY, WIPE, Edges, Graph
from .nodes import Add, Bank, Bust, Turn

MAX_STATES = 1_000_000
MAX_OUTCOMES = 1_000_000  # of one Chance
MAX_POINTS = 1_000_000_000  # of one Add
_LONGEST_STATE = 20_000  # letters, as Python writes it
_BATCH = 2048  # states and edges between checks of the budget
_STATE_BYTES, _EDGE_BYTES = 230, 200  # at the peak of making the menus
_FEWER_STATES = "Try smaller numbers, or see that no state holds the turn total or anything else that grows."


class _Numbering(dict[Hashable, int]):
    """Gives each state the next number when it is first looked up."""

    def __init__(self) -> None:
        self.states: list[Hashable] = [None] * (ENTRY + 1)

    def __missing__(self, state: Hashable) -> int:
        number = self[state] = len(self.states)
        self.states.append(state)
        return number


class Reader:
    def __init__(self, turn: Turn) -> None:
        self._turn = turn
        self._numbers = _Numbering()
        self._moves: dict[int, tuple[Any, ...]] = {}
        self._points: dict[int, int] = {}  # by edge, for each Add
        self._first = array("q", [0] * (ENDS + 1))
        self._target = array("q")
        self._chance = array("d")

    def graph(self, meter: Meter) -> Graph:
        try:
            self._lead_to(self._numbers[self._turn.start])
        except TypeError:
            raise InvalidInput(f"The start, {quoted(self._turn.start)}, must be hashable: use a tuple.") from None
        self._first.append(1)

        states = self._numbers.states
        state_bytes = checked = 0
        for node, state in islice(enumerate(states), ENTRY + 1, None):  # the list grows as it is read
            self._read(node, state)
            self._first.append(len(self._target))
            state_bytes += sys.getsizeof(state)
            if len(self._target) >= checked + _BATCH:
                checked = len(self._target)
                meter.held = state_bytes + _STATE_BYTES * len(states) + _EDGE_BYTES * checked
                self._require_room(meter)
        return self._as_arrays()

    def _require_room(self, meter: Meter) -> None:
        newest = self._numbers.states[-1]
        stopped = f"Exploring stopped at the state {quoted(newest)}. {_FEWER_STATES}"
        if len(self._numbers) > MAX_STATES:
            raise TooLarge(f"This turn has more than {MAX_STATES:,} states. {stopped}")
        if _is_overgrown(newest):
            raise TooLarge(f"This turn's states grow ever larger. {stopped}")
        try:
            meter.check(f"Its turn has too many states. {stopped}")
        except TooLarge as refusal:
            raise TooLarge(refusal, plain="This turn has too many states for this app. Try smaller numbers.") from None

    def _read(self, number: int, state: Hashable) -> None:
        try:
            node = self._turn.node(state)
        except (Exception, SystemExit) as error:
            line = traceback.extract_tb(error.__traceback__)[-1]
            cause = f"{type(error).__name__}: {error} (line {line.lineno} of {Path(line.filename).name})"
            raise InvalidInput(f"State {quoted(state)}: node() raised {cause}") from error
        try:
            if isinstance(node, Chance):
                self._read_chance(node)
            elif isinstance(node, Add):
                self._read_add(node)
            elif isinstance(node, Choice):
                self._read_choice(number, node)
            elif isinstance(node, Bust):
                self._lead_to(WIPE if node.wipe else BUST)
            elif isinstance(node, Bank):
                self._lead_to(BANK)
            else:
                raise InvalidInput(f"node() must give a Chance, Choice, Add, Bank() or Bust(), not {quoted(node)}.")
        except InvalidInput as error:
            raise InvalidInput(f"State {quoted(state)}: {error}") from None
        except Exception as error:  # the outcomes may be a generator, which runs only now
            raise InvalidInput(f"State {quoted(state)}: {_usage(node)} ({type(error).__name__}: {error}).") from error

    def _read_chance(self, node: Chance) -> None:
        if isinstance(node.outcomes, Mapping | Set):
            raise TypeError("a dict or set would merge repeated outcomes")
        outcomes = iter(node.outcomes)
        total = 0.0
        for chance, following in islice(outcomes, MAX_OUTCOMES):
            if chance > 0:
                self._target.append(self._number(following))
                self._chance.append(chance)
                total += float(chance)
            elif chance != 0:
                raise InvalidInput(f"a chance must be from 0 to 1, not {quoted(chance)}.")
        if next(outcomes, None) is not None:
            raise InvalidInput(f"a Chance may have at most {MAX_OUTCOMES:,} outcomes.")
        if not abs(total - 1) <= SUM_TOLERANCE:
            raise InvalidInput(f"the chances sum to {total:.12g}, not 1.")

    def _read_add(self, node: Add) -> None:
        points = node.points
        is_whole = isinstance(points, int) or (isinstance(points, Real) and points % 1 == 0)
        if not is_whole or not 0 <= points <= MAX_POINTS:
            raise InvalidInput(f"points must be a whole number from 0 to {MAX_POINTS:,}, not {quoted(points)}.")
        self._points[len(self._target)] = int(points)
        self._lead_to(self._number(node.next))

    def _read_choice(self, number: int, node: Choice) -> None:
        if node.player != 0:
            raise InvalidInput(f"in a turn, the one who chooses is player 0, not {quoted(node.player)}.")
        if not node.moves:
            raise InvalidInput("a Choice needs at least one move.")
        for following in node.moves.values():
            self._lead_to(self._number(following))
        self._moves[number] = tuple(node.moves)

    def _number(self, state: Hashable) -> int:
        number = self._numbers[state]
        first = self._numbers.states[number]
        if type(first) is not type(state) and _are_meant_to_differ(first, state):
            raise InvalidInput(f"to Python, {quoted(state)} is the same state as {quoted(first)}. Make them differ.")
        return number

    def _lead_to(self, target: int) -> None:
        self._target.append(target)
        self._chance.append(1.0)

    def _as_arrays(self) -> Graph:
        states = self._numbers.states
        first = np.array(self._first)
        source = np.repeat(np.arange(len(states)), np.diff(first))
        is_choice = np.zeros(len(states), bool)
        is_choice[list(self._moves)] = True
        points = np.zeros(len(source), np.int64)
        points[list(self._points)] = list(self._points.values())
        chance = np.array(self._chance)
        totals = np.bincount(source, chance)
        is_rough = ~is_choice[: len(totals)] & (np.abs(totals - 1) > 1e-14)  # six sixths are as near as floats come
        chance /= np.where(is_rough, totals, 1)[source]
        edges = Edges(source, np.array(self._target), chance, points, np.arange(len(source)))
        return Graph(states, dict(self._numbers), self._moves, is_choice, first, edges)


def _are_meant_to_differ(one: Hashable, other: Hashable) -> bool:
    """For equal states of two types. True equals 1, and two kinds of NamedTuple are equal if their values are."""
    are_both_named = hasattr(one, "_fields") and hasattr(other, "_fields")
    return are_both_named or (bool in (type(one), type(other)) and int in (type(one), type(other)))


def _is_overgrown(state: Hashable) -> bool:
    try:
        return len(repr(state)) > _LONGEST_STATE
    except (RecursionError, ValueError):  # it is nested too deeply, or has too many digits
        return True


def _usage(node: object) -> str:
    if isinstance(node, Chance):
        return "a Chance takes a list of pairs, each a chance and a hashable state"
    if isinstance(node, Choice):
        return "a Choice takes 0 and a dict from moves to hashable states"
    return "an Add takes points and a hashable state"
