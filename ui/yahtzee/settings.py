"""The controls beside the game: the rules, whose dice are used, and a position typed in by hand."""

from functools import partial

import streamlit as st

from engine import yahtzee
from engine.yahtzee import Rules
from ui import controls
from ui.state import link, widgets
from ui.table import own_dice

from . import position, thrown
from .actions import NEW_GAME
from .position import OWNERS, Position, Setup, change

_SHEETS = {name: sheet.full_title for name, sheet in yahtzee.SHEETS.items()}
_JOKERS = {  # a label, and what becomes of a further five of a kind
    "forced": ("Forced", "It must go in its own upper box if that is open, or else in a lower one at full value."),
    "free": ("Free choice", "It may go anywhere, but makes a Full House or straight only once its own box is filled."),
    "none": ("No joker", "It scores like any other roll."),
    "highest": ("Highest score", "After a Kniffel of 50, it scores the most that any open box can hold."),
    "travel": ("Travel edition", "As Forced, but it earns the bonus only in its own upper box."),
}
_SOURCES = {"real": "Real dice", "app": "The app's dice"}
_REROLLS = {"2": "2 rerolls left", "1": "1 left", "0": "None left"}
_MOVERS = {"you": "Your turn", "them": "Their turn"}


def rules() -> Rules:
    with st.container(width=260):
        name = controls.choice("Scorecard", "sheet", _SHEETS, style="select", on_change=_on_new_sheet)
    sheet = yahtzee.SHEETS[name]
    if not sheet.jokers:
        for parameter, harmless in (("joker", "none"), ("bonus", "0")):
            if link.text(parameter) not in (None, harmless):
                why = f"{sheet.title} has no joker or Yahtzee bonus, so “{parameter}” was not used."
                link.repair(parameter, None, why)
        st.sidebar.caption(f"{sheet.title} has no joker, and no bonus for a second five alike.")
        return Rules(sheet=name)
    with st.sidebar:
        chosen = _bonus_and_joker(name)
    if not yahtzee.has_extras(chosen):
        st.caption(f"A further {sheet.title} earns no bonus here, and is no joker.")
        controls.button("Play the published game", "published", partial(change, bonus=sheet.extra_bonus, joker=None))
    return chosen


def _bonus_and_joker(name: str) -> Rules:
    """A link that leaves them out means what `Rules` does, whose usual joker can depend on the bonus."""
    sheet = yahtzee.SHEETS[name]
    bonus = controls.number(
        f"{sheet.title} bonus",
        "bonus",
        0,
        yahtzee.MAX_YAHTZEE_BONUS,
        Rules(sheet=name).yahtzee_bonus,
        step=50,
        help=f"Points for each further five of a kind, once the {sheet.title} box holds 50.",
        on_change=_with_a_way_back,
    )
    labels = {joker: _JOKERS[joker][0] for joker in sheet.jokers}
    labels[sheet.jokers[0]] += " (official)"
    about = "\n\n".join(f"**{label}.** {meaning}" for label, meaning in map(_JOKERS.__getitem__, sheet.jokers))
    usual = Rules(sheet=name, yahtzee_bonus=bonus).joker
    joker = controls.choice("Joker rule", "joker", labels, usual, help=about, on_change=_with_a_way_back)
    return Rules(sheet=name, joker=joker, yahtzee_bonus=bonus)


def _on_new_sheet(name: str) -> None:
    """A card cannot move to another sheet, so this starts a new game by the published rules. Undo takes it back."""
    sheet = yahtzee.SHEETS[name]
    has_used_its_dice = link.text("source") == "app" and thrown.has_begun()
    change(**NEW_GAME, joker=None, bonus=sheet.extra_bonus if sheet.optional else None)
    if has_used_its_dice:
        own_dice.SEED.move_on(own_dice.SEED.in_force(has_begun=True))


def seed() -> int | None:
    """The seed of the app's dice, or None if the player throws real ones."""
    if controls.choice("Whose dice", "source", _SOURCES, style="tabs", on_change=_on_new_source) == "real":
        return None
    with st.container(width=150):
        return own_dice.SEED.control(has_begun=thrown.has_begun(), on_change=_on_new_seed)


def _on_new_source(source: str) -> None:
    """Moves made with real dice must not pass for those of a link that has no seed."""
    change()
    if source == "app":
        own_dice.SEED.set(own_dice.SEED.in_force(has_begun=False))


def _on_new_seed(seed: int) -> None:
    change()
    thrown.forget(seed)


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
    if yahtzee.has_extras(rules) or yahtzee.EXTRA in written:
        boxes.append((yahtzee.EXTRA, f"Extra {sheet.title}s", "None", tuple(range(1, len(sheet.boxes)))))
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
