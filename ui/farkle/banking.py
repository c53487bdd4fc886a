"""The Card view: a card to print, what it loses, and the map of the totals at which optimal play banks."""

import streamlit as st

from engine import farkle
from engine.charts import farkle as charts
from engine.printed_card import PrintedCard
from ui import chart, layout, live, saving, words
from ui.hosting import cached
from ui.share import Heading
from ui.state.parameters import Whole

from . import house_rules, methods

OPPONENT = Whole("opponent", 0, low=0, high=farkle.MAX_TARGET)


def show(rules: farkle.Rules) -> None:
    with st.sidebar:
        house_rules.choose("Rules")
    card = cached.solve("Making the card", farkle.strategy_card, rules)
    best = cached.solve("Solving a turn", farkle.solve_turn, rules).expected_score
    layout.finding(
        f"{house_rules.named(rules)}: with three dice left, bank at **{card.bank_at[2]:,}**, and with four at "
        f"**{card.bank_at[3]:,}**. This card averages {words.number(card.expected_score, 1)} points a turn, of the "
        f"{words.number(best, 1)} that are possible (exact)."
    )
    printed = _printed(card)
    st.html(printed.on_screen())
    st.caption(_instructions(rules))

    first, second = cached.solve("Playing the card against a perfect opponent", farkle.card_chances, card)
    chance = (first + second) / 2
    st.markdown(f"It wins **{words.percent(chance)}** of games against a perfect opponent, taking turns to start.")
    page = printed.on_paper(
        title="Farkle: when to bank",
        rules=house_rules.in_full(rules),
        instructions=_instructions(rules),
        result=f"This card wins {words.percent(chance)} of games against a perfect opponent (exact), where optimal "
        "play wins 50%.",
    )
    with st.container(horizontal=True, gap="xsmall"):
        saving.print_button(page)
        layout.download("Save the card", page, "farkle-card.html", "text/html")
        layout.download_csv(card.frame(), "farkle-card")
    live.part(_map, rules)


def _map(rules: farkle.Rules) -> None:
    layout.section(
        "Optimal play watches the scores",
        "Behind, it takes more risks.",
    )
    with st.container(width=340):
        highest = rules.target - farkle.STEP
        opponent = OPPONENT.but(high=highest).number("Opponent's score", step=farkle.STEP)
    race = cached.solve("Solving the game", farkle.solve_race, rules)
    table = cached.call(farkle.RaceSolution.bank_map, race, opponent)
    settings = f"Farkle, {house_rules.named(rules)}, against a score of {opponent:,}"
    chart.show(charts.bank_map(table), Heading("The first turn total to bank, by the dice left", settings), table)
    layout.method(methods.CARD)


def _instructions(rules: farkle.Rules) -> str:
    entry = f" Your first bank must be {rules.entry:,} or more." if rules.entry > rules.minimum_bank else ""
    ending = (
        " In a last turn, roll until you lead." if rules.final_round else " Always bank once that is allowed and wins."
    )
    return (
        "Bank when your turn total reaches the number for the dice that you have left. Set aside whatever scores the "
        f"most, but if you would roll on after a keep, first add the bonus for the dice that it leaves.{entry}{ending}"
    )


def _printed(card: farkle.Card) -> PrintedCard:
    rows = {
        "Bank at": [f"{total:,}" for total in card.bank_at],
        "Bonus": [f"+{bonus:,}" if bonus else "0" for bonus in card.bonus],
    }
    return PrintedCard(corner="Dice left", columns=[str(dice) for dice in range(1, farkle.DICE + 1)], rows=rows)
