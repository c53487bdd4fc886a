"""Walk a game from its start, breadth first, checking each node and writing it into a `Graph`."""

import math
import sys
from array import array
from collections.abc import Callable, Hashable, MutableSequence
from fractions import Fraction
from itertools import islice, pairwise
from typing import Any

import numpy as np

from ..errors import InvalidInput, TooLarge, quoted, require_between
from .graph import CHANCE, REWARD, TERMINAL, Graph
from .meter import Meter
from .nodes import Chance, Choice, Game, Reward, Terminal, checked_players
from .rational import as_fraction

MAX_EXACT_POSITIONS = 100_000
SUM_TOLERANCE = 1e-9  # probabilities that sum to 1 this closely are scaled to sum to it
_KEYED = (dict, set, frozenset)
_BATCH = 2048  # positions between checks of the budget
_POSITION_BYTES, _PLAYER_BYTES, _EDGE_BYTES = 190, 88, 44  # at the peak of the whole solve


class _Numbering(dict[Hashable, int]):
    """Gives each position the next number when it is first looked up."""

    def __init__(self, limit: int, way_out: str) -> None:
        self.positions: list[Hashable] = []
        self.limit = limit
        self.way_out = way_out

    def __missing__(self, position: Hashable) -> int:
        number = self[position] = len(self)
        if number >= self.limit:
            raise TooLarge(
                f"This game has more than {self.limit:,} positions: exploring stopped at {quoted(position)}. "
                + self.way_out
            )
        self.positions.append(position)
        return number


