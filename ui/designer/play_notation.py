"""A Designer's game in a link: a mark of the rules, the seed and the events, as in 5c0e11a2-417~t.1.1.0.t

A number is a move, as its place among those of its Choice, and "t" begins a turn that starts without a Choice. The
throws follow from the seed. The computer's moves are written too, so no solver is needed to read a record.
"""

import zlib
from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import cast

from engine import InvalidInput, push_luck
from engine.errors import quoted
from engine.push_luck import Event, Game
from engine.reading.text import parse_whole
from engine.record import Record
from ui.hosting import cached
from ui.table.notation import Notation

_BEGIN = "t"
_MARK_LETTERS = 8


@dataclass(frozen=True)
class DesignNotation(Notation[Game, Event]):
    """It reads only the records that bear the `mark` of its `rules`. Any other is None, and stays in the link."""

    rules: push_luck.Rules = field(kw_only=True)
    mark: str = field(kw_only=True)

    def is_of_other_rules(self, text: str) -> bool:
        mark = text.strip().partition("-")[0]
        return len(mark) == _MARK_LETTERS and "~" in text and mark != self.mark

    def has_events(self, text: str) -> bool:
        return any(word == _BEGIN or word.isdecimal() for word in text.rpartition("~")[2].split("."))

    def parse(self, text: str) -> Record[Game, Event] | None:  # type: ignore[override]
        self.require_short(text)
        return None if self.is_of_other_rules(text) else super().parse(text)

    def write_start(self, game: Game) -> str:
        return f"{self.mark}-{game.seed}"

    def read_start(self, text: str) -> Game:
        mark, _, seed = text.partition("-")
        if mark != self.mark:
            raise InvalidInput(f"{quoted(text)} is not the start of a game.")
        return Game(self.rules, parse_whole(seed))

    def write_event(self, event: Event) -> str:
        return _BEGIN if event is None else str(event)

    def read_event(self, text: str) -> Event:
        return None if text == _BEGIN else parse_whole(text)

    def write_correction(self, game: Game) -> str:
        raise InvalidInput("A game against the computer has no corrections.")

    def read_correction(self, text: str, before: Game, /) -> Game:
        raise InvalidInput("A game against the computer has no corrections.")


def notation_for(rules: push_luck.Rules) -> DesignNotation:
    checksums = [outline.checksum for outline in outlines(rules)]
    mark = zlib.crc32(f"{checksums} {rules.target} {rules.ending}".encode())
    return DesignNotation("moves", rules=rules, mark=f"{mark:0{_MARK_LETTERS}x}")


def outlines(rules: push_luck.Rules) -> list[push_luck.Outline]:
    """Of each seat's turn."""
    return [cached.call(push_luck.outline_of, cast(Hashable, turn)) for turn in rules.turns]
