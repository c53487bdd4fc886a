"""What the words of a label say that a number is, and how well that names each statistic."""

import re
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

WORD = re.compile(r"[^\W\d_]+")
LINKS = frozenset(WORD.findall("a at by for from in of on over per reach reaching to until with after took is was and"))


class Role(Enum):
    UNKNOWN = auto()
    TURNS = auto()  # a game's length
    TURN = auto()  # the number of a turn, which may be a game's last
    TURN_SCORE = auto()
    SCORE = auto()  # of a turn or of a game
    GAME_SCORE = auto()
    WON = auto()  # 1 or 0
    WINNER = auto()  # a player's number
    GAME = auto()  # the number of a game
    GAMES = auto()  # how many games
    COUNT = auto()  # how many of anything
    SHARE = auto()
    THROW = auto()
    SUMMARY = auto()
    SETTING = auto()
    OTHER = auto()


MEAN = "mean|average|avg|ave|expected|expectation"
SUMMARY = (
    f"{MEAN}|median|mode|min|minimum|max|maximum|std|stdev|sd|deviation|variance|error|quartile|qu|percentile|range"
    "|shortest|longest|fastest|slowest|fewest|most|least|best|worst|highest|lowest|cum|cumulative|cdf|exact|theory"
    "|theoretical|interval"
)
_GAME = "game|trial|run|sim|simulation|iteration|iter|sample|experiment|rep|attempt|match"
_POINTS = "scores?|points?|pts|totals?|sum"

# The first pattern that a label's words hold gives its role.
_ROLES = [
    (role, re.compile(rf"\b(?:{pattern})\b"))
    for role, pattern in [
        (Role.SUMMARY, SUMMARY),
        (Role.SHARE, "shares?|prob|probability|probabilities|proportions?|prop|percent|percentage|pct|fraction|chance"),
        (Role.SHARE, "relative|rate|ratio|density|pmf|^p$"),
        (Role.OTHER, "rival|(?:bust|busted|scoring|lost) turns|turns (?:bust|busted|held|lost|left)"),
        (Role.TURNS, "^(?!.*(?:score|point))(?:.* )?(?:n?turns|numturns|rounds)|(?:turn|round) counts?|lengths?"),
        (Role.OTHER, "seeds?|time|elapsed|seconds?|secs?|ms|duration|version|exit|line|loses?|lost|losing|forfeits?"),
        (Role.OTHER, "busts|^holds$|(?:rolls|throws|roll count)(?! .*(?:score|total|point))|players|sides|out of"),
        (Role.TURN_SCORE, f"(?:turn|round) (?:{_POINTS}|results?)|(?:{_POINTS}) (?:\\w+ ){{0,2}}(?:turn|round)"),
        (Role.GAMES, f"total (?:{_GAME})e?s"),
        (Role.GAME_SCORE, f"(?:new|game|total|overall|final|running|current|grand|banked) (?:{_POINTS})|bank$"),
        (Role.TURN_SCORE, "scored|banked|banks|banking|earned|earns|gained|gains?|held"),
        (Role.SCORE, _POINTS),
        (Role.GAMES, "(?:turn|hold|pig) (?:simulations|trials)$"),
        (Role.SETTING, "threshold|target|goal|strategy|holds?|holding|limit"),
        (Role.THROW, "roll|rolled|rolling|die|dice|throw|threw|thrown|faces?"),
        (Role.TURN, "turn|round"),
        (Role.WINNER, "winners?"),
        (Role.WON, "wins?|won(?! in| after)"),
        (Role.GAMES, f"(?:{_GAME})e?s|game count|times|occurr?ences?|freq|frequency|frequencies|tally|how many"),
        (Role.GAME, f"(?:{_GAME})(?: (?:no|nr|num|number|id|index))?$|index|idx|id|^i$|^no$"),
        (Role.COUNT, "counts?|weights?|^n$|^num$|^number$|size"),
    ]
]
UNITS = {
    unit: role
    for role, units in [
        (Role.TURNS, "turn round"),
        (Role.SCORE, "point pt"),
        (Role.GAMES, "game time trial run simulation iteration sample occurrence result win"),
        (Role.SHARE, "percent"),
        (Role.OTHER, "roll throw dice bust second sec ms m s minute player side sided"),
        (Role.UNKNOWN, "move step"),
    ]
    for unit in units.split()
}

# 3 names the statistic, 2 may name it, and 1 says nothing. Any other role is something else, and has the rank 0.
_SILENT = {Role.UNKNOWN: 1, Role.GAME: 1, Role.COUNT: 1}
RANKS = {
    "turns": {**_SILENT, Role.TURNS: 3, Role.TURN: 2},
    "turn_score": {**_SILENT, Role.TURN_SCORE: 3, Role.SCORE: 2, Role.GAME_SCORE: 1, Role.TURN: 1},
    "win_rate": {**_SILENT, Role.WON: 3, Role.WINNER: 3},
}


class Label(NamedTuple):
    """The `words` before a number and the `unit` after it. One with neither is known by what it comes `after`."""

    words: str = ""
    unit: str = ""
    after: str = ""

    @property
    def is_blank(self) -> bool:
        return not self.words and not self.unit

    @property
    def role(self) -> Role:
        """
        >>> Label("took", "turn").role.name, Label("turn total").role.name, Label("longest", "turn").role.name
        ('TURNS', 'TURN_SCORE', 'SUMMARY')
        """
        before, unit = role_of(self.words), UNITS.get(self.unit)
        says_more = unit is Role.SCORE and before in (Role.TURN_SCORE, Role.GAME_SCORE, Role.OTHER, Role.SETTING)
        return before if unit is None or says_more or before is Role.SUMMARY else unit

    def __str__(self) -> str:
        return f"{self.words} … {self.unit}s".strip() if self.unit else self.words


@lru_cache(maxsize=4096)
def role_of(words: str) -> Role:
    return next((role for role, pattern in _ROLES if pattern.search(words[-120:])), Role.UNKNOWN)


def words_of(shape: str) -> str:
    return " ".join(WORD.findall(shape))
