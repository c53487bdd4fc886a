"""The tables, each beside a baseline that does the same job, and the work behind a page."""

import math
import os
import shutil
import subprocess
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from unittest.mock import patch

from engine import backgammon
from engine.backgammon import BAR, ROLLS, Position
from engine.backgammon.board import points_lost
from engine.backgammon.rules import plays_or_pass
from tests.memory import peak_memory

from .harness import Row, as_time, best_time, faster, growth, memory, once, skipped

_SEARCH_PATH = os.pathsep.join([os.environ.get("PATH", ""), "/usr/games"])
# Both programs find the rolls to finish and to save a gammon, and the equities for every place of the cube.
_TABLES: list[tuple[str, Callable[[], object], str, int]] = [
    ("One-sided bear-off, 15 checkers", partial(backgammon.solve_bearoff, 15), "makebearoff -o 6", 10),
    ("Two-sided bear-off, 6 checkers, cube", partial(backgammon.solve_bearoff_race, 6), "makebearoff -t 6x6", 50),
]


def run() -> Iterator[Row]:
    for job, solve, peer, target in _TABLES:
        seconds, (name, *arguments) = best_time(solve, repeats=3), peer.split()
        if program := shutil.which(name, path=_SEARCH_PATH):
            yield faster(job, seconds, f"`{peer}`", _generate(program, arguments), target)
        else:
            yield skipped(job, "GNU Backgammon")
        yield memory(job, peak_memory(solve))

    yield from _hypergammon()
    for job, position in {
        "The five-roll position": Position({1: 10}, {1: 10}),
        "Saving a gammon, 15 checkers against 2": Position((0, 0, 2, 2, 2, 9), (1, 1)),
    }.items():
        yield Row(job, as_time(best_time(partial(backgammon.solve_race, position), repeats=2)))

    one_sided, two_sided = backgammon.solve_bearoff, backgammon.solve_bearoff_race
    yield growth("one-sided, 5,005 to 54,264 sides", partial(one_sided, 9), partial(one_sided, 15))
    yield growth("two-sided, 0.85 to 9 million positions", partial(two_sided, 6), partial(two_sided, 8))

    start = backgammon.Position.start()
    yield Row("Legal opening plays, all 21 rolls", as_time(best_time(lambda: list(map(start.legal_plays, ROLLS)))))
    yield Row("A cycle from the opening position", as_time(best_time(partial(backgammon.find_cycle, start))))


def run_long() -> Iterator[Row]:
    job, solve = "Hypergammon, 3 checkers", partial(backgammon.solve_hypergammon, 3)
    times: list[float] = []
    with tempfile.TemporaryDirectory() as folder, patch.dict(os.environ, ROLLORHOLD_CACHE=folder):
        backgammon.solve_hypergammon(1)  # compiles
        used = peak_memory(lambda: times.append(once(solve)))
        yield Row(job, f"{as_time(times[0])} to solve, {as_time(once(solve))} to read from the cache")
        yield memory(job, used)


def _hypergammon() -> Iterator[Row]:
    """GNU Backgammon's `makehyper` also solves the game with a cube, so it is no baseline for this job."""
    solution = backgammon.solve_hypergammon(1)
    found: list[float] = []
    baseline = once(lambda: found.extend(plain_hypergammon()))
    if math.dist(found, (solution.equity(), solution.win_probability())) > 1e-7:
        raise AssertionError("The baseline and the solver disagree.")
    seconds = best_time(partial(backgammon.solve_hypergammon, 1))
    yield faster("Hypergammon, 1 checker", seconds, "value iteration in plain Python", baseline, 20)
    solve = partial(backgammon.solve_hypergammon, 2)
    yield Row("Hypergammon, 2 checkers", as_time(best_time(solve, repeats=2)))
    yield memory("Hypergammon, 2 checkers", peak_memory(solve))


def plain_hypergammon() -> tuple[float, float]:
    """The start's equity and chance of winning with one checker, from every position's, to the solver's 1e-9."""
    points = range(1, BAR + 1)
    pairs = sorted(((own, other) for own in points for other in points if own + other != BAR), key=sum)
    positions = [Position({own: 1}, {other: 1}) for own, other in pairs]
    values = dict.fromkeys(positions, (0.0, 0.5))
    for lost in (Position({own: 1}, ()) for own in points):
        values[lost] = -points_lost(lost.mover, 1), 0.0
    results = {
        position: [(chance, [play.result for play in plays_or_pass(position, roll)]) for roll, chance in ROLLS.items()]
        for position in positions
    }
    change = math.inf
    while change > 1e-9:
        change = 0.0
        for position in positions:
            equity = win = 0.0
            for chance, options in results[position]:
                their_equity, their_win = min(map(values.__getitem__, options))
                equity -= chance * their_equity
                win += chance * (1 - their_win)
            change = max(change, math.dist((equity, win), values[position]))
            values[position] = equity, win
    return values[Position.start(1)]


def _generate(program: str, arguments: list[str]) -> float:
    with tempfile.TemporaryDirectory() as folder:
        command = [program, *arguments, "-f", "table.bd"]
        return once(lambda: subprocess.run(command, cwd=folder, capture_output=True, check=True))
