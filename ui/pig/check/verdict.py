"""The verdict on a student's result, in words and as a chart."""

import math
from collections.abc import Iterable
from functools import partial

import streamlit as st

from engine import pig
from engine.charts import pig_house
from engine.pig import Hypothesis
from ui import chart, controls, layout, words
from ui.pig import programs, scenarios
from ui.pig.parameters import threshold_for
from ui.share import Heading

from .questions import Evidence

STATISTICS = {"turns": "Mean turns", "turn_score": "Mean turn score", "win_rate": "The first player's win rate"}
METHOD = r"""
Each program, correct or with one slip, is solved exactly. The p-value is twice the chance that the mean of $n$ of its
results lands as far out as yours, on your side:

$$
p = 2 \min\big(P(\bar X_n \le \text{high}),\ P(\bar X_n \ge \text{low})\big)
$$

where low and high are the ends of what rounds to your digits. It comes from the exact distribution of the sum (binomial
for a win rate), or from the normal curve for a large sample. Given every result, a chi-squared test of their shape is
added. A rounded share is taken as the count nearest to the expected one that rounds to it. A program fits unless
$p < 0.002$, so a correct one is called wrong at most once in 500 checks.
"""


def show(check: pig.Check, statistic: str, *, is_example: bool) -> None:
    """While the link hides the answer, the verdict gives no exact figure."""
    subject = "This example" if is_example else "Your result"
    layout.finding(_verdict(check, subject, statistic, controls.REVEAL.get()))
    st.caption(_assumed(check, statistic))
    for slip in check.explanations:
        if len(slip.thresholds) == 1:
            threshold = slip.thresholds[0]
            hold_there = partial(threshold_for(check.rules).set, threshold)
            controls.button(f"Check it as holding at {threshold}", "rehold", hold_there)


def offer_to_reveal() -> None:
    controls.button("Show the exact answer", "show_answer", controls.REVEAL.clear, icon=":material/visibility:")


def picture(check: pig.Check, statistic: str, evidence: Evidence) -> None:
    """Only a mean is short enough to go into a link, or into a program."""
    table = check.frame()
    heading = Heading("Your result beside a program that…", scenarios.described(check.rules))
    is_a_mean = isinstance(evidence.reported, str)
    chart.show(
        pig_house.programs_plot(table, (check.low, check.high), STATISTICS[statistic]),
        heading,
        partial(table.assign, yours_from=check.low, yours_to=check.high),
        python=partial(_program, check, statistic, evidence, heading) if is_a_mean else None,
        can_be_guessed=True,
    )
    bars = f"A bar holds 99.8% of such a program's results from a sample of {check.games:,}."
    st.caption(bars if is_a_mean else f"{bars} A link to this page does not hold your results.")
    layout.folded_table(table, {"exact_mean": "%.6f", "margin": "%.2g", "p_value": "%.2g"})


def caveats(check: pig.Check) -> None:
    notes = _caveats(check)
    if notes and (inside := layout.folded("What this cannot tell")):
        inside.markdown("\n".join(f"- {note}" for note in notes))


def _program(check: pig.Check, statistic: str, evidence: Evidence, heading: Heading) -> str:
    strategies = [f"pig.HoldAt({each.threshold}, stop_at_target={each.stop_at_target})" for each in check.strategies]
    players = ", ".join(f"{role}={each}" for role, each in zip(("strategy", "opponent"), strategies, strict=False))
    code = f"""
        check = pig.check({evidence.reported!r}, rules, games={check.games}, statistic="{statistic}", {players})
        table = check.frame()
        print(table.to_string())
        chart = altair.Chart(table).mark_point().encode(x="exact_mean", y=altair.Y("program", sort=None), color="fits")
    """
    return "import altair\n" + programs.whole(check.rules, code, heading)


def _verdict(check: pig.Check, subject: str, statistic: str, is_revealed: bool) -> str:
    def figure(program: Hypothesis) -> str:
        if statistic == "win_rate":
            return words.percent(program.mean, 4)
        return words.number(program.mean, 4) if program.mean >= 0.01 else f"{program.mean:.3g}"

    p_value = check.correct.p_value
    odds = "p < 0.0001" if p_value < 1e-4 else f"p = {p_value:.2g}"
    answer = f"the exact answer, {figure(check.correct)} ({odds})" if is_revealed else "the exact answer"
    if check.fits:
        caveat = " But it is too little evidence to rule out every slip." if check.not_ruled_out else ""
        return f"**{subject} fits** {answer}.{caveat}"
    misfit = f"**{subject} does not fit** {answer}."
    if not check.explanations:
        return f"{misfit} None of the usual slips explains it. Are the rules and the threshold here your program's?"
    causes = []
    for slip in check.explanations:
        has_one_mean = not slip.alternatives  # unlike "holds at another threshold, 17 or 27"
        cause = f"**{slip.description}**"
        if is_revealed and has_one_mean:
            cause += f" ({figure(slip)})"
        causes.append(cause)
    return f"{misfit} It does fit a program that {words.listing(causes, 'or')}."


def _assumed(check: pig.Check, statistic: str) -> str:
    """What the verdict took the program to have played."""
    first, last = check.strategies[0], check.strategies[-1]
    rules = words.plain(scenarios.described(check.rules))
    if statistic == "turn_score":
        sample = f"{words.count(check.games, 'turn')}, each from a score of 0"
    else:
        sample = words.count(check.games, "game")
    if statistic == "win_rate":
        holding = f"the first player holds at {first.threshold:,} and the second at {last.threshold:,}"
    else:
        holding = f"it holds at {first.threshold:,}"
    finish = "or on reaching the target" if first.stop_at_target else "even past the target"
    return f"This assumes {sample} ({rules}), and that {holding}, {finish}. The sidebar changes the play and the rules."


def _caveats(check: pig.Check) -> list[str]:
    """What this evidence cannot tell."""
    notes = []
    for slip in check.not_ruled_out:
        advice = _how_to_tell(slip, check.games)
        notes.append(f"The sample is too small to tell a correct program from one that {slip.description}: {advice}.")
    if len(check.explanations) > 1:
        notes.append(f"The sample is too small to choose among the {len(check.explanations)} slips that fit.")
    if check.invisible:
        notes.append(f"This statistic can never tell a correct program from one that {_any_of(check.invisible)}.")
    for group in _lookalikes(check):
        notes.append(f"This statistic is the same whether a program {_any_of(group)}.")
    return notes


def _how_to_tell(slip: Hypothesis, games: int) -> str:
    if math.isfinite(slip.games_to_tell):
        needed = float(f"{slip.games_to_tell:.2g}")  # to two significant digits
        if needed > games:
            return f"about {needed:,.0f} games would tell"
    return "give more digits or more games"


def _lookalikes(check: pig.Check) -> list[list[Hypothesis]]:
    """Groups of slips that change the statistic, but all in the same way."""
    visible = {slip.slip: slip for slip in check.slips if slip not in check.invisible}
    groups = []
    for name, slip in visible.items():
        group = [visible[other] for other in visible if other == name or other in slip.same_as]
        if slip.same_as and group not in groups:
            groups.append(group)
    return groups


def _any_of(slips: Iterable[Hypothesis]) -> str:
    return words.listing([slip.description for slip in slips], "or")
