"""Coino: the fast solver against its model, and at the size that a slider must keep up with."""

from collections.abc import Iterator
from functools import partial

from engine import coino, game
from engine.coino.model import Coino
from engine.coino.rules import Rules
from tests.memory import peak_memory

from .harness import Row, as_time, best_time, growth, memory

_SLIDER_SECONDS = 0.3


def run() -> Iterator[Row]:
    job, usual = "Coino, 100 coins to 1,000", partial(coino.solve, 100, 1_000)
    seconds = best_time(usual)
    yield Row(job, as_time(seconds), f"≤ {as_time(_SLIDER_SECONDS)}", seconds <= _SLIDER_SECONDS)
    yield memory(job, peak_memory(usual))
    yield growth("100 coins, to 1,000 and to 10,000", usual, partial(coino.solve, 100, 10_000))
    yield growth("20 and 200 coins, to 1,000", partial(coino.solve, 20, 1_000), partial(coino.solve, 200, 1_000))

    fast, slow = (
        best_time(partial(coino.solve, 30, 60)),
        best_time(partial(game.solve, Coino(Rules(30, 60))), repeats=1),
    )
    yield Row("Coino, 30 coins to 60", f"{as_time(fast)}: {slow / fast:,.0f}× as fast as its model ({as_time(slow)})")
    yield Row(
        "Coino, a million simulated games", as_time(best_time(partial(coino.simulate, coino.solve(), games=10**6)))
    )
