"""The tab "I have every result": a paste or a file, and an account of what was read from it."""

from dataclasses import dataclass, field
from functools import partial

import pandas as pd
import streamlit as st

from engine.pig.checking import MAX_GAMES, Reading, Tally, read_printout
from engine.reading.text import require_size
from ui import controls, words
from ui.hosting import cached
from ui.pig import uploads
from ui.state import visit, widgets

_LONGEST_IN_THE_BOX = 200_000  # a browser sends the box's text again with every click, so a longer paste is set aside
_PLURALS = {"turns": "game lengths", "turn_score": "turn scores", "win_rate": "wins"}
_PLACEHOLDERS = {
    "turns": "12, 9, 15, …\nGame 1 took 12 turns\nor a table of counts or shares",
    "turn_score": "0, 22, 0, …\nTurn total: 22\nor a table of counts or shares",
    "win_rate": "1, 0, 1, …\nPlayer 1 wins\nor a table of counts",
}


@dataclass
class _Output:
    """What the visitor has given. It is too long for a link, so it lasts only as long as the visit."""

    pasted: str = ""
    file_name: str = ""
    file: bytes | str = b""
    source: str = "paste"  # or "file": whichever was given last, unless they choose the other
    picks: dict[str, str] = field(default_factory=dict)  # for each statistic
    games: int | None = None

    def paste(self, text: str) -> None:
        if len(text) > _LONGEST_IN_THE_BOX:
            require_size(text)
            self.pasted = ""
            self.open("Your long paste", text)
        else:
            self.pasted = text
            self.use("paste" if text.strip() or not self.file_name else "file")

    def open(self, name: str, contents: bytes | str) -> None:
        self.file_name, self.file = name, contents
        self.use("file")

    def close(self) -> None:
        self.file_name, self.file = "", b""
        self.use("paste")

    def use(self, source: str) -> None:
        self.source, self.picks, self.games = source, {}, None


def ask(statistic: str) -> Tally | None:
    """The results, or None while there are none that can be read."""
    output = visit.kept("printed output", _Output)
    _inputs(output, statistic)
    data = output.file if output.source == "file" else output.pasted
    if output.source == "paste" and not data.strip():
        st.info(
            "Paste what your program printed, just as it is, or open a file of it.", icon=":material/content_paste:"
        )
        return None
    pick = output.picks.get(statistic)
    reading = cached.solve("Reading", read_printout, data, statistic, games=output.games, pick=pick)
    with st.container(border=True, key="what_was_read"):
        _account(reading, statistic)
        with st.container(horizontal=True, vertical_alignment="bottom"):
            if reading.rather:
                controls.shortcut(f"Check them as {_PLURALS[reading.rather]}", "rather", {"statistic": reading.rather})
            _picker(reading, output, statistic)
            _games_box(reading, output, statistic)
        _left_out(reading)
    return reading.tally


def _inputs(output: _Output, statistic: str) -> None:
    key = widgets.bind("pasted", output.pasted, output.paste).key
    st.text_area("What it printed", output.pasted, key=key, placeholder=_PLACEHOLDERS[statistic], height=130)
    with st.container(horizontal=True, vertical_alignment="center"):
        controls.button("Check", "check_results", lambda: None, type="primary")  # leaving the box is what sends it
        uploads.opener("Or open a file", "results_file", output.open)
    with st.container(horizontal=True, vertical_alignment="center"):
        if not output.file_name:
            return
        sources = {"file": words.plain(output.file_name[:60])} | ({"paste": "The box"} if output.pasted.strip() else {})
        key = widgets.bind("checked", output.source, output.use, options=sources).key
        st.radio(
            "Checking", list(sources), list(sources).index(output.source), sources.__getitem__, key, horizontal=True
        )
        controls.button("Close it", "close_file", output.close, type="tertiary", icon=":material/close:")


def _account(reading: Reading, statistic: str) -> None:
    if not (tally := reading.tally):
        can_pick = reading.options and reading.chosen is None
        st.error(words.plain(reading.problem) + " You can pick what to read." * bool(can_pick), icon=":material/block:")
        return
    show = words.percent if statistic == "win_rate" else partial(words.number, decimals=4)
    low, high = map(show, tally.mean_bounds())
    mean = low if low == high else f"from {low} to {high}, as the shares are rounded"
    first, last = reading.lines
    place = f"line {first:,}" if first == last else f"lines {first:,} to {last:,}"
    if reading.first:
        listed = ", ".join(map(str, reading.first)) + ("…" if tally.games > len(reading.first) else ".")
    else:
        rows = sorted(zip(tally.values, tally.counts, strict=True))
        listed = ", ".join(f"{value:,} ({words.count(count, 'time')})" for value, count in rows[:4]) + (
            "…" if len(rows) > 4 else "."
        )
    kind = "a table of shares in " if reading.has_shares else "" if reading.first else "a table of counts in "
    st.markdown(f"Read **{words.count(tally.games, 'result')}** from {kind}{place}: {listed} Their mean is {mean}.")
    for note in reading.notes:
        st.caption(words.plain(note))


def _picker(reading: Reading, output: _Output, statistic: str) -> None:
    options = reading.options
    if len(options) > 1 or (options and reading.chosen is None):

        def pick(option: str | None) -> None:
            output.picks[statistic] = option or ""

        key = widgets.bind("pick", reading.chosen, pick, options=options).key
        index = options.index(reading.chosen) if reading.chosen else None
        st.selectbox("The results are", options, index, key=key, placeholder="Pick a column or a label")


def _games_box(reading: Reading, output: _Output, statistic: str) -> None:
    if reading.has_shares and not reading.stated_games:
        key = widgets.bind("shares_of", output.games, partial(setattr, output, "games")).key
        label = "Turns played" if statistic == "turn_score" else "Games played"
        st.number_input(label, 1, MAX_GAMES, output.games, key=key, placeholder="How many?")


def _left_out(reading: Reading) -> None:
    if reading.left_out:
        example = words.plain(reading.left_out[0].text[:40])
        with st.expander(f"Left out {words.count(reading.lines_left_out, 'line')}, starting with “{example}”"):
            table = pd.DataFrame(reading.left_out, columns=["Line", "Text", "Lines like it"])
            st.dataframe(table, hide_index=True, height=35 * (min(len(table), 8) + 1) + 3)
