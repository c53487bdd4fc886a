"""The view of the Multi-player Pig page with a strategy on one printable page."""

from html import escape

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from engine import pig
from ui import layout, saving, words
from ui.hosting import cached

from . import scenarios, sidebar, takeaway
from .takeaway import Heading, Program

METHOD = """
Each block of scores gets the total that loses least against optimal play, with each pair of scores in it weighted by
how often a game has a turn there. The card's chance is not estimated: it is played exactly against the optimal
strategy, from each seat in turn.
"""
_MOST_CELLS = 15  # along a side, which is what one sheet of paper holds
_STEPS = (10, 20, 50, 100, 200, 500, 1000)  # how many scores share a cell
_SHORT_GAME = 30  # the target up to which a card may take finer steps
_FINE_STEPS = (1, 2, 5)
_STYLE = """
.card { overflow-x: auto }
.card table { border-collapse: collapse; width: 100%; max-width: 46rem; font-variant-numeric: tabular-nums }
.card th, .card td { border: 1px solid #8c8c8c; padding: 0.15rem 0.1rem; text-align: center }
.card th { font-size: 0.75em }
.card .to-win { font-style: italic; font-size: 0.85em }
@media screen and (max-width: 640px) { .card table { font-size: 0.75rem } }
"""
_ON_PAPER = "@page { margin: 15mm } body { font: 11pt sans-serif; color: black } .card td { padding: 2mm 0 }"


def show(rules: pig.Rules, panel: DeltaGenerator) -> None:
    if sidebar.is_guessing("**How often could a small card of totals beat** optimal play?"):
        return

    card = cached.solve("Making the card", pig.strategy_card, rules, step=_step(rules))
    chance = words.percent(card.win_probability)
    layout.finding(f"Play by this card, and you win **{chance}** of games against optimal play {_by_seat(card)}.")

    grid = _grid(card, rules)
    st.html(f"<style>{_STYLE}</style>{grid}")
    st.caption(_instructions(card))

    sheet = _sheet(card, rules, grid)
    name = Heading("strategy card", scenarios.described(rules)).file_name
    with st.container(horizontal=True, gap="xsmall"):
        saving.print_button(sheet)
        layout.download("Save the card", sheet, f"{name}.html", "text/html")
        layout.download_csv(card.frame(), name)
    code = f"""
        card = pig.strategy_card(rules, step={card.step})
        print(f"{{card.win_probability:.2%}}")
        card.frame().pivot(index="score", columns="opponent", values="hold_at")
    """
    takeaway.in_python(Program(rules, code))
    layout.method(METHOD)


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


def _sheet(card: pig.StrategyCard, rules: pig.Rules, grid: str) -> str:
    """The card as a page of its own, to print or to save."""
    return (
        '<!doctype html><html lang="en"><meta charset="utf-8"><title>Pig: roll until</title>'
        f"<style>{_STYLE}{_ON_PAPER}</style>"
        "<h1>Pig: roll until…</h1>"
        f"<p><b>{escape(scenarios.described(rules))}.</b> {_instructions(card)}</p>"
        f"{grid}"
        f"<p>This card wins {words.percent(card.win_probability)} of games against optimal play {_by_seat(card)}. "
        "Made with Roll or Hold.</p></html>"
    )


def _grid(card: pig.StrategyCard, rules: pig.Rules) -> str:
    """The card as a table in HTML, with a row for each range of one's own scores."""
    cells = card.frame()
    lowest = sorted(set(cells.score))

    def span(low: int) -> str:
        high = min(low + card.step, rules.target) - 1
        return f"{low}" if low == high else f"{low}–<wbr>{high}"

    rows = [
        f'<tr><th rowspan="2">Your score</th><th colspan="{len(lowest)}">Opponent\'s score</th></tr>',
        "<tr>" + "".join(f'<th scope="col">{span(low)}</th>' for low in lowest) + "</tr>",
    ]
    for low in lowest:
        row = cells[cells.score == low].itertuples()
        totals = ['<td class="to-win">Win</td>' if cell.to_win else f"<td>{cell.hold_at}</td>" for cell in row]
        rows.append(f'<tr><th scope="row">{span(low)}</th>{"".join(totals)}</tr>')
    return f'<div class="card"><table>{"".join(rows)}</table></div>'
