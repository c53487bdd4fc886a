"""The cyclic parts that a few quick rounds do not settle: large ones, and those where best replies go in circles.

The rounds are the same kernels, called from Python so that the budget and the caller have a say between them.
"""

import itertools
import math
import random
from collections.abc import Callable, Iterator
from functools import cached_property

import numpy as np

from ..errors import NotConverged
from ..numerics.arrays import Floats, Ints
from . import cycles
from .elimination import BYTES_PER_LINK, OUT_OF_ROOM, UNDERFLOW
from .graph import Graph
from .meter import Meter
from .tied_moves import REAL_GAIN, settle_ties
from .worth import RATE, TOTAL, USUAL_TERMS, back_up

MAX_PLANS = 20_000  # a part with no more plans than this has every one of them tried
_ROUNDS_FOR_MANY = 200  # three or more players may wander for a very long time without repeating a plan
_RESTARTS, _REPLIES = 20, 25
_NODE_BYTES, _PLAYER_BYTES = 140, 80


class HardPart:
    def __init__(self, graph: Graph, worth: Floats, plan: Ints, span: tuple[int, int], name: str, meter: Meter) -> None:
        start, stop = span
        self._state = graph, worth, plan, start, stop
        self._graph = graph
        self._name = name
        self._meter = meter
        self._plan = plan[start:stop]
        self._worth = worth[:USUAL_TERMS, start:stop]
        self._players = graph.payoff.shape[1]
        self._room = 3 * int(graph.first[stop] - graph.first[start])
        self._way_out = f"It stopped in the cycle of {stop - start:,} positions around {name}."

    @cached_property
    def _moves(self) -> list[range]:
        """The edges that a plan may hold at each node."""
        start, stop = self._state[3:]
        mover = self._graph.mover[start:stop].tolist()
        first = self._graph.first[start : stop + 1].tolist()
        moves = []
        for node, edge in enumerate(first[:-1]):
            is_choice = mover[node] >= 0
            moves.append(range(edge, first[node + 1] if is_choice else edge + 1))
        return moves

    def solve(self) -> None:
        """Go on from the plan in hand."""
        if not (self._iterate() or self._follow_replies() or self._try_every_plan()):
            found = "exists, given the play after it" if self._has_few_plans() else "was found"
            raise NotConverged(
                f"No pure equilibrium {found} in the cycle around position {self._name}: "
                "in every plan that was tried, some player gains by changing a move. The players may need to randomise."
            )

    def _iterate(self) -> bool:
        """Policy iteration, until it settles or comes back to an earlier plan."""
        seen = set()
        for rounds in itertools.count() if self._players <= 2 else range(_ROUNDS_FOR_MANY):
            terms = self._evaluate_plan()
            has_changed = self._run(cycles.improve_plan, terms, rounds)
            if not has_changed and self._run(settle_ties, self._room):
                return True
            if (key := hash(self._plan.tobytes())) in seen:
                break
            if rounds >= cycles.ROUNDS_TOGETHER:
                seen.add(key)
        return False

    def _follow_replies(self) -> bool:
        """Adopt a random share of somebody's better reply, again and again, and now and then start anywhere."""
        if self._has_few_plans(_RESTARTS * _REPLIES):
            return False  # trying them all is quicker
        dice = random.Random(0)
        for _ in range(_RESTARTS):
            for _ in range(_REPLIES):
                reply = self._better_reply(dice.sample(range(self._players), self._players))
                if reply is None:
                    return True
                changes = np.flatnonzero(reply != self._plan).tolist()
                adopted = dice.sample(changes, dice.randint(1, len(changes)))
                self._plan[adopted] = reply[adopted]
            self._plan[:] = [dice.choice(moves) for moves in self._moves]
        return False

    def _try_every_plan(self) -> bool:
        if not self._has_few_plans():
            return False
        for plan in itertools.product(*self._moves):
            self._plan[:] = plan
            if self._better_reply(list(range(self._players))) is None:
                return True
        return False

    def _has_few_plans(self, most: int = MAX_PLANS) -> bool:
        return sum(math.log(len(moves)) for moves in self._moves) <= math.log(most)

    def _better_reply(self, players: list[int]) -> Ints | None:
        """A plan with which one of the players, changing alone, gains somewhere. None proves an equilibrium."""
        plan = self._plan.copy()
        for player in players:
            terms = self._evaluate_plan()
            before = self._worth.copy()
            reply = None
            for _ in self._replies(player, terms):
                if self._gains(player, before):
                    reply = self._plan.copy()
                    break
            self._plan[:] = plan
            if reply is not None:
                return reply
        self._evaluate_plan()
        return None

    def _replies(self, player: int, terms: int) -> Iterator[None]:
        """Policy iteration for one player, pausing at each new plan."""
        seen = set()
        while self._run(back_up, terms, player) and (key := hash(self._plan.tobytes())) not in seen:
            seen.add(key)
            terms = self._evaluate_plan()
            yield

    def _gains(self, player: int, before: Floats) -> bool:
        size = self._players + player
        lead = self._worth[:, :, player] - before[:, :, player]
        rounding = REAL_GAIN * np.maximum(self._worth[:, :, size], before[:, :, size])
        is_bounded = np.maximum(abs(lead[RATE]), abs(before[RATE, :, player])) <= rounding[RATE]
        gains_in_rate = lead[RATE] > rounding[RATE]
        gains_in_total = is_bounded & (lead[TOTAL] > rounding[TOTAL])
        return bool(np.any(gains_in_rate | gains_in_total))

    def _evaluate_plan(self) -> int:
        """Evaluate the plan, with more room for as long as elimination runs out of it."""
        expected = 0.0
        while True:
            memory = self._room * BYTES_PER_LINK + len(self._plan) * (_NODE_BYTES + _PLAYER_BYTES * self._players)
            self._meter.check(self._way_out, memory=memory, seconds=expected)
            started = self._meter.seconds
            status = self._run(cycles.evaluate_plan, self._room)
            if status == UNDERFLOW:
                raise NotConverged(f"The chance of leaving the loop around position {self._name} is below 1e-290.")
            if status != OUT_OF_ROOM:
                return status
            self._room = 2 * self._room
            expected = 3 * (self._meter.seconds - started)

    def _run(self, step: Callable[..., int], *arguments: int) -> int:
        return self._meter.run(step, *self._state, *arguments)
