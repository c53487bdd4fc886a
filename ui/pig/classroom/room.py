"""One room: who is in it, and what each has reported. Every visitor's thread shares it.

A room only relays. Each pupil's address holds a `Slip`, from which an empty room learns their games again. What a room
has once been told stands: a slip can add moves, and never takes one back.
"""

import hmac
import secrets
import threading
import unicodedata
from dataclasses import dataclass, replace
from itertools import count
from typing import NamedTuple

from engine.errors import InvalidInput, TooLarge, quoted, require_between
from engine.pig.classroom import Dice, Entry, Lesson, PupilsGames

from .keys import Keys

MAX_PUPILS = 60
MAX_REMOVED = 100
LONGEST_NICKNAME = 20
_MOST_WITH_RETURNS = MAX_PUPILS + 30  # after a restart, newcomers may have taken the places of pupils who then return
_IDENTITY_BYTES = 8
_editions = count()


class Slip(NamedTuple):
    """What a pupil's address holds. The `seal` shows that the server wrote the rest."""

    identity: str
    name: str
    guess: int | None
    moves: str
    seal: str


@dataclass(frozen=True)
class Pupil:
    identity: str
    name: str
    guess: int
    games: PupilsGames

    @property
    def entry(self) -> Entry:
        return Entry(self.name, self.guess, self.games.finished)


class Room:
    """`edition` changes whenever the board would. A move that ends no game leaves it as it is."""

    def __init__(self, keys: Keys, lesson: Lesson, opened: int, *, is_revealed: bool = False) -> None:
        self.keys, self.code, self.lesson, self.opened = keys, keys.code, lesson, opened
        self.is_revealed = is_revealed
        self.removed: frozenset[str] = frozenset()
        self.edition = next(_editions)
        self._pupils: dict[str, Pupil] = {}
        self._lock = threading.Lock()

    def pupils(self) -> list[Pupil]:
        with self._lock:
            return list(self._pupils.values())

    def pupil(self, identity: str) -> Pupil | None:
        return self._pupils.get(identity)

    def join(self, nickname: str, guess: int) -> Pupil:
        name = _tidied(nickname)
        require_between("Your guess", guess, 1, self.lesson.highest_threshold)
        with self._lock:
            if len(self._pupils) >= MAX_PUPILS:
                raise TooLarge(f"This room is full: it holds {MAX_PUPILS} pupils. Ask your teacher to open another.")
            if any(other.name.casefold() == name.casefold() for other in self._pupils.values()):
                raise InvalidInput(
                    f"Somebody here is already called {quoted(name)}. Choose another nickname. "
                    "If that is you, go back to the tab that you played in."
                )
            return self._keep(self._newcomer(secrets.token_hex(_IDENTITY_BYTES), name, guess))

    def report(self, slip: Slip) -> Pupil:
        """The pupil as the room knows them, once it has taken from their slip any moves that it lacked."""
        with self._lock:
            self._refuse_if_removed(slip.identity)
            pupil = self._pupils.get(slip.identity) or self._keep(self._returning(slip))
            known = pupil.games.moves
            if len(slip.moves) > len(known) and slip.moves.startswith(known) and self.is_sealed(slip):
                return self._keep(replace(pupil, games=pupil.games.after(slip.moves[len(known) :])))
            return pupil

    def play(self, identity: str, move: str) -> Pupil:
        """Make a move for a pupil who has reported. One that means nothing by now is ignored."""
        with self._lock:
            self._refuse_if_removed(identity)
            pupil = self._pupils[identity]
            if not pupil.games.allows(move):
                return pupil
            return self._keep(replace(pupil, games=pupil.games.after(move)))

    def slip_of(self, pupil: Pupil) -> Slip:
        record = pupil.identity, pupil.name, pupil.guess, pupil.games.moves
        return Slip(*record, self.keys.seal(*record))

    def is_sealed(self, slip: Slip) -> bool:
        seal = self.keys.seal(slip.identity, slip.name, slip.guess, slip.moves)
        return hmac.compare_digest(seal.encode(), slip.seal.encode())

    def remove(self, identities: frozenset[str]) -> None:
        with self._lock:
            if identities <= self.removed:
                return
            if len(self.removed | identities) > MAX_REMOVED:
                raise TooLarge(f"A room can remove {MAX_REMOVED} entries, and no more. Open a new room.")
            self.removed |= identities
            for identity in identities:
                self._pupils.pop(identity, None)
            self.edition = next(_editions)

    def reveal(self, is_revealed: bool) -> None:
        with self._lock:
            self.is_revealed = is_revealed
            self.edition = next(_editions)

    def _refuse_if_removed(self, identity: str) -> None:
        if identity in self.removed:
            raise InvalidInput("Your teacher has removed this entry from the room.")

    def _returning(self, slip: Slip) -> Pupil:
        if slip.guess is None or not self.is_sealed(slip):
            raise InvalidInput(
                "This address is incomplete, or has been changed, so its games cannot be used. "
                "Press Back until you reach them as they were."
            )
        if len(self._pupils) >= _MOST_WITH_RETURNS:
            raise TooLarge("This room is full. Your games are safe in this page's address.")
        return self._newcomer(slip.identity, slip.name, slip.guess)

    def _newcomer(self, identity: str, name: str, guess: int) -> Pupil:
        dice = Dice(self.lesson.rules.die, self.keys.for_dice("all" if self.lesson.same_dice else identity))
        return Pupil(identity, name, guess, PupilsGames.start(self.lesson, dice))

    def _keep(self, pupil: Pupil) -> Pupil:
        before = self._pupils.get(pupil.identity)
        self._pupils[pupil.identity] = pupil
        if before is None or len(before.games.finished) != len(pupil.games.finished):
            self.edition = next(_editions)
        return pupil


def _tidied(nickname: str) -> str:
    """Without the unseen characters by which two nicknames could look the same.

    >>> _tidied("  Mary\\u200b   Ann ")
    'Mary Ann'
    """
    letters = unicodedata.normalize("NFKC", " ".join(nickname.split()))
    seen = "".join(letter for letter in letters if unicodedata.category(letter) not in ("Cc", "Cf", "Cs"))
    name = " ".join(seen.split())
    if not name:
        raise InvalidInput("Give a nickname, so that your teacher can find you on the board.")
    if len(name) > LONGEST_NICKNAME:
        raise InvalidInput(f"A nickname may have {LONGEST_NICKNAME} letters, and no more.")
    return name
