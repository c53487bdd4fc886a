"""Turns to test with: Pig, a turn written as a dict, and random ones."""

import random
from dataclasses import dataclass

from hypothesis import strategies as st

from engine import InvalidInput, push_luck
from engine.push_luck import Add, Bank, Bust, Chance, Choice

ENDS = {"bank": Bank(), "bust": Bust(), "wipe": Bust(wipe=True)}


@dataclass(frozen=True)
class Pig:
    sides: int = 6
    worth: int = 1  # of each pip
    start = "throw"

    def node(self, state):
        match state:
            case "throw":
                return Chance([(1 / self.sides, face) for face in range(1, self.sides + 1)])
            case 1:
                return Bust()
            case int():
                return Add(self.worth * state, "choose")
            case "choose":
                return Choice(0, {"hold": "bank", "roll": "throw"})
            case "bank":
                return Bank()


class Written:
    """It starts at the first of its `nodes`, and has the `ENDS` too."""

    def __init__(self, nodes):
        self.start = next(iter(nodes))
        self.nodes = nodes | ENDS

    def node(self, state):
        return self.nodes[state]

    def __repr__(self):
        return f"Written({self.nodes})"


def random_turn(seed, *, is_tame):
    """A sound turn of a few states, with forced throws, wipes, and loops with and without points.

    In a tame turn, the player can neither keep it going for ever nor be sure to pass. The general solver gives endless
    play no prize at all, so only those can be compared with it.
    """
    dice = random.Random(seed)
    while True:
        turn = Written(_random_nodes(dice, is_tame))
        try:
            if 0.05 < push_luck.solve_turn(push_luck.Rules(turn)).expected_score < 5:  # more would outrun slow.py
                return turn
        except InvalidInput:
            continue


def _random_nodes(dice, is_tame):
    count = dice.randint(3, 9)
    ends = ["bank", "bank", "bust", *["wipe"] * (dice.random() < 0.3)]
    nodes = {}
    if is_tame:
        nodes = {"start": Chance([(0.1, "point"), (0.9, 0)]), "point": Add(1, "bank")}
    for state in range(count):
        onward = [*range(state + 1 if is_tame else 0, count)] * 2 + ends
        kind = dice.random()
        if kind < 0.4:
            targets = [dice.choice(ends), *dice.choices(range(count), k=dice.randint(1, 3))]
            if not is_tame and dice.random() < 0.3:
                targets.pop(0)
            weights = [dice.randint(1, 3) for _ in targets]
            nodes[state] = Chance([(weight / sum(weights), to) for weight, to in zip(weights, targets, strict=True)])
        elif kind < 0.7:
            nodes[state] = Choice(0, dict(zip("abc", dice.choices(onward, k=dice.randint(1, 3)), strict=False)))
        else:
            nodes[state] = Add(dice.choice([0, 1, 1, 2, 2, 4]), dice.choice(onward))
    return nodes


def turns(*, is_tame):
    return st.integers(0, 10**6).map(lambda seed: random_turn(seed, is_tame=is_tame))
