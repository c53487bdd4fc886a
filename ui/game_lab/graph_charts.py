"""The game's graph, in Graphviz's DOT language. Names appear only inside quoted labels."""

import textwrap
import zlib
from collections.abc import Callable, Collection, Iterator, Mapping
from itertools import islice

import pandas as pd
import streamlit as st

from engine import game
from engine.lab import Arrow, TableGame
from ui import layout, saving, share
from ui.palette import GREEN, GREY, PINK
from ui.share import Heading

from .solved import Scene
from .wording import number, payoffs

MAX_DRAWN, MAX_ARROWS = 40, 150
_LONGEST_LABEL = 28
_MOVERS = ("#e9e6b8", "#c9ebe0", "#e6d5c3", "#f2d5e5")  # pale, so that dark text reads in either theme
_ANCHOR = "#d6cef3"
_SAVED_TEXT = "#767676"  # of labels in a saved picture. On the page, look.css gives them the page's own colour.
_NAME = "graph"
_ANY_GRAPH = Heading("The game's graph", "", "")
_SHAPES = {
    game.Choice: 'shape=box, style="filled,rounded"',
    game.Chance: "shape=ellipse, style=filled, margin=0.01",
    game.Reward: "shape=note, style=filled",
    game.Terminal: "shape=box, style=filled, peripheries=2",
    type(None): 'shape=box, style="filled,dashed"',  # a position whose own arrows are left out
}
KEY = (
    "Rounded boxes are choices (P1 is player 1), ovals are chance, notes are rewards and double boxes end the game. "
    "A thick green arrow is the best move, and a dashed green one ties with it."
)


def show(
    dot: str,
    heading: Heading = _ANY_GRAPH,
    *,
    table: Callable[[], pd.DataFrame] | None = None,
    complete: Callable[[], str] | None = None,
    can_be_guessed: bool = False,
) -> None:
    """Draw a graph, with a chart's Share below it. `complete` gives all of a graph that is drawn in part.

    On a narrow screen it scrolls sideways, and does not shrink until it cannot be read.
    """
    with st.container(key=f"chart_{_NAME}", gap="xxsmall"):
        # A new key makes the browser start afresh. Otherwise it reuses the last graph's shapes, and loses some.
        with st.container(key=f"graph_{zlib.crc32(dot.encode())}"):
            st.graphviz_chart(dot)
        if inside := layout.drawer("Share", f"share {_NAME}", "share"):
            with inside:
                share.link(_NAME, can_be_guessed=can_be_guessed)
                with st.container(horizontal=True, gap="xsmall"):
                    saving.chart_buttons(_NAME, heading.file_name, heading.title, heading.lines)
                    if table:
                        layout.download_csv(table, heading.file_name)
                    layout.download("Download DOT", complete or dot, f"{heading.file_name}.dot", "text/vnd.graphviz")


def around(table: TableGame, centre: str, most: int = MAX_DRAWN) -> list[str]:
    """The positions soonest reached from `centre`, up to so many."""
    drawn = [centre]
    for position in drawn:
        fresh = dict.fromkeys(arrow.next for arrow in table.arrows(position) if arrow.next not in drawn)
        drawn += list(fresh)[: most - len(drawn)]
    return drawn


def drawing(
    scene: Scene,
    drawn: Collection[str],
    *,
    current: Collection[str] = (),
    anchors: Collection[str] = (),
    boxes: Mapping[str, Collection[str]] | None = None,
    is_compact: bool = False,
    most_arrows: int | None = MAX_ARROWS,
) -> str:
    """The `current` positions are outlined, `anchors` are violet, and each of `boxes` frames some under a title.

    A compact graph has each value beside its name, which leaves room for more layers on one screen.
    """
    ids = {position: f"n{place}" for place, position in enumerate(drawn)}
    nodes = [f"{ids[name]} [{_node(scene, name, name in current, name in anchors, is_compact)}]" for name in drawn]
    frames = [
        f"subgraph cluster{place} {{ label={quoted(title)}; {'; '.join(map(ids.__getitem__, members))} }}"
        for place, (title, members) in enumerate((boxes or {}).items())
    ]
    statements = [*nodes, *frames, *islice(_arrows(scene, ids), most_arrows)]
    if scene.table.discount < 1:
        statements.append(f"label={quoted(f'Discount {number(scene.table.discount)}')}")
    return digraph(statements)


