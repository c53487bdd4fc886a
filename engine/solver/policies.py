"""A game in which some players follow fixed policies. Solving it values those policies, and finds the best replies."""

from collections.abc import Callable, Hashable, Mapping
from typing import Any

from ..errors import InvalidInput, quoted, require_between
from .nodes import Chance, Choice, Game, Node, checked_players

Policy = Callable[[Any], Any] | Mapping[Any, Any]
"""For each position, a move's name, or a dict from names to chances. It may be a function or a dict."""


class WithPolicies:
    """Where a policy names a move, that is the only move. Where it gives chances, the choice becomes chance."""

    def __init__(self, game: Game, policies: Mapping[int, Policy]) -> None:
        self.players = checked_players(game)
        self.start = game.start
        if not isinstance(policies, Mapping):
            raise InvalidInput(f"Give the policies as a dict by player, such as {{0: policy}}, not {quoted(policies)}.")
        for player, policy in policies.items():
            require_between("A policy's player", player, 0, self.players - 1)
            if not (callable(policy) or isinstance(policy, Mapping)):
                raise InvalidInput(f"A policy is a function or a dict from positions to moves, not {quoted(policy)}.")
        self._game = game
        self._policies = policies

    def node(self, position: Hashable) -> Node:
        node = self._game.node(position)
        if not isinstance(node, Choice) or node.player not in self._policies or len(node.moves) <= 1:
            return node
        policy = self._policies[node.player]
        if isinstance(policy, Mapping):
            try:
                decision = policy[position]
            except KeyError:
                raise InvalidInput(f"Player {node.player}'s policy has no move for {quoted(position)}.") from None
        else:
            decision = policy(position)
        if isinstance(decision, Mapping):
            return Chance([(chance, _after(node, move, position)) for move, chance in decision.items() if chance != 0])
        following = _after(node, decision, position)
        return Choice(node.player, {decision: following})


def _after(node: Choice, move: Any, position: Hashable) -> Hashable:
    try:
        return node.moves[move]
    except (KeyError, TypeError):
        raise InvalidInput(
            f"At position {quoted(position)}, player {node.player}'s policy plays {quoted(move)}, "
            f"but the moves are {quoted(list(node.moves))}."
        ) from None
