"""The text of a file that an owner might write."""

PIG = """
from dataclasses import dataclass, field

from rollorhold.push_luck import Add, Bank, Bust, Chance, Choice, Rules


@dataclass(frozen=True)
class Pig:
    sides: int = 6
    start = "throw"

    def node(self, state):
        match state:
            case "throw":
                return Chance([(1 / self.sides, face) for face in range(1, self.sides + 1)])
            case 1:
                return Bust()
            case int():
                return Add(state, "choose")
            case "choose":
                return Choice(0, {"hold": "bank", "roll": "throw"})
            case "bank":
                return Bank()
"""
