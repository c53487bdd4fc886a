"""Any game as a graph of positions, and the solver that finds each position's value and best move.

>>> class Gamble:
...     players, start = 1, "decide"
...     def node(self, position):
...         if position == "decide":
...             return Choice(0, {"keep": 3, "roll": "thrown"})
...         if position == "thrown":
...             return Chance([(1 / 4, face) for face in (1, 2, 5, 6)])
...         return Terminal((position,))
>>> solution = solve(Gamble())
>>> solution.value("decide"), solution.best("decide")
((3.5,), 'roll')
"""

from __future__ import annotations

from collections.abc import Mapping

from .budget import DEFAULT_BUDGET, Budget, Progress
from .solver.nodes import Chance, Choice, Game, Node, Reward, Terminal
from .solver.policies import Policy, WithPolicies
from .solver.solution import Move, Simulation, Solution

__all__ = [
    "Chance",
    "Choice",
    "Game",
    "Move",
    "Node",
    "Policy",
    "Reward",
    "Simulation",
    "Solution",
    "Terminal",
    "evaluate",
    "simulate",
    "solve",
]

MAX_POSITIONS = 5_000_000


def solve(
    game: Game,
    *,
    exact: bool = False,
    max_positions: int = MAX_POSITIONS,
    budget: Budget = DEFAULT_BUDGET,
    progress: Progress | None = None,
) -> Solution:
    """Find the value V of every position that can be reached, when each player maximises their own payoff.

        V(terminal) = payoffs
        V(reward)   = payoffs + V(next)
        V(chance)   = the sum of probability * V(next)
        V(choice)   = V(next) for the move that is best for the mover; of tied moves, the first

    Endless play adds nothing to the rewards on the way:

    - A loop with no rewards is worth 0, and a player who can stay in it prefers that to a loss.
    - A loop that costs is avoided at any finite price.
    - A loop that pays and that nobody ends, or that costs and cannot be avoided, has an unbounded value.
    - A loop whose gains and losses cancel has no total, and is refused if best play would stay in it.

    Only an unbounded start raises `InvalidInput`. A trap that best play avoids shows as infinite in advice, and is
    refused if you ask for its value. A loop that is never left has infinite visits, and gives a simulated game an
    infinite length.

    If players with different aims have no pure equilibrium that the solver can find, it raises `NotConverged`. It
    tries every plan of a cycle that has up to 20,000, and searches a larger one.

    In floating point, a value under 1e-14 of the gains and losses that make it up is reported as 0. A loop that is
    left with a chance below 1e-290 raises `NotConverged`.

    With `exact`, the plan is then solved and proved in fractions, and values are `Fraction`s. A float such as 0.1 or
    1 / 6 counts as the fraction that it stands for. Past 100,000 positions or 4,000 digits, that raises `TooLarge`.
    """
    from .solver.induction import solve_game  # here, so that describing a game does not import numba

    return solve_game(game, exact, max_positions, budget, progress)


def evaluate(
    game: Game,
    policies: Mapping[int, Policy],
    *,
    exact: bool = False,
    max_positions: int = MAX_POSITIONS,
    budget: Budget = DEFAULT_BUDGET,
    progress: Progress | None = None,
) -> Solution:
    """Like `solve`, when the players in `policies` follow them. Any other player makes a best reply.

    A policy is a function or a dict. It maps a position to a move's name, or to a dict of chances by name. It is not
    asked where there is only one move, and the solution leaves out the positions that the policies never allow.
    """
    fixed = WithPolicies(game, policies)
    return solve(fixed, exact=exact, max_positions=max_positions, budget=budget, progress=progress)


def simulate(
    solution: Solution,
    *,
    games: int = 10_000,
    seed: int = 1,
    budget: Budget = DEFAULT_BUDGET,
    progress: Progress | None = None,
) -> Simulation:
    """Play a solution out so many times from the start. A seed's first games are the same however many follow."""
    from .solver.simulation import play_out

    return play_out(solution, games, seed, budget, progress)
