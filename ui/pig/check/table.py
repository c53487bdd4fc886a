"""The tab "A table": somebody's policy or values, marked cell by cell."""

from dataclasses import dataclass
from functools import partial

import pandas as pd
import streamlit as st

from engine import pig
from engine.charts import pig_marks
from engine.charts.pig_maps import RollMap
from ui import chart, controls, layout, uploads, words
from ui.hosting import cached
from ui.pig import scenarios
from ui.share import Heading
from ui.state import visit
from ui.state.parameters import Flag, Whole
from ui.views.derived import drawn_from

from . import verdict

AGAINST = Whole("against", 0, low=0, high=pig.MAX_TARGET)
EXAMPLE = Flag("example", False)
_EXAMPLES_THRESHOLD = 20
_FORMATS = """
Open what your solver wrote, as CSV or text. It may be:

- **Moves**, with the columns `score`, `opponent`, `turn_total` and `move`, which is roll or hold.
- **Chances of winning**, with `value` in place of `move`.
- **A grid of totals to hold at**, with a row for each of your scores and a column for each of the opponent's.
"""
METHOD = r"""
The game is solved exactly, and each cell in which there is a choice is set beside the answer. A move is wrong if it
gives up more than 0.000001, so a tie is right either way. A value may be out by that much, and by its rounding. A total
to hold at is right if it is the first at which holding is best.

The cost comes from playing the table exactly against optimal play, from each seat. A table of values plays the turn
that is best by its own values for the starts of turns:

$$
P(x, y) = \max_{\text{plans}} \ \mathbb{E}\big[1 - P(y, \text{the score that the turn ends on})\big]
$$

Wrong values are put through that recurrence, and through the usual slips. If no slip fits, the diagnosis is a rule of
thumb. Short games settle first, so an unfinished iteration's errors fade by degrees towards the end of the game. Those
of a wrong recurrence are there to the very end, or start all at once.
"""


@dataclass
class _Given:
    """It is too long for a link, so it lasts only as long as the visit. The contents are dropped once they are read."""

    name: str = ""
    contents: bytes | None = None
    table: pig.Table | None = None

    def open(self, name: str, contents: bytes) -> None:
        self.close()
        self.name = name
        self.contents = contents

    def close(self) -> None:
        self.name = ""
        self.contents = self.table = None
        EXAMPLE.clear()
        AGAINST.clear()


def show(rules: pig.Rules) -> None:
    given = visit.kept("table to mark", _Given)
    is_example = EXAMPLE.get()
    _inputs(given, f"An example, which always holds at {_EXAMPLES_THRESHOLD}" if is_example else given.name)
    if given.contents is not None:
        given.table = cached.solve("Reading", pig.read_table, given.contents)
        given.contents = None
    table = _example(rules) if is_example else given.table
    if table is None:
        st.info(_FORMATS)
        return

    mark = cached.solve("Marking", pig.mark, table, rules)
    if not controls.REVEAL.get():
        layout.finding(f"**{mark.verdict.capitalize()}.**")
        verdict.offer_to_reveal()
        return
    layout.finding(f"**{mark.verdict.capitalize()}.** {words.plain(mark.reason)}")
    if not mark.is_right:
        wrong = mark.frame()
        if mark.marked == "values":
            _wrong_values(wrong, rules)
        else:
            _wrong_moves(wrong, rules, mark.players)
        worst_first = partial(_worst_first, wrong)
        layout.folded_table(worst_first, {"error": "%.3g"}, "Every wrong cell", file_name="wrong-cells")
    layout.method(METHOD)


def _worst_first(wrong: pd.DataFrame) -> pd.DataFrame:
    return wrong.sort_values("error", key=abs, ascending=False)


def _example(rules: pig.Rules) -> pig.Table:
    everywhere = f"0-{rules.target - 1}"
    return cached.solve("Reading", pig.read_table, f"score,{everywhere}\n{everywhere},{_EXAMPLES_THRESHOLD}")


def _inputs(given: _Given, name: str) -> None:
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        uploads.opener("Open a table", "table_file", given.open, limit=pig.MAX_TABLE_BYTES)
        if name:
            st.caption(words.plain(name[:60]), width="content")
            controls.button("Close it", "close_table", given.close, type="tertiary", icon=":material/close:")
        else:
            controls.button("Try an example", "example_table", partial(EXAMPLE.set, True), type="tertiary")


def _wrong_moves(wrong: pd.DataFrame, rules: pig.Rules, players: int) -> None:
    """For two players, the map is against one of the opponent's scores: at first, that of the worst cell."""
    settings = scenarios.described(rules)
    solution: pig.Solution
    opponents: tuple[int, ...] = ()
    if players == 1:
        solution = cached.solve("Solving", pig.solve_solitaire, rules)
    else:
        solution = cached.solve("Solving", pig.solve_race, rules)
        at_the_worst = int(wrong.opponent.iloc[wrong.error.argmax()])
        opponent = AGAINST.but(default=at_the_worst, high=rules.target - 1).slider("The opponent's score")
        opponents = (opponent,)
        settings += f", against {opponent:,}"
        wrong = wrong[wrong.opponent == opponent]
    best = drawn_from(solution, RollMap.of, opponents)
    chart.show(pig_marks.wrong_moves_plot(best, wrong), Heading("Wrong moves, over optimal play", settings), wrong)
    if wrong.empty:
        st.caption("No move is wrong against this score.")
    else:
        count = words.count(len(wrong), "wrong move")
        drawn = f" The worst {pig_marks.MAX_CELLS:,} are drawn." if len(wrong) > pig_marks.MAX_CELLS else ""
        st.caption(f"This map has {count}, and the ring is on the worst.{drawn} A link does not hold your table.")


def _wrong_values(wrong: pd.DataFrame, rules: pig.Rules) -> None:
    blocks = pig_marks.largest_errors(wrong, rules.target)
    heading = Heading("The largest error at each pair of scores", scenarios.described(rules))
    chart.show(pig_marks.wrong_values_plot(blocks, rules.target), heading, blocks)
    st.caption("Where it is blank, every value is right. A link does not hold your table.")
