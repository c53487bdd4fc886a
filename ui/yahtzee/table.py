"""Yahtzee at the table: what each tap and each control does to the game in the link."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from engine import InvalidInput, yahtzee
from engine.record import Record
from engine.yahtzee import (
    Action,
    ByOpponent,
    Dice,
    Event,
    Keep,
    Lift,
    Move,
    Player,
    Position,
    Rules,
    Score,
    SetDice,
    SetRerolls,
    Throw,
)
from ui.state import parameters
from ui.state.parameters import Parameter
from ui.table.own_dice import SEED
from ui.table.table import Table

from . import examples, linked
from .notation import GAME
from .parameters import DICE, MOVES, POSITION, RULES, SCORE, SOURCE, entries_of
from .scene import OWNERS, Scene, View

Adviser = Callable[[Scene], Sequence[Move]]
"""The moves for five dice, best first, or none if the view has no advice to give."""


@dataclass
class YahtzeeTable(Table[Position, Event]):
    """Every action reads the link as it is by then, and does nothing where it would mean nothing."""

    view: View
    advise: Adviser

    notation = GAME
    drafts = (*POSITION, DICE)
    settings = (*RULES, SOURCE, SEED)

    # The game as it stands

    def new_game(self) -> Position:
        return self.record().start

    def record(self) -> Record[Position, Event]:
        return GAME.get() or linked.record(has_opponent=self.view.has_opponent)

    def scene(self) -> Scene:
        return Scene(self.view, self.record(), self.own_dice(), self._complaint())

    def own_dice(self) -> int | None:
        if SOURCE.get() == "real":
            return None
        return SEED.in_force(has_begun=self.has_used_dice())

    def has_used_dice(self) -> bool:
        return bool(GAME.text or MOVES.text or DICE.text)

    def has_begun(self) -> bool:
        """Whether there is anything to lose. There is not in a blank card, nor in an untouched example."""
        record = self.record()
        if record.events or self.impossible_cards() or linked.slip():
            return True
        if record.start == examples.endgame(record.start.rules):
            return False
        has_entries = any(player.boxes_filled for player in record.start.players)
        has_own_dice = any(player.dice and not player.is_example for player in record.start.players)
        return has_entries or has_own_dice

    def can_undo(self) -> bool:
        return super().can_undo() or self._has_typed_a_slip()

    def shows_luck(self, before: Position, event: Event, after: Position) -> bool:
        throw = event.then if isinstance(event, Keep) else event
        return isinstance(throw, Throw) and throw.by_app

    def impossible_cards(self) -> dict[int, InvalidInput]:
        """Only a link can bring one, for a record never holds one."""
        return {} if GAME.get() else linked.impossible_cards()

    def written_on(self, seat: int) -> dict[str, int]:
        position = self.record().now
        if seat in self.impossible_cards():
            return entries_of(seat, position.rules).get()
        return position.players[seat].scorecard.written()

    def explain_unused_parameters(self) -> None:
        """A record has its own rules and position, so those of a link that was put together by hand do not count."""
        if not GAME.get():
            return
        unused: list[Parameter[Any]] = [*RULES, *POSITION]
        if not linked.slip():
            unused.append(DICE)
        for parameter in unused:
            if parameter.text:
                why = f"The link's “{GAME.name}” holds the whole game, so its “{parameter.name}” was not used."
                parameter.repair(parameter.default, why)

    # Taps

    def play(self, tap: str) -> None:
        """A tap is "die 6", "erase", "roll", "lift 3", "play", "box sixes" or "example"."""
        kind, _, detail = tap.partition(" ")
        if kind == "example":
            self.load_example()
            return
        if self.impossible_cards() or not self.view.has_dice:
            return
        if kind in ("die", "erase", "roll") and linked.slip():
            DICE.set("")
        now = self.scene()
        if not now.card.open:
            return
        if kind == "die":
            self._tap_die(now, int(detail))
        elif kind == "erase" and now.dice:
            self._act(now, SetDice(now.dice[:-1]))
        elif kind == "roll" and len(now.dice) < 5:
            if throw := _throw_of_app(now, now.dice, now.rerolls):
                self._act(now, throw)
        elif now.awaits_move:
            self._move(now, kind, detail)

    def undo(self) -> None:
        if self._has_typed_a_slip():
            DICE.clear()
        else:
            self.take_back(1)

    def _tap_die(self, now: Scene, face: int) -> None:
        """A sixth die begins the reroll, with the lifted dice kept. Failing that, it starts the roll again."""
        throw = Throw((face,))
        is_untouched_example = now.player.is_example and now.player.lifted is None
        if len(now.dice) < 5 or is_untouched_example:
            self._act(now, throw)
            return
        advice = self.advise(now) if now.rerolls else ()
        if now.can_reroll(advice):
            self._act(now, Keep(now.keep(advice), throw))
        else:
            self._act(now, SetDice((face,)))

    def _move(self, now: Scene, kind: str, detail: str) -> None:
        if kind == "box":
            if detail in now.card.options(now.dice, now.rules):
                self._score(now, detail)
            return
        advice = self.advise(now)
        if kind == "lift" and now.rerolls:
            places = set(now.lifted(advice)) ^ {int(detail) - 1}
            self._act(now, Lift(tuple(sorted(places))))
        elif kind in ("play", "roll") and now.can_reroll(advice):
            keep = now.keep(advice)
            self._act(now, Keep(keep, _throw_of_app(now, keep, now.rerolls - 1)))
        elif kind == "play" and advice:
            self._score(now, str(now.chosen(advice).box))

    def _score(self, now: Scene, box: str) -> None:
        self._act(now, Score(box))
        if now.seat == 0 and len(now.card.open) == 1:
            SCORE.clear()  # so that the Score view rates the finished card

    def _act(self, now: Scene, action: Action) -> None:
        """A roll that lacks the dice which were kept for it is a correction. The keep stays in the record."""
        player = now.player.after(action, now.rules)
        if player.contradicts_keep():
            self._correct_turn(now, player)
        elif player != now.player:
            self.add(ByOpponent(action) if now.seat == 1 else action)

    def _correct_turn(self, now: Scene, player: Player) -> None:
        self.correct(now.position.with_player(now.seat, replace(player, kept=None, lifted=None)))

    # Controls

    def type_dice(self, text: str) -> None:
        """A slip stays in the link, and so in its box."""
        self.store(self.record())
        DICE.set(text)
        if not linked.slip():
            DICE.clear()
            self._act(self.scene(), SetDice(yahtzee.read_faces(text)))

    def set_rerolls(self, rerolls: int) -> None:
        now = self.scene()
        if now.player.kept is None:
            self._act(now, SetRerolls(rerolls))
        else:
            self._correct_turn(now, replace(now.player, rerolls=rerolls))

    def set_mover(self, seat: int) -> None:
        position = self.record().now
        if position.is_level and position.leader != seat:
            self.correct(position.with_other_leader())

    def set_entry(self, seat: int, name: str, points: int | None) -> None:
        """Write in a box or in the line for extra Yahtzees, or rub it out with None."""
        position = self.record().now
        written = {other: entry for other, entry in self.written_on(seat).items() if other != name}
        if points is not None:
            written[name] = points
        if self.impossible_cards():
            entries_of(seat, position.rules).set(written)
            return
        player = replace(position.players[seat], scorecard=yahtzee.scorecard_of(written, position.rules))
        self.correct(position.with_player(seat, player))

    def set_joker(self, joker: str) -> None:
        rules = self.record().now.rules
        self.set_rules(Rules(sheet=rules.sheet, joker=joker, yahtzee_bonus=rules.yahtzee_bonus))

    def set_bonus(self, bonus: int) -> None:
        """Kniffel's usual joker comes and goes with its bonus. A joker that the visitor chose stays."""
        rules = self.record().now.rules
        has_usual_joker = rules == Rules(sheet=rules.sheet, yahtzee_bonus=rules.yahtzee_bonus)
        self.set_rules(Rules(sheet=rules.sheet, joker=None if has_usual_joker else rules.joker, yahtzee_bonus=bonus))

    def set_rules(self, rules: Rules) -> None:
        """Other rules for the same sheet. In mid-game, that is a correction."""
        has_record = GAME.get() is not None or self.has_begun()
        if self.impossible_cards() or not has_record:
            linked.set_rules(rules)
            return
        position = self.record().now
        try:
            for player in position.players:
                player.scorecard.card(rules)
        except InvalidInput as cause:
            raise InvalidInput(
                f"The rules stay as they were, since the card does not fit the others. {cause}"
            ) from None
        self.correct(replace(position, rules=rules))

    def set_sheet(self, name: str) -> None:
        """A card cannot move to another sheet, so this starts a new game by its published rules."""
        self._put_game_away(keeps_dice=not self.has_used_dice())
        linked.set_rules(published_rules(name))

    def set_source(self, source: str) -> None:
        """Moves made with real dice must not pass for those of a link that has no seed."""
        if source == "app":
            SEED.set(SEED.in_force(has_begun=False))

    # Replacing the record

    def start_again(self) -> None:
        self._put_game_away(keeps_dice=False)

    def load_example(self) -> None:
        """Undo takes it back: to the last game if there was one to put away, and otherwise as a correction."""
        example = examples.endgame(self.record().now.rules)
        if self.record().now == example:
            return
        if self.has_begun():
            self._put_game_away(keeps_dice=True)
            parameters.clear([*RULES, DICE])
            GAME.set(Record(example))
        else:
            self.correct(example)

    def store(self, record: Record[Position, Event]) -> None:
        """The record takes the place of the parameters that gave its start."""
        self._name_seed()
        super().store(record)
        parameters.clear([*RULES, *POSITION])
        if not linked.slip():
            DICE.clear()

    def _put_game_away(self, *, keeps_dice: bool) -> None:
        """Leave a blank card and no dice, under the same rules."""
        rules, seed = self.record().now.rules, self.own_dice()
        self._name_seed()
        super().start_again()
        linked.set_rules(rules)
        DICE.set("")
        if seed is not None and not keeps_dice:
            SEED.move_on(seed)

    def _name_seed(self) -> None:
        if (seed := self.own_dice()) is not None:
            SEED.set(seed)

    def _has_typed_a_slip(self) -> bool:
        return GAME.get() is not None and linked.slip() is not None

    def _complaint(self) -> str:
        for seat, cause in self.impossible_cards().items():
            return f"{OWNERS[seat]} card: {cause} Correct it under “Edit {OWNERS[seat].lower()} card”."
        slip = linked.slip()
        return f"{slip} Tap the dice, or correct them under “Type the dice”." if slip and self.view.has_dice else ""


def published_rules(sheet: str) -> Rules:
    return Rules(sheet=sheet, yahtzee_bonus=yahtzee.SHEETS[sheet].extra_bonus)


def _throw_of_app(now: Scene, on_table: Dice, rerolls: int) -> Throw | None:
    """What makes up five dice, if the app throws them. The two players' turns are numbered alternately."""
    if now.seed is None:
        return None
    turn = 2 * now.player.boxes_filled + now.seat
    return Throw(yahtzee.throw(now.seed, turn, rerolls)[: 5 - len(on_table)], by_app=True)
