"""The tables that the visitor has opened as strategies. They are too long for a link, and last as long as the visit."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import count
from pathlib import PurePath
from typing import NamedTuple

import streamlit as st

from engine import pig
from engine.errors import REFUSALS, for_visitor
from ui import uploads, words
from ui.hosting import cached, memory
from ui.state import visit, widgets

MAX_TABLES = 60
_LONGEST_TITLE = 32
_AT_ONCE = 15  # the largest solve's memory is worth this many files: 8 MB each on Cloud, or any table of moves to 100


class Opened(NamedTuple):
    title: str
    file_name: str
    table: pig.Table


@dataclass
class _Desk:
    waiting: list[tuple[str, bytes]] = field(default_factory=list)
    tables: dict[str, Opened] = field(default_factory=dict)  # by the word that a link uses for each
    unread: dict[str, str] = field(default_factory=dict)  # why each of the other files is left out, by its title
    files_so_far: int = 0

    def receive(self, file_name: str, contents: bytes) -> None:
        self.waiting.append((file_name, contents))

    def read_the_next(self) -> None:
        """A file stays in line until it has been read, since the run may be cut short."""
        file_name, contents = self.waiting[0]
        title = self._title_for(file_name)
        try:
            table = cached.solve(f"Reading {words.plain(title)}", pig.read_table, contents).for_playing()
        except REFUSALS as refusal:
            self.unread[title] = for_visitor(refusal)
        else:
            if len(self.tables) == MAX_TABLES:
                self.unread[title] = f"There can be at most {MAX_TABLES} tables."
            elif memory.size_of([table, self.tables]) > cached.LIMITS.solve:
                self.unread[title] = "The app has no room for more tables."
            else:
                self.files_so_far += 1
                self.tables[f"table-{self.files_so_far}"] = Opened(title, file_name, table)
        del self.waiting[0]

    def titles(self) -> list[str]:
        return [*(each.title for each in self.tables.values()), *self.unread]

    def keep_only(self, titles: list[str]) -> None:
        self.tables = {word: each for word, each in self.tables.items() if each.title in titles}
        self.unread = {title: reason for title, reason in self.unread.items() if title in titles}

    def _title_for(self, file_name: str) -> str:
        """Students' files often have one name, so none replaces another."""
        stem = " ".join(PurePath(file_name).stem.split())[:_LONGEST_TITLE] or "Table"
        numbered = (stem if number == 1 else f"{stem} ({number})" for number in count(1))
        return next(title for title in numbered if title not in self.titles())


def tables() -> dict[str, Opened]:
    return _desk().tables


def opener(label: str) -> None:
    """Draw the button, and read whatever it has brought."""
    desk = _desk()
    uploads.opener_of_many(
        label, "tables", desk.receive, each=cached.LIMITS.solve / _AT_ONCE, alone=pig.MAX_TABLE_BYTES
    )
    while desk.waiting:
        desk.read_the_next()


def listing() -> None:
    """Their titles, from which any can be taken away."""
    desk = _desk()
    if titles := desk.titles():
        key = widgets.bind("opened_tables", titles, desk.keep_only, options=titles).key
        st.multiselect(
            "Opened tables", titles, titles, key=key, help="They are not in the link, so a reload drops them."
        )


def left_out(reasons: Mapping[str, str] | None = None) -> None:
    """Name the entries that failed, or by default the files that were not read. Those with one reason share a line."""
    by_reason = defaultdict(list)
    for title, reason in (_desk().unread if reasons is None else reasons).items():
        by_reason[reason].append(f"**{words.plain(title)}**")
    if by_reason:
        lines = [f"{words.listing(titles)}: {words.plain(reason)}" for reason, titles in by_reason.items()]
        st.warning("Left out. " + "  \n".join(lines), icon=":material/person_off:")


def _desk() -> _Desk:
    return visit.kept("opened tables", _Desk)
