"""The rooms that are open on this server. They live in its memory only, and their number and their life are limited."""

import threading
import time
from collections import deque
from collections.abc import Callable

from engine.errors import InvalidInput, TooLarge
from engine.pig.classroom import Lesson

from .keys import Keys
from .room import Room

MAX_ROOMS = 20
LIFE_HOURS = 12
_LIFE_SECONDS = LIFE_HOURS * 3600
_CLOCKS_DIFFER = 600  # seconds, at most, between a server and the one that replaces it
_EXPIRED_CODES_KEPT = 1_000

# On a full server, a room gives up its place once nobody has had it open for so many seconds.
_UNUSED_IF_EMPTY, _UNUSED = 120, 1_800


class Rooms:
    def __init__(self, clock: Callable[[], float] = time.time) -> None:
        self.clock = clock
        self._rooms: dict[str, Room] = {}
        self._last_used: dict[str, float] = {}
        self._expired: deque[str] = deque(maxlen=_EXPIRED_CODES_KEPT)
        self._lock = threading.Lock()

    def open(self, keys: Keys, lesson: Lesson, opened: int, *, is_revealed: bool = False) -> Room:
        """The room of a teacher's link. If the server does not have it, as after a restart, it begins empty."""
        with self._lock:
            self._close_expired()
            code = keys.code
            if not -_CLOCKS_DIFFER < self.clock() - opened < _LIFE_SECONDS:
                if code not in self._expired:
                    self._expired.append(code)
                raise InvalidInput(f"This room has expired: a room lasts {LIFE_HOURS} hours. Open a new one.")
            if code not in self._rooms:
                self._make_space()
                self._rooms[code] = Room(keys, lesson, opened, is_revealed=is_revealed)
            if self._rooms[code].keys != keys:
                raise InvalidInput("By a rare chance, another room has this one's code. Open a new room.")
            self._last_used[code] = self.clock()
            return self._rooms[code]

    def find(self, code: str) -> Room | None:
        with self._lock:
            self._close_expired()
            if code in self._rooms:
                self._last_used[code] = self.clock()
            return self._rooms.get(code)

    def has_expired(self, code: str) -> bool:
        """Whether that is known. A restart forgets it."""
        with self._lock:
            return code in self._expired

    def _close_expired(self) -> None:
        for room in list(self._rooms.values()):
            if self.clock() - room.opened >= _LIFE_SECONDS:
                self._close(room.code)
                self._expired.append(room.code)

    def _make_space(self) -> None:
        if len(self._rooms) < MAX_ROOMS:
            return
        unused = [code for code in self._rooms if self._is_unused(code)]
        if not unused:
            raise TooLarge(
                f"This server has {MAX_ROOMS} rooms in use, which is its limit. "
                "Try again in a few minutes, or play without phones."
            )
        self._close(min(unused, key=lambda code: (bool(self._rooms[code].pupils()), self._last_used[code])))

    def _is_unused(self, code: str) -> bool:
        patience = _UNUSED if self._rooms[code].pupils() else _UNUSED_IF_EMPTY
        return self.clock() - self._last_used[code] > patience

    def _close(self, code: str) -> None:
        del self._rooms[code], self._last_used[code]


ROOMS = Rooms()
