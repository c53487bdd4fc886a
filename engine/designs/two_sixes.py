"""Pig, where two 6s running wipe the score. A state remembers the `run` of 6s just thrown."""

from dataclasses import dataclass, field
from typing import Any

from ..push_luck import Add, Bank, Bust, Chance, Choice, Node


@dataclass(frozen=True)
class TwoSixes:
    """With another die, its highest face takes the place of the 6."""

    sides: int = field(default=6, metadata={"low": 2, "high": 20})
    run_that_wipes: int = field(default=2, metadata={"low": 2, "high": 5})

    start = ("throw", 0)

    def node(self, state: Any) -> Node:
        match state:
            case "throw", run:
                others = [("face", face, 0) for face in range(1, self.sides)]
                six = ("face", self.sides, run + 1)
                return Chance([(1 / self.sides, outcome) for outcome in [*others, six]])
            case "face", 1, _:
                return Bust()
            case "face", _, self.run_that_wipes:
                return Bust(wipe=True)
            case "face", face, run:
                return Add(face, ("choose", run))
            case "choose", run:
                return Choice(0, {"hold": "bank", "roll": ("throw", run)})
            case _:
                return Bank()

    def describe(self, state: Any) -> str:
        match state:
            case "face", face, run:
                return f"Threw another {face}" if run > 1 else f"Threw {face}"
            case "choose", _:
                return self.situation(state)
            case _:
                return ""

    def situation(self, state: Any) -> str:
        _, run = state
        if run == 0:
            return f"Last throw not {self.sides}"
        return f"Last throw {self.sides}" if run == 1 else f"Last {run} throws {self.sides}"

    def __str__(self) -> str:
        return (
            f"Throw a die of {self.sides} sides as often as you dare. A 1 loses the turn's points, "
            f"and {self.run_that_wipes} throws of {self.sides} running wipe your score."
        )
