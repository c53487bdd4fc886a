"""A lesson's settings: their controls, their words, and their place in the teacher's link.

An open room keeps its settings in one parameter. Pig's usual ones follow the teacher from page to page, and may change.
"""

from dataclasses import replace
from functools import lru_cache
from urllib.parse import parse_qsl, urlencode

import streamlit as st

from engine import pig
from engine.errors import InvalidInput
from engine.pig.classroom import MAX_GAMES, MAX_ROUNDS, Lesson
from engine.reading.text import parse_whole
from ui import words
from ui.pig import rules_in_links, rules_in_words, sidebar
from ui.state.parameters import Flag, OneOf, Whole

AIM = OneOf("aim", "fewest", options={"fewest": "The target, in the fewest turns", "points": "The most points"})
ROUNDS = Whole("rounds", 5, low=1, high=MAX_ROUNDS)
GAMES = Whole("games", 3, low=1, high=MAX_GAMES)
SAME_DICE = Flag("same_dice", False)
_OPENED = "opened"  # in seconds since 1970


def controls(*, with_phones: bool) -> None:
    """The sidebar."""
    with st.sidebar:
        st.subheader("Lesson", anchor=False)
        if _aim().radio("Play for") == "points":
            ROUNDS.number("Rounds")
        GAMES.number("Games for each pupil")
        if with_phones:
            _same_dice().toggle("The same dice for all", help="Each turn has the same throws for every pupil.")
    sidebar.rules_controls(opponents=False)


def in_force() -> Lesson:
    rules = replace(rules_in_links.in_force(), last_turn=False)
    rounds = ROUNDS.get() if _aim().get() == "points" else None
    return Lesson(rules, rounds, GAMES.get(), _same_dice().get())


def written(lesson: Lesson, opened: int) -> str:
    """
    >>> lesson = Lesson(pig.Rules(50), games=2, same_dice=True)
    >>> written(lesson, 1234), read(written(lesson, 1234)) == (lesson, 1234)
    ('target=50&games=2&same_dice=1&opened=1234', True)
    """
    address = {name: text for name, text in rules_in_links.written(lesson.rules).items() if text is not None}
    if lesson.rounds:
        address[ROUNDS.name] = ROUNDS.written(lesson.rounds)
    address[GAMES.name] = GAMES.written(lesson.games)
    return urlencode(address | SAME_DICE.entry(lesson.same_dice) | {_OPENED: opened})


@lru_cache(maxsize=32)
def read(text: str) -> tuple[Lesson, int]:
    """The lesson, and when its room was opened."""
    address = dict(parse_qsl(text))
    if _OPENED not in address:
        raise InvalidInput("This teacher's link does not say when its room was opened.")
    rounds = ROUNDS.read_from(address) if ROUNDS.name in address else None
    lesson = Lesson(rules_in_links.read(address), rounds, GAMES.read_from(address), SAME_DICE.read_from(address))
    return lesson, parse_whole(address[_OPENED])


def rules_line(lesson: Lesson) -> str:
    """
    >>> rules_line(Lesson(rounds=5))[-55:]
    'There is no target. Score all that you can in 5 rounds.'
    """
    if not lesson.rounds:
        return f"{rules_in_words.line(lesson.rules).removesuffix('.')}, in as few turns as you can."
    skunk = pig.PRESETS["skunk"]
    is_skunk = (lesson.rules.die, lesson.rounds) == (skunk.rules.die, skunk.turns)
    turn = rules_in_words.for_points(lesson.rules, is_skunk=is_skunk)
    return f"{turn} Score all that you can in {words.count(lesson.rounds, 'round')}."


def games_line(lesson: Lesson) -> str:
    dice = "the same dice for all" if lesson.same_dice else "dice of their own"
    return f"Each pupil plays {words.count(lesson.games, 'game')}, with {dice}."


def _aim() -> OneOf:
    """SKUNK is played for points, and the whole class follows one pair of dice."""
    return AIM.but(default="points") if sidebar.is_skunk() else AIM


def _same_dice() -> Flag:
    return SAME_DICE.but(default=sidebar.is_skunk())
