"""Farkle's rules in the link: the choice of a preset, the editor, and the rules file."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from engine import farkle
from ui import layout, words
from ui.state import widgets
from ui.state.parameters import Parsed

NOT_COVERED = "Not covered: a penalty for three busts running, taking over another player's dice, and loaded dice."
_MOST_SET_ASIDE = 5
_MORE = {
    "none": "No set of their own",
    "double": "Each further die doubles the triple",
    "add": "Each further die adds the triple again",
    "fixed": "1,000, 2,000 and 3,000",
}
_SIX_DICE = {
    "straight": "Straight, 1 to 6",
    "three_pairs": "Three pairs",
    "four_and_pair": "Four alike and a pair",
    "two_triples": "Two triples",
}
_SHORT_STRAIGHTS = ("Straight, 1 to 5", "Straight, 2 to 6")
_SINGLES = "A single 1 is 100, and a single 5 is 50."


def _read_several(text: str) -> tuple[farkle.Rules, ...]:
    return tuple(map(farkle.rules_from_link, text.split("~")[:_MOST_SET_ASIDE]))


def _write_several(several: tuple[farkle.Rules, ...]) -> str:
    return "~".join(map(farkle.rules_to_link, several))


RULES = Parsed("rules", farkle.PRESETS["classic"].rules, read=farkle.rules_from_link, write=farkle.rules_to_link)
OTHER = RULES.but(name="other", default=farkle.PRESETS["simple"].rules)
SET_ASIDE = Parsed[tuple[farkle.Rules, ...]]("own", (), read=_read_several, write=_write_several)
"""The visitor's own rules that others have replaced, the latest first. They stay on offer beside the presets."""


def adopt(rules: farkle.Rules, parameter: Parsed[farkle.Rules] = RULES) -> None:
    """Put other rules in place of the parameter's, without losing any that are the visitor's own."""
    own = _own_rules()
    parameter.set(rules)
    SET_ASIDE.set(tuple(each for each in own if each not in (RULES.get(), OTHER.get()))[:_MOST_SET_ASIDE])


def _own_rules() -> list[farkle.Rules]:
    presets = [preset.rules for preset in farkle.PRESETS.values()]
    return [rules for rules in dict.fromkeys([RULES.get(), OTHER.get(), *SET_ASIDE.get()]) if rules not in presets]


def named(rules: farkle.Rules) -> str:
    """Rules do not know from which preset they were built, so those that differ in more than the target name none.

    >>> named(farkle.Rules()), named(farkle.Rules(5_000)), named(farkle.Rules(entry=500))
    ('Simple', 'Simple to 5,000', 'Custom to 10,000')
    """
    slug, changes = farkle.nearest_preset(rules)
    if not changes:
        return farkle.PRESETS[slug].name
    name = farkle.PRESETS[slug].name if changes.keys() == {"target"} else "Custom"
    return f"{name} to {rules.target:,}"


def in_full(rules: farkle.Rules) -> str:
    """Every rule in the editor's words, for a printed card.

    >>> print(in_full(farkle.Rules(entry=500, final_round=True)).replace(". ", ".\\n"))
    Play to 10,000, with a final round.
    To get on the board: 500.
    A single 1 is 100, and a single 5 is 50.
    Three 1s to three 6s: 1,000, 200, 300, 400, 500 and 600.
    Four, five or six alike: no set of their own.
    """
    scoring = rules.scoring
    limits = {"To get on the board": rules.entry, "Least to bank": rules.minimum_bank}
    sets = {label: getattr(scoring, name) for name, label in _SIX_DICE.items()}
    sets |= dict(zip(_SHORT_STRAIGHTS, scoring.short_straights, strict=True))
    sentences = [
        f"Play to {rules.target:,}, with {'a' if rules.final_round else 'no'} final round.",
        *(f"{label}: {points:,}." for label, points in limits.items() if points),
        _SINGLES,
        f"Three 1s to three 6s: {words.listing([f'{points:,}' for points in scoring.triples])}.",
        f"Four, five or six alike: {_MORE[scoring.more].lower()}.",
        *(f"{label}: {points:,}." for label, points in sets.items() if points),
    ]
    return " ".join(sentences)


