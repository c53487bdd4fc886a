"""The controls beside the game: the rules, whose dice are used, and a position typed in by hand."""

from functools import partial

import streamlit as st

from engine import yahtzee
from engine.estimate import MAX_SEED
from engine.yahtzee import Rules
from ui import controls
from ui.state import link, widgets

from . import position
from .actions import NEW_GAME
from .position import OWNERS, Position, Setup, change

_SHEETS = {name: sheet.title for name, sheet in yahtzee.SHEETS.items()}
_JOKERS = {"forced": "Forced (official)", "free": "Free choice", "none": "No joker"}
_SOURCES = {"real": "Real dice", "app": "The app's dice"}
_REROLLS = {"2": "2 rerolls left", "1": "1 left", "0": "None left"}
_MOVERS = {"you": "Your turn", "them": "Their turn"}


def rules() -> Rules:
    """A card cannot move to another sheet, so a change of sheet starts a new game, which Undo takes back."""
    sheet = controls.choice(
        "Scorecard", "sheet", _SHEETS, style="tabs", on_change=lambda _: change(**NEW_GAME, joker=None, bonus=None)
    )
    if not yahtzee.SHEETS[sheet].has_jokers:
        for name, harmless in (("joker", "none"), ("bonus", "0")):
            if link.text(name) not in (None, harmless):
                link.repair(name, None, f"{_SHEETS[sheet]} has no joker or Yahtzee bonus, so “{name}” was not used.")
        st.sidebar.caption(f"{_SHEETS[sheet]} has no joker, and no bonus for a second five alike.")
        return Rules(sheet=sheet)
    with st.sidebar:
        about = (
            "Five of a kind is a joker once the Yahtzee box is filled. A forced joker must go in its own upper box "
            "if that is open. A free one may go anywhere, but makes a Full House or straight only once it is filled."
        )
        joker = controls.choice("Joker rule", "joker", _JOKERS, help=about, on_change=_with_a_way_back)
        about = "Points for each further five of a kind, once the Yahtzee box holds 50."
        most = yahtzee.MAX_YAHTZEE_BONUS
        bonus = controls.number("Yahtzee bonus", "bonus", 0, most, 100, step=50, help=about, on_change=_with_a_way_back)
    return Rules(joker=joker, yahtzee_bonus=bonus)


def seed() -> int | None:
    """The seed of the app's dice, or None if the player throws real ones."""
    if controls.choice("Whose dice", "source", _SOURCES, style="tabs", on_change=_with_a_way_back) == "real":
        return None
    with st.container(width=150):
        about = "The same seed always gives the same throws."
        return controls.number("Seed", "seed", 0, MAX_SEED, 1, help=about, on_change=_with_a_way_back)


def typed_dice(setup: Setup) -> None:
    def on_change(_: object) -> None:
        change(lifted=None)

    if setup.seed is None:
        with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
            typed = link.read("dice", str, setup.usual_dice)
            key = controls.bind("dice", typed, None, on_change=on_change)  # typed dice never count as the example
            st.text_input("Dice", typed, placeholder="or type", key=key, width=84)
            controls.choice("Rerolls left", "rerolls", _REROLLS, style="tabs", on_change=on_change)


def whose_turn(now: Position) -> None:
    """It is a choice only while both have filled as many boxes."""
    if len(now.card.open) == len(now.other_card.open):
        controls.choice("Whose turn", "mover", _MOVERS, style="tabs", on_change=_with_a_way_back)
        return
    mover, who = ("you", "You have") if now.mover == "card" else ("them", "They have")
    if (link.text("mover") or "you").strip().lower() != mover:
        why = f"{who} more open boxes, so it is {_MOVERS[mover].lower()}, whatever the link says."
        link.repair("mover", None if mover == "you" else mover, why)


def card_editor(name: str, rules: Rules) -> None:
    """Each box offers the entries that dice can make. Any other from a link stays in its box, and the page names it."""
    written = link.read(name, lambda text: yahtzee.read_entries(text, rules), dict[str, int]())
    sheet = yahtzee.sheet_of(rules)
    boxes = [(box.name, box.title, "Open", yahtzee.possible_entries(box)) for box in sheet.boxes.values()]
    if sheet.has_jokers or yahtzee.EXTRA in written:
        boxes.append((yahtzee.EXTRA, "Extra Yahtzees", "None", tuple(range(1, len(sheet.boxes)))))
    with st.expander(f"Edit {OWNERS[name].lower()}", icon=":material/edit_note:", key=f"{name}_editor"):
        row = st.container(horizontal=True, gap="xsmall")
        for box, title, empty, entries in boxes:
            shown = str(written.get(box, empty))
            options = list(dict.fromkeys([empty, *map(str, entries), shown]))
            store = partial(_store, name, box, rules)
            key = widgets.bind(f"{name}_{box}", shown, store, options={option: option for option in options}).key
            row.selectbox(title, options, options.index(shown), key=key, width=102, filter_mode=None)


def _store(name: str, box: str, rules: Rules, chosen: str) -> None:
    """Moves that were played on the card as it was no longer lead to it."""
    written = {**position.entries(name, rules), box: int(chosen) if chosen.isdigit() else None}
    text = yahtzee.write_entries({each: points for each, points in written.items() if points is not None})
    change(**{name: text or None}, lifted=None)
    if name == "card":
        link.write(moves=None)
        if written.keys() >= set(rules.boxes):
            link.write(score=None)


def _with_a_way_back(_: object) -> None:
    change()
