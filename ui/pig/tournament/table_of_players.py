"""The view that seats up to ten strategies at one table."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import pandas as pd
from streamlit.delta_generator import DeltaGenerator

from engine import TooLarge, pig
from engine.charts import pig_versus
from engine.estimate import Estimate
from engine.pig import leaders
from ui import chart, controls, guess, layout, words
from ui.hosting import cached
from ui.pig import field, guesses
from ui.share import Heading
from ui.state.parameters import OneOf, Whole

from . import program, starting_scores
from .method import METHOD

_USUAL = ("hold-20", "hold-25", "hold-30", "hold-15")  # round the table, and round again
PLAYERS = Whole("players", 4, low=2, high=pig.MAX_PLAYERS)
SEATS = tuple(
    OneOf(f"seat{place + 1}", _USUAL[place % len(_USUAL)], options=field.OPTIONS) for place in range(PLAYERS.high)
)
GAMES = Whole("games", 100_000, low=1_000, high=1_000_000)

_DRAWING = """
        rows = [{"seat": seat, "chance": chance} for seat, chance in zip(strategies, chances)]
        print(*(f"{chance:.2%}" for chance in chances))
        chart = altair.Chart(altair.Data(values=rows)).mark_bar().encode(x="chance:Q", y=altair.Y("seat:N", sort=None))
"""


class _Outcome(NamedTuple):
    """The seats' chances as `columns` of a table, what the page and a saved picture say of them, and their Python."""

    columns: dict[str, list[float]]
    finding: str
    note: str
    code: str


def show(rules: pig.Rules, panel: DeltaGenerator) -> None:
    titles = field.titles(rules.minimum_bank)
    control, answer = layout.control_and_answer()
    with control:
        players = PLAYERS.slider("Players")
    with panel:
        seats = [f"Seat {place + 1}" for place in range(players)]
        names = [SEATS[place].but(options=titles).select(seat) for place, seat in enumerate(seats)]
        seated = field.chosen(rules, names)
        scores = starting_scores.ask(rules, seats)
    labels = [words.plain(titles[name]) for name in names]
    rows = [f"{seat}. {titles[name]}" for seat, name in enumerate(names, start=1)]

    options = {str(seat): words.plain(row) for seat, row in enumerate(rows, start=1)}
    asked = f"At this table of {players}, **which seat does best?**{starting_scores.note(scores)}"
    question = guess.Pick(asked, options, about=seated)
    with answer:
        if question.is_asked():
            return
        try:
            outcome = _solved(seated, scores, labels)
        except TooLarge:
            outcome = _simulated(seated, scores, labels, panel)
        finding = outcome.finding + starting_scores.note(scores)
        if guessed := question.made():
            chances = outcome.columns["chance"]
            finding += " " + guesses.beside_the_best(f"seat {guessed}", chances[int(guessed) - 1], max(chances))
        layout.finding(finding)

    table = pd.DataFrame({"seat": rows, **outcome.columns})
    heading = Heading("Each seat's chance", starting_scores.settings(rules, scores), outcome.note)
    chart.show(
        pig_versus.chance_bars_plot(table, "seat"),
        heading,
        table,
        python=partial(program.whole, seated, rows, outcome.code + _DRAWING, heading),
        can_be_guessed=True,
    )
    layout.folded_table(table, {"chance": "percent", "margin": "percent"})
    layout.method(METHOD)


def _solved(seated: field.Field, scores: tuple[int, ...], labels: Sequence[str]) -> _Outcome:
    chances = cached.solve("Solving the table", field.exact_table, seated, scores)
    code = f"""
        chances = pig.match(list(strategies.values()), rules).chances({scores})"""
    return _Outcome({"chance": list(chances)}, _best_seats(labels, chances), "Exact", code)


def _simulated(seated: field.Field, scores: tuple[int, ...], labels: Sequence[str], panel: DeltaGenerator) -> _Outcome:
    with panel:
        games = GAMES.scale("Games")
        seed = controls.seed()
    estimates = cached.solve("Simulating the table", field.simulated_table, seated, scores, games, seed)
    columns = {"chance": [each.mean for each in estimates], "margin": [each.margin for each in estimates]}
    note = words.simulated(estimates[0])
    finding = f"{_best_simulated_seats(labels, estimates)} This table is too large to solve. {note}."
    code = f"""
        estimates = pig.simulate_match(list(strategies.values()), rules, scores={scores}, games={games}, seed={seed})
        chances = [each.mean for each in estimates]"""
    return _Outcome(columns, finding, note, code)


def _best_seats(labels: Sequence[str], chances: Sequence[float]) -> str:
    best = leaders(chances)
    share = f"**{words.percent(max(chances))}** of games (exact)"
    if len(best) == 1:
        return f"**Seat {best[0] + 1}** ({labels[best[0]]}) does best, winning {share}."
    return f"**Seats {words.listing([seat + 1 for seat in best])}** tie for best, each winning {share}."


def _best_simulated_seats(labels: Sequence[str], estimates: Sequence[Estimate]) -> str:
    """A seat does best only if its interval is clear of every other's."""
    leader = max(estimates, key=lambda each: each.mean)
    close = [seat for seat, each in enumerate(estimates) if each.mean + each.margin >= leader.mean - leader.margin]
    share = f"**{words.with_margin(leader, as_percent=True)}** of games"
    if len(close) == 1:
        return f"**Seat {close[0] + 1}** ({labels[close[0]]}) does best, winning {share}."
    return f"**Seats {words.listing([seat + 1 for seat in close])}** are too close to call. The highest won {share}."
