"""Three players: the rotations of a score, best replies that go round, and the equilibrium that randomises."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import count
from typing import NamedTuple, TypeVar

from engine import game, pig
from engine.budget import Budget, Progress
from engine.errors import NotConverged
from engine.pig.model import Race, State
from ui import words
from ui.game_lab import graph_charts, stepper
from ui.game_lab.graph_charts import plain_node, quoted
from ui.game_lab.stepper import Slide
from ui.hosting import cached

Item = TypeVar("Item")

_TARGET = 62  # the lowest at which three players of plain Pig must randomise
_NAMES = "ABC"
_MOST_ROUNDS = 20
_RING = "layout=circo; mindist=0.9"


class Reply(NamedTuple):
    """With each player holding at their `thresholds`, a `player` can `gain` by holding at a `better` total."""

    thresholds: tuple[int, ...]
    player: int
    better: int
    gain: float


@dataclass(frozen=True)
class _OneCycle:
    """Three players who stay on their `scores` until somebody banks. The `race` values whatever follows that."""

    race: pig.RaceSolution
    scores: tuple[int, ...]
    players = 3

    @property
    def start(self) -> State:
        return State("start", self.scores)

    def node(self, state: State) -> game.Node:
        if state.scores == self.scores or max(state.scores) >= _TARGET:
            return Race(self.race.rules, self.players).node(state)
        return game.Terminal(_rotated(self.race.chances(_rotated(state.scores, state.mover)), -state.mover))


def slides() -> list[Slide]:
    return [_rotations, _replies, _equilibrium]


def _rotations() -> None:
    race, scores = _race()
    text, picture = stepper.halves()
    first, second = race.chances(scores), race.chances(_rotated(scores, 1))
    text.markdown(
        f"With three players one number is not enough. In Pig to {_TARGET}, list the scores from the mover round, and "
        "give each anchor three chances of winning: **E₁** for the mover, **E₂** for the next player and **E₃** for "
        "the last.\n\n"
        f"At {scores}: {' + '.join(f'{chance:.4f}' for chance in first)} = {sum(first):.0f}.\n\n"
        "A bust passes the die on, which **rotates** the scores. The player who busted is then last, so their chance "
        f"becomes E₃{_rotated(scores, 1)} = {second[2]:.4f}. Three busts make a cycle."
    )
    statements = [_RING]
    for mover, name in enumerate(_NAMES):
        chances = race.chances(_rotated(scores, mover))
        lines = (f"E{mark} = {chance:.4f}" for mark, chance in zip("₁₂₃", chances, strict=True))
        statements.append(plain_node(name, f"{name} moves: {_rotated(scores, mover)}", *lines, is_anchor=True))
        statements.append(f"{name} -> {_NAMES[(mover + 1) % 3]} [label={quoted(f' {name} busts ')}]")
    with picture:
        graph_charts.show(graph_charts.digraph(statements))


def _replies() -> None:
    race, scores = _race()
    replies = cached.solve("Finding best replies", _circle_of_replies, race, scores)
    text, picture = stepper.halves()
    lines = [
        f"- {_NAMES[player]} holds at {better} instead of {thresholds[player]}, and gains {gain:.7f}."
        for thresholds, player, better, gain in replies
    ]
    opening = (
        f"Two players always have fixed plans that neither can improve. Three may not. At {scores}, let each player in "
        "turn switch to their **best reply** to the others' plans:\n"
    )
    closing = (
        "\nThat is where we began. Each switch changes what a bust costs somebody else, so **the replies go round**."
    )
    text.markdown("\n".join([opening, *lines, closing]))
    statements = [_RING]
    for place, reply in enumerate(replies):
        plans = (f"{name} holds at {total}" for name, total in zip(_NAMES, reply.thresholds, strict=True))
        statements.append(plain_node(f"n{place}", *plans))
        label = quoted(f" {_NAMES[reply.player]} switches ")
        statements.append(f"n{place} -> n{(place + 1) % len(replies)} [label={label}]")
    with picture:
        graph_charts.show(graph_charts.digraph(statements))


def _equilibrium() -> None:
    race, scores = _race()
    lines = []
    statements = ["ranksep=0.6; nodesep=0.4"]
    for mover, name in enumerate(_NAMES):
        seen = _rotated(scores, mover)
        for total in range(2, _TARGET - seen[0]):
            rolling = race.roll_probability(seen, total)
            if 0 < rolling < 1:
                values = {str(move.action): move.value for move in race.advise(seen, total)}
                lines.append(
                    f"- At a turn total of {total}, {name} rolls with chance **{words.percent(rolling, 1)}**. "
                    f"Rolling is worth {values['roll']:.7f}, and holding {values['hold']:.7f}."
                )
                statements.append(plain_node(name, f"{name} has a turn total of {total}", is_current=True))
                for action, chance in (("roll", rolling), ("hold", 1 - rolling)):
                    statements.append(plain_node(f"{name}_{action}", action, f"≈ {values[action]:.7f}"))
                    statements.append(f"{name} -> {name}_{action} [label={quoted(' ' + words.percent(chance, 1))}]")
    text, picture = stepper.halves()
    opening = (
        "So the **equilibrium randomises**. Each player mixes at just the odds that leave the other indifferent:\n"
    )
    closing = (
        "\nNow nobody can gain by changing their plan. This is rare: it is needed at "
        f"{len(race.mixed_scores)} of this game's {_TARGET**3:,} anchors."
    )
    text.markdown("\n".join([opening, *lines, closing]))
    with picture:
        graph_charts.show(graph_charts.digraph(statements))


def _race() -> tuple[pig.RaceSolution, tuple[int, ...]]:
    """The solved game, and the first scores at which its equilibrium randomises."""
    race = cached.solve("Solving", pig.solve_race, pig.Rules(_TARGET), 3)
    return race, race.mixed_scores[0]


def _circle_of_replies(
    race: pig.RaceSolution, scores: tuple[int, ...], *, budget: Budget, progress: Progress | None
) -> list[Reply]:
    """From everyone holding at 20, let the players make best replies in turn, until some plans come back."""
    model = _OneCycle(race, scores)
    thresholds = [20, 20, 20]
    replies: list[Reply] = []
    for player in [0, 1, 2] * _MOST_ROUNDS:
        plans = {seat: _holding_at(total) for seat, total in enumerate(thresholds)}
        now = game.evaluate(model, plans, budget=budget, progress=progress)
        del plans[player]
        best = game.evaluate(model, plans, budget=budget, progress=progress)
        better = next(total for total in count(2) if best.best(State("choose", scores, player, total)) == "hold")
        if better != thresholds[player]:
            turn = State("start", scores, player)
            reply = Reply(tuple(thresholds), player, better, best.value(turn)[player] - now.value(turn)[player])
            if reply in replies:
                return replies[replies.index(reply) :]
            replies.append(reply)
            thresholds[player] = better
    raise NotConverged(f"The best replies at {scores} did not go round.")


def _holding_at(threshold: int) -> Callable[[State], str]:
    return lambda state: "hold" if state.turn_total >= threshold else "roll"


def _rotated(values: tuple[Item, ...], places: int) -> tuple[Item, ...]:
    return values[places:] + values[:places]
