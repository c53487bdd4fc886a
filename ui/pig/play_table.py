"""What each tap does to the game of Pig in the link: among people, against the computer or alone."""

from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from engine import InvalidInput, pig
from engine.pig import Event, GameState
from engine.record import Correction, Record
from ui.state import parameters
from ui.state.parameters import OneOf, Parameter, Text, put_away
from ui.table.own_dice import SEED
from ui.table.race import RaceTable
from ui.table.table import JUST_RESTARTED, LAST_GAME

from .parameters import MODE
from .play_notation import MAX_PLAYERS, MOVES, SOLO_MOVES

SEAT = OneOf("seat", "first", options={"first": "First", "second": "Second"})
NAMES = [Text(f"name{seat}", "") for seat in range(1, MAX_PLAYERS + 1)]

_WAITING = {"real": put_away("other_mode"), "solo": put_away("solo_mode")}


def change_mode(mode: str) -> None:
    """Each mode has a game of its own, which waits while the visitor is in another.

    The game against the computer has no place of its own to wait in. It takes that of the game on the screen.
    """
    game: list[Parameter[Any]] = [MOVES, LAST_GAME, JUST_RESTARTED]
    for each in (MODE.get(), mode):
        if place := _WAITING.get(each):
            waiting = place.get()
            place.set(parameters.saved(game))
            parameters.restore(game, waiting)


class AmongPeople(RaceTable[GameState, Event]):
    """People throw real dice. A tap is "hold", or a throw as the place of its outcome on the die."""

    settings: Sequence[Parameter[Any]] = NAMES
    computer: int | None = None  # its seat, if it is playing

    def __init__(self, rules: pig.Rules, players: int) -> None:
        self.rules = rules
        self.players = players
        self.notation = MOVES.but(new_game=self.new_game())

    def new_game(self) -> GameState:
        return GameState(self.rules, scores=(0,) * self.players)

    def awaits_start(self) -> bool:
        return False

    def play(self, tap: str) -> None:
        game = self.record().now
        if game.result:
            return
        if tap == "hold" and game.may_hold:
            self.add("hold")
        elif tap.isdecimal():
            self.add(int(tap))

    def shows_luck(self, before: GameState, event: Event, after: GameState) -> bool:
        """Undo is also how a wrong key is mended, so only a throw that ended the turn is worth a remark."""
        return event != "hold" and after.mover != before.mover

    def restate(self) -> None:
        """Let the link say all that is on the screen, so that no later change of a control can alter it."""
        record = self.record()
        says_it_all = "~" in (self.notation.text or "") and record is self.notation.get()  # older formats have no "~"
        if (record.events or record.taken_back) and not says_it_all:
            with suppress(InvalidInput):  # the computer's reply may not fit in the longest of links
                self.notation.restate(record)


class WithOwnDice(AmongPeople):
    """The app throws the dice. A tap is "roll" or "hold"."""

    settings: Sequence[Parameter[Any]] = (SEED,)

    @property
    def seed(self) -> int:
        return SEED.in_force(has_begun=MOVES.text is not None)

    def own_dice(self) -> Hashable:
        return self.computer, self.seed

    def play(self, tap: str) -> None:
        game = self.record().now
        if game.result:
            return
        if tap == "roll" and self.awaits_start():
            SEED.set(self.seed)
        elif tap == "roll":
            self.add(game.next_throw(self.seed))
        elif tap == "hold" and game.may_hold:
            self.add("hold")

    def store(self, record: Record[GameState, Event]) -> None:
        SEED.set(self.seed)
        super().store(record)

    def shows_luck(self, before: GameState, event: Event, after: GameState) -> bool:
        return event != "hold"

    def start_again(self) -> None:
        seed = self.seed
        SEED.set(seed)
        super().start_again()
        SEED.move_on(seed)


class Alone(WithOwnDice):
    """One player counts the turns to the target. Nobody is there to answer a last turn."""

    def __init__(self, rules: pig.Rules) -> None:
        super().__init__(replace(rules, last_turn=False), players=1)
        self.notation = SOLO_MOVES

    def new_game(self) -> pig.SoloGame:
        return pig.SoloGame(self.rules)


class AgainstTheComputer(WithOwnDice):
    """The computer plays its turn at once."""

    settings = (SEAT, SEED)

    def __init__(
        self, rules: pig.Rules, computer: int, opponent: Callable[[pig.Rules], pig.Strategy | pig.Table]
    ) -> None:
        super().__init__(rules, players=2)
        self.notation = MOVES.but(new_game=self.new_game(), most_players=2)
        self.computer = computer
        self._opponent = opponent

    def awaits_start(self) -> bool:
        """The computer moves first, and may not throw until the link says which dice it has."""
        return self.computer == 0 and MOVES.text is None and SEED.get() is None

    def record(self) -> Record[GameState, Event]:
        """The link's game, with the person on move once it has started."""
        record = super().record()
        if record.start.rules != self.rules and self._last_own_place(record) is None:
            record = Record(self.new_game())  # the computer's opening turn does not fix the rules
        return record if self.awaits_start() else self._with_reply(record)

    def store(self, record: Record[GameState, Event]) -> None:
        super().store(self._with_reply(record))

    def undo(self) -> None:
        """Take back the last thing that the person did, and the computer's reply with it."""
        record = self.record()
        if (place := self._last_own_place(record)) is not None:
            self.take_back(len(record.events) - place)

    def can_undo(self) -> bool:
        return self.has_begun() or JUST_RESTARTED.get()

    def has_begun(self) -> bool:
        return self._last_own_place(self.record()) is not None

    def change_seat(self, seat: str) -> None:
        """That starts a new game. A computer that is given the first move makes it at once."""
        if self.has_begun():
            self.start_again()
            return
        if seat == "second":
            SEED.set(self.seed)
        MOVES.clear()

    def _last_own_place(self, record: Record[GameState, Event]) -> int | None:
        """The place in the record of the person's last move or correction."""
        for place in reversed(range(len(record.events))):
            if record.games[place].mover != self.computer or isinstance(record.events[place], Correction):
                return place
        return None

    def _with_reply(self, record: Record[GameState, Event]) -> Record[GameState, Event]:
        game = record.now
        if game.mover != self.computer or game.result:
            return record
        return record.after(*game.turn_of(self._opponent(game.rules), self.seed))
