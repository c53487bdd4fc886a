"""The list of pages, the menu, and the way into each page."""

from pathlib import Path
from typing import NamedTuple

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from .state import following, visit
from .state.visit import Address

PAGES_FOLDER = Path(__file__).resolve().parents[1] / "pages"


class Entry(NamedTuple):
    name: str  # of the file and of the URL
    title: str
    icon: str
    summary: str

    @property
    def file(self) -> Path:
        return PAGES_FOLDER / f"{self.name}.py"


HOME = Entry("home", "Home", "home", "")
GROUPS = {
    "Pig": [
        Entry("sample_paths", "Sample Paths", "show_chart", "Watch games unfold, throw by throw."),
        Entry("histogram", "Histogram", "bar_chart", "How many turns a game takes."),
        Entry("threshold_averages", "Threshold Averages", "ssid_chart", "The best total to hold at."),
        Entry("optimal_strategy", "Optimal Strategy", "target", "The best play for each of four aims."),
        Entry("multiplayer_pig", "Multi-player Pig", "group", "Roll or hold against one opponent or several."),
    ],
    "More Pig": [
        Entry("house_rules", "House Rules", "tune", "Change the die and see what changes."),
        Entry("tournament", "Tournament", "trophy", "Strategies against each other."),
        Entry("play", "Play", "casino", "Keep score for up to six, or play the computer."),
        Entry("check", "Check My Answer", "fact_check", "Find out why your simulation disagrees."),
        Entry("classroom", "Classroom", "co_present", "A class plays on its phones, and pools its results."),
    ],
    "More games": [
        Entry("coino", "Coino", "toll", "How many coins to flip."),
        Entry("yahtzee", "Yahtzee", "apps", "What to keep, and where to score it."),
        Entry("cant_stop", "Can't Stop", "stairs", "Which columns to climb, and when to stop."),
        Entry("backgammon", "Backgammon", "change_history", "Bear-offs, the cube and hypergammon."),
        Entry("farkle", "Farkle", "grain", "What to set aside, and when to bank."),
    ],
    "Any game": [
        Entry("designer", "Designer", "design_services", "Describe one turn, and see the whole game solved."),
        Entry("method", "The method", "school", "How these games are solved, step by step."),
        Entry("game_lab", "Game Lab", "science", "Type in a small game and see it solved."),
    ],
}
ENTRIES = {entry.name: entry for entry in [HOME, *(entry for entries in GROUPS.values() for entry in entries)]}
PIG_PAGES = {entry.name for entry in [HOME, *GROUPS["Pig"], *GROUPS["More Pig"]]}  # their addresses hold the rules
_OPENED = "_opened_page"


class _Link(NamedTuple):
    """A link as it was drawn."""

    place: DeltaGenerator
    entry: Entry
    label: str
    icon: str
    changes: Address
    address: Address


def run_page() -> None:
    page = st.navigation(list(_pages().values()), position="hidden")
    st.session_state[_OPENED] = page.url_path or HOME.name
    forget_links()
    page.run()


def enter() -> str:
    """The name of the page. A cold deep link skips `streamlit_app.py`, so then register the pages and start again."""
    if not (name := st.session_state.pop(_OPENED, None)):
        st.navigation(list(_pages().values()), position="hidden")
        st.rerun()
    return str(name)


def menu(place: DeltaGenerator) -> None:
    """Streamlit's own menu would drop the address's parameters. A narrow screen shows only Home and All pages."""
    with place:
        page_link(HOME)
        with st.container(key="pig_pages", horizontal=True, wrap=False, gap="xsmall", width="content"):
            for entry in GROUPS["Pig"]:
                page_link(entry, has_icon=False)
        with st.popover("All pages", type="tertiary"), st.container(key="all_pages", horizontal=True, gap="small"):
            for group, entries in GROUPS.items():
                with st.container(gap="xxsmall", width="content"):
                    st.caption(group)
                    for entry in entries:
                        page_link(entry, has_icon=False)


def page_link(entry: Entry, label: str | None = None, *, has_icon: bool = True, **changes: str) -> None:
    """A link to a page as the visitor left it, under the rules in force, with any `changes` to its address."""
    label, icon = label or entry.title, f":material/{entry.icon}:" if has_icon else ""
    address = address_of(entry, changes)
    place = st.page_link(_pages()[entry.name], label=label, icon=icon, query_params=address)
    _links().append(_Link(place, entry, label, icon, changes, address))


def refresh_links() -> None:
    """Links are drawn first, and a control further down may have adjusted the address since."""
    for link in _links():
        if (address := address_of(link.entry, link.changes)) != link.address:
            link.place.page_link(_pages()[link.entry.name], label=link.label, icon=link.icon, query_params=address)


def forget_links() -> None:
    """A run refreshes only the links that it has drawn itself."""
    _links().clear()


def address_of(entry: Entry, changes: Address | None = None) -> Address:
    return following.address_of(entry.name, PIG_PAGES) | (changes or {})


def _links() -> list[_Link]:
    return visit.kept("links", list)


def _pages() -> dict[str, st.Page]:
    """Made once for a visit. Each look at the disk gives up the GIL, which is slow to come back on a busy server."""
    return visit.kept("pages", lambda: {name: _page(entry) for name, entry in ENTRIES.items()})


def _page(entry: Entry) -> st.Page:
    return st.Page(entry.file, title=entry.title, icon=f":material/{entry.icon}:", default=entry is HOME)
