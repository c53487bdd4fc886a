"""The turn of plain Pig that Home opens with: its dice, its keys, what each choice cost, and the picture."""

from functools import cache

import streamlit as st

from engine import InvalidInput, pig
from engine.charts.pig_gain_and_risk import gain_and_risk_plot
from engine.errors import quoted
from engine.pig import Event, GameState
from engine.record import Record
from engine.review import Review, Step, review

from . import chart, guess, layout, words
from .controls import REVEAL
from .hosting import cached
from .pig import play_dice, why
from .share import Heading
from .state import taps, visit
from .state.pad import Key, pad
from .state.parameters import Parsed
from .table import own_dice
from .table.own_dice import SEED

Turn = Record[GameState, Event]

_EVENTS: dict[str, Event] = {**{str(face): face - 1 for face in range(1, 7)}, "h": "hold"}
_LETTERS = {event: letter for letter, event in _EVENTS.items()}
_MOST_MOVES = 200  # about one turn in 10**16 lasts so long
_TOTALS_DRAWN = 40  # or twice as many, and so on, for a turn that has gone further
_HIGHEST_GUESS = 100
_HEADING = Heading("What one more roll gains and risks", "Pig")
_THRESHOLD = guess.Number("Or guess: **which total would you hold at?**", "Hold at", 1, _HIGHEST_GUESS, about=None)
_DICE_CSS = f"""{play_dice.THROWS_CSS}
.pad {{ flex-wrap: nowrap; height: calc(var(--face) + 2px); padding: 0; --face: clamp(2.5rem, 5vw, 4rem) }}
.pad .key.throws {{ --die: var(--face); font-size: 1.2rem; font-weight: 600 }}
"""
_KEYS_CSS = f"{play_dice.HOLD_CSS} .pad.grid {{ grid-template-columns: 1fr 1fr 1.3fr }}"


def _read(text: str) -> Turn:
    """A turn in a link is its faces, and an "h" if it was held.

    >>> _read("46h").now.scores
    (10, 0)
    """
    if len(text) > _MOST_MOVES or not set(text) <= _EVENTS.keys():
        raise InvalidInput(f"A turn is up to {_MOST_MOVES} faces and a hold, such as 46h, not {quoted(text)}.")
    if set(text[:-1]) & {"1", "h"}:
        raise InvalidInput("A turn ends at its first 1 or hold.")
    return Record(GameState(), tuple(_EVENTS[letter] for letter in text))


def _write(turn: Turn) -> str:
    return "".join(_LETTERS[event] for event in turn.events if isinstance(event, int | str))


TURN: Parsed[Turn] = Parsed("turn", Record(GameState()), read=_read, write=_write)


def show() -> None:
    visit.current().has_table = True
    guess.also_answered_by(TURN)
    taps.apply(_on_tap)
    judged = review(TURN.get(), pig.ByThePoints())
    game = judged.record.now
    has_chosen = len(judged.steps) > 1  # the first throw is no choice
    is_revealed = REVEAL.get() or (_is_over(game) and has_chosen)
    guessed = _THRESHOLD.made() if REVEAL.get() else None

    row = st.container(key="turn")
    with row.container(key="answer", gap="xsmall"):
        _dice(judged)
        _keys(game)
        if guessed is not None and not judged.steps:
            layout.finding(_beside_the_answer(int(guessed)))
        else:
            layout.finding(_finding(judged, is_revealed))
    with row.container(gap="xsmall"):
        if not is_revealed and _THRESHOLD.is_asked():
            return
        _picture(judged.steps[-1].before.turn_total if _is_over(game) else game.turn_total)
    if guessed is not None and judged.steps:
        row.markdown(f"{_answer()}\n\n{_beside_the_answer(int(guessed))}")
    else:
        row.markdown(_answer())


def _is_over(game: GameState) -> bool:
    return game.mover != 0