def digraph(statements: list[str]) -> str:
    """A graph in the app's own look."""
    return "\n".join(
        [
            'digraph { bgcolor="transparent"; nodesep=0.2; ranksep=0.15',
            'tooltip=" "',
            f'graph [fontname="Helvetica", fontsize=12, fontcolor="{_SAVED_TEXT}", color="{GREY}", style=rounded]',
            f'node [fontname="Helvetica", fontsize=12, height=0.3, fontcolor="#1a1a1a", color="{GREY}"]',
            f'edge [fontname="Helvetica", fontsize=12, fontcolor="{_SAVED_TEXT}", color="{GREY}", arrowsize=0.7]',
            *statements,
            "}",
        ]
    )


def plain_node(identity: str, *lines: str, is_anchor: bool = False, is_current: bool = False) -> str:
    """A statement for a box that stands for more than one position of a table."""
    look = f'{_SHAPES[game.Choice]}, fillcolor="{_ANCHOR if is_anchor else "#eeeeee"}"{_outline(is_current)}'
    return f'{identity} [label={quoted(*lines)}, tooltip=" ", {look}]'


def quoted(*lines: str) -> str:
    """Graphviz reads backslashes, quotes and entities in a label, so each is escaped."""
    printable = ("".join(letter if letter.isprintable() else " " for letter in line) for line in lines)
    escaped = (line.replace("\\", "\\\\").replace('"', '\\"').replace("&", "&amp;") for line in printable)
    return '"' + "\\n".join(escaped) + '"'


def _node(scene: Scene, position: str, is_current: bool, is_anchor: bool, is_compact: bool) -> str:
    node = scene.table.nodes.get(position)
    is_known = position in scene.values
    value = payoffs(scene.values[position], scene.one_number) if is_known else "?"
    lines = textwrap.wrap(position, 20, max_lines=3, placeholder="…") or [""]
    fill = "#eeeeee" if is_known else "#ffffff"
    if isinstance(node, game.Choice):
        fill = _MOVERS[node.player % len(_MOVERS)]
        if scene.table.players > 1:
            mover = ("Max", "Min")[node.player] if scene.one_number else f"P{node.player + 1}"
            lines[0] = f"{mover}: {lines[0]}"
    lines.append(f"= {value}".replace("= ≈", "≈ "))
    label = quoted(" ".join(lines)) if is_compact else quoted(*lines)
    look = f'{_SHAPES[type(node)]}, fillcolor="{_ANCHOR if is_anchor else fill}"{_outline(is_current)}'
    return f"label={label}, tooltip={quoted(f'{position}: {value}')}, {look}"


def _outline(is_current: bool) -> str:
    return f', color="{PINK}", penwidth=3.5' if is_current else ""


def _arrows(scene: Scene, ids: Mapping[str, str]) -> Iterator[str]:
    for position, identity in ids.items():
        best = scene.best.get(position, ()) if position in scene.values else ()
        for arrow in scene.table.arrows(position):
            if arrow.next in ids:
                text = _arrow_label(scene, position, arrow)
                short = text if len(text) <= _LONGEST_LABEL else f"{text[: _LONGEST_LABEL - 1]}…"
                look = f"label={quoted(f' {short}')}, tooltip={quoted(text)}"
                if arrow.move in best:
                    weight = "penwidth=2.5" if arrow.move == best[0] else "style=dashed"
                    look += f', color="{GREEN}", {weight}'
                yield f"{identity} -> {ids[arrow.next]} [{look}]"


def _arrow_label(scene: Scene, position: str, arrow: Arrow) -> str:
    way = number(arrow.chance) if isinstance(scene.table.node(position), game.Chance) else arrow.move
    paid = f"pays {payoffs(arrow.payoffs, scene.one_number)}" if arrow.payoffs else ""
    return ", ".join(filter(None, (way, paid)))
