"""The tab "Every result": a paste or a file, and an account of what was read from it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial

import streamlit as st

from engine.pig.checking import MAX_GAMES, Reading, Tally, read_printout
from engine.reading.text import require_size
from ui import controls, uploads, words
from ui.hosting import cached
from ui.state import visit, widgets

from . import questions
from .questions import Assumption, Evidence

_LONGEST_IN_THE_BOX = 200_000  # a browser sends the box's text again with every click, so a longer paste is set aside
_RESULTS_LISTED = 12
_ROWS_LISTED = 4
_PLACEHOLDERS = {
    "turns": "12, 9, 15, …\nGame 1 took 12 turns\nor a table of counts or shares",
    "turn_score": "0, 22, 0, …\nTurn total: 22\nor a table of counts or shares",
    "win_rate": "True, False, …\nPlayer 1 wins\nor a table of counts",
}


@dataclass
class _Printout:
    """A paste or a file, with the visitor's answers to the questions about it."""

    contents: bytes | str = ""
    name: str = ""  # of a file
    labels: dict[str, str] = field(default_factory=dict)  # the answers so far, for each statistic
    overruled: set[str] = field(default_factory=set)  # the settings that the text states, and the visitor denies

    def forget_answers(self) -> None:
        self.labels.clear()
        self.overruled.clear()


@dataclass
class _Output:
    """What the visitor has given. It is too long for a link, so it lasts only as long as the visit."""

    pasted: _Printout = field(default_factory=_Printout)
    file: _Printout | None = None
    source: str = "paste"  # or "file": whichever was given last, unless they choose the other
    games: int | None = None  # that a table of shares is from

    @property
    def checked(self) -> _Printout:
        return self.file if self.file and self.source == "file" else self.pasted

    @property
    def has_paste(self) -> bool:
        return bool(self.pasted.contents.strip())

    def paste(self, text: str) -> None:
        if len(text) > _LONGEST_IN_THE_BOX:
            require_size(text)
            self.pasted = _Printout()
            self.open("Your long paste", text)
            return
        self.pasted = _Printout(text)
        self.use("file" if self.file and not self.has_paste else "paste")

    def open(self, name: str, contents: bytes | str) -> None:
        self.file = _Printout(contents, name)
        self.use("file")

    def close(self) -> None:
        self.file = None
        self.use("paste")

    def use(self, source: str) -> None:
        self.source = source

    def set_games(self, games: int | None) -> None:
        self.games = games


def ask(statistic: str, assumed: Sequence[Assumption]) -> Evidence | None:
    """The results, or None while the reading is not sure."""
    output = visit.kept("printed output", _Output)
    _inputs(output, statistic)
    if not output.file and not output.has_paste:
        st.info(
            "Paste what your program printed, just as it is, or open a file of it.", icon=":material/content_paste:"
        )
        return None

    printout = output.checked
    label = printout.labels.get(statistic)
    reading = cached.solve("Reading", read_printout, printout.contents, statistic, label, games=output.games)

    def answer(chosen: str) -> None:
        printout.labels[statistic] = chosen

    evidence = None
    with st.container(key="what_was_read", gap="xsmall"):
        if reading.tally:
            st.caption(_account(reading, reading.tally, statistic))
            if not questions.about_settings(reading.settings, assumed, printout.overruled):
                evidence = Evidence(reading.tally)
        else:
            questions.about_the_text(reading, answer)
        with st.container(horizontal=True, vertical_alignment="bottom"):
            _picker(reading, answer)
            _games_box(reading, output, statistic)
            if label or printout.overruled:
                controls.button("Ask me again", "ask_again", printout.forget_answers, icon=":material/undo:")
    return evidence


def _inputs(output: _Output, statistic: str) -> None:
    text = str(output.pasted.contents)
    key = widgets.bind("pasted", text, output.paste).key
    st.text_area("What it printed", text, key=key, placeholder=_PLACEHOLDERS[statistic], height=100)
    with st.container(horizontal=True, vertical_alignment="center"):
        controls.button("Check", "check_results", lambda: None, type="primary")  # leaving the box is what sends it
        uploads.opener("Or open a file", "results_file", output.open)
        if output.file:
            _file_or_paste(output, output.file.name)


def _file_or_paste(output: _Output, file_name: str) -> None:
    labels = {"file": words.plain(file_name[:60])}
    if output.has_paste:
        labels["paste"] = "The box"
    sources = list(labels)
    key = widgets.bind("checked", output.source, output.use, options=labels).key
    st.radio("Checking", sources, sources.index(output.source), labels.__getitem__, key, horizontal=True)
    controls.button("Close it", "close_file", output.close, type="tertiary", icon=":material/close:")


def _account(reading: Reading, tally: Tally, statistic: str) -> str:
    """What was read, and from where."""
    first, last = reading.lines
    place = f"line {first:,}" if first == last else f"lines {first:,} to {last:,}"
    if reading.results is None:
        place = f"a table in {place}"
        rows = sorted(zip(tally.values, tally.counts, strict=True))
        listed = [f"{value:,} ({words.count(count, 'time')})" for value, count in rows[:_ROWS_LISTED]]
        has_more = len(rows) > len(listed)
    else:
        listed = [str(result) for result in reading.results[:_RESULTS_LISTED]]
        has_more = tally.games > len(listed)
    sample = ", ".join(listed) + ("…" if has_more else ".")
    return (
        f"Read **{words.count(tally.games, 'result')}** from {place}, as “{words.plain(reading.label)}”: {sample} "
        f"Their mean is {_mean(tally, statistic)}."
    )


def _mean(tally: Tally, statistic: str) -> str:
    show = words.percent if statistic == "win_rate" else partial(words.number, decimals=4)
    low, high = map(show, tally.mean_bounds())
    return low if low == high else f"from {low} to {high}, as the shares are rounded"


def _picker(reading: Reading, on_pick: Callable[[str], object]) -> None:
    """The other candidates, once one has been chosen."""
    labels = [option.label for option in reading.candidates]
    chosen = reading.label.partition(";")[0]
    if len(labels) > 1 and chosen in labels:
        key = widgets.bind("pick", chosen, on_pick, options=labels).key
        st.selectbox("The results are", labels, labels.index(chosen), key=key)


def _games_box(reading: Reading, output: _Output, statistic: str) -> None:
    """A number that was typed for other results waits out of sight, unless it may be why these are refused."""
    if reading.needs_games or (output.games and not reading.tally):
        key = widgets.bind("shares_of", output.games, output.set_games).key
        label = "Turns played" if statistic == "turn_score" else "Games played"
        st.number_input(label, 1, MAX_GAMES, output.games, key=key, placeholder="How many?")