def _on_tap(tap: str) -> None:
    """Roll never begins another turn, so a quick finger cannot skip the verdict on this one."""
    turn = TURN.get()
    if _is_over(turn.now):
        if tap == "again":
            SEED.move_on(SEED.in_force(has_begun=True))
            _roll(TURN.default)
    elif tap == "roll":
        if SEED.get() is None and not turn.events:
            SEED.set(own_dice.draw())  # and not the visit's own seed, or Play would open with the same throws
        _roll(turn)
    elif tap == "hold" and turn.now.may_hold:
        TURN.set(turn.after("hold"))


def _roll(turn: Turn) -> None:
    TURN.set(turn.after(turn.now.next_throw(SEED.in_force(has_begun=True))))


def _dice(judged: Review[GameState, Event]) -> None:
    moves = [(step.before, step.event) for step in judged.steps]
    picture = play_dice.as_faces(moves, "This turn") if moves else play_dice.NOT_THROWN
    if total := judged.record.now.turn_total:
        picture = picture._replace(label=f"= {total}")
    pad("The dice", [picture], css=_DICE_CSS)


def _keys(game: GameState) -> None:
    is_over = _is_over(game)
    again = Key("again", "Another turn", look="" if is_over else "quiet dim", shortcut="N", once=True)
    keys = [play_dice.roll_key(may_roll=not is_over), play_dice.hold_key(may_hold=game.may_hold), again]
    pad("Moves", keys, columns=len(keys), css=_KEYS_CSS)


def _finding(judged: Review[GameState, Event], is_revealed: bool) -> str:
    if not judged.steps:
        return "Play one turn for the most points, and see what each choice costs. **Roll** to begin."
    last = judged.steps[-1]
    if not _is_over(last.after):
        question = f"You have {last.after.turn_total}. **Roll or hold?**"
        if len(judged.steps) == 1 or not is_revealed:
            return question
        remark = "It worked, but rolling" if last.cost else "Rolling"
        return f"{remark} at {last.before.turn_total} cost {_points(last.cost)} (exact). {question}"
    if len(judged.steps) == 1:
        return "A 1 at once. That is **bad luck**: you had no choice to make."
    verdict = _on_holding(last) if last.event == "hold" else _on_a_bust(last)
    if judged.cost(0) > last.cost:
        return f"{verdict} In all, this turn's choices cost {words.number(judged.cost(0))}."
    return verdict


def _on_holding(step: Step[GameState, Event]) -> str:
    held = f"Holding at {step.before.turn_total} cost {_points(step.cost)}"
    rolling = pig.ByThePoints().price(step.before, 0)  # a roll has one price, whatever the die then shows
    if step.cost:
        return f"{held}: rolling on was worth {words.number(rolling.value)} (exact)."
    if rolling.cost:
        return f"{held}: one more roll was worth only {words.number(rolling.value)} on average (exact)."
    return f"{held}: one more roll was worth just the same on average (exact)."


def _on_a_bust(step: Step[GameState, Event]) -> str:
    blame = "Bad luck, and a bad choice" if step.cost else "Bad luck, not a bad choice"
    return f"**{blame}**: rolling at {step.before.turn_total} cost {_points(step.cost)} (exact)."


def _points(cost: float) -> str:
    return f"**{words.cost(cost)} points** on average" if cost else "**nothing**"


def _picture(yours: int) -> None:
    highest = _TOTALS_DRAWN
    while highest < yours:
        highest *= 2
    stakes = cached.call(pig.gain_and_risk, highest)
    chart.show(gain_and_risk_plot(stakes, yours), _HEADING, stakes, is_main=True, can_be_guessed=True)


@cache
def _answer() -> str:
    best = pig.solve_turn()
    worth = f"a turn is then worth **{words.number(best.expected_score)}**"
    return f"For the most points, **hold at {best.threshold}**: {worth}. {why.threshold(best.rules, best.threshold)}"


def _beside_the_answer(guessed: int) -> str:
    best = cached.call(pig.solve_turn, max_throws=_HIGHEST_GUESS)  # enough throws to reach any guess
    cost = cached.call(pig.cost_of_holding_at, best, guessed)
    if guessed == best.threshold:
        return f"You guessed **{guessed}**, which is right: it costs **nothing** (exact)."
    return f"You guessed **{guessed}**. Against holding at {best.threshold}, that costs {_points(cost)} (exact)."
