"""GNU Backgammon's Position IDs and Match IDs, and eXtreme Gammon's XGIDs."""

from __future__ import annotations

import base64
import re
from itertools import product
from string import ascii_lowercase, ascii_uppercase
from typing import NamedTuple
from urllib.parse import unquote

from ..errors import InvalidInput, quoted
from .board import BAR, CHECKERS, Owner, Roll, Side
from .notation import tidy
from .stakes import USUAL_CUBE_LIMIT, Stakes

_POSITION_LENGTH, _MATCH_LENGTH, _BOARD_LENGTH = 14, 12, 26
_LABEL = re.compile(r"\b(?:gnu ?(?:bg|backgammon) ?)?(?:position|match|pos)?[ _-]?id(?: ?[:=]| |$)", re.IGNORECASE)
_WRAPPING = " \"'`\u201c\u201d\u2018\u2019<>[](){}.,;"
_FORUM_MARKUP = re.compile(r"\*|\[/?(?:b|i|u|code|quote)\]", re.IGNORECASE)
_LABELLED_ID = re.compile(r"\b(xgid|position id) ?[:=] ?(?!xgid)([^ ]+)", re.IGNORECASE)
_XG_LABEL = re.compile(r"(?:\bxgid ?[:=] ?|\bxgid )+", re.IGNORECASE)
_XG_BARE = re.compile(r"(?<![^ =\"'`(])[-–—a-zA-Z]{15,40}(?::[0-9]+:[-–−]?[0-9])|^(?=.*-)[-a-zA-Z]{20,40}$")

_DOUBLE_OFFERED = "the double on offer"


class Pasted(NamedTuple):
    """What an ID says. A bare Position ID gives only the checkers.

    `cube` is the cube's owner, and `offers` names, each in a phrase, a double or a resignation that is under way.
    """

    mover: Side
    opponent: Side
    roll: Roll | None = None
    cube: Owner | None = None
    stakes: Stakes = Stakes()
    offers: tuple[str, ...] = ()

    @property
    def xgid(self) -> str:
        """The XGID, with the dice, the cube and the stakes."""
        return write_xgid(self.mover, self.opponent, self.roll, self.cube, self.stakes)

    def with_cube(self, owner: Owner | None) -> Pasted:
        """A cube that gets an owner is on 2 at least, and one that loses its owner goes back to 1."""
        doublings = self.stakes.doublings
        if owner in ("mover", "opponent"):
            doublings = max(doublings, 1)
        elif self.cube in ("mover", "opponent"):
            doublings = 0
        return self._replace(cube=owner, stakes=self.stakes._replace(doublings=doublings))


def read_id(text: str) -> Pasted:
    """Read an ID of either kind, as it is copied from a program or a forum.

    >>> pasted = read_id("Position ID: 4HPwATDgc/ABMA  Match ID: QYkqASAAIAAA")
    >>> pasted.roll, pasted.cube, pasted.stakes.match_length, pasted.stakes.scores
    ((5, 2), 'opponent', 9, (4, 2))
    """
    line = tidy(_FORUM_MARKUP.sub(" ", unquote(tidy(text))))  # an ID copied out of a link is percent-encoded
    labelled = set(_LABELLED_ID.findall(line))
    if len(labelled) > len(dict(labelled)):  # an export may give one position in both ways
        raise InvalidInput("There are several positions here. Paste one ID at a time.")
    if label := _XG_LABEL.search(line):
        return _read_xgid(line[label.end() :])
    if unlabelled := _XG_BARE.search(line):
        return _read_xgid(line[unlabelled.start() :])
    return _read_gnubg_id(line)


def write_position_id(mover: Side, opponent: Side) -> str:
    """Each point is a 1 for every checker and then a 0. The opponent comes first, and bytes fill from the low bit."""
    bits = "".join("1" * count + "0" for count in opponent + mover)
    return base64.b64encode(int(bits[::-1], 2).to_bytes(10, "little")).decode()[:_POSITION_LENGTH]


