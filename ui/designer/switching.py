"""What the views forget when the visitor picks another game."""

from ui.state import link, parameters, visit

from .player import THRESHOLD
from .sweep import UPTO
from .two_players import OPPONENT, OWN

_IN_POINTS = (THRESHOLD, OWN, OPPONENT, UPTO)  # 20 is a timid threshold in one game, and a hopeless one in the next


def notice(word: str) -> None:
    """`word` is the game on show. An address that the visitor arrives at is left as it is."""
    last: dict[str, str] = visit.kept("designer's game", dict)
    if link.is_edited() and last.get("word", word) != word:
        parameters.clear(_IN_POINTS)
    last["word"] = word
