"""The board: a class's guesses and games, and once it is revealed, the theory beside them.

Whatever is hidden is left out of the tables, so that no chart, tooltip or download can hold it.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial

import pandas as pd
import streamlit as st

from engine.budget import Budget, Progress
from engine.charts import classroom as charts
from engine.charts.plot import Plot
from engine.numerics.arrays import Floats
from engine.pig import classroom
from engine.pig.classroom import Entry, Lesson, Theory
from ui import chart, layout, words
from ui.hosting import cached
from ui.share import Heading
from ui.state.visit import Address

from . import findings, settings

_NOTICED = 0.005  # a share of the exact histogram that is worth a word if it lies off the chart
_METHOD = r"""
The best play may hold at a different total in each position, so it does a little better than any one threshold. Every
position has a value $V$: the mean result with the best play from there. A decision and a throw each change it:

$$
\text{skill} = V(\text{chosen}) - V(\text{best}), \qquad \text{luck} = V(\text{after the throw}) - V(\text{roll})
$$

Over a game they add up to its result less the mean of the best play. Luck averages 0 whatever a pupil does. A sheet has
no moves, so there skill is the threshold's exact mean less that of the best play, and luck is the rest.

With $n_k$ of the $N$ games played by pupils whose threshold is $k$, the exact histogram is the mixture
$\sum_k \frac{n_k}{N} P(\text{result} \mid \text{hold at } k)$. In a race, each holds sooner if that reaches the target.
"""


@dataclass(frozen=True)
class Board:
    """`games` has a row for each game. Thresholds `are_guesses` in a room, where pupils then play as they like."""

    lesson: Lesson
    games: pd.DataFrame
    theory: Theory | None
    exact: Floats | None
    are_guesses: bool

    @classmethod
    def of(cls, lesson: Lesson, entries: Sequence[Entry], *, is_revealed: bool, are_guesses: bool) -> "Board":
        if not is_revealed:
            return cls(lesson, classroom.games_table(entries), None, None, are_guesses)
        theory = cached.solve("Solving the game", classroom.theory_of, lesson)
        nameless = tuple(entry._replace(name="") for entry in entries)  # a remembered result outlives its room
        judged, exact = cached.solve("Telling luck from skill", beside_the_theory, theory, nameless)
        games = judged.assign(name=[entries[number - 1].name for number in judged.entry])
        return cls(lesson, games, theory, exact, are_guesses)

    @cached_property
    def pupils(self) -> pd.DataFrame:
        return classroom.pupils_table(self.games)

    @cached_property
    def results(self) -> list[int]:
        return self.games.result.dropna().tolist()

    def labelled(self, table: pd.DataFrame) -> pd.DataFrame:
        """With the lesson's own words for its columns."""
        threshold = "guess" if self.are_guesses else "threshold"
        names = {"threshold": threshold, "threshold_mean": f"mean_of_{threshold}", "result": f"{self.lesson.unit}s"}
        return table.drop(columns="entry", errors="ignore").rename(columns=names)


def beside_the_theory(
    theory: Theory, entries: tuple[Entry, ...], *, budget: Budget, progress: Progress
) -> tuple[pd.DataFrame, Floats]:
    """The games with their luck and skill, and their exact histogram."""
    games = classroom.with_theory(entries, theory, progress)
    thresholds = [entry.threshold for entry in entries for _ in entry.games]
    return games, classroom.exact_results(theory.lesson, thresholds, progress)


def summary(board: Board, pupils: int) -> None:
    said = [findings.so_far(board.games, pupils, board.lesson)]
    if board.theory:
        said.append(findings.best(board.theory))
        if board.results:
            said.append(findings.split(board.games, board.theory, "The class"))
    layout.finding("\n\n".join(said))


def download(board: Board) -> None:
    """A row for each game, with the names."""
    layout.download_csv(lambda: board.labelled(board.games), "classroom")


