"""The game in a link that has no `game`: its rules, a position, and perhaps the `moves` that led there."""

from contextlib import suppress
from dataclasses import replace
from functools import lru_cache

from engine import InvalidInput, yahtzee
from engine.errors import quoted
from engine.reading.text import parse_whole
from engine.record import Record
from engine.yahtzee import Event, Lift, Player, Position, Rules, Scorecard, SetDice, SetRerolls

from . import examples
from .parameters import (
    BONUS,
    DICE,
    JOKER,
    LIFTED,
    MOVER,
    MOVES,
    REROLLS,
    SHEET,
    UNDONE,
    bonus_on,
    entries_of,
    joker_on,
)

_LONGEST_MOVES = 2_000


def rules() -> Rules:
    name = SHEET.get()
    sheet = yahtzee.SHEETS[name]
    if sheet.jokers:
        bonus = bonus_on(name).get(f"{sheet.title} bonus")
        return Rules(sheet=name, joker=joker_on(name, bonus).get(), yahtzee_bonus=bonus)
    has_neither = f"{sheet.title} has no joker or Yahtzee bonus"
    if JOKER.text not in (None, "none"):
        JOKER.repair(JOKER.default, f"{has_neither}, so “{JOKER.name}” was not used.")
    if BONUS.text not in (None, "0"):
        BONUS.repair(BONUS.default, f"{has_neither}, so “{BONUS.name}” was not used.")
    return Rules(sheet=name)


def set_rules(chosen: Rules) -> None:
    SHEET.set(chosen.sheet)
    bonus_on(chosen.sheet).set(chosen.yahtzee_bonus)
    joker_on(chosen.sheet, chosen.yahtzee_bonus).set(chosen.joker)


def impossible_cards() -> dict[int, InvalidInput]:
    """By seat, why no dice could have made a card. Until it is mended, the card counts as blank and nobody can move."""
    in_force, causes = rules(), {}
    for seat in (0, 1):
        try:
            yahtzee.scorecard_of(entries_of(seat, in_force).get(), in_force)
        except InvalidInput as cause:
            causes[seat] = cause
    return causes


def slip() -> InvalidInput | None:
    """Why the text in `dice` cannot be read, if it cannot."""
    try:
        yahtzee.read_faces(DICE.get() or "")
    except InvalidInput as cause:
        return cause
    return None


def record(*, has_opponent: bool) -> Record[Position, Event]:
    """The link's dice belong to whoever moves in the view that it opens."""
    cards = _cards(has_opponent)
    seat = cards.mover if has_opponent else 0
    dice = () if slip() else yahtzee.read_faces(DICE.get() or "")
    turn = Player(cards.players[seat].scorecard, dice, int(REROLLS.get()), lifted=LIFTED.get())

    story = _story(cards)
    if seat == 0 and story.events:
        return _with_turn(story, turn)
    if DICE.get() is None:
        turn = replace(turn, dice=examples.ROLL, is_example=True)
    return replace(story, start=story.start.with_player(seat, turn))


def _cards(has_opponent: bool) -> Position:
    in_force, impossible = rules(), impossible_cards()
    named = list(MOVER.options).index(MOVER.get())
    position = Position(in_force, leader=named, had_throw_taken_back=UNDONE.get())
    for seat in (0, 1):
        if seat not in impossible:
            scorecard = yahtzee.scorecard_of(entries_of(seat, in_force).get(), in_force)
            position = position.with_player(seat, Player(scorecard))
    if has_opponent and MOVER.text and position.mover != named and not impossible:
        who, whose = ("You", "your") if position.mover == 0 else ("They", "their")
        MOVER.repair(MOVER.default, f"{who} have more open boxes, so it is {whose} turn, whatever the link says.")
    return position


def _story(cards: Position) -> Record[Position, Event]:
    """The first player's moves, which lead to these cards."""
    if not MOVES.get() or impossible_cards():
        return Record(cards)
    try:
        alone = read_moves(MOVES.get(), cards.players[0].scorecard, cards.rules).record
    except InvalidInput as cause:
        MOVES.repair("", f"The link's “{MOVES.name}” was not used. {cause}")
        return Record(cards)
    story: Record[Position, Event] = Record(cards.with_player(0, alone.start.players[0]), alone.events)
    if cards.is_level:  # the opponent's moves are not told, so only the link knows who moved last
        return story.corrected(replace(story.now, leader=cards.leader))
    return story


def _with_turn(story: Record[Position, Event], turn: Player) -> Record[Position, Event]:
    """The moves, and then what lies on the table. Dice that do not follow from the last keep were corrected by hand."""
    player = story.now.players[0]
    breaks_order = turn.rerolls != player.rerolls or replace(player, dice=turn.dice).contradicts_keep()
    if player.kept is not None and breaks_order:
        return story.corrected(story.now.with_player(0, turn))
    events: list[Event] = []
    if turn.rerolls != player.rerolls:
        events.append(SetRerolls(turn.rerolls))
    if turn.dice != player.dice and DICE.get() is not None:
        events.append(SetDice(turn.dice))
    if turn.lifted is not None:
        events.append(Lift(turn.lifted))
    return story.after(*events)


@lru_cache(maxsize=8)  # a run reads its record several times
def read_moves(text: str, scorecard: Scorecard, rules: Rules) -> yahtzee.Game:
    """Format 2's `moves`. They must lead to `scorecard`, whose other boxes were filled beforehand."""
    moves = [move.split("-") for move in text.strip().split(".") if move]
    if len(text) > _LONGEST_MOVES or any(len(move) != 3 for move in moves):
        raise InvalidInput(f"{quoted(text)} is not a list of moves, such as 12466-2-66.23666-1-sixes.")
    played = {choice for _, _, choice in moves}
    earlier = {box: points for box, points in scorecard.entries if box not in played}
    for earlier_extras in range(scorecard.extra_yahtzees + 1):  # the text does not say how many came beforehand
        with suppress(InvalidInput):
            game = yahtzee.Game(rules, Scorecard(earlier, extra_yahtzees=earlier_extras, rules=rules))
            for dice, rerolls, choice in moves:
                game = game.after(dice, parse_whole(rerolls), choice)
            if game.scorecard == scorecard:
                return game
    raise InvalidInput("Under these rules, those moves do not lead to this scorecard.")