def write_xgid(mover: Side, opponent: Side, roll: Roll | None, cube: Owner | None, stakes: Stakes) -> str:
    """The board, the cube's doublings and owner, the turn, the dice, the scores, the rules, the length and the limit.

    The board runs from the opponent's bar to the mover's. B is two of the mover's checkers, and b two of the other's.
    """
    board = [_xgid_letter(own, other) for own, other in zip((0, *mover), (*opponent[::-1], 0), strict=True)]
    owner = {"mover": 1, "centre": 0, "opponent": -1}[cube or "centre"]
    high, low = roll or (0, 0)
    flags = int(stakes.crawford or stakes.jacoby) + (2 if stakes.beavers else 0)
    fields = stakes.doublings, owner, 1, f"{high}{low}", *stakes.scores, flags, stakes.match_length, stakes.limit
    return f"XGID={''.join(board)}:{':'.join(map(str, fields))}"


def _xgid_letter(own: int, other: int) -> str:
    """A point with so many checkers of the mover's, or of the other player's."""
    if own:
        return ascii_uppercase[own - 1]
    if other:
        return ascii_lowercase[other - 1]
    return "-"


def _checkers_in(letter: str, alphabet: str) -> int:
    """The checkers on a point of an XGID that belong to the player who is written in this alphabet."""
    return alphabet.index(letter) + 1 if letter in alphabet else 0


def _cube_owner(*, is_centred: bool, is_movers: bool) -> Owner:
    if is_centred:
        return "centre"
    return "mover" if is_movers else "opponent"


def _read_gnubg_id(line: str) -> Pasted:
    labelled = [re.search(rf"\b{kind} ?id ?[:=] ?([^ ]+)", line, re.IGNORECASE) for kind in ("position", "match")]
    if labelled[0]:  # perhaps in the middle of a whole exported board
        line = " ".join(found[1] for found in labelled if found)
    words = [word.strip(_WRAPPING + "=") for word in re.split("[ :,;]", _LABEL.sub(" ", line))]
    parts = [word for word in words if word]
    if not parts:
        raise InvalidInput("There is no ID here. Paste a Position ID, such as 4HPwATDgc/ABMA, or an XGID.")

    positions = [part for part in parts if len(part) == _POSITION_LENGTH]
    others = [part for part in parts if len(part) != _POSITION_LENGTH]
    if len(set(positions)) > 1:
        raise InvalidInput(f"There are {len(positions)} words as long as a Position ID here. Paste one ID at a time.")
    if not positions:
        longest = max(parts, key=len)
        hint = " That is the length of a Match ID, which holds no checkers." if len(longest) == _MATCH_LENGTH else ""
        raise InvalidInput(f"A Position ID has 14 characters, and {quoted(longest)} has {len(longest)}.{hint}")
    matches = [part for part in others if len(part) == _MATCH_LENGTH and part.lower() != part]
    given = re.search(rf"{re.escape(positions[0])}:([^ ]+)", line) or labelled[1]
    if given and not matches:
        raise InvalidInput(f"{quoted(given[1])} is not a Match ID, which has 12 characters.")
    return Pasted(*_read_position_id(positions[0]), *(_read_match_id(matches[0]) if matches else ()))


def _read_position_id(word: str) -> tuple[Side, Side]:
    bits = f"{_as_number(word, 'Position ID'):096b}"[::-1]
    counts = [len(run) for run in bits.split("0")]
    opponent, mover = tuple(counts[:BAR]), tuple(counts[BAR : 2 * BAR])
    for who, side in (("opponent", opponent), ("mover", mover)):
        if sum(side) > CHECKERS:
            raise InvalidInput(f"The Position ID {word} gives the {who} {sum(side)} checkers. The most is {CHECKERS}.")
    if write_position_id(mover, opponent) != word:
        raise InvalidInput(f"The Position ID {word} goes on after both players' checkers. Check it for a typing slip.")
    return mover, opponent


