"""The view of the strategy as a person can use it: a card to print, and how the best play moves with the scores."""

from functools import partial

import streamlit as st

from engine import push_luck
from engine.charts.common import every_few
from engine.charts.pig_maps import boundaries_plot
from engine.printed_card import PrintedCard
from ui import chart, layout, live, saving, share, words
from ui.hosting import cached
from ui.share import Heading

from . import headline, method, programs, two_players
from .chosen import Chosen

_MOST_SCORES_DRAWN = 200
_TOO_SMALL_TO_SEE = 1e-9
_METHOD = """
A move's *regret* is the number of turns by which it falls short of the best move. A cell is charged the regret of what
it asks for, as often as the best play meets each position, and the cheapest cell is printed. The bands of scores are
placed where they lose the least. The card's turns are not estimated: it is played exactly as it is printed.
"""


def show(chosen: Chosen) -> None:
    live.part(_draw, chosen)


def _draw(chosen: Chosen) -> None:
    card = cached.solve("Making the card", push_luck.strategy_card, chosen.rules)
    if not card.cells:
        advice = " The Play view gives advice on any position that you meet." if card.has_choices else ""
        layout.finding(card.instructions + advice)
        return
    printed = _printed(card)
    st.html(printed.on_screen())
    st.caption(_instructions(card))
    layout.finding(_result(card, mark="**"))
    _buttons(chosen, card, printed)
    _holds(chosen, card)
    with layout.refusals():
        _against_an_opponent(chosen.rules, card)
    method.show(_METHOD)


def _printed(card: push_luck.StrategyCard) -> PrintedCard:
    columns = [f"{band[0]:,}" if len(band) == 1 else f"{band[0]:,}–{band[-1]:,}" for band in card.bands]
    return PrintedCard(corner=card.rows.heading, above_columns="Your score", columns=columns, rows=card.cells)


def _instructions(card: push_luck.StrategyCard) -> str:
    if not card.left_to_best_play:
        return card.instructions
    return f"{card.instructions} The card leaves to the best play: {'; '.join(card.left_to_best_play)}."


def _result(card: push_luck.StrategyCard, mark: str = "") -> str:
    turns = f"{mark}{words.number(card.expected_turns)} turns{mark}"
    loss = card.expected_turns - card.best.expected_turns
    beside = "as few as optimal play" if loss < _TOO_SMALL_TO_SEE else f"{words.cost(loss)} more than optimal play"
    return f"Alone, a player who follows this card needs {turns} on average, {beside} (exact)."


def _buttons(chosen: Chosen, card: push_luck.StrategyCard, printed: PrintedCard) -> None:
    title = f"{chosen.name}: a strategy card"
    sheet = printed.on_paper(title=title, rules=chosen.words, instructions=_instructions(card), result=_result(card))
    name = Heading("strategy card", programs.settings(chosen)).file_name
    with st.container(horizontal=True, gap="xsmall"):
        saving.print_button(sheet)
        layout.download("Save the card", sheet, f"{name}.html", "text/html")
        if inside := layout.drawer("Share", "share card", "share"):
            with inside:
                share.link("card", can_be_guessed=False)
                layout.download_csv(card.frame, name)
                st.caption("In Python")
                st.code(f"{chosen.program}\ncard = push_luck.strategy_card(rules)\ncard.frame()", wrap_lines=True)


def _holds(chosen: Chosen, card: push_luck.StrategyCard) -> None:
    table = card.holds()
    if table.empty:
        return
    scores = table.score.unique()
    table = table[table.score.isin(scores[:: every_few(len(scores), _MOST_SCORES_DRAWN)])]
    lines = {str(name): line[["score", "hold_at"]] for name, line in table.groupby("situation", sort=False)}
    note = "The single total on each row that is nearest to optimal play"
    heading = Heading("Where to bank, score by score", programs.settings(chosen), note)
    code = """
        table = push_luck.strategy_card(rules).holds()
        chart = charts.boundaries(dict(list(table.groupby("situation", sort=False))))
    """
    chart.show(boundaries_plot(lines), heading, table, python=partial(programs.whole, chosen, code, heading))
    st.caption(f"{note}, for the fewest turns. Where a line slopes down to the target, go on until you reach it.")


def _against_an_opponent(rules: push_luck.Rules, card: push_luck.StrategyCard) -> None:
    layout.section("Against an opponent", "The same rows, for the best chance of winning from these scores.")
    race = headline.race(rules)
    scores, seat = two_players.ask_position(race)
    if rules.turns[seat] != rules.turn:
        st.markdown("The second player has another turn, to which this card's rows do not apply.")
        return
    reply = card.against(race, scores, seat)
    rows = {label: [cell] for label, cell in reply.cells.items()}
    st.html(PrintedCard(corner=card.rows.heading, columns=["At {:,} to {:,}".format(*scores)], rows=rows).on_screen())
    if reply.cost < _TOO_SMALL_TO_SEE:
        st.markdown("For this turn, that is as good as optimal play (exact).")
    else:
        st.markdown(f"For this turn, that gives up {words.percentage_points(reply.cost)} to optimal play (exact).")