def choose(label: str, parameter: Parsed[farkle.Rules] = RULES, *, describes: bool = True) -> farkle.Rules:
    """A box of the presets, and of any rules of the visitor's own."""
    rules = parameter.get()
    options = {slug: preset.name for slug, preset in farkle.PRESETS.items()}
    for own in _own_rules():
        name = named(own)
        options[parameter.written(own)] = f"{name} ({len(options) + 1})" if name in options.values() else name
    word = parameter.written(rules)
    key = widgets.bind(
        parameter.name, word, lambda chosen: adopt(parameter.parse(chosen), parameter), options=options
    ).key
    st.selectbox(label, list(options), list(options).index(word), options.__getitem__, key=key)
    if describes and word in farkle.PRESETS:
        st.caption(farkle.PRESETS[word].description)
    return rules


def edit(rules: farkle.Rules) -> None:
    """The Rules view. Nothing here solves a game, so several settings can be changed without waiting."""
    with st.container(width=340):
        choose("Start from")
    layout.section("The game")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        _points("Target", "target", rules.target, farkle.STEP, farkle.MAX_TARGET)
        _points("To get on the board", "entry", rules.entry, 0, farkle.MAX_MINIMUM)
        _points("Least to bank", "minimum_bank", rules.minimum_bank, 0, farkle.MAX_MINIMUM)
    key = widgets.bind("final_round", rules.final_round, _setter("final_round")).key
    st.toggle("Final round: once someone reaches the target, the others get one turn", rules.final_round, key=key)

    layout.section("Scoring", f"{_SINGLES} Give 0 to a set that you do not count.")
    with st.container(horizontal=True):
        for place, points in enumerate(rules.scoring.triples):
            _points(f"Three {place + 1}s", "triples", points, place=place)
    key = widgets.bind("more", rules.scoring.more, _setter("more"), options=_MORE).key
    place = list(_MORE).index(rules.scoring.more)
    st.selectbox("Four, five or six alike", list(_MORE), place, _MORE.__getitem__, key=key, width=340)
    with st.container(horizontal=True):
        for name, label in _SIX_DICE.items():
            _points(label, name, getattr(rules.scoring, name))
        for place, points in enumerate(rules.scoring.short_straights):
            _points(_SHORT_STRAIGHTS[place], "short_straights", points, place=place)
    st.caption(NOT_COVERED)

    layout.section("Keep these rules", "The link to this page holds them too.")
    layout.download("Save rules", farkle.rules_to_toml(rules), "farkle.toml", "application/toml")
    _opener()


def _setter(name: str, place: int | None = None) -> Callable[[Any], None]:
    """What changes one setting, or one `place` in a list, of the rules as they are by then."""

    def change(value: Any) -> None:
        if place is not None:
            items = farkle.settings_of(RULES.get())[name]
            value = (*items[:place], value, *items[place + 1 :])
        RULES.set(farkle.with_settings(RULES.get(), {name: value}))

    return change


def _points(
    label: str, name: str, value: int, low: int = 0, high: int = farkle.MAX_SET, *, place: int | None = None
) -> None:
    def change(points: int) -> None:
        _setter(name, place)(farkle.require_points(f"“{label}”", points, low, high))

    key = widgets.bind(name if place is None else f"{name}{place + 1}", value, change).key
    st.number_input(label, low, high, value, farkle.STEP, key=key, width=165)


def _opener() -> None:
    """Once a file has been read, its box is replaced by an empty one."""

    def read(file: Any) -> None:
        rules = farkle.rules_from_toml(file.getvalue())
        adopt(rules)
        st.toast(f"Opened: {named(rules)}.")

    st.file_uploader("Open a rules file", ["toml", "txt"], key=widgets.bind("file", None, read).key, max_upload_size=1)
