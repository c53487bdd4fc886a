"""The sentences, tables and lesser charts of pages/sample_paths.py."""

from collections.abc import Collection, Mapping
from functools import partial

import pandas as pd
import streamlit as st

from engine import pig
from engine.charts.pig_solo import MAX_THROWS, paths_compared_plot, throws_plot
from engine.estimate import Estimate
from engine.numerics.arrays import Ints
from ui import chart, guess, layout, words
from ui.hosting import cached
from ui.share import Heading
from ui.views.paths import Games, took, turns_of

from . import chart_tables, compare, lengths, programs, scenarios
from .scenarios import Scenario

METHOD = r"""
Each game has its own random stream, made from the seed and the game's number. So it stays the same however many games
you ask for, and it is the same game on the Histogram page.

The bands are not simulated. With $q_n(s)$ the chance of score $s$ after $n$ turns,

$$
q_{n + 1}(s') = \sum_s q_n(s)\, P(\text{a turn from } s \text{ ends on } s')
$$

and a finished game stays at the target.
"""
_SAME_LUCK = (
    "The bold lines are game {}. Every scenario has the same luck in it: each turn draws the same random number, so "
    "under the same rules, a turn that busts on its way to one total busts on its way to any higher one."
)


def finding(current: Scenario, turns: Ints, seed: int, exact_mean: float, guessed: float | None) -> str:
    sentences = [
        f"Holding at {current.number:,}, {took(turns)} (simulated, seed {seed}).",
        f"The exact mean is **{words.number(exact_mean)}**.",
    ]
    if guessed is not None:
        sentences.append(guess.beside(guessed, exact_mean, "turns"))
    return " ".join(sentences)


def heading(shown: Collection[Scenario], games: Games) -> Heading:
    return games.heading(scenarios.in_common(shown))


def program(current: Scenario, games: Games, heading: Heading) -> str:
    code = f"""
        strategy = {current.python}
        paths = pig.score_paths(strategy, rules, games={games.number}, seed={games.seed})
        turns = [len(path) - 1 for path in paths]
        print(min(turns), max(turns), f"{{pig.turns_to_target(strategy, rules).mean:.2f}}")
        bands = pig.score_quantiles(strategy, rules, max(turns), charts.LEVELS)
        chart = charts.sample_paths(paths, rules.target, bands=bands, chosen={games.followed})
    """
    return programs.whole(current.rules, code, heading)


def compared(current: Scenario, shown: Mapping[str, Scenario], games: Games) -> None:
    """Draw several scenarios' games."""
    number, seed, followed = games

    def play(scenario: Scenario) -> list[Ints]:
        strategy = compare.strategy(scenario)
        return cached.solve("Playing the games", pig.score_paths, strategy, scenario.rules, games=number, seed=seed)

    played = compare.each(shown, play)
    shown = {name: shown[name] for name in played}
    targets = [scenario.rules.target for scenario in shown.values()]
    title = heading(shown.values(), games)
    code = f"""
        games = {{name: pig.score_paths(*each, games={number}, seed={seed}) for name, each in scenarios.items()}}
        for name, each in scenarios.items():
            print(name, f"{{pig.turns_to_target(*each).mean:.4f}}")
        chart = charts.paths_compared(games, {targets}, chosen={followed})
    """
    chart.show(
        paths_compared_plot(played, targets, chosen=followed),
        title,
        partial(chart_tables.paths_compared, played, targets),
        is_main=True,
        compare=partial(compare.button, current),
        python=partial(programs.whole, shown, code, title),
        can_be_guessed=True,
    )
    st.caption(_SAME_LUCK.format(followed))

    rows = []
    for name, paths in played.items():
        turns = turns_of(paths)
        rows.append((name, turns[followed - 1], words.with_margin(Estimate.of(turns, seed)), lengths.mean(shown[name])))
    table = pd.DataFrame(rows, columns=["scenario", f"turns_in_game_{followed}", "simulated_mean", "exact_mean"])
    layout.table(table, "compared", formats={"exact_mean": "%.4f"}, download=False)


def throw_by_throw(current: Scenario, games: Games) -> None:
    """The game that is followed, folded."""
    inside = layout.folded("Throw by throw")
    if not inside:
        return
    with inside, layout.refusals():
        game = games.followed - 1
        throws = cached.call(pig.replay, compare.strategy(current), current.rules, game=game, seed=games.seed)
        settings = f"{scenarios.in_common([current])}, game {games.followed}"
        title = Heading("One game, throw by throw", settings, f"Simulated: seed {games.seed}")
        code = f"""
            throws = pig.replay({current.python}, rules, game={game}, seed={games.seed})
            print(len(throws))
            chart = charts.throws(throws)
        """
        chart.show(
            throws_plot(throws),
            title,
            throws.assign(throw_of_the_game=throws.index + 1),
            python=partial(programs.whole, current.rules, code, title),
        )
        st.caption(_about_the_throws(len(throws), games.followed))
        layout.table(throws, "throws", download=False)


def _about_the_throws(throws: int, followed: int) -> str:
    sentences = [f"Game {followed} took {words.count(throws, 'throw')}."]
    if throws > MAX_THROWS:
        sentences.append(f"The last {MAX_THROWS:,} are drawn.")
    sentences.append("A bar is the points at stake, and a cross is a throw that ended the turn.")
    return " ".join(sentences)
