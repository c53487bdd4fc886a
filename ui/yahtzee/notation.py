"""A game of Yahtzee in a link, such as  yahtzee.forced_100_0__2__2~6.6.4.2.1.k66d6.3.2.sixes

The start is the sheet and then a position, and a correction is a position too. Its parts have "_" between them:

    the joker rule, the bonus, the leader's seat, and then a card and a turn for each player

A card is its entries in the sheet's order and then its extra Yahtzees, as in 3--12. A turn is the rerolls left, and
then any of d (the dice), k (those kept), l (the places lifted) and e (the dice are an example), as in 1d66632k66.

    6, r66421     a real die, and a throw of the app's      k66, k66d6, k66r321    a keep, and any throw with it
    t66421, n1    the dice and the rerolls, set by hand     l01                    the places of the lifted dice
    sixes         a box                                     -sixes                 any of these, by the opponent
"""

import re
from dataclasses import replace

from engine import InvalidInput, yahtzee
from engine.errors import quoted
from engine.reading.text import parse_whole
from engine.yahtzee import (
    Action,
    ByOpponent,
    Event,
    Keep,
    Lift,
    Player,
    Position,
    Rules,
    Score,
    Scorecard,
    SetDice,
    SetRerolls,
    Throw,
    as_digits,
)
from ui.table.notation import Notation

_BY_OPPONENT = "-"
_THROW_TAKEN_BACK = ".u"  # at the end of a start
_TURN = re.compile(r"(?P<rerolls>[0-2])(d(?P<dice>[1-6]+))?(k(?P<kept>[1-6]{0,4}))?(l(?P<lifted>[0-4]{0,5}))?(?P<e>e)?")


class YahtzeeNotation(Notation[Position, Event]):
    def write_start(self, game: Position) -> str:
        mark = _THROW_TAKEN_BACK if game.had_throw_taken_back else ""
        return f"{game.rules.sheet}.{self.write_correction(game)}{mark}"

    def read_start(self, text: str) -> Position:
        sheet, _, position = text.removesuffix(_THROW_TAKEN_BACK).partition(".")
        blank = Position(Rules(sheet=sheet), had_throw_taken_back=text.endswith(_THROW_TAKEN_BACK))
        return self.read_correction(position, blank)

    def write_correction(self, game: Position) -> str:
        parts = [game.rules.joker, str(game.rules.yahtzee_bonus), str(game.leader)]
        for player in game.players:
            parts += [_write_card(player.scorecard, game.rules), _write_turn(player)]
        return "_".join(parts)

    def read_correction(self, text: str, before: Position, /) -> Position:
        match text.split("_"):
            case [joker, bonus, "0" | "1" as leader, my_card, my_turn, their_card, their_turn]:
                rules = Rules(sheet=before.rules.sheet, joker=joker, yahtzee_bonus=parse_whole(bonus))
                mine = _read_turn(my_turn, _read_card(my_card, rules))
                theirs = _read_turn(their_turn, _read_card(their_card, rules))
                return replace(before, rules=rules, players=(mine, theirs), leader=int(leader))
        raise InvalidInput(f"{quoted(text)} is not a position in a game of Yahtzee.")

    def write_event(self, event: Event) -> str:
        if isinstance(event, ByOpponent):
            return _BY_OPPONENT + _write_action(event.action)
        return _write_action(event)

    def read_event(self, text: str) -> Event:
        """
        >>> GAME.read_event("-k66d6")
        ByOpponent(action=Keep(dice=(6, 6), then=Throw(faces=(6,), by_app=False)))
        """
        if text.startswith(_BY_OPPONENT):
            return ByOpponent(_read_action(text.removeprefix(_BY_OPPONENT)))
        return _read_action(text)


GAME = YahtzeeNotation("game")


def _write_action(action: Action) -> str:
    match action:
        case Throw(faces, by_app):
            return f"r{as_digits(faces)}" if by_app else as_digits(faces)
        case Keep(dice, then):
            if then is None:
                return f"k{as_digits(dice)}"
            return f"k{as_digits(dice)}{'r' if then.by_app else 'd'}{as_digits(then.faces)}"
        case SetDice(dice):
            return f"t{as_digits(dice)}"
        case SetRerolls(rerolls):
            return f"n{rerolls}"
        case Lift(places):
            return f"l{as_digits(places)}"
        case Score(box):
            return box


def _read_action(text: str) -> Action:
    if found := re.fullmatch("(r?)([1-6]+)", text):
        return Throw(_numbers(found[2]), by_app=found[1] == "r")
    if found := re.fullmatch("k([1-6]*)", text):
        return Keep(_numbers(found[1]))
    if found := re.fullmatch("k([1-6]*)([dr])([1-6]+)", text):
        return Keep(_numbers(found[1]), Throw(_numbers(found[3]), by_app=found[2] == "r"))
    if found := re.fullmatch("t([1-6]*)", text):
        return SetDice(_numbers(found[1]))
    if found := re.fullmatch("n([0-2])", text):
        return SetRerolls(int(found[1]))
    if found := re.fullmatch("l([0-4]{0,5})", text):
        return Lift(_places(found[1]))
    if any(text in sheet.boxes for sheet in yahtzee.SHEETS.values()):
        return Score(text)
    raise InvalidInput(f"{quoted(text)} is not a move.")


def _write_card(scorecard: Scorecard, rules: Rules) -> str:
    written = scorecard.written()
    return "-".join(str(written.get(name, "")) for name in (*rules.boxes, yahtzee.EXTRA)).rstrip("-")


def _read_card(text: str, rules: Rules) -> Scorecard:
    names, entries = (*rules.boxes, yahtzee.EXTRA), text.split("-")
    if len(entries) > len(names):
        raise InvalidInput(f"{quoted(text)} has more entries than the card has boxes.")
    written = {name: parse_whole(entry) for name, entry in zip(names, entries, strict=False) if entry}
    return yahtzee.scorecard_of(written, rules)


def _write_turn(player: Player) -> str:
    text = str(player.rerolls)
    if player.dice:
        text += f"d{as_digits(player.dice)}"
    if player.kept is not None:
        text += f"k{as_digits(player.kept)}"
    if player.lifted is not None:
        text += f"l{as_digits(player.lifted)}"
    if player.is_example:
        text += "e"
    return text


def _read_turn(text: str, scorecard: Scorecard) -> Player:
    found = _TURN.fullmatch(text)
    if not found:
        raise InvalidInput(f"{quoted(text)} is not a turn in a game of Yahtzee.")
    return Player(
        scorecard,
        dice=_numbers(found["dice"] or ""),
        rerolls=int(found["rerolls"]),
        kept=None if found["kept"] is None else tuple(sorted(_numbers(found["kept"]))),
        lifted=None if found["lifted"] is None else _places(found["lifted"]),
        is_example=bool(found["e"]),
    )


def _places(digits: str) -> tuple[int, ...]:
    return tuple(sorted(set(_numbers(digits))))


def _numbers(digits: str) -> tuple[int, ...]:
    return tuple(map(int, digits))
