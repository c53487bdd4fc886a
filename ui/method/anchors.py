"""Anchors and components, for Coino and for the last two boxes of a Yahtzee card."""

from collections import Counter, defaultdict
from typing import NamedTuple

import pandas as pd

from engine import game, yahtzee
from engine.budget import Budget, Progress
from engine.charts import method as charts
from engine.coino import Rules
from engine.coino.model import Coino, State
from engine.yahtzee.model import Position, Yahtzee
from ui import chart, words
from ui.game_lab import graph_charts, stepper, wording
from ui.game_lab.graph_charts import plain_node, quoted
from ui.game_lab.solved import Scene
from ui.game_lab.stepper import Slide
from ui.hosting import cached
from ui.share import Heading

from .excerpts import excerpt

_TINY, _USUAL = Rules(coins=2, target=2), Rules()
_BOXES = ("small_straight", "large_straight")


class Turn(NamedTuple):
    """A turn of Yahtzee: the points to come from its anchor, and how many positions each of its layers has."""

    points: float
    layers: dict[str, int]


def slides() -> list[Slide]:
    return [_coino_turns, _coino_anchors, _yahtzee_turns, _yahtzee_counts]


def _coino_turns() -> None:
    scene, turns = cached.solve("Solving", _coino, _TINY)
    text, picture = stepper.halves()
    start = scene.table.start
    text.markdown(
        "In Coino you flip as many of your coins as you like. More heads than tails scores the heads; otherwise you "
        f"lose the tails. Here are {_TINY.coins} coins, playing to {_TINY.target} points. “2 coins at 0” has no "
        "points yet, and “1 of 2” has one coin in the air.\n\n"
        "The start of a turn is an **anchor** (violet). The positions inside one turn form its **component** (boxed). "
        "Every arrow that leaves a component goes to an anchor, or ends the game.\n\n"
        f"So a component can be solved from later anchors alone. For the first: {wording.arithmetic(scene, start)}."
    )
    with picture:
        # Each frame needs a title of its own, and none is to be seen.
        boxes = {" " * place: members for place, members in enumerate(turns.values())}
        graph_charts.show(graph_charts.drawing(scene, scene.values, anchors=turns, boxes=boxes, is_compact=True))


def _coino_anchors() -> None:
    scene, turns = cached.solve("Solving", _coino, _TINY)
    usual = cached.solve("Solving", _coino, _USUAL)[1]
    text, picture = stepper.halves()
    text.markdown(
        "**Store only the anchors.** Once an anchor has its value, the rest of its component can be forgotten. If a "
        "player asks for advice, that one turn is quickly worked out again.\n\n"
        f"Here that keeps {_stored(turns)}. With {_USUAL.coins} coins to {_USUAL.target}, it keeps {_stored(usual)}."
    )
    kept = [*turns, *(name for name in scene.values if not scene.table.arrows(name))]
    boxes = [
        plain_node(f"n{place}", name, f"= {wording.payoffs(scene.values[name])}", is_anchor=name in turns)
        for place, name in enumerate(kept)
    ]
    arrows = {
        f"n{kept.index(anchor)} -> n{kept.index(arrow.next)}"
        for anchor, members in turns.items()
        for position in members[1:]
        for arrow in scene.table.arrows(position)
    }
    with picture:
        graph_charts.show(graph_charts.digraph([*boxes, *sorted(arrows), "ranksep=0.5"]))


