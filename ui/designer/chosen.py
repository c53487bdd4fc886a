"""Which game the Designer shows: one that comes with the app, a bag of tokens, or the owner's own."""

import json
import os
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from engine import designs, push_luck
from engine.errors import REFUSALS
from ui import layout, words
from ui.state import parameters, visit
from ui.state.parameters import OneOf
from ui.state.visit import Address

from . import bag_table
from .settings import Settings

_BAG, _OWN = "bag", "own"
_IMPORTS = "from rollorhold import designs, push_luck"


@dataclass(frozen=True)
class Chosen:
    """A game under the rules in force. `words` is a line of plain text, and `program` ends by defining `rules`."""

    word: str  # as the link has it
    name: str
    rules: push_luck.Rules
    words: str
    numbers: list[designs.Number]
    program: str


def choose(picker_place: DeltaGenerator, panel: DeltaGenerator) -> Chosen:
    """Draw the picker and the game's settings. A bag's table is drawn here, so that no refusal can hide it."""
    game = _game()
    with picker_place:
        word = game.select("Game", on_change=partial(_switch, game))
    design = _design(word)
    settings = Settings(word, design.rules)
    with panel:
        st.subheader("Rules", anchor=False)
        settings.draw_race()
        if word != _BAG:
            settings.draw_numbers()
    with st.container():  # taken for every game, so that the rest of the page keeps its position
        if word == _BAG:
            bag_table.edit()
    rules = _bag_in_force(picker_place) if word == _BAG else settings.in_force()
    numbers = list(designs.numbers_of(rules.turn))
    return Chosen(word, design.name, rules, designs.in_words(rules), numbers, _program(word, rules))


def source(chosen: Chosen) -> None:
    """The game's file, folded, and how to go on from it on one's own computer."""
    if not (inside := layout.folded("This game as a file")):
        return
    with inside:
        if chosen.word == _OWN:
            st.markdown(f"It comes from {words.plain(_own_name())}. Save a change there, and then reload this page.")
        elif chosen.word == _BAG:
            st.markdown("Save this as `bag.toml`. Open it here again, or run `rollorhold solve --game bag.toml`.")
            st.code(designs.bag_to_toml(chosen.rules), "toml")
        else:
            text = designs.file_to_copy(chosen.rules)
            st.markdown(
                "Save this as `my_game.py`, change it, and run `rollorhold app --game my_game.py`. "
                "A turn needs only `start` and `node`."
            )
            layout.download("Save my_game.py", text, "my_game.py", "text/x-python")
            st.code(text)


def _bag_in_force(picker_place: DeltaGenerator) -> push_luck.Rules:
    """A refusal ends the page under the bag's table, which on a phone is out of sight."""
    try:
        return bag_table.in_force()
    except REFUSALS:
        picker_place.caption("This bag cannot be solved. The reason is under its table and settings.")
        raise


def _game() -> OneOf:
    options = {word: design.name for word, design in designs.GAMES.items()}
    options[_BAG] += " (make your own)"
    if _own_path():
        options = {_OWN: _own_name(), **options}
    return OneOf("game", next(iter(options)), options=options)


def _own_path() -> str:
    """Only whoever starts the server can name a file to run."""
    return os.environ.get(designs.GAME_VARIABLE, "")


def _own_name() -> str:
    return Path(_own_path()).name


def _design(word: str) -> designs.Design:
    return designs.load(_own_path()) if word == _OWN else designs.GAMES[word]


def _switch(game: OneOf, word: str) -> None:
    """A game's settings leave the link with it, and come back if the visitor does. The bag's tokens stay."""
    set_aside: dict[str, Address] = visit.kept("settings of each game", dict)
    leaving = _parameters_of(game.get())
    set_aside[game.get()] = parameters.saved(leaving)
    parameters.clear(leaving)
    parameters.restore(_parameters_of(word), set_aside.get(word, {}))


def _parameters_of(word: str) -> list[parameters.Parameter[Any]]:
    with suppress(*REFUSALS):
        return Settings(word, _design(word).rules).parameters
    return [bag_table.SETTINGS.target, bag_table.SETTINGS.ending]  # the owner's file has a mistake just now


def _program(word: str, rules: push_luck.Rules) -> str:
    race = f'target={rules.target}, ending="{rules.ending}"'
    values = {number.name: number.value for number in designs.numbers_of(rules.turn)}
    arguments = [f"{name}={value!r}" for name, value in values.items()]
    lines = [_IMPORTS, ""]
    if word == _OWN:
        lines.append(f"rules = designs.load({json.dumps(_own_name(), ensure_ascii=False)}).rules")
        lines.append(f"turn = designs.with_numbers(rules, {values!r}).turn")
        second = "" if rules.second_turn is None else ", second_turn=rules.second_turn"
        return "\n".join([*lines, f"rules = push_luck.Rules(turn, {race}{second})"])
    if isinstance(rules.turn, designs.Bag):
        lines += ["tokens = [", *(f"    designs.{token!r}," for token in rules.turn.tokens), "]"]
        arguments.insert(0, "tokens")
    lines.append(f"turn = designs.{type(rules.turn).__name__}({', '.join(arguments)})")
    return "\n".join([*lines, f"rules = push_luck.Rules(turn, {race})"])
