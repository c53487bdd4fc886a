"""The expected turns of holding at each threshold, in any game that has a turn total."""

from dataclasses import dataclass

from .errors import InvalidInput
from .frames import Frame, frame_of
from .numerics.arrays import Floats
from .numerics.runs_of import runs_of
from .numerics.ties import TIE


@dataclass(frozen=True, eq=False, repr=False)
class ThresholdAverages:
    """`expected_turns[k - 1]` is the mean for holding at k, or infinite if that is past 1e308.

    Thresholds below a minimum to bank all play alike, so `best` and the zones start at `lowest`, that minimum.
    """

    expected_turns: Floats
    lowest: int = 1

    def __repr__(self) -> str:
        return f"<The best threshold is {self.best}, at {self.expected_turns.min():.4f} turns>"

    @property
    def best(self) -> int:
        """The threshold with the fewest turns; of several, the lowest."""
        lowest, _ = self.flat_zones(within=0)[0]
        return lowest

    def flat_zones(self, within: float = 0.05) -> tuple[tuple[int, int], ...]:
        """The first and last of each unbroken run of thresholds that take at most so much longer than the best."""
        if not within >= 0:
            raise InvalidInput(f"The allowance must be 0 or more, not {within}.")
        first = min(self.lowest, len(self.expected_turns))
        turns = self.expected_turns[first - 1 :]
        return runs_of(turns <= turns.min() * (1 + within + TIE), first)

    def flat_zone(self, within: float = 0.05) -> tuple[int, int]:
        """The one of the `flat_zones` that holds the best threshold."""
        return next((first, last) for first, last in self.flat_zones(within) if last >= self.best)

    def frame(self) -> Frame:
        """A row for each `threshold`, with its `expected_turns`."""
        thresholds = range(1, len(self.expected_turns) + 1)
        return frame_of({"threshold": thresholds, "expected_turns": self.expected_turns})
