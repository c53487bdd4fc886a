"""A game's record as one parameter of a link: the start, "~", and then the events with dots between them.

    v1-simple~0.0~t155234.b155.u.s300._200-350-0

Each game spells its own start and events. A "u" stands where a throw was taken back, and a correction begins with "_".
"""

from abc import abstractmethod
from dataclasses import dataclass
from functools import lru_cache, reduce
from itertools import pairwise
from typing import Any

from engine import InvalidInput
from engine.errors import quoted
from engine.record import Correction, Event, Game, Record
from ui.state.parameters import Parameter

MAX_EVENTS = 3_000

_TAKEN_BACK = "u"
_CORRECTION = "_"
_STRIDE = 32  # words. With fewer, the longest game would recurse too deeply.


@dataclass(frozen=True)
class Notation(Parameter[Record[Game, Event] | None]):
    """A game supplies the six methods below. Only the text of its start may hold a "." or a "~"."""

    default: None = None
    most_characters: int = 20_000  # a server takes an address of 64 kB, which may hold the last game too

    @abstractmethod
    def write_start(self, game: Game) -> str:
        """The rules, and the position in which the record begins."""

    @abstractmethod
    def read_start(self, text: str) -> Game: ...

    @abstractmethod
    def write_event(self, event: Event) -> str: ...

    @abstractmethod
    def read_event(self, text: str) -> Event: ...

    @abstractmethod
    def write_correction(self, game: Game) -> str: ...

    @abstractmethod
    def read_correction(self, text: str, before: Game, /) -> Game:
        """The corrected game. What a correction cannot change, it takes from the game `before` it."""

    def written(self, value: Record[Game, Event] | None) -> str:
        assert value is not None  # the default is never written
        words = [self._word(event) for event in value.events]
        for place in sorted(value.taken_back, reverse=True):
            words.insert(place, _TAKEN_BACK)
        text = f"{self.write_start(value.start)}~{'.'.join(words)}"
        self.require_short(text)
        return text

    def parse(self, text: str) -> Record[Game, Event]:
        record: Record[Game, Event] = _parsed(self, text.strip())
        return record

    def replay(self, start: Game, text: str) -> Record[Game, Event]:
        """The record of a game from `start`, whose events are spelled in `text`."""
        self.require_short(text)
        spelled = [word for word in text.split(".") if word]
        words = tuple(word for last, word in pairwise(["", *spelled]) if not last == word == _TAKEN_BACK)
        record: Record[Game, Event] = _replayed(self, start, words)
        return record

    def after_word(self, record: Record[Game, Event], word: str) -> Record[Game, Event]:
        if word == _TAKEN_BACK:
            return record.without_last(0, takes_back_a_throw=True)
        if word.startswith(_CORRECTION):
            return record.after(Correction(self.read_correction(word.removeprefix(_CORRECTION), record.now)))
        return record.after(self.read_event(word))

    def require_short(self, text: str) -> None:
        if len(text) > self.most_characters:
            raise InvalidInput(f"A game's record can have at most {self.most_characters:,} characters.")
        words = text.rpartition("~")[2].split(".")
        if len(words) - words.count(_TAKEN_BACK) > MAX_EVENTS:
            raise InvalidInput(f"A game can have at most {MAX_EVENTS:,} moves.")

    def _word(self, event: Event | Correction[Game]) -> str:
        if isinstance(event, Correction):
            return _CORRECTION + self.write_correction(event.game)
        return self.write_event(event)


@lru_cache(maxsize=32)  # a run reads its record several times
def _parsed(notation: Notation[Any, Any], text: str) -> Record[Any, Any]:
    notation.require_short(text)
    start, has_both_parts, events = text.rpartition("~")
    if not has_both_parts:
        raise InvalidInput(f"{quoted(text)} is not the record of a game.")
    return notation.replay(notation.read_start(start), events)


@lru_cache(maxsize=64)
def _replayed(notation: Notation[Any, Any], start: Any, words: tuple[str, ...]) -> Record[Any, Any]:
    """A tap adds a word or two. So go on from the last whole stride, whose record is most likely remembered."""
    if not words:
        return Record(start)
    known = (len(words) - 1) // _STRIDE * _STRIDE
    return reduce(notation.after_word, words[known:], _replayed(notation, start, words[:known]))
