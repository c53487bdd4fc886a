"""A game of Pig in a link: the rules, the starting scores and the events, as in sides-8.target-50~0.0~3.5.h.0

A number is a throw, as the place of its outcome on the die, and "h" is a hold. The standard rules are written "pig".
"""

import zlib
from dataclasses import dataclass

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
        settings = [f"{name}-{text}" for name, text in rules_in_links.written(game.rules).items() if text is not None]
        return f"{'.'.join(settings) or _STANDARD}~{'.'.join(map(str, game.scores))}"

    def read_start(self, text: str) -> pig.GameState:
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
        require_between("The number of players", len(scores), 2, self.most_players)
        return pig.GameState(rules, tuple(scores))

    def write_event(self, event: pig.Event) -> str:
        return _HOLD if event == "hold" else str(event)

    def read_event(self, text: str) -> pig.Event:
        return "hold" if text == _HOLD else parse_whole(text)


MOVES = PigNotation("moves", most_characters=13_000)  # each of two modes has a game and a last game


def _mark(rules: pig.Rules) -> str:
    described = f"{rules.target} {int(rules.last_turn)} {pig.die_to_link(rules.die)}"
    if rules.minimum_bank or rules.safe_first_throw:
        described += f" {rules.minimum_bank} {int(rules.safe_first_throw)}"
    return f"{zlib.crc32(described.encode()):08x}"