def _yahtzee_turns() -> None:
    turns = cached.solve("Solving", _last_boxes)
    text, picture = stepper.halves()
    layers = turns[_BOXES].layers
    text.markdown(
        "In Yahtzee an anchor is a scorecard between turns. This card has only the two straights open.\n\n"
        "Each turn has the same component: a roll, a choice of dice to keep, and so on, until a box is filled. Here "
        "each layer of it is drawn as one cell.\n\n"
        f"That is {' + '.join(map(str, layers.values()))} = **{sum(layers.values()):,} positions** for each anchor, "
        "and none of them needs to be stored."
    )
    statements = [plain_node("full", "the card is full")]
    for place, (boxes, turn) in enumerate(turns.items()):
        title = " and ".join(box.removesuffix("_straight") for box in boxes)
        cells = "|".join(f"{name}\\n{count}" for name, count in turn.layers.items())
        statements += [
            plain_node(f"anchor{place}", f"{title} open", f"≈ {turn.points:.2f} points to come", is_anchor=True),
            f'layers{place} [shape=record, style=filled, fillcolor="#eeeeee", label="{cells}"]',
            f"subgraph cluster{place} {{ anchor{place} -> layers{place} }}",
        ]
        for box in boxes:
            left = tuple(other for other in boxes if other != box)
            after = f"anchor{list(turns).index(left)}" if left else "full"
            statements.append(f"layers{place} -> {after} [label={quoted(' fill ' + box.removesuffix('_straight'))}]")
    with picture:
        graph_charts.show(graph_charts.digraph([*statements, "ranksep=0.3; nodesep=0.5"]))


def _yahtzee_counts() -> None:
    inside = sum(cached.solve("Solving", _last_boxes)[_BOXES].layers.values())
    counts = [layer for layer in cached.call(yahtzee.count_anchors) if layer.open_boxes]
    anchors = sum(layer.solitaire for layer in counts)
    text, picture = stepper.halves()
    text.markdown(
        "For a whole game, an anchor must say which boxes are open, the upper section's total so far, and whether a "
        f"Yahtzee has been scored. Play can start a turn from **{anchors:,} anchors**.\n\n"
        f"Their components hold {anchors:,} × {inside:,} = **{anchors * inside:,} positions**, which are worked out "
        f"and forgotten. Only {words.percent(1 / (inside + 1))} of the game is stored.\n\n"
        "A turn always fills a box, so the anchors can be solved in order, from one open box up to thirteen."
    )
    with picture:
        rows = [(layer.open_boxes, layer.solitaire, layer.solitaire * inside) for layer in counts]
        table = pd.DataFrame(rows, columns=["open_boxes", "anchors", "inside"])
        chart.show(charts.stored_and_forgotten(table), Heading("Stored and forgotten", "Yahtzee"), table)


def _stored(turns: dict[str, list[str]]) -> str:
    return f"**{len(turns):,} of {sum(map(len, turns.values())):,}** positions"


def _coino(rules: Rules, *, budget: Budget, progress: Progress | None) -> tuple[Scene, dict[str, list[str]]]:
    """The whole game, and each anchor's component, which starts with the anchor."""
    model = Coino(rules)
    solution = game.solve(model, exact=True, budget=budget, progress=progress)

    def name_of(state: State) -> str:
        if state.points >= rules.target or not state.coins:
            return "won" if state.coins else "lost"
        if state.in_the_air:
            return f"{state.in_the_air} of {state.coins} at {state.points}"
        return f"{words.count(state.coins, 'coin')} at {state.points}"

    scene = excerpt(model, solution, model.start, name_of, lambda _: True, "flip {}".format, keeps_forced_moves=True)
    anchors = [name for name, node in scene.table.nodes.items() if isinstance(node, game.Choice)]
    return scene, {anchor: [anchor, *(arrow.next for arrow in scene.table.arrows(anchor))] for anchor in anchors}


def _last_boxes(*, budget: Budget, progress: Progress | None) -> dict[tuple[str, ...], Turn]:
    """A turn for each set of open boxes, the first turn first. The score so far makes no difference to a turn."""
    model = Yahtzee(yahtzee.Rules(), (yahtzee.Card(open=_BOXES, score=0),))
    solution = game.solve(model, budget=budget, progress=progress)
    layers: dict[yahtzee.Card, Counter[str]] = defaultdict(Counter)
    for position in sorted(solution.frame().position, key=lambda at: (-at.throws_left, -len(at.dice))):
        [card] = position.cards
        throws = 3 - position.throws_left
        if card.open and throws and not card.score:
            stage = "roll" if len(position.dice) == 5 else "keep"
            layers[card][f"{stage} {throws}"] += 1
    cards = sorted(layers, key=lambda card: -len(card.open))
    return {card.open: Turn(solution.value(Position((card,)))[0], dict(layers[card])) for card in cards}
