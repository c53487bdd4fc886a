"""What each tap does to a Designer's game against the computer, and what becomes of the game if the rules change."""

from collections.abc import Hashable

import streamlit as st

from engine import push_luck
from engine.push_luck import Event, Game
from engine.record import Record
from ui.state import link, parameters
from ui.state.parameters import OneOf, Text, put_away
from ui.state.visit import Address
from ui.table.own_dice import DiceSeed
from ui.table.table import JUST_RESTARTED, LAST_GAME, Table

from .play_notation import DesignNotation, notation_for

STARTS = OneOf("starts", "you", options={"you": "You", "computer": "The computer"})
DICE = DiceSeed("dice")  # of the next game. One that has begun has its seed in its record.
PLAYED_UNDER = put_away("played_under")  # the link's rules, as they were when the game began

BEGIN = "begin"
MOVE = "move "  # and then its label, so that a tap is never taken for another Choice's move

_RULES = ("game", "target", "ending", "bag")  # and each number, whose name has a dot


class AgainstTheComputer(Table[Game, Event]):
    """The computer plays its whole turn at once, by the race's advice."""

    notation: DesignNotation
    drafts = (PLAYED_UNDER,)
    settings = (STARTS, DICE)

    def __init__(self, race: push_luck.RaceSolution) -> None:
        self.rules = race.rules
        self.judge = push_luck.ByTheRace(race)
        self.notation = notation_for(race.rules)

    @property
    def person(self) -> int:
        """The visitor's seat."""
        return 0 if STARTS.get() == "you" else 1

    def new_game(self) -> Game:
        return Game(self.rules, DICE.in_force(has_begun=False))

    def own_dice(self) -> Hashable:
        return self.person, self.record().start.seed

    def shows_luck(self, before: Game, event: Event, after: Game) -> bool:
        return bool(after.thrown)

    def play(self, tap: str) -> None:
        game = self.record().now
        if game.result:
            return
        if game.mover != self.person:
            if tap == BEGIN:
                self.add(*self.judge.turn_of(game))
        elif tap == BEGIN and not game.moves:
            self._add_with_reply(game, None)
        elif tap.startswith(MOVE) and (label := tap.removeprefix(MOVE)) in game.labels:
            self._add_with_reply(game, game.labels.index(label))

    def undo(self) -> None:
        """Take back the visitor's last move, and the computer's reply with it."""
        if (place := self._last_own_place()) is not None:
            self.take_back(len(self.record().events) - place)

    def can_undo(self) -> bool:
        return self._last_own_place() is not None or JUST_RESTARTED.get()

    def has_begun(self) -> bool:
        return bool(self.record().events)

    def store(self, record: Record[Game, Event]) -> None:
        self._put_away_any_other_game()
        PLAYED_UNDER.set(_rules_in(link.as_shown()))
        super().store(record)

    def start_again(self) -> None:
        seed = self.record().start.seed
        self._put_away_any_other_game()
        super().start_again()
        DICE.move_on(seed)

    def change_starter(self, _: str) -> None:
        if self.notation.text:
            self.start_again()

    def holds_another_game(self) -> bool:
        """Whether the link has a game that was played under other rules. It waits there until a new one begins."""
        text = self.notation.text or ""
        return self.notation.is_of_other_rules(text) and self.notation.has_events(text)

    def can_go_back_to_its_rules(self) -> bool:
        """It cannot if the same settings now make another game, as when the owner's file has been changed."""
        return _rules_in(PLAYED_UNDER.get()) != _rules_in(link.as_shown())

    def resume(self) -> None:
        """A game comes back with its rules."""
        if not self.holds_another_game():
            super().resume()
        if self.holds_another_game():
            its_rules = _rules_in(PLAYED_UNDER.get())
            parameters.restore([Text(name, "") for name in _rules_in(link.as_shown()) | its_rules], its_rules)

    def _add_with_reply(self, game: Game, event: Event) -> None:
        after = game.after(event)
        is_replied_to = after.mover != self.person and not after.result
        self.add(event, *(self.judge.turn_of(after) if is_replied_to else ()))

    def _last_own_place(self) -> int | None:
        before_each_event = self.record().games[:-1]
        return max((place for place, game in enumerate(before_each_event) if game.mover == self.person), default=None)

    def _put_away_any_other_game(self) -> None:
        if self.holds_another_game():
            LAST_GAME.set(parameters.saved([self.notation, *self.drafts, *self.settings]))
            st.toast("The game under other rules is kept as the last game.", icon=":material/history:")


def _rules_in(address: Address) -> Address:
    return {name: text for name, text in address.items() if name in _RULES or "." in name}