class Explorer:
    """After `run`, `numbers` maps each position to its node, and `moves` names every choice's edges in order."""

    def __init__(self, game: Game, max_positions: int, exact: bool) -> None:
        self.game = game
        self.players = checked_players(game)
        max_positions = require_between("max_positions", max_positions, 1, 2**31 - 1)
        if exact and max_positions > MAX_EXACT_POSITIONS:
            self.numbers = _Numbering(MAX_EXACT_POSITIONS, "That is the most that can be solved in fractions.")
        else:
            self.numbers = _Numbering(max_positions, "If the game is finite, raise max_positions.")
        self.moves: list[Any] = []
        self._mover = array("i")
        self._first = array("q", [0])
        self._target = array("i")
        # Only the nodes that have chances or payoffs add to these. A list keeps each number as the game gave it.
        self._chance: MutableSequence[Any] = [] if exact else array("d")
        self._payoff: MutableSequence[Any] = [] if exact else array("d")
        self._readers: dict[type, Callable[[Any], int]] = {
            Terminal: self._read_terminal,
            Chance: self._read_chance,
            Choice: self._read_choice,
            Reward: self._read_reward,
        }

    def run(self, meter: Meter) -> Graph:
        try:
            self.numbers[self.game.start]
        except TypeError:
            raise InvalidInput(f"The start, {quoted(self.game.start)}, must be hashable: use a tuple.") from None
        positions = self.numbers.positions
        position_bytes = 0
        waiting = iter(positions)  # the list grows as it is read
        while (read := len(self._mover)) < len(positions):
            for position in islice(waiting, _BATCH):
                self._read(position)
            position_bytes += (len(self._mover) - read) * sys.getsizeof(positions[-1])
            node_bytes = len(positions) * (_POSITION_BYTES + _PLAYER_BYTES * self.players)
            meter.held = position_bytes + node_bytes + len(self._target) * _EDGE_BYTES
            meter.done = 0.8 * len(positions) / (len(positions) + 300_000)  # a guess, since the total is unknown
            meter.check(f"Exploring stopped at {quoted(positions[-1])}, after {len(positions):,} positions.")
        self._readers.clear()  # they refer back to the explorer, which would keep its buffers alive
        return self._graph()

    def in_fractions(self, graph: Graph) -> Graph:
        """The graph that `run` gave, with the game's own numbers as fractions in place of floats."""
        chances = map(as_fraction, self._chance)
        payoffs = map(as_fraction, self._payoff)
        chance = np.full(graph.chance.shape, Fraction(1))
        payoff = np.full(graph.payoff.shape, Fraction(0))
        for node, (first, stop) in enumerate(pairwise(self._first)):
            if self._mover[node] == CHANCE:
                given = list(islice(chances, stop - first))
                total = sum(given)
                chance[first:stop] = [probability / total for probability in given]
            elif self._mover[node] in (REWARD, TERMINAL):
                payoff[node] = list(islice(payoffs, self.players))
        return graph._replace(chance=chance, payoff=payoff)

    def _read(self, position: Hashable) -> None:
        try:
            node = self.game.node(position)
        except Exception as error:
            error.add_note(f"The game raised this at position {quoted(position)}.")
            raise
        try:
            reader = self._readers.get(type(node)) or self._reader_for_subclass(node)
            self._mover.append(reader(node))
        except InvalidInput as error:
            raise InvalidInput(f"Position {quoted(position)}: {error}") from None
        except TooLarge:
            raise
        except (TypeError, ValueError, AttributeError, OverflowError) as error:
            raise InvalidInput(f"Position {quoted(position)}: {_expected(node)} ({error}).") from error
        self._first.append(len(self._target))

    def _reader_for_subclass(self, node: object) -> Callable[[Any], int]:
        for kind, reader in self._readers.items():
            if isinstance(node, kind):
                return reader
        raise InvalidInput(f"node() must give a Terminal, Chance, Choice or Reward, not {quoted(node)}.")

    def _read_terminal(self, node: Terminal | Reward) -> int:
        payoffs = node.payoffs
        if isinstance(payoffs, _KEYED):
            raise TypeError("a dict or set has no order of players")
        if len(payoffs) != self.players:
            raise InvalidInput(f"there must be one payoff for each player: {self.players}, not {len(payoffs)}.")
        if not all(map(math.isfinite, payoffs)):
            raise InvalidInput(f"payoffs must be finite numbers, not {quoted(payoffs)}.")
        self._payoff.extend(iter(payoffs))
        return TERMINAL

    def _read_reward(self, node: Reward) -> int:
        self._read_terminal(node)
        self._target.append(self.numbers[node.next])
        return REWARD

    def _read_choice(self, node: Choice) -> int:
        player, moves = node.player, node.moves
        if type(player) is not int or not 0 <= player < self.players:
            player = require_between("the player", player, 0, self.players - 1)
        if not moves:
            raise InvalidInput("a choice needs at least one move.")
        self._target.extend(map(self.numbers.__getitem__, moves.values()))
        self.moves += moves
        return player

    def _read_chance(self, node: Chance) -> int:
        numbers = self.numbers
        add_target = self._target.append
        add_chance = self._chance.append
        if isinstance(node.outcomes, _KEYED):
            raise TypeError("a dict or set would merge repeated outcomes")
        total = 0.0
        for probability, following in node.outcomes:
            if probability > 0:
                add_chance(probability)
                add_target(numbers[following])
                total += float(probability)
            elif probability != 0:
                raise InvalidInput(f"a probability must be from 0 to 1, not {quoted(probability)}.")
        if not abs(total - 1) <= SUM_TOLERANCE:
            raise InvalidInput(f"the probabilities sum to {total:.12g}, not 1.")
        return CHANCE

    def _graph(self) -> Graph:
        mover = np.frombuffer(self._mover, np.int32)
        first = np.frombuffer(self._first, np.int64)
        payoff = np.zeros((len(mover), self.players))
        payoff[mover <= REWARD] = np.asarray(self._payoff, float).reshape(-1, self.players)
        counts = np.diff(first)
        chance = np.ones(len(self._target))
        if self._chance:
            given = np.asarray(self._chance, float)
            outcomes = counts[mover == CHANCE]
            totals = np.add.reduceat(given, np.cumsum(outcomes) - outcomes)
            totals[abs(totals - 1) < 1e-15] = 1  # six sixths are as near as floats can come
            chance[np.repeat(mover == CHANCE, counts)] = given / np.repeat(totals, outcomes)
        return Graph(mover, first, np.frombuffer(self._target, np.int32), chance, payoff)


def _expected(node: object) -> str:
    if isinstance(node, Chance):
        return "a Chance takes pairs of a probability and a hashable position"
    if isinstance(node, Choice):
        return "a Choice takes a player and a dict from moves to hashable positions"
    if isinstance(node, Reward):
        return "a Reward takes a tuple of numbers and a hashable position"
    return "a Terminal takes a tuple of numbers"
