"""How much memory and time a solver may take. It estimates both and asks before it allocates."""

from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from numbers import Real
from typing import NamedTuple

from .errors import InvalidInput, TooLarge, quoted, require_between
from .runtime.cores import cores

Progress = Callable[[float], object]
"""Told the fraction done, on the caller's thread. It may raise to abandon the solve."""


class Cost(NamedTuple):
    """A solver's estimate: peak bytes, and seconds on one core of a current machine."""

    memory: float
    seconds: float

    def plus(self, other: "Cost") -> "Cost":
        return Cost(self.memory + other.memory, self.seconds + other.seconds)


@dataclass(frozen=True, kw_only=True)
class Budget:
    """The most that one call may use: bytes of `memory`, `seconds` of one core's work, and `threads`."""

    memory: float = 2e9
    seconds: float = 300
    threads: int = field(default_factory=cores)

    def __post_init__(self) -> None:
        require_between("threads", self.threads, 1, 4096)
        for name, limit in (("memory", self.memory), ("seconds", self.seconds)):
            if not isinstance(limit, Real) or not limit > 0:
                raise InvalidInput(f"A budget's {name} must be a positive number, not {quoted(limit)}.")

    def fits(self, cost: Cost) -> bool:
        return cost.memory <= self.memory and cost.seconds <= self.seconds

    def largest(self, cost_of: Callable[[int], Cost], below: int) -> int:
        """The largest size under `below` that fits, or 0. The cost must grow with the size."""
        return bisect_left(range(1, below), True, key=lambda size: not self.fits(cost_of(size)))

    def with_threads_that_fit(self, cost_with: Callable[[int], Cost]) -> "Budget":
        """For a job whose memory grows with its threads: as many of them as there is room for, and at least one.

        >>> Budget(memory=50e6, threads=32).with_threads_that_fit(lambda threads: Cost(threads * 12e6, 1)).threads
        4
        """
        return replace(self, threads=max(self.largest(cost_with, self.threads + 1), 1))

    def offer(self, cost_of: Callable[[int], Cost], below: int, sentence: str) -> str:
        """The `sentence` with the largest size that fits in its braces, or "" if none under `below` does."""
        size = self.largest(cost_of, below)
        return sentence.format(size) if size else ""

    def require_room(
        self,
        job: str,
        cost_of: Callable[[int], Cost],
        size: int,
        sentence: str = "The most that fit is {:,}.",
        otherwise: str = "Not even the smallest fits.",
    ) -> None:
        """Refuse a job of this `size` if it does not fit, and offer the largest that does.

        >>> Budget(seconds=5).require_room("This job", lambda turns: Cost(0, turns), 9, "Try {:,} turns.")
        Traceback (most recent call last):
        engine.errors.TooLarge: This job needs about 9 s, and the budget is 5 s. Try 5 turns.
        """
        self.require(job, cost_of(size), lambda: self.offer(cost_of, size, sentence) or otherwise)

    def require(self, job: str, cost: Cost, way_out: Callable[[], str]) -> None:
        """Refuse a job that does not fit. `way_out` gives the sentence that names one that does.

        >>> Budget().require("This game", Cost(3e12, 1), lambda: "The largest target is 60.")
        Traceback (most recent call last):
        engine.errors.TooLarge: This game needs 3 TB, and the budget is 2 GB. The largest target is 60.
        """
        if cost.memory > self.memory:
            figures = f"needs {as_size(cost.memory)}, and the budget is {as_size(self.memory)}"
            plainly = "would need more memory than this app has"
        elif cost.seconds > self.seconds:
            figures = f"needs about {as_duration(cost.seconds)}, and the budget is {as_duration(self.seconds)}"
            plainly = "would take too long for this app"
        else:
            return
        advice = way_out()
        raise TooLarge(f"{job} {figures}. {advice}", plain=f"{job} {plainly}. {advice}")


DEFAULT_BUDGET = Budget()


def as_size(memory: float) -> str:
    return _in_units(memory, {"bytes": 1, "kB": 1e3, "MB": 1e6, "GB": 1e9, "TB": 1e12, "PB": 1e15})


def as_duration(seconds: float) -> str:
    return _in_units(seconds, {"s": 1, "min": 60, "h": 3600, "days": 86_400, "years": 31_557_600})


def _in_units(amount: float, units: dict[str, float]) -> str:
    """The amount in the largest of the `units` that it fills. They are listed from the smallest up."""
    filled = [name for name, size in units.items() if size <= max(amount, 1)]
    unit = filled[-1]
    return f"{min(amount, 1e300) / units[unit]:.3g} {unit}"