def pictures(board: Board, shared: Address, *, has_names: bool) -> None:
    """Share offers the address `shared`, in place of the page's own."""
    if board.games.empty:
        return
    pupils = board.pupils if has_names else board.pupils.drop(columns="name")
    dots = pupils[pupils.games > 0]
    drawn = [_guesses(board)]
    if board.results:
        drawn += [_games(board), _dots(board, dots)]
        if board.theory:
            drawn.append(_luck_and_skill(board, dots))
    places = [*st.columns(2), *st.columns(2)]
    for place, picture in zip(places, drawn, strict=False):
        with place:
            heading = Heading(picture.title, settings.rules_line(board.lesson), picture.note)
            chart.show(picture.plot, heading, picture.table, address=shared)
            st.caption(picture.note)


def table(board: Board) -> None:
    """A row for each pupil, by name. Once the theory is revealed, the most skilful come first."""
    if board.games.empty:
        return
    pupils = board.pupils
    if board.theory:
        pupils = pupils.sort_values("skill", ascending=board.theory.sign < 0, kind="stable")
    shown = board.labelled(pupils)
    formats = dict.fromkeys(shown.select_dtypes(float).columns, "%.2f") | {"luck": "%+.2f", "skill": "%+.2f"}
    st.markdown("**Each pupil's averages**")
    layout.table(shown, "pupils", formats=formats, rows=15, download=False)


def method(board: Board) -> None:
    if board.theory:
        layout.method(_METHOD)


@dataclass(frozen=True)
class _Picture:
    title: str
    plot: Plot
    table: pd.DataFrame | Callable[[], pd.DataFrame]
    note: str


def _guesses(board: Board) -> _Picture:
    best = board.theory.best_threshold if board.theory else None
    plot = charts.guesses_plot(board.pupils.threshold, best)
    counts = plot.tables["bars"].drop(columns="last").rename(columns={"first": "threshold"})
    title = "The guesses" if board.are_guesses else "The thresholds"
    note = f"The middle one is {board.pupils.threshold.median():,g}."
    return _Picture(title, plot, counts if best is None else counts.assign(best=best), note)


def _games(board: Board) -> _Picture:
    bars = classroom.bars(board.results, board.exact)
    least, most = min(board.results), max(board.results)
    span = f"From {least:,} to" if least < most else "Every game so far:"
    note = f"{span} {words.count(most, board.lesson.unit)}."
    if board.theory:
        kept_to = "had each pupil kept to their guess" if board.are_guesses else "for the class's own thresholds"
        note = f"The line is the exact histogram, {kept_to}."
        if (off_the_chart := 1 - bars.expected.sum() / len(board.results)) > _NOTICED:
            note += f" {words.percent(off_the_chart, 0)} of it lies off the chart."
    if board.lesson.same_dice and board.are_guesses:
        note += " All had the same dice, so these games are more alike than separate ones would be."
    return _Picture("The games", charts.games_plot(bars, _axis(board)), bars, note)


def _dots(board: Board, dots: pd.DataFrame) -> _Picture:
    dots = dots.filter(["name", "threshold", "games", "result"])
    note = "A dot is a pupil's average, at their threshold."
    if board.are_guesses:
        note = "A dot is a pupil's average. It stands at their guess, however they then played."
    curve = None
    if board.theory:
        curve = charts.curve_to_draw(board.theory.curve(), dots, board.theory.best_threshold)
        note += " The line is each threshold's exact average."
    title = "Pupils on the threshold curve" if board.theory else "Pupils by threshold"
    plot = charts.dots_plot(dots, curve, _axis(board))
    return _Picture(title, plot, partial(pd.concat, plot.tables.values(), ignore_index=True), note)


def _luck_and_skill(board: Board, dots: pd.DataFrame) -> _Picture:
    dots = dots.filter(["name", "threshold", "games", "luck", "skill"])
    luck, skill = (words.number(dots[part].abs().mean()) for part in ("luck", "skill"))
    note = (
        f"Luck moved a pupil's average by {luck} {board.lesson.unit}s, one way or the other, and skill by {skill}. "
        f"The best play has a skill of 0, and {'more points are' if board.lesson.rounds else 'fewer turns are'} better."
    )
    return _Picture("Luck and skill", charts.luck_and_skill_plot(dots, _axis(board)), dots, note)


def _axis(board: Board) -> str:
    return f"{board.lesson.unit.title()}s"
