"""Can't Stop for the general solver: slow, and short enough to check against the rules.

A turn costs 1, so a position's value is minus the expected turns.
"""

from dataclasses import dataclass
from typing import NamedTuple

from ..dice import throws
from ..game import Chance, Choice, Reward, Terminal
from .rules import DICE, Needs, Rules, is_won, legal_plays


class State(NamedTuple):
    stage: str  # "anchor", "throw", "split" or "decide"
    anchor: Needs
    left: Needs = ()
    dice: tuple[int, ...] = ()


@dataclass(frozen=True)
class Model:
    rules: Rules
    players = 1

    @property
    def start(self) -> State:
        return State("anchor", self.rules.lengths)

    def node(self, state: State) -> Terminal | Reward | Chance | Choice:
        stage, anchor, left, dice = state
        if stage == "anchor":
            return Terminal((0.0,)) if is_won(anchor) else Reward((-1.0,), State("throw", anchor, anchor))
        if stage == "throw":
            ways = throws(DICE, self.rules.sides)
            total = self.rules.sides**DICE
            return Chance([(ways[dice] / total, State("split", anchor, left, dice)) for dice in ways])
        if stage == "split":
            plays = {play: State("decide", anchor, after) for play, after in legal_plays(anchor, left, dice).items()}
            return Choice(0, plays or {(): State("anchor", anchor)})
        return Choice(0, {"stop": State("anchor", left), "roll": State("throw", anchor, left)})
