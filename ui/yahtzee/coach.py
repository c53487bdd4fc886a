"""A game with the advice hidden, and its review: what was luck, what was skill, and why a move was better."""

from urllib.parse import urlencode

import streamlit as st

from engine import yahtzee
from engine.charts import yahtzee as charts
from engine.reading.dice import spelled
from engine.record import Record
from engine.review import Step
from engine.yahtzee import Card, Dice, Event, Keep, Move, Player, Position, Rules, Score, Verdict
from ui import chart, controls, layout, words
from ui.layout import Figure
from ui.share import Heading
from ui.table import review as any_review
from ui.table.own_dice import SEED

from . import moves, solved
from .latest import latest
from .notation import GAME
from .parameters import JUDGE, SOURCE
from .scene import Scene, View
from .table_top import TableTop, next_step

_MISTAKES_SHOWN = 5
_METHOD = r"""
Every position has an exact value $V$: the expected final score under the best play from there. A roll and a decision
each change it:

$$\text{luck} = V(\text{after the roll}) - V(\text{before it}), \qquad \text{cost} = V(\text{best}) - V(\text{chosen})$$

Luck averages 0 whatever you do, and a cost is never negative. Together they lead from the value at the start to your
score. The link holds every move. A roll that the page was never told of counts as luck, and a correction to the card
or the rules is counted apart.
"""


def show() -> None:
    top = TableTop(View(hides_advice=True))
    now = top.apply_taps()
    with top.analysis:
        judges_each_move = JUDGE.toggle("Judge each move once it is made")
    with top.working:
        last = _review_of_last_decision(now) if judges_each_move else None
        verdict = next_step(now) if now.card.open else ending(now)
    if last and now.card.open:
        verdict = f"**{_judged(last.verdicts[0].played)}** {verdict}"
    top.draw(now, verdict)
    with top.analysis:
        with st.container(gap="xsmall"):
            if not now.card.open:
                show_review(now)
            elif last and last.mistakes:
                _explain_last_mistake(last)
            else:
                st.caption("The advice is hidden. When the card is full, the coach tells your luck from your skill.")
        layout.method(_METHOD)


def ending(now: Scene) -> str:
    """The verdict on a full card."""
    over = f"**The game is over, with {now.card.score} points.**"
    if not now.review.verdicts:
        best = solved.solitaire(now.rules).expected_score()
        return f"{over} The best play averages exactly {words.number(best)}. The Score view shows how yours compares."
    start, luck, skill, corrections = _rounded_parts(now)
    parts = [f"{start:.2f} expected", f"{luck:+z.2f} by luck", f"{skill:+z.2f} by skill"]
    where = ""
    if now.review.accounts.shifts:
        parts.append(f"{corrections:+z.2f} by corrections")
    elif skill:  # the verdict has no room for both
        where = " The review shows your mistakes."
    return f"{over} That is {words.listing(parts)} (exact).{where}"


def show_review(now: Scene) -> None:
    review = now.review
    if not review.verdicts:
        return
    _show_figures(now)
    any_review.coverage(review.accounts)
    if now.position.had_throw_taken_back:
        st.markdown("**A throw was taken back** in this game, so not all of that luck is the dice's own.")
    decisions = words.count(len(review.verdicts), "decision")
    if mistakes := review.accounts.mistakes:
        st.markdown(f"You made {words.count(len(mistakes), 'mistake')} in {decisions}. The costliest come first:")
        lines = latest(
            "mistakes", (now.record, now.seed), lambda: [_mistake(now, step) for step in mistakes[:_MISTAKES_SHOWN]]
        )
        st.markdown("\n".join(lines))
    else:
        st.markdown(f"You made no mistake in the {decisions} that it saw.")
    if inside := layout.folded("Every decision"):
        with inside:
            _show_decisions(now)


def _show_decisions(now: Scene) -> None:
    """The cost comes early in the table, where a phone shows it."""
    decisions = now.review.frame()[["turn", "cost", "played", "best", "dice", "rerolls", "luck", "value"]]
    heading = Heading("The expected final score after each decision", moves.position(now))
    chart.show(charts.game_so_far(decisions), heading, decisions)
    layout.table(decisions, "yahtzee_game", formats={"luck": "%+.2f", "cost": "%.2f", "value": "%.2f"}, download=False)


