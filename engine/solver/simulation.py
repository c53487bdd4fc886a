"""Play a solution out, one position at a time."""

import numpy as np

from ..budget import Budget, Cost, Progress
from ..errors import InvalidInput, quoted, require_between
from ..numerics.arrays import Bools, Floats, Ints, read_only
from ..numerics.streams import draw, open_stream, require_seed
from ..runtime.jit import kernel
from ..runtime.threads import run_chunks, spans
from .graph import CHANCE, TERMINAL, Graph
from .meter import Meter
from .solution import Simulation, Solution, graph_and_plan
from .visits import count_visits

MAX_GAMES = 10**9
_STEP_SECONDS, _EDGE_SECONDS = 1e-8, 2e-9
_CHUNK_SECONDS = 0.1


def play_out(solution: Solution, games: int, seed: int, budget: Budget, progress: Progress | None) -> Simulation:
    if not isinstance(solution, Solution):
        raise InvalidInput(f"simulate takes the result of game.solve or game.evaluate, not {quoted(solution)}.")
    games, seed = require_between("games", games, 1, MAX_GAMES), require_seed(seed)
    graph, plan = graph_and_plan(solution)
    players = graph.payoff.shape[1]
    visits = count_visits(graph, plan, Meter(budget, None))
    is_endless = np.isinf(visits)  # such a loop pays nothing, or the solution would have been refused
    game_seconds = float(np.where(is_endless, 1, visits) @ (_STEP_SECONDS + _EDGE_SECONDS * np.diff(graph.first)))

    def cost(count: int) -> Cost:
        return Cost(8 * (players + 1) * count, count * game_seconds)

    def way_out() -> str:
        most = budget.largest(cost, games)
        return f"The most is {most:,} games." if most else "Even one game would last too long."

    budget.require(f"Simulating {games:,} games", cost(games), way_out)
    payoffs, lengths = np.zeros((games, players)), np.zeros(games)

    def play(span: tuple[int, int]) -> None:
        start, stop = span
        _play(graph, plan, is_endless, seed, start, payoffs[start:stop], lengths[start:stop])

    run_chunks(play, spans(games, max(1, int(_CHUNK_SECONDS / game_seconds))), budget, progress)
    return Simulation(read_only(payoffs), read_only(lengths), seed)


@kernel
def _play(
    graph: Graph, plan: Ints, is_endless: Bools, seed: int, first_game: int, payoffs: Floats, lengths: Floats
) -> None:
    mover, first, target, chance, payoff = graph
    for game in range(len(lengths)):
        stream = open_stream(seed, first_game + game)
        node = len(plan) - 1
        while not is_endless[node]:
            for player in range(payoffs.shape[1]):
                payoffs[game, player] += payoff[node, player]
            if mover[node] == TERMINAL:
                break
            edge = plan[node]
            if mover[node] == CHANCE:
                stream, luck = draw(stream)
                while luck >= chance[edge] and edge + 1 < first[node + 1]:
                    luck -= chance[edge]
                    edge += 1
            node = target[edge]
            lengths[game] += 1
        if is_endless[node]:
            lengths[game] = np.inf
