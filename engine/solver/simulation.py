"""Play a solution out, one position at a time."""

import numpy as np

from ..budget import Budget, Cost, Progress
from ..errors import InvalidInput, quoted
from ..numerics.arrays import Bools, Floats, Ints
from ..numerics.streams import draw, open_stream
from ..runner import Runner
from ..runtime.jit import kernel
from .graph import CHANCE, TERMINAL, Graph
from .meter import Meter
from .solution import Simulation, Solution, graph_and_plan
from .visits import count_visits

_STEP_SECONDS, _EDGE_SECONDS = 1e-8, 2e-9


def play_out(solution: Solution, games: int, seed: int, budget: Budget, progress: Progress | None) -> Simulation:
    if not isinstance(solution, Solution):
        raise InvalidInput(f"simulate takes the result of game.solve or game.evaluate, not {quoted(solution)}.")
    runner = Runner(games, seed, budget, progress)
    graph, plan = graph_and_plan(solution)
    players = graph.payoff.shape[1]
    visits = count_visits(graph, plan, Meter(budget, None))
    is_endless = np.isinf(visits)  # such a loop pays nothing, or the solution would have been refused
    seconds_per_visit = _STEP_SECONDS + _EDGE_SECONDS * np.diff(graph.first)
    seconds_per_game = float(np.where(is_endless, 1, visits) @ seconds_per_visit)

    def cost_of(games: int) -> Cost:
        return Cost(8 * (players + 1) * games, games * seconds_per_game)

    runner.require_room(cost_of, otherwise="Even one game would last too long.")
    payoffs = np.zeros((runner.games, players))
    lengths = np.zeros(runner.games)

    def play_games(start: int, stop: int) -> None:
        _play(graph, plan, is_endless, runner.seed, start, payoffs[start:stop], lengths[start:stop])

    runner.play(play_games, seconds_per_game)
    return Simulation(payoffs, lengths, runner.seed)


@kernel
def _play(
    graph: Graph, plan: Ints, is_endless: Bools, seed: int, first_game: int, payoffs: Floats, lengths: Floats
) -> None:
    mover, first, target, chance, payoff = graph
    for game in range(len(lengths)):
        stream = open_stream(seed, first_game + game)
        node = len(plan) - 1  # the start is the last node to be solved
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
