"""The roll that a first visit shows, and an endgame for each sheet."""

from engine.yahtzee import Player, Position, Rules, Scorecard

ROLL = (6, 6, 4, 2, 1)

# Each pair is your card, and then theirs.
_UPPER = "ones:2,twos:6,threes:9,fours:12,fives:15", "ones:3,twos:4,threes:12,fours:12,sixes:18"
_AS_IN_YAHTZEE = (
    "three_of_a_kind:21,four_of_a_kind:0,full_house:25,small_straight:30,yahtzee:50",
    "three_of_a_kind:24,full_house:25,small_straight:30,large_straight:40,chance:22",
)
_LOWER = {
    "yahtzee": _AS_IN_YAHTZEE,
    "kniffel": _AS_IN_YAHTZEE,
    "yatzy": (
        "three_of_a_kind:15,four_of_a_kind:0,full_house:24,small_straight:15,yahtzee:50,one_pair:12,two_pairs:18",
        "three_of_a_kind:18,full_house:26,small_straight:15,large_straight:20,chance:22,one_pair:10,two_pairs:22",
    ),
    "yacht": (
        "four_of_a_kind:0,full_house:19,small_straight:15,yahtzee:50",
        "full_house:26,small_straight:15,large_straight:30,chance:22",
    ),
    "traditional_yacht": (
        "four_of_a_kind:16,full_house:19,small_straight:0,yahtzee:50",
        "full_house:26,small_straight:30,large_straight:0,chance:22",
    ),
}


def endgame(rules: Rules) -> Position:
    halves = zip(_UPPER, _LOWER[rules.sheet], strict=True)
    mine, theirs = (Scorecard.parse(f"{upper},{lower}", rules) for upper, lower in halves)
    return Position(rules, (Player(mine, ROLL, is_example=True), Player(theirs)))
