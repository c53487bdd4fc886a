"""The general solver: against OpenSpiel on Pig, and its growth with the number of edges."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from engine import game, pig
from engine.pig.model import Race
from tests.memory import peak_memory

from .harness import Row, as_time, best_time, faster, growth, skipped
from .pig import open_spiel_seconds

_LINEAR = 1.5  # ten times the edges may cost this much more for each, as they outgrow the processor's caches


@dataclass(frozen=True)
class Ladder:
    """Chance and choice by turns, with so many `edges`. With `slips`, every rung is a small cycle."""

    edges: int
    slips: bool = False
    players = 1
    start = 0

    def node(self, rung: int) -> game.Node:
        if rung >= self.edges // 2:
            return game.Terminal((rung % 2,))
        if rung % 2:
            return game.Chance([(0.5, rung + 1), (0.5, rung - 1 if self.slips else rung + 3)])
        return game.Choice(0, {"step": rung + 1, "leap": rung + 3})


@dataclass(frozen=True)
class Chain:
    length: int
    players = 1
    start = 0

    def node(self, link: int) -> game.Node:
        return game.Reward((1.0,), link + 1) if link < self.length else game.Terminal((0.0,))


@dataclass(frozen=True)
class Ruin:
    """The gambler's ruin: all but two of the positions form one cycle."""

    top: int
    players = 1
    start = 1

    def node(self, purse: int) -> game.Node:
        if purse in (0, self.top):
            return game.Terminal((purse / self.top,))
        return game.Chance([(0.5, purse - 1), (0.5, purse + 1)])


def run() -> Iterator[Row]:
    job, model = "Two-player Pig to 30, exploring included", Race(pig.Rules(target=30), players=2)
    seconds, peer = best_time(partial(game.solve, model), repeats=3), open_spiel_seconds(30)
    yield skipped(job, "OpenSpiel") if peer is None else faster(job, seconds, "OpenSpiel", peer, at_least=20)

    model = Race(pig.Rules(target=15), players=2)
    exact, rounded = (best_time(partial(game.solve, model, exact=exact), repeats=2) for exact in (True, False))
    yield Row("Two-player Pig to 15, proved in fractions", f"{as_time(exact)}, against {as_time(rounded)} in floats")

    small, large = (partial(game.solve, Ladder(edges)) for edges in (100_000, 1_000_000))
    times = best_time(small, repeats=3) / 100_000, best_time(large, repeats=2) / 1_000_000
    sizes = peak_memory(small) / 100_000, peak_memory(large) / 1_000_000
    job, target = "Acyclic, 100,000 to a million edges", f"≤ {_LINEAR}× for each edge"
    measured = f"{times[0] * 1e6:.2f} to {times[1] * 1e6:.2f} µs an edge"
    yield Row(f"{job}: time", measured, target, times[1] <= _LINEAR * times[0])
    measured = f"{sizes[0]:.0f} to {sizes[1]:.0f} bytes an edge"
    yield Row(f"{job}: peak memory", measured, target, sizes[1] <= _LINEAR * sizes[0])

    yield Row("A chain a million positions deep", as_time(best_time(partial(game.solve, Chain(10**6)), repeats=1)))
    yield growth(
        "10,000 small cycles", *(partial(game.solve, Ladder(edges, slips=True)) for edges in (40_000, 400_000))
    )
    yield growth("one cycle of 20,000 positions", *(partial(game.solve, Ruin(top)) for top in (20_000, 200_000)))
