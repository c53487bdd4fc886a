"""A game of Pig in a link: the rules, the starting scores and the events, as in sides-8.target-50~0.0~3.5.h.0

A number is a throw, as the place of its outcome on the die, and "h" is a hold. The standard rules are written "pig".
"""

import zlib
from dataclasses import dataclass
from functools import lru_cache

from engine import InvalidInput, pig
from engine.errors import require_between, require_one_of
from engine.reading.text import parse_whole
from engine.record import Record
from ui.table.race import RaceNotation

from . import rules_in_links
from .parameters import RULES

MAX_PLAYERS = 6

_STANDARD = "pig"
_HOLD = "h"


@dataclass(frozen=True)
class PigNotation(RaceNotation[pig.GameState, pig.Event]):
    """Formats 1 and 2 had a mark of the rules in place of the start, and began from the page's `new_game`."""

    new_game: pig.GameState | None = None
    most_players: int = MAX_PLAYERS

    def parse(self, text: str) -> Record[pig.GameState, pig.Event]:
        if "~" in text or self.new_game is None:
            return super().parse(text)
        mark, _, events = text.strip().rpartition("-")
        if mark and mark != _mark(self.new_game.rules):
            raise InvalidInput("That game was played under other rules. Go back to them to resume it.")
        return self.replay(self.new_game, events)

    def write_start(self, game: pig.GameState) -> str:
        return f"{_written(game.rules)}~{'.'.join(map(str, game.scores))}"

    def read_start(self, text: str) -> pig.GameState:
        rules, scores = _read_start(text)
        require_between("The number of players", len(scores), 2, self.most_players)
        return pig.GameState(rules, scores)

    def write_event(self, event: pig.Event) -> str:
        return _HOLD if event == "hold" else str(event)

    def read_event(self, text: str) -> pig.Event:
        return "hold" if text == _HOLD else parse_whole(text)


@dataclass(frozen=True)
class SoloNotation(PigNotation):
    """A game for one starts from nothing and has no corrections, so that it can be set beside any other."""

    def read_start(self, text: str) -> pig.SoloGame:
        rules, scores = _read_start(text)
        if scores != (0,):
            raise InvalidInput("A solo game starts with one score, of 0.")
        return pig.SoloGame(rules)

    def read_correction(self, text: str, before: pig.GameState, /) -> pig.GameState:
        raise InvalidInput("A solo game has no corrections.")


# Each of the three modes has a game and a last game, and all six must fit in an address of 64 kB.
MOVES = PigNotation("moves", most_characters=13_000)
SOLO_MOVES = SoloNotation(MOVES.name, most_characters=5_000)


@lru_cache(maxsize=64)  # every tap writes the rules and reads them again
def _written(rules: pig.Rules) -> str:
    settings = [f"{name}-{text}" for name, text in rules_in_links.written(rules).items() if text is not None]
    return ".".join(settings) or _STANDARD


@lru_cache(maxsize=64)
def _read_start(text: str) -> tuple[pig.Rules, tuple[int, ...]]:
    if text.count("~") != 1:
        raise InvalidInput("It is not a game of Pig.")
    described, typed = text.split("~")
    settings = {}
    for setting in [] if described == _STANDARD else described.split("."):
        name, _, value = setting.partition("-")
        require_one_of("A rule", name, [parameter.name for parameter in RULES])
        settings[name] = value
    rules = rules_in_links.read(settings)
    scores = [require_between("A score", parse_whole(score), 0, rules.target - 1) for score in typed.split(".")]
    return rules, tuple(scores)


def _mark(rules: pig.Rules) -> str:
    described = f"{rules.target} {int(rules.last_turn)} {pig.die_to_link(rules.die)}"
    if rules.minimum_bank or rules.safe_first_throw:
        described += f" {rules.minimum_bank} {int(rules.safe_first_throw)}"
    return f"{zlib.crc32(described.encode()):08x}"
