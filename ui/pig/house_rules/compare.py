"""The tab "Compare": the rules in force beside another set."""

import math

import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from engine import pig
from engine.charts import pig_house
from ui import controls, layout, words
from ui.hosting import cached
from ui.pig import rules_in_links, scenarios, sidebar
from ui.pig.dice import DieChoice, NamedDie
from ui.state.parameters import Flag, Whole

OTHER_DIE = DieChoice("other", NamedDie.from_preset("two-dice"))
OTHER_TARGET = Whole("other_target", 100, low=1, high=pig.MAX_TARGET)
OTHER_MINIMUM = Whole("other_minimum", 0, low=0, high=pig.MAX_TARGET)
OTHER_SAFE = Flag("other_safe", False)
OTHER_LAST_TURN = Flag("other_last_turn", False)

_POINTS_DRAWN = 300


def show(rules: pig.Rules, panel: DeltaGenerator) -> None:
    with panel:
        other = _other_rules()
    ours, theirs = _name(rules), _name(other)
    if sidebar.is_guessing(f"**Which game is quicker**: A, {ours}, or B, {theirs}?"):
        return

    both = {f"A: {ours}": rules, f"B: {theirs}": other}
    summaries = {name: cached.solve("Solving both games", pig.summarise, each) for name, each in both.items()}
    first, second = summaries.values()
    layout.finding(
        f"At best, A, {ours}, takes **{words.number(first.optimal_turns)} turns** and the first player wins "
        f"**{words.percent(first.first_player)}**. B, {theirs}, takes **{words.number(second.optimal_turns)}**, with "
        f"**{words.percent(second.first_player)}** (exact)."
    )
    table = pd.DataFrame({name: _figures(summary) for name, summary in summaries.items()})
    st.table(table.rename(columns=words.plain))
    layout.download_csv(table.reset_index(names="exact"), "comparison")
    layout.section("Turns at each threshold", "Exact, up to twice the best.")
    curves = pd.concat(_curve(each).assign(rules=name) for name, each in both.items())
    layout.chart(pig_house.two_curves(curves))
    layout.download_csv(curves, "turns_at_each_threshold")
    layout.method(
        "The turns are for one player, who stops on reaching the target. The first player's chance is between two "
        "optimal players. The last row is a two-player match of optimal play against the best threshold, averaged over "
        "both seats."
    )


def _other_rules() -> pig.Rules:
    other = OTHER_DIE.select("Compare with", on_change=_leave_out_a_usual_target)
    if other.preset == "skunk":
        st.caption("SKUNK has five turns and no target. This compares a race with its dice, which is Two-Dice Pig.")
    target = OTHER_TARGET.but(default=other.usual_target).number("Its target")
    with st.expander("Its twists"):
        minimum = OTHER_MINIMUM.number("Its minimum to bank")
        is_safe = OTHER_SAFE.toggle("It has a safe first throw")
        last_turn = OTHER_LAST_TURN.toggle("It has a last turn to answer")
    controls.button("Pin the current rules", "pin", _pin, help="Then change them, and compare.", width="stretch")
    return pig.Rules(target, other.die, last_turn=last_turn, minimum_bank=minimum, safe_first_throw=is_safe)


def _leave_out_a_usual_target(die: NamedDie) -> None:
    if OTHER_TARGET.text == OTHER_TARGET.written(die.usual_target):
        OTHER_TARGET.clear()


def _pin() -> None:
    rules = rules_in_links.in_force()
    die = NamedDie.of(rules.die)
    OTHER_DIE.set(die)
    OTHER_TARGET.but(default=die.usual_target).set(rules.target)
    OTHER_LAST_TURN.set(rules.last_turn)
    OTHER_MINIMUM.set(rules.minimum_bank)
    OTHER_SAFE.set(rules.safe_first_throw)


def _figures(summary: pig.Summary) -> dict[str, str]:
    saved = max(summary.threshold_turns - summary.optimal_turns, 0)
    chance = summary.optimal_against_threshold
    against_threshold = "not solved with a last turn" if chance is None else words.percent(chance)
    return {
        "Best threshold": f"{summary.best_threshold:,}",
        "Turns at that threshold": words.number(summary.threshold_turns, 3),
        "Turns with optimal play": words.number(summary.optimal_turns, 3),
        "Turns that optimal play saves": words.number(saved, 3),
        "The first player wins": words.percent(summary.first_player),
        "Optimal play beats that threshold": against_threshold,
    }


def _curve(rules: pig.Rules) -> pd.DataFrame:
    curve = cached.solve("Trying every threshold", pig.threshold_averages, rules).frame()
    near: pd.DataFrame = curve[curve.expected_turns <= 2 * curve.expected_turns.min()]
    step = math.ceil(len(near) / _POINTS_DRAWN)
    return near.iloc[::step]


def _name(rules: pig.Rules) -> str:
    game = "Pig" if rules.die == pig.Rules().die else scenarios.die_name(rules.die)
    twists = []
    if rules.minimum_bank:
        twists.append(f"a minimum of {rules.minimum_bank:,}")
    if rules.safe_first_throw:
        twists.append("a safe first throw")
    if rules.last_turn:
        twists.append("a last turn")
    name = f"{game} to {rules.target:,}"
    return f"{name} with {words.listing(twists)}" if twists else name
