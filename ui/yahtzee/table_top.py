"""The screen that every view shares: the dice, the pad, the verdict and the scorecard, beside the analysis."""

from collections.abc import Sequence
from pathlib import Path

import streamlit as st

from engine.yahtzee import Move
from ui import words

from . import keys, scorecard, settings
from .scene import OWNERS, Scene, View
from .table import Adviser, YahtzeeTable


class TableTop:
    """Every part has its place before any is filled, so that no pad moves under a finger.

    A view makes one, takes the scene from `apply_taps`, solves inside `working`, and then calls `draw`.
    """

    def __init__(self, view: View) -> None:
        self._view = view
        st.html(Path(__file__).with_name("table_top.css"))
        self.aim = st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key="yahtzee_aim")
        with st.container(key="yahtzee", horizontal=True, gap="medium"):
            game = st.container(key="yahtzee_game", gap="xsmall")
            self.analysis = st.container(key="yahtzee_analysis")
        self._dice = game.container(gap=None) if view.has_dice else None
        with game.container(key="yahtzee_verdict", border=True, gap=None):
            self.verdict = st.container(horizontal=True, wrap=False, vertical_alignment="center", gap="xsmall")
            self.working = st.container(key="yahtzee_working", gap=None)
        self._card = game.container(gap="xxsmall")
        self.options = game.container(gap="xsmall")
        self._settings = game.container(gap="xsmall")

    def apply_taps(self, advise: Adviser = lambda now: ()) -> Scene:
        self.table = YahtzeeTable(self._view, advise)
        self.table.explain_unused_parameters()
        with self.working:
            self.table.apply_taps()
        now = self.table.scene()
        with self._settings:
            settings.show(self.table, now)
        return now

    def draw(self, now: Scene, verdict: str, advice: Sequence[Move] = ()) -> None:
        """Show the position, with a `verdict` in Markdown, and the first of the `advice` marked on dice or card."""
        with self.verdict, st.container(gap=None):
            if now.complaint:
                st.error(words.plain(now.complaint), icon=":material/block:")
            else:
                st.caption(_status(now))
                st.markdown(verdict)
        if self._dice:
            with self._dice:
                keys.above_the_card(self.table, now, advice)
        with self._card:
            scorecard.show(now, advice[0].box if advice else None)
            keys.under_the_card(self.table, now, advice)
            if rule := scorecard.joker_rule(now):
                st.caption(rule)


def next_step(now: Scene, advice: Sequence[Move] = ()) -> str:
    """What the player is to do now."""
    missing, has_real_dice = 5 - len(now.dice), now.seed is None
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
    if now.view.has_dice and now.card.open:
        parts.append(f"{roll} {3 - now.rerolls} of 3")
    if now.awaits_move:
        if now.card.has_joker(now.dice, now.rules):
            parts.append("**Joker**")
        if now.card.earns_bonus(now.dice, now.rules) and now.rules.yahtzee_bonus:
            parts.append(f"**{now.rules.yahtzee_bonus} bonus**")
    return " · ".join(parts)
