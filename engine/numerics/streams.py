"""Random numbers for simulations: one stream for each (seed, game).

A seed is part of a shared link, so game g under seed s must never depend on the number of games, the
threads, or a library's version. The generator is SplitMix64 (Steele, Lea and Flood, 2014). Use these
functions inside kernels; `uniforms` is for Python.
"""

import numpy as np

from ..errors import require_between
from ..estimate import MAX_SEED
from ..runtime.jit import inner, kernel
from .arrays import Floats

_STEP = np.uint64(0x9E3779B97F4A7C15)


def require_seed(seed: int) -> int:
    return require_between("The seed", seed, 0, MAX_SEED)


@inner
def _scramble(bits: np.uint64) -> np.uint64:
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return bits ^ (bits >> np.uint64(31))


@inner
def open_stream(seed: int, game: int) -> np.uint64:
    """The first state of a game's stream."""
    return _scramble(_scramble(np.uint64(seed) + _STEP) + np.uint64(game) * _STEP)


@inner
def draw(stream: np.uint64) -> tuple[np.uint64, float]:
    """The stream's next state, and a number uniform on [0, 1)."""
    return stream + _STEP, as_uniform(bits_ahead(stream, 1))


@inner
def bits_ahead(stream: np.uint64, draws: int) -> np.uint64:
    """The 64 bits behind the number that so many draws would end on."""
    return _scramble(stream + np.uint64(draws) * _STEP)


@inner
def as_uniform(bits: np.uint64) -> float:
    return float(np.int64(bits >> np.uint64(11))) * 2.0**-53


def uniforms(seed: int, game: int, count: int) -> Floats:
    """The first `count` numbers of a game's stream."""
    numbers = np.empty(count)
    _fill(numbers, int(seed), int(game))
    return numbers


@kernel
def _fill(numbers: Floats, seed: int, game: int) -> None:
    stream = open_stream(seed, game)
    for index in range(len(numbers)):
        stream, numbers[index] = draw(stream)
