"""A game with the advice hidden, and its review: what was luck, what was skill, and why a move was better."""

from urllib.parse import urlencode

import streamlit as st

from engine import yahtzee
from engine.charts import yahtzee as charts
from engine.yahtzee import Card, Dice, Move, Rules, Verdict
from ui import controls, layout, words
from ui.layout import Figure
from ui.state import link

from . import solved, thrown
from .position import Position
from .table_top import TableTop, next_step

_MISTAKES_SHOWN = 5
_METHOD = r"""
Every position has an exact value $V$: the expected final score under the best play from there. A roll and a decision
each change it:

$$\text{luck} = V(\text{after the roll}) - V(\text{before it}), \qquad \text{cost} = V(\text{best}) - V(\text{chosen})$$

Luck averages 0 whatever you do, and a cost is never negative. Together they lead from the value at the start to your
score. The link holds every move. A roll that the page was never told of counts as luck.
"""


def show() -> None:
    top = TableTop(hides_advice=True)
    with top.options:
        comments = controls.toggle("Judge each move once it is made", "judge")
    now = top.apply_taps()
    with top.working:
        last = _last_verdict(now) if comments and now.game.decisions else None
        verdict = next_step(now) if now.card.open else ending(now)
    if last and now.card.open:
        judged = f"cost {words.number(last.played.cost)} points (exact)" if last.played.cost else "was the best move"
        verdict = f"**“{last.played}” {judged}.** {verdict}"
    top.draw(now, verdict)
    with top.analysis:
        with st.container():
            if not now.card.open:
                show_review(now)
            elif last and last.played.cost:
                st.markdown(_why_not(now.setup.rules, last))
            else:
                st.caption("The advice is hidden. When the card is full, the coach tells your luck from your skill.")
        layout.method(_METHOD)


def ending(now: Position) -> str:
    """The verdict on a full card."""
    over = f"**The game is over, with {now.card.score} points.**"
    if not now.game.decisions:
        best = solved.solitaire(now.setup.rules).expected_score()
        return f"{over} The best play averages exactly {words.number(best)}. The Score view shows how yours compares."
    start, luck, cost = _accounts(now)
    where = " The review shows your mistakes." if cost else ""
    return f"{over} That is {start:.2f} expected, {luck:+.2f} by luck and {-cost + 0:+.2f} by skill (exact).{where}"


def show_review(now: Position) -> None:
    if not now.game.decisions:
        return
    review = now.review
    start, luck, cost = _accounts(now)
    layout.section("Review", f"In points, judged by the best play. The first three add up to your {now.card.score}.")
    layout.figures(
        Figure("Expected at the start", f"{start:.2f}"),
        Figure("Luck of the dice", f"{luck:+.2f}"),
        Figure("Your mistakes", f"{-cost + 0:+.2f}"),
        Figure("Mean loss a decision", f"{review.mean_cost:.2f}"),
    )
    if thrown.was_taken_back():
        st.markdown("**A throw was taken back** in this game, so not all of that luck is the dice's own.")
    if review.mistakes:
        made = words.count(len(review.mistakes), "mistake")
        st.markdown(f"You made {made} in {words.count(len(review.verdicts), 'decision')}. The costliest come first:")
        st.markdown("\n".join(_mistake(now.setup.rules, each) for each in review.mistakes[:_MISTAKES_SHOWN]))
    else:
        st.markdown("You made no mistake.")
    layout.chart(charts.game_so_far(review.frame()))
    with st.expander("Every decision"):
        layout.table(review.frame(), "yahtzee_game", formats={"luck": "%+.2f", "cost": "%.2f", "value": "%.2f"})


def why(rules: Rules, card: Card, dice: Dice, rerolls: int, best: Move, other: Move, whose: str = "") -> str:
    """How far one move is ahead of another, and where those points come from."""
    split = solved.reasons(rules).why(card, dice, rerolls, best, other)
    decimals = 2 if other.cost >= 0.05 else 4
    whole, upper, extra = (round(points, decimals) for points in (other.cost, split.upper_bonus, split.yahtzee_bonuses))
    boxes = round(whole - upper - extra, decimals)  # so that the rounded parts add up
    parts = {"the upper bonus": upper, f"{yahtzee.sheet_of(rules).title} bonuses": extra, "the boxes": boxes}
    listed = words.listing([f"{points:+.{decimals}f} from {source}" for source, points in parts.items() if points])
    lead = f"“{best}” beats {whose}“{other}” by **{other.cost:.{decimals}f}** expected points"
    return f"{lead}: {listed}." if listed else f"“{best}” beats {whose}“{other}” by less than 0.0001 expected points."


def _last_verdict(now: Position) -> Verdict:
    rules, last = now.setup.rules, now.game.decisions[-1]
    alone = yahtzee.Game(rules, last.scorecard).after(last.dice, last.rerolls, last.choice)
    return yahtzee.review(alone, solved.solitaire(rules)).verdicts[0]


def _accounts(now: Position) -> tuple[float, float, float]:
    """The start, the luck and the cost to two decimals, with the rounding put on the luck so that they add up."""
    start, cost = round(now.review.start, 2), round(now.review.cost, 2)
    return start, round(now.card.score - start + cost, 2) + 0, cost


def _why_not(rules: Rules, verdict: Verdict) -> str:
    card = verdict.scorecard.card(rules)
    return why(rules, card, verdict.dice, verdict.rerolls, verdict.best, verdict.played, whose="your ")


def _mistake(rules: Rules, verdict: Verdict) -> str:
    """The link opens in a tab of its own, so that the review stays."""
    address = {name: text for name in ("sheet", "joker", "bonus") if (text := link.text(name)) is not None}
    address |= {"view": "coach", "judge": "1", "card": str(verdict.scorecard)}
    address |= {"dice": yahtzee.as_digits(verdict.dice), "rerolls": str(verdict.rerolls)}
    again = f"yahtzee?{urlencode(address)}"
    where = f"Turn {len(verdict.scorecard.entries) + 1}, roll {3 - verdict.rerolls}: {' '.join(map(str, verdict.dice))}"
    return f"1. **{where}.** {_why_not(rules, verdict)} [Try it again]({again})"
