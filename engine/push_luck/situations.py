"""The rows of a strategy card: which Choices share a row, and what a cell in that row can tell a player."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..numerics.arrays import Bools, Floats, Ints
from .explored import Explored
from .graph import BANK, BUST, NEVER, WIPE, Graph, parts_of, steps_to
from .menus import NONE
from .nodes import Turn
from .phrases import as_text, described, labels_of
from .soundness import riskless_edges

MOST_ROWS = 12
_LONGEST_THROW = 1_000  # steps between two Choices, past which a chance to bust is not followed


class Situation(NamedTuple):
    """The arrays have an entry for each Choice on the row, and hold the numbers that menus.py gives.

    `ways[choice, way]` is the option that goes on in each way. If they have no `names`, the best of them is taken.
    """

    label: str
    nodes: Ints
    menus: Ints
    holds: Ints  # the option that banks, or NONE
    ways: Ints
    names: tuple[str, ...]
    leaves_the_way_open: bool  # it names no move, though some Choice has several ways to go on

    @property
    def can_hold(self) -> bool:
        return bool((self.holds != NONE).any())


class Rows(NamedTuple):
    """The Choices that are on no row are `left_out`. All their options count as ways."""

    heading: str
    situations: tuple[Situation, ...]
    left_out: Situation
    may_choose_past_the_target: bool  # at a Choice that does not let the player bank


class _Choice(NamedTuple):
    node: int
    menu: int
    hold: int
    ways: dict[str, int]  # options, by their moves' labels
    must_pick: bool  # it has several moves that do not hold


def rows_of(turn: Turn, explored: Explored, most_rows: int = MOST_ROWS) -> Rows:
    choices = _choices(explored)
    heading, groups = _grouped(turn, explored.graph, [choice for choice in choices if choice.ways], most_rows)
    situations = [_situation(label, groups[label]) for label in sorted(groups, key=_numbers_in)]
    situations = [situation for situation in situations if situation.can_hold or situation.names]

    listed = {node for situation in situations for node in situation.nodes.tolist()}
    left_out = [_with_every_option(choice, explored) for choice in choices if choice.node not in listed]
    follows_points = _follows_points(explored.graph)
    is_open_late = any(follows_points[choice.node] for choice in choices if choice.hold == NONE)
    return Rows(heading, tuple(situations), _situation("", left_out), is_open_late)


def _choices(explored: Explored) -> list[_Choice]:
    """A move that could take the player round in circles is not among the ways, so that no card can ask for it."""
    graph = explored.graph
    options = explored.index.edge_of_option.tolist()
    option_of_edge = {edge: option for option, edge in enumerate(options)}
    banks = explored.skips.lands[graph.edges.target] == BANK
    bonus = explored.skips.gathers[graph.edges.target]
    may_circle = _may_circle(graph)

    choices = []
    for node, moves in graph.moves.items():
        if len(moves) == 1:
            continue
        labels = dict(zip(graph.edges_of(node), labels_of(moves), strict=True))
        others = [edge for edge in labels if not banks[edge]] or list(labels)
        holds = [edge for edge in labels if banks[edge] and len(others) < len(labels)]
        hold = option_of_edge[max(holds, key=lambda edge: bonus[edge])] if holds else NONE
        ways = {labels[edge]: option_of_edge[edge] for edge in others if not may_circle[edge]}
        choices.append(_Choice(node, int(explored.index.menu_of_node[node]), hold, ways, len(others) > 1))
    return choices


def _may_circle(graph: Graph) -> Bools:
    """By edge: whether it lies on a loop among the nodes from which a player can put off the turn's end for ever."""
    stalls = riskless_edges(graph)
    part_of = parts_of(len(graph.states), stalls.source, stalls.target).part_of
    return np.isin(graph.edges.origin, stalls.origin[part_of[stalls.source] == part_of[stalls.target]])