def _explain_last_mistake(last: yahtzee.Review) -> None:
    rules, mistake = last.accounts.record.start.rules, last.mistakes[0]
    if inside := layout.folded(f"Why “{mistake.best}” was better", "why"):
        with inside:
            st.markdown(_why_not(rules, mistake))


def why(rules: Rules, card: Card, dice: Dice, rerolls: int, best: Move, other: Move, whose: str = "") -> str:
    """How far one move is ahead of another, and where those points come from."""
    split = solved.reasons(rules).why(card, dice, rerolls, best, other)
    decimals = 2 if other.cost >= 0.05 else 4
    upper = round(split.upper_bonus, decimals)
    extra = round(split.yahtzee_bonuses, decimals)
    boxes = round(round(other.cost, decimals) - upper - extra, decimals)  # so that the rounded parts add up
    parts = {"the upper bonus": upper, f"{yahtzee.sheet_of(rules).title} bonuses": extra, "the boxes": boxes}
    listed = words.listing([f"{points:+.{decimals}f} from {source}" for source, points in parts.items() if points])
    beats = f"“{best}” beats {whose}“{other}”"
    if not listed:
        return f"{beats} by less than 0.0001 expected points."
    return f"{beats} by **{other.cost:.{decimals}f}** expected points: {listed}."


def _show_figures(now: Scene) -> None:
    start, luck, skill, corrections = _rounded_parts(now)
    parts = [
        Figure("Expected at the start", f"{start:.2f}"),
        Figure("Luck of the dice", f"{luck:+z.2f}"),
        Figure("Your mistakes", f"{skill:+z.2f}"),
    ]
    if now.review.accounts.shifts:
        parts.append(Figure("Corrections", f"{corrections:+z.2f}"))
    how_many = "three" if len(parts) == 3 else "four"
    add_up = f"The first {how_many} add up to your {now.card.score}."
    layout.section("Review", f"In points, judged by the best play. {add_up}")
    layout.figures(*parts, Figure("Mean loss a decision", f"{now.review.mean_cost:.2f}"))


def _rounded_parts(now: Scene) -> tuple[float, float, float, float]:
    """The start, luck, skill and corrections to two decimals, with the rounding put on the luck so that they add up."""
    start = round(now.review.start, 2)
    skill = -round(now.review.cost, 2)
    corrections = round(now.review.accounts.corrections, 2)
    luck = now.card.score - start - skill - corrections
    return start, luck, skill, corrections


def _review_of_last_decision(now: Scene) -> yahtzee.Review | None:
    decisions = [(before, event) for before, event, _ in now.record.steps() if isinstance(event, Keep | Score)]
    if not decisions:
        return None
    before, event = decisions[-1]
    return latest(
        "last decision", (before, event), lambda: yahtzee.review_record(Record(before, (event,)), solved.solitaire)
    )


def _judged(played: Move) -> str:
    if played.cost:
        return f"“{played}” cost {words.number(played.cost)} points (exact)."
    return f"“{played}” was the best move."


def _why_not(rules: Rules, verdict: Verdict) -> str:
    card = verdict.scorecard.card(rules)
    return why(rules, card, verdict.dice, verdict.rerolls, verdict.best, verdict.played, whose="your ")


def _mistake(now: Scene, step: Step[Position, Event]) -> str:
    """Its link opens in a tab of its own, so that the review stays."""
    rules, verdict = step.before.rules, now.review.verdict_on(step)
    where = f"Turn {step.turn}, roll {3 - verdict.rerolls}: {spelled(verdict.dice)}"
    return f"1. **{where}.** {_why_not(rules, verdict)} [Try it again]({_link_to(rules, verdict, now.seed)})"


def _link_to(rules: Rules, verdict: Verdict, seed: int | None) -> str:
    """A game that starts at this decision, under the rules that it was made by, and with the same dice to come."""
    start = Position(rules).with_player(0, Player(verdict.scorecard, verdict.dice, verdict.rerolls))
    address = controls.VIEW.entry("coach") | JUDGE.entry(True) | GAME.entry(Record(start))
    if seed is not None:
        address |= SOURCE.entry("app") | SEED.entry(seed)
    return f"yahtzee?{urlencode(address)}"
