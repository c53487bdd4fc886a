"""What each tap does. It acts on the link as it is by then, and does nothing where it would mean nothing."""

from collections.abc import Callable, Sequence

from engine import yahtzee
from engine.yahtzee import Dice, Move, as_digits
from ui.state import link, undo
from ui.table import own_dice

from . import position, thrown
from .position import GAME, Position, Setup, change

Adviser = Callable[[Position], Sequence[Move]]
"""The moves for five dice, best first, or none if the view has no advice to give."""

_UPPER = "ones:2,twos:6,threes:9,fours:12,fives:15", "ones:3,twos:4,threes:12,fours:12,sixes:18"
_AS_IN_YAHTZEE = (
    "three_of_a_kind:21,four_of_a_kind:0,full_house:25,small_straight:30,yahtzee:50",
    "three_of_a_kind:24,full_house:25,small_straight:30,large_straight:40,chance:22",
)
_LOWER = {  # with the upper boxes above, an endgame for each sheet: your card, and theirs
    "yahtzee": _AS_IN_YAHTZEE,
    "kniffel": _AS_IN_YAHTZEE,
    "yatzy": (
        "three_of_a_kind:15,four_of_a_kind:0,full_house:24,small_straight:15,yahtzee:50,one_pair:12,two_pairs:18",
        "three_of_a_kind:18,full_house:26,small_straight:15,large_straight:20,chance:22,one_pair:10,two_pairs:22",
    ),
    "yacht": (
        "four_of_a_kind:0,full_house:19,small_straight:15,yahtzee:50",
        "full_house:26,small_straight:15,large_straight:30,chance:22",
    ),
    "traditional_yacht": (
        "four_of_a_kind:16,full_house:19,small_straight:0,yahtzee:50",
        "full_house:26,small_straight:30,large_straight:0,chance:22",
    ),
}
NEW_GAME = dict.fromkeys(GAME) | {"dice": ""}


def on_tap(tap: str, setup: Setup, advise: Adviser) -> None:
    link.write()  # from here on, a parameter that cannot be used is mended without a word
    if tap == "undo":
        seed_before = link.text("seed")
        undo.step_back()
        if link.text("seed") == seed_before:
            thrown.follow(position.read(setup))
    elif tap == "new":
        change(**NEW_GAME)
        if setup.seed is not None:
            own_dice.SEED.move_on(setup.seed)
    elif tap == "example":
        load_example(setup.rules)
    else:
        if setup.seed is not None:
            own_dice.SEED.set(setup.seed)
        now = position.read(setup)
        thrown.follow(now)
        _play(tap, now, advise)
        if setup.seed is not None:
            thrown.follow(position.read(setup))


def load_example(rules: yahtzee.Rules) -> None:
    card, opponent = map(",".join, zip(_UPPER, _LOWER[rules.sheet], strict=True))
    change(**dict.fromkeys(GAME) | {"card": card, "opponent": opponent})


def _play(tap: str, now: Position, advise: Adviser) -> None:
    kind, _, detail = tap.partition(" ")
    if not now.card.open:
        return
    if kind == "die":
        _enter(now, int(detail), advise)
    elif kind == "erase" and now.dice:
        change(dice=as_digits(now.dice[:-1]), lifted=None)
    elif kind == "roll" and len(now.dice) < 5:
        change(dice=as_digits(_filled(now, now.dice, now.rerolls)), lifted=None)
    elif now.awaits_move:
        _move(kind, detail, now, advise)


def _move(kind: str, detail: str, now: Position, advise: Adviser) -> None:
    if kind == "box":
        if detail in now.card.options(now.dice, now.setup.rules):
            _score(now, detail)
        return
    advice = advise(now)
    keep = now.keep(advice)
    if kind == "lift" and now.rerolls:
        places = {place + 1 for place in now.lifted(advice)} ^ {int(detail)}
        change(lifted=as_digits(sorted(places)))
    elif kind in ("play", "roll") and now.rerolls and len(keep) < 5:
        _reroll(now, keep, _filled(now, keep, now.rerolls - 1))
    elif kind == "play" and advice:
        _score(now, str(now.chosen(advice).box))


def _enter(now: Position, face: int, advise: Adviser) -> None:
    """A sixth die begins the reroll, with the lifted dice kept. If there is to be none, it starts this roll again."""
    if len(now.dice) < 5:
        change(dice=as_digits((*now.dice, face)), lifted=None)
        return
    is_example = link.text("dice") is None and now.own_lift is None
    if now.awaits_move and now.rerolls and not is_example and len(keep := now.keep(advise(now))) < 5:
        _reroll(now, keep, (*keep, face))
    else:
        change(dice=face, lifted=None)


def _reroll(now: Position, keep: Dice, dice: Dice) -> None:
    change(dice=as_digits(dice), rerolls=now.rerolls - 1, lifted=None)
    _record(now, keep)


def _score(now: Position, box: str) -> None:
    change(dice="", rerolls=None, lifted=None)
    paper = _record(now, box).scorecard
    link.write(**{now.mover: paper})
    if len(now.card.open) == 1:
        link.write(score=None)  # so that the Score view rates the finished card
    if now.setup.has_opponent:
        link.write(mover="them" if now.mover == "card" else None)


def _record(now: Position, choice: str | Dice) -> yahtzee.Game:
    """Dice that were changed by hand may not follow from this turn's earlier keeps, which are then left out."""
    game = now.game if now.game.allows(now.dice, now.rerolls) else now.game.at_start_of_turn()
    game = game.after(now.dice, now.rerolls, choice)
    if now.mover == "card":
        link.write(moves=game)
    return game


def _filled(now: Position, dice: Dice, rerolls: int) -> Dice:
    """The dice, made up to five with the app's own if those are in use."""
    if now.setup.seed is None:
        return dice
    turn = 2 * len(now.papers[now.mover].entries) + (now.mover == "opponent")
    return (*dice, *yahtzee.throw(now.setup.seed, turn, rerolls))[:5]