def _follows_points(graph: Graph) -> Bools:
    """By node: whether a player can come there with points at stake."""
    edges = graph.edges
    goal = len(graph.states)  # a new node. The edges are turned round, and those that add points lead to it.
    back_to = np.where(edges.points > 0, goal, edges.source)
    return np.asarray(steps_to([goal], goal + 1, edges.target, back_to)[:goal] != NEVER)


def _grouped(turn: Turn, graph: Graph, choices: list[_Choice], most_rows: int) -> tuple[str, dict[str, list[_Choice]]]:
    """The first grouping that has few enough rows, with its heading."""
    states = [graph.states[choice.node] for choice in choices]
    for method in ("situation", "describe") if hasattr(turn, "situation") else ("describe",):
        groups = _by_label(choices, [described(turn, state, method) or as_text(state) for state in states])
        if len(groups) <= most_rows:
            return "Situation", groups

    risks = _risks(graph)
    may_hold = [choice for choice in choices if choice.hold != NONE]
    least_risks = [_least_risk(choice, graph, risks) for choice in may_hold]
    for width in (2, 5, 10):
        groups = _by_label(may_hold, [_band(risk, width) for risk in least_risks])
        if len(groups) <= most_rows:
            return "Chance that going on busts", groups
    return "", {}


def _by_label(choices: Sequence[_Choice], labels: Sequence[str]) -> dict[str, list[_Choice]]:
    groups = defaultdict(list)
    for choice, label in zip(choices, labels, strict=True):
        groups[label].append(choice)
    return groups


def _risks(graph: Graph) -> Floats:
    """By node: the chance of a bust or a wipe before the next Choice."""
    edges = graph.edges.only(~graph.is_choice[graph.edges.source])
    risks = np.zeros(len(graph.states))
    for _ in range(_LONGEST_THROW):
        earlier = risks
        risks = np.bincount(edges.source, edges.chance * earlier[edges.target], len(earlier)).astype(float)
        risks[[BUST, WIPE]] = 1
        if np.array_equal(risks, earlier):
            break
    return risks


def _least_risk(choice: _Choice, graph: Graph, risks: Floats) -> float:
    edges = zip(graph.edges_of(choice.node), labels_of(graph.moves[choice.node]), strict=True)
    return float(min(risks[graph.edges.target[edge]] for edge, label in edges if label in choice.ways))


def _band(risk: float, width: int) -> str:
    """
    >>> _band(0.3, 10), _band(1 / 6, 5), _band(1.0, 10)
    ('30% to under 40%', '15% to under 20%', '100%')
    """
    low = int(round(100 * risk, 9) // width) * width
    return "100%" if low == 100 else f"{low}% to under {low + width}%"


def _situation(label: str, choices: Sequence[_Choice]) -> Situation:
    """A cell can name a move only if the Choices that have several have the same ones."""
    offers = [tuple(choice.ways) for choice in choices if choice.must_pick]
    names = offers[0] if len(set(map(frozenset, offers))) == 1 else ()
    width = max((len(choice.ways) for choice in choices), default=1)
    ways = np.zeros((len(choices), width), np.int64)
    for row, choice in zip(ways, choices, strict=True):
        options = [choice.ways[name] for name in names] if names and choice.must_pick else list(choice.ways.values())
        row[:] = options + options[-1:] * (width - len(options))
    nodes, menus, holds = np.array([choice[:3] for choice in choices], np.int64).reshape(-1, 3).T
    return Situation(label, nodes, menus, holds, ways, names, bool(offers) and not names)


def _with_every_option(choice: _Choice, explored: Explored) -> _Choice:
    first, stop = explored.menus.first_option[choice.menu : choice.menu + 2]
    return choice._replace(hold=NONE, ways={str(option): option for option in range(first, stop)}, must_pick=False)


def _numbers_in(label: str) -> list[int]:
    return [int(digits) for digits in re.findall(r"\d+", label)]
