"""Part of a solved model, under short names, so that it can be drawn and cut like a table in the Game Lab."""

from collections import defaultdict
from collections.abc import Callable
from fractions import Fraction
from typing import Any

from engine import game
from engine.lab import TableGame, Values
from ui.game_lab.solved import Scene


def excerpt(
    model: game.Game,
    solution: game.Solution,
    start: Any,
    name_of: Callable[[Any], str],
    is_inside: Callable[[Any], bool],
    move_name: Callable[[Any], str] = str,
    keeps_forced_moves: bool = False,
) -> Scene:
    """The positions that `start` leads to while they are inside. Those just outside have values, but no arrows.

    Positions with one name are merged, and a choice of one move is usually passed over. Chances are taken as they
    stand, which is exact for coins and two-sided dice.
    """
    seen = {name_of(start)}
    nodes: dict[str, game.Node] = {}
    values: dict[str, Values] = {}
    best: dict[str, list[str]] = {}
    waiting = [start]

    def reach(state: Any) -> str:
        if not keeps_forced_moves:
            state = _past_forced_moves(model, state)
        name = name_of(state)
        if name not in seen:
            seen.add(name)
            waiting.append(state)
        return name

    for state in waiting:
        name = name_of(state)
        node = model.node(state)
        values[name] = solution.value(state)
        if not is_inside(state):
            continue
        if isinstance(node, game.Choice):
            node = game.Choice(node.player, {move_name(move): reach(after) for move, after in node.moves.items()})
            best[name] = [move_name(move.name) for move in solution.advise(state) if move.is_best]
        elif isinstance(node, game.Chance):
            chances: dict[str, Any] = defaultdict(Fraction)
            for chance, after in node.outcomes:
                chances[reach(after)] += Fraction(chance)
            node = game.Chance([(chance, after) for after, chance in chances.items()])
        elif isinstance(node, game.Reward):
            node = game.Reward(tuple(map(Fraction, node.payoffs)), reach(node.next))  # type: ignore[arg-type]
        nodes[name] = node
    return Scene(TableGame(model.players, nodes), values, best)


def _past_forced_moves(model: game.Game, state: Any) -> Any:
    node = model.node(state)
    while isinstance(node, game.Choice) and len(node.moves) == 1:
        [state] = node.moves.values()
        node = model.node(state)
    return state