def _read_match_id(word: str) -> tuple[Roll | None, Owner, Stakes, tuple[str, ...]]:
    key = _as_number(word, "Match ID")

    def bits(first: int, count: int) -> int:
        return key >> first & (1 << count) - 1

    owner = bits(4, 2)
    on_roll = bits(6, 1)
    low, high = sorted([bits(15, 3), bits(18, 3)])
    if owner == 2 or high > 6 or low == 0 < high:
        raise InvalidInput(f"The Match ID {word} has {'an impossible cube' if owner == 2 else 'impossible dice'}.")
    cube = _cube_owner(is_centred=owner == 3, is_movers=owner == on_roll)
    length = bits(21, 15)
    scores = bits(36, 15), bits(51, 15)
    stakes = Stakes(
        doublings=bits(0, 4),
        match_length=length,
        scores=(scores[on_roll], scores[1 - on_roll]),
        crawford=bool(bits(7, 1) and length),
        jacoby=not bits(66, 1) and not length,
    )
    offers = {
        _DOUBLE_OFFERED: bits(12, 1),
        "the resignation on offer": bits(13, 2),
        "the end of the game, by resignation or a pass": bits(8, 3) in (3, 4),
    }
    return (high, low) if high else None, cube, stakes, tuple(phrase for phrase, is_set in offers.items() if is_set)


def _as_number(word: str, kind: str) -> int:
    if stray := re.search("[^A-Za-z0-9+/]", word):
        raise InvalidInput(f"A {kind} has only letters, digits, + and /, and {quoted(word)} has {quoted(stray[0])}.")
    return int.from_bytes(base64.b64decode(word.ljust(16, "A")), "little")


def _read_xgid(line: str) -> Pasted:
    word = re.sub(" ?: ?", ":", line.lstrip(_WRAPPING)).partition(" ")[0].strip(_WRAPPING + ":")
    written, *fields = word.split(":")
    board = _restore_hyphens(written)
    if stray := re.search("[^-a-zA-Z]", board):
        raise InvalidInput(f"An XGID's board has only letters and hyphens, not {quoted(stray[0])}.")
    if len(board) != _BOARD_LENGTH:
        raise InvalidInput(f"An XGID's board has 26 characters, and {quoted(written)} has {len(board)}.")
    if board[0].isupper() or board[-1].islower():
        raise InvalidInput("This XGID puts a checker on the other player's bar.")
    bottom = tuple(_checkers_in(letter, ascii_uppercase) for letter in board[1:])
    top = tuple(_checkers_in(letter, ascii_lowercase) for letter in board[-2::-1])
    if not fields:
        return Pasted(bottom, top)

    if not 4 <= len(fields) <= 9:
        raise InvalidInput(f"An XGID has 9 fields after its board, and this one has {len(fields)}.")
    _, owner, turn, dice, *rest = [re.sub("[–−]", "-", field) for field in fields]
    for name, field, pattern in (
        ("cube value", fields[0], "[0-9]{1,2}"),
        ("cube owner", owner, "-?1|0"),
        ("turn", turn, "-?1"),
        ("dice", dice, "[1-6]{2}|00?|[DBR]"),
        *(("score and match settings", field, "[0-9]{1,5}") for field in rest),
    ):
        if not re.fullmatch(pattern, field):
            raise InvalidInput(f"An XGID cannot have {quoted(field)} as its {name}.")
    roll = (int(max(dice)), int(min(dice))) if dice[0] in "123456" else None
    cube = _cube_owner(is_centred=owner == "0", is_movers=owner == turn)
    mover, opponent = (bottom, top) if turn == "1" else (top, bottom)
    usual = [0, 0, 0, 0, USUAL_CUBE_LIMIT]
    *scores, flags, length, limit = [*map(int, rest), *usual[len(rest) :]]
    own_score, other_score = scores if turn == "1" else scores[::-1]
    stakes = Stakes(
        doublings=int(fields[0]),
        match_length=length,
        scores=(own_score, other_score),
        crawford=bool(flags & 1 and length),
        jacoby=bool(flags & 1 and not length),
        beavers=bool(flags & 2 and not length) or dice in "BR",
        limit=limit if 0 < limit < USUAL_CUBE_LIMIT else USUAL_CUBE_LIMIT,
    )
    return Pasted(mover, opponent, roll, cube, stakes, (_DOUBLE_OFFERED,) if dice in "DBR" else ())


def _restore_hyphens(board: str) -> str:
    """Editors turn runs of hyphens into dashes. Undo that, if only one reading has the right length."""
    readings = {board.replace("–", "-" * short).replace("—", "-" * long) for short, long in product((1, 2), (2, 3))}
    fitting = [reading for reading in readings if len(reading) == _BOARD_LENGTH]
    return fitting[0] if len(fitting) == 1 else board
