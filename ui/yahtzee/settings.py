"""The controls beside the game: whose dice are used, the rules, and a position typed in by hand.

All but the choice of dice show a part of the record. So a change goes to the table, and not to a parameter of its own.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

import streamlit as st

from engine import InvalidInput, yahtzee
from ui import controls, layout
from ui.state import widgets
from ui.state.parameters import OneOf
from ui.table.own_dice import SEED

from . import linked
from .parameters import BONUS, CARDS, DICE, MOVER, REROLLS, SHEET, SOURCE, joker_on
from .scene import OWNERS, Scene
from .table import YahtzeeTable, published_rules

_JOKER_MEANINGS = {  # what becomes of a further five of a kind
    "forced": "It must go in its own upper box if that is open, or else in a lower one at full value.",
    "free": "It may go anywhere, but makes a Full House or straight only once its own box is filled.",
    "none": "It scores like any other roll.",
    "highest": "After a Kniffel of 50, it scores the most that any open box can hold.",
    "travel": "As Forced, but it earns the bonus only in its own upper box.",
}


def sheet_and_dice(table: YahtzeeTable, now: Scene) -> None:
    """The two choices that come before a game, and so are on the first screen."""
    with st.container(key="yahtzee_choices", horizontal=True, wrap=False, gap="xsmall"):
        sheets = _choice(SHEET, now.rules.sheet, table.set_sheet)
        st.selectbox("Scorecard", label_visibility="collapsed", filter_mode=None, **sheets)
        if now.view.has_dice:
            SOURCE.tabs("Whose dice", on_change=table.set_source)


def occasional(table: YahtzeeTable, now: Scene) -> None:
    """The controls that only some positions have."""
    _offer_published_game(table, now)
    if now.view.has_opponent and now.position.is_level and not table.impossible_cards():
        _whose_turn(table, now)


def folds(table: YahtzeeTable, now: Scene) -> None:
    """The rest are folded, since a widget that is drawn slows every tap."""
    impossible_cards = table.impossible_cards()
    if now.view.has_dice and (inside := layout.folded("Type the dice" if now.seed is None else "Seed", "dice")):
        with inside:
            if now.seed is not None:
                SEED.control(has_begun=table.has_used_dice())
            elif not impossible_cards:
                _typed_dice(table, now)
    for seat in (0, 1):
        is_in_play = seat == 0 or now.view.has_opponent or seat in impossible_cards
        if is_in_play and (inside := layout.folded(f"Edit {OWNERS[seat].lower()} card")):
            with inside:
                _card_editor(table, now, seat)
    if yahtzee.sheet_of(now.rules).jokers and (inside := layout.folded("Bonus and joker")):
        with inside:
            _bonus_and_joker(table, now)


def _offer_published_game(table: YahtzeeTable, now: Scene) -> None:
    sheet = yahtzee.sheet_of(now.rules)
    if sheet.jokers and not yahtzee.has_extras(now.rules):
        st.caption(f"A further {sheet.title} earns no bonus here, and is no joker.")
        publish = partial(table.set_rules, published_rules(now.rules.sheet))
        controls.button("Play the published game", "published", publish)


def _bonus_and_joker(table: YahtzeeTable, now: Scene) -> None:
    sheet, bonus = yahtzee.sheet_of(now.rules), now.rules.yahtzee_bonus
    key = widgets.bind(BONUS.name, bonus, table.set_bonus, options="number").key
    about = f"Points for each further five of a kind, once the {sheet.title} box holds 50."
    st.number_input(f"{sheet.title} bonus", BONUS.low, BONUS.high, bonus, step=50, help=about, key=key)

    joker = joker_on(now.rules.sheet, bonus)
    about = "\n\n".join(f"**{label}.** {_JOKER_MEANINGS[word]}" for word, label in joker.options.items())
    official = sheet.jokers[0]
    joker = joker.but(options={**joker.options, official: f"{joker.options[official]} (official)"})
    st.radio("Joker rule", help=about, **_choice(joker, now.rules.joker, table.set_joker))


def _typed_dice(table: YahtzeeTable, now: Scene) -> None:
    typed = _text_of_dice(now)
    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
        key = widgets.bind(DICE.name, typed, table.type_dice).key
        st.text_input("Dice", typed, placeholder="or type", key=key, width=84)
        _tabs("Rerolls left", REROLLS, str(now.rerolls), lambda word: table.set_rerolls(int(word)))


def _text_of_dice(now: Scene) -> str:
    """What was typed stays as it was typed, for as long as it is a slip or says what is on the table."""
    if linked.slip():
        return DICE.get() or ""
    typed: str = widgets.latest(DICE.name) or ""
    with suppress(InvalidInput):
        if yahtzee.read_faces(typed) == now.dice:
            return typed
    return yahtzee.as_digits(now.dice)


def _whose_turn(table: YahtzeeTable, now: Scene) -> None:
    by_seat = list(MOVER.options)
    _tabs("Whose turn", MOVER, by_seat[now.seat], lambda word: table.set_mover(by_seat.index(word)))


def _card_editor(table: YahtzeeTable, now: Scene, seat: int) -> None:
    """Each box offers the entries that dice can make. Any other from a link stays in its box, and the page names it."""
    sheet, written, name = yahtzee.sheet_of(now.rules), table.written_on(seat), CARDS[seat].name
    lines = [(box.name, box.title, "Open", yahtzee.possible_entries(box)) for box in sheet.boxes.values()]
    if yahtzee.has_extras(now.rules) or yahtzee.EXTRA in written:
        lines.append((yahtzee.EXTRA, f"Extra {sheet.title}s", "None", tuple(range(1, len(sheet.boxes)))))

    def store(line: str, chosen: str) -> None:
        table.set_entry(seat, line, int(chosen) if chosen.isdigit() else None)

    row = st.container(horizontal=True, gap="xsmall")
    for line, title, empty, entries in lines:
        shown = str(written.get(line, empty))
        options = {option: option for option in (empty, *map(str, entries), shown)}
        box = OneOf(f"{name}_{line}", empty, options)
        row.selectbox(title, width=102, filter_mode=None, **_choice(box, shown, partial(store, line)))


def _tabs(label: str, choice: OneOf, shown: str, on_change: Callable[[str], object]) -> None:
    widget = _choice(choice, shown, on_change)
    del widget["index"]
    st.segmented_control(label, default=shown, required=True, label_visibility="collapsed", **widget)


def _choice(choice: OneOf, shown: str, on_change: Callable[[str], object]) -> dict[str, Any]:
    """The arguments of a widget that offers these options, with one of them `shown`."""
    words = list(choice.options)
    key = widgets.bind(choice.name, shown, on_change, options=dict(choice.options)).key
    return {"options": words, "index": words.index(shown), "format_func": choice.options.get, "key": key}
