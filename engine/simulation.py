"""What comes of playing many games under one seed."""

from collections import Counter
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .estimate import Estimate, pieces_of
from .frames import Frame, frame_of
from .numerics.arrays import read_only

Results = NDArray[Any]


class Simulation:
    """One of the `results` for each game, in order. If a result `is_share`, it is the game's share of a win.

    A game may extend this class, to give the results its own `word` or to say more about each game.

    >>> played = Simulation(np.array([3, 5, 3, 5]), seed=1)
    >>> played
    <4 games under seed 1: 4.0000 ± 1.8374>
    >>> played.tally().to_dict("list")
    {'result': [3, 5], 'games': [2, 2], 'share': [0.5, 0.5]}
    """

    word = "result"  # heads the results in a table

    def __init__(self, results: Results, seed: int, *, is_share: bool = False) -> None:
        self._results = read_only(results)
        self._seed = seed
        self._is_share = is_share

    def __repr__(self) -> str:
        found = self.estimate
        return f"<{found.games:,} games under seed {self.seed}: {found.mean:.4f} ± {found.margin:.4f}>"

    @property
    def results(self) -> Results:
        return self._results

    @property
    def seed(self) -> int:
        return self._seed

    @property
    def estimate(self) -> Estimate:
        """The mean result, with its error."""
        if self._is_share:
            return Estimate.of_share(float(self.results.sum()), len(self.results), self.seed)
        return Estimate.of(self.results, self.seed)

    def frame(self) -> Frame:
        """A row for each `game`, counted from 1, with its result."""
        return frame_of({"game": np.arange(1, len(self.results) + 1), self.word: self.results})

    def tally(self) -> Frame:
        """A row for each result that came up, lowest first, with how many `games` had it and their `share`."""
        counts: Counter[float] = Counter()
        for piece in pieces_of(self.results):
            values, times = np.unique(piece, return_counts=True)
            counts.update(dict(zip(values.tolist(), times.tolist(), strict=True)))
        results = sorted(counts)
        games = np.array([counts[result] for result in results])
        return frame_of({self.word: results, "games": games, "share": games / len(self.results)})
