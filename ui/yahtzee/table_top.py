"""The screen that every view shares: the dice, the pad, the verdict and the scorecard, beside the analysis."""

from collections.abc import Sequence
from pathlib import Path

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from engine.yahtzee import Move
from ui import layout, words

from . import keys, scorecard, settings
from .scene import OWNERS, Scene, View
from .table import Adviser, YahtzeeTable


def begin() -> DeltaGenerator:
    """Send what the live part needs. Returns a row above it. Every view has that, so the pads keep their place."""
    layout.table_style()
    layout.style(Path(__file__).with_name("table_top.css"))
    return st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key="yahtzee_aim")


class TableTop:
    """Every part has its place before any is filled, so that no pad moves under a finger.

    A view makes one, takes the scene from `apply_taps`, solves inside `working`, and then calls `draw`.
    """

    def __init__(self, view: View) -> None:
        self._view = view
        with st.container(key="yahtzee", horizontal=True, gap="medium"):
            if view.has_dice:
                game = st.container(key="yahtzee_game", gap="xxsmall")
                self.analysis = st.container(key="yahtzee_analysis", gap="xsmall")
            else:  # there is no move to make, so the answer comes before the card
                self.analysis = st.container(key="yahtzee_analysis", gap="xsmall")
                game = st.container(key="yahtzee_game", gap="xxsmall")
        self._dice = game.container(gap=None) if view.has_dice else None
        first = game if view.has_dice else self.analysis
        box = first.container(key="yahtzee_verdict", border=True, gap=None)
        self.verdict = box.container(key="yahtzee_words", gap=None)
        self.working = box.container(key="yahtzee_working", gap=None)
        self._card = game.container(gap=None)
        self._game = game

    def apply_taps(self, advise: Adviser = lambda now: ()) -> Scene:
        self.table = YahtzeeTable(self._view, advise)
        self.table.explain_unused_parameters()
        with self.working:
            self.table.apply_taps()
        now = self.table.scene()
        with self._game:
            settings.sheet_and_dice(self.table, now)
            keys.under_the_card(self.table, now)
            with st.container(gap="xsmall"):
                if rule := scorecard.joker_rule(now):
                    st.caption(rule)
                settings.occasional(self.table, now)
            settings.folds(self.table, now)
        return now

    def draw(self, now: Scene, verdict: str, advice: Sequence[Move] = ()) -> None:
        """Show the position, with a `verdict` in Markdown, and the first of the `advice` marked on dice or card."""
        with self.verdict:
            if now.complaint:
                st.error(words.plain(now.complaint), icon=":material/block:")
            else:
                st.markdown(f"{_status(now)}  \n{verdict}" if now.view.has_dice else verdict)
        if self._dice:
            with self._dice:
                keys.above_the_card(self.table, now, advice)
        with self._card:
            scorecard.show(now, advice[0].box if advice else None)


def next_step(now: Scene, advice: Sequence[Move] = ()) -> str:
    """What the player is to do now."""
    missing, has_real_dice = 5 - len(now.dice), now.seed is None
    if now.shows_example:
        return "Tap in your own five dice."
    if missing and not has_real_dice:
        return "Tap Roll."
    if missing == 5:
        return "Roll, and tap the five dice."
    if missing:
        return f"Tap the other {missing} of 5 dice."
    if not now.can_reroll(advice):
        return "Tap a box to score."
    reroll = "tap the new dice" if has_real_dice else "tap Roll"
    if advice:
        return f"Then {reroll}."
    return f"Lift the dice to keep and {reroll}, or tap a box to score."


def _status(now: Scene) -> str:
    if now.view.has_opponent:
        mine, theirs = now.cards
        parts, roll = [f"**You {mine.score}, they {theirs.score}**"], f"{OWNERS[now.seat]} roll"
    else:
        parts, roll = [f"**{words.count(now.card.score, 'point')}**"], "Roll"
    if now.shows_example:
        roll = "**Example** roll"
    if now.card.open:
        parts.append(f"{roll} {3 - now.rerolls} of 3")
    if now.awaits_move:
        if now.card.has_joker(now.dice, now.rules):
            parts.append("**Joker**")
        if now.card.earns_bonus(now.dice, now.rules) and now.rules.yahtzee_bonus:
            parts.append(f"**{now.rules.yahtzee_bonus} bonus**")
    return " · ".join(parts)
