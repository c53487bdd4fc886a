"""The parameters that hold Pig's rules. They follow the visitor from one Pig page to the next."""

from engine import pig
from ui.state.parameters import AnyOf, Flag, Text, Whole

MAX_SIDES = 100

DIE = Text("die", "pig", follows=True)
TARGET = Whole("target", 100, low=1, high=pig.MAX_TARGET, follows=True)
SIDES = Whole("sides", 6, low=2, high=MAX_SIDES, follows=True)
BUST = AnyOf("bust", ["1"], options={str(face): str(face) for face in range(1, MAX_SIDES + 1)}, follows=True)
LAST_TURN = Flag("last_turn", False, follows=True)
MINIMUM_BANK = Whole("minimum_bank", 0, low=0, high=pig.MAX_TARGET, follows=True)
SAFE_FIRST_THROW = Flag("safe_first_throw", False, follows=True)

RULES = (DIE, TARGET, SIDES, BUST, LAST_TURN, MINIMUM_BANK, SAFE_FIRST_THROW)
PIG_RULES = tuple(each.name for each in RULES)
