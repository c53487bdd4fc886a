"""The view of the Multi-player Pig page with a strategy on one printable page."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from engine import pig
from engine.printed_card import PrintedCard
from ui import guess, layout, live, saving, share, words
from ui.hosting import cached
from ui.share import Heading

from . import programs, scenarios

METHOD = """
Each block of scores gets the total that loses least against optimal play, with each pair of scores in it weighted by
how often a game has a turn there. The card's chance is not estimated: it is played exactly against the optimal
strategy, from each seat in turn.
"""
_MOST_CELLS = 15  # along a side, which is what one sheet of paper holds
_STEPS = (10, 20, 50, 100, 200, 500, 1000)  # how many scores share a cell
_SHORT_GAME = 30  # the target up to which a card may take finer steps
_FINE_STEPS = (1, 2, 5)


def show(rules: pig.Rules, panel: DeltaGenerator) -> None:
    live.part(_card, rules)


def _card(rules: pig.Rules) -> None:
    asked = "You play by a small card of totals to hold at. **What share of games do you win** against optimal play?"
    question = guess.of_a_chance(asked, about=rules)
    if question.is_asked():
        return

    card = cached.solve("Making the card", pig.strategy_card, rules, step=_step(rules))
    chance = words.percent(card.win_probability)
    finding = f"Play by this card, and you win **{chance}** of games against optimal play {_by_seat(card)}."
    if (guessed := question.made()) is not None:
        finding += " " + guess.beside_a_chance(guessed, card.win_probability)
    layout.finding(finding)

    printed = _printed(card, rules)
    instructions = _instructions(card)
    st.html(printed.on_screen())
    st.caption(instructions)

    settings = scenarios.described(rules)
    result = f"This card wins {chance} of games against optimal play {_by_seat(card)}."
    sheet = printed.on_paper(title="Pig: roll until…", rules=f"{settings}.", instructions=instructions, result=result)
    name = Heading("strategy card", settings).file_name
    with st.container(horizontal=True, gap="xsmall"):
        saving.print_button(sheet)
        layout.download("Save the card", sheet, f"{name}.html", "text/html")
        if inside := layout.drawer("Share", "share card", "share"):
            with inside:
                _share(card, name)
    layout.method(METHOD)


def _share(card: pig.StrategyCard, name: str) -> None:
    """As under a chart. The card's picture is the sheet that is printed or saved."""
    share.link("card", can_be_guessed=True)
    layout.download_csv(card.frame, name)
    code = f"""
        card = pig.strategy_card(rules, step={card.step})
        print(f"{{card.win_probability:.2%}}")
        card.frame().pivot(index="score", columns="opponent", values="hold_at")
    """
    st.caption("In Python")
    st.code(programs.whole(card.rules, code), wrap_lines=True)


def _step(rules: pig.Rules) -> int:
    """The finest step with which the card fits on a sheet."""
    steps = _FINE_STEPS if rules.target <= _SHORT_GAME else _STEPS
    return min(step for step in steps if rules.target <= step * _MOST_CELLS)


def _by_seat(card: pig.StrategyCard) -> str:
    first, second = card.against_optimal
    return f"(exact: {words.percent(first)} moving first, and {words.percent(second)} second)"


def _instructions(card: pig.StrategyCard) -> str:
    if card.frame().to_win.any():
        return f"{card.instructions} “Win” means roll until you reach the target."
    return card.instructions


def _printed(card: pig.StrategyCard, rules: pig.Rules) -> PrintedCard:
    """A row for each range of one's own scores, and a column for each of the opponent's."""

    def span(low: int) -> str:
        high = min(low + card.step, rules.target) - 1
        return f"{low}" if low == high else f"{low}–{high}"

    cells = card.frame()
    rows = {}
    for low in sorted(set(cells.score)):
        row = cells[cells.score == low].itertuples()
        rows[span(low)] = ["Win" if cell.to_win else str(cell.hold_at) for cell in row]
    return PrintedCard(corner="Your score", above_columns="Opponent's score", columns=list(rows), rows=rows)
