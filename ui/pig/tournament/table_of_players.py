"""The view that seats up to ten strategies at one table."""

from collections.abc import Sequence

import pandas as pd
from streamlit.delta_generator import DeltaGenerator

from engine import TooLarge, pig
from engine.charts import pig_versus
from engine.estimate import Estimate
from engine.pig import leaders
from ui import controls, layout, words
from ui.hosting import cached
from ui.pig import field, sidebar
from ui.state.parameters import OneOf, Whole

from . import starting_scores
from .method import METHOD

_USUAL = ("hold-20", "hold-25", "hold-30", "hold-15")  # round the table, and round again
PLAYERS = Whole("players", 4, low=2, high=pig.MAX_PLAYERS)
SEATS = tuple(
    OneOf(f"seat{place + 1}", _USUAL[place % len(_USUAL)], options=field.OPTIONS) for place in range(PLAYERS.high)
)
GAMES = Whole("games", 100_000, low=1_000, high=1_000_000)


def show(rules: pig.Rules, panel: DeltaGenerator) -> None:
    titles = field.titles(rules.minimum_bank)
    with panel:
        players = PLAYERS.slider("Players")
        seats = [f"Seat {place + 1}" for place in range(players)]
        names = [SEATS[place].but(options=titles).select(seat) for place, seat in enumerate(seats)]
        seated = field.chosen(rules, names)
    scores = starting_scores.ask(rules, seats)
    if sidebar.is_guessing(f"At this table of {players}, **which seat does best?**"):
        return

    table = pd.DataFrame({"seat": [f"{seat}. {titles[name]}" for seat, name in enumerate(names, start=1)]})
    labels = [words.plain(titles[name]) for name in names]
    try:
        chances = cached.solve("Solving the table", field.exact_table, seated, scores)
        table["chance"] = chances
        finding = _best_seats(labels, chances)
    except TooLarge:
        with panel:
            games = GAMES.scale("Games")
            seed = controls.seed()
        estimates = cached.solve("Simulating the table", field.simulated_table, seated, scores, games, seed)
        table["chance"] = [each.mean for each in estimates]
        table["margin"] = [each.margin for each in estimates]
        finding = _best_simulated_seats(labels, estimates)
        finding += f" This table is too large to solve. {words.simulated(estimates[0])}."

    layout.finding(finding + starting_scores.note(scores))
    layout.chart(pig_versus.chance_bars(table, "seat"))
    layout.table(table, "table", formats={"chance": "percent", "margin": "percent"})
    layout.method(METHOD)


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
