"""Who won, in words, rewritten as numbers: "Player 2 wins" becomes "winner 2", and "loss" becomes 0."""

import re
from collections.abc import Callable

_SEATS = {"0": 0, "1": 1, "one": 1, "a": 1, "first": 1, "2": 2, "two": 2, "b": 2, "second": 2}
_PLAYER = r"\b(?:(?:player|p)[ _]?([012]|one|two|a|b)|(first|second|a|b)(?: player)?)(?![a-z\d])"
_VERDICT = re.compile(
    _PLAYER + r" (?:has |is the )?(?:(wins?|won|winner)|loses|lost)\b"
    r"(?!\??[:=]? *(?:true|false|yes|no|[01]\b(?!\.|,\d)|\[)| rate| percent| prob|\n[\d,; \t]+\n)"
    r"(:? +(?=[\d,.]++%?(?! ?(?:-|–|to\b|points?|turns?))))?"
)
_NAMED_WINNER = re.compile(r"\b(?:winner(?: is| was)?|won by)[:=\"' ]+" + _PLAYER)
_CELL = re.compile(r"(?:^|(?<=[,;\t|'\"\[ ]))" + _PLAYER + r"(?= *(?:$|[,;\t|'\"\]])|:? +[\d,]+ wins)", re.MULTILINE)
_LOSS = r"\b(?:loss|losses|lose|loses|lost|l)\b"
_WIN = r"\b(?:win|wins|won|w)\b(?! rate| percent| prob)"


def numbering_winners(opening: str) -> Callable[[str], str]:
    """The function that rewrites each part of a text, given how the text opens."""
    from_zero = bool(re.search(r"\b(?:player|p)[ _]?0\b", opening))
    has_yes_and_no = bool(re.search(r"\byes\b", opening))

    def seat(found: re.Match[str]) -> int:
        return _SEATS[found[1] or found[2]] + from_zero

    def verdict(found: re.Match[str]) -> str:
        winner = seat(found) if found[3] else 3 - seat(found)
        return f"{winner}: " if found[4] else f", winner {winner},"  # the first is a count of that player's wins

    def rewrite(piece: str) -> str:
        piece = _VERDICT.sub(verdict, piece)
        piece = _NAMED_WINNER.sub(lambda found: f", winner {seat(found)},", piece)
        piece = _CELL.sub(lambda found: str(seat(found)), piece)
        piece = re.sub(_PLAYER, lambda found: "first" if seat(found) == 1 else "rival", piece)
        if has_yes_and_no:
            return re.sub(r"\bno\b", "0", re.sub(r"\byes\b", "1", piece))
        if re.search(_LOSS, piece) and "winner" not in piece:
            return re.sub(_LOSS, "0", re.sub(_WIN, "1", piece))
        return piece

    return rewrite
