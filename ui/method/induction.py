"""Backward induction on two of the Game Lab's examples, with the algorithm beside it."""

from dataclasses import replace
from functools import partial
from html import escape

from engine import game
from ui.game_lab import graph_charts, sharing, solved, stepper, wording
from ui.game_lab.solved import Scene
from ui.game_lab.stepper import Slide
from ui.hosting import cached

_ONE_PLAYER = {
    "loop": "for each position s, from the ends back:",
    "terminal": "  terminal: V(s) = its payoff",
    "chance": "  chance:   V(s) = sum of p × V(next)",
    "reward": "  reward:   V(s) = its payoff + V(next)",
    "max": "  choice:   V(s) = max of V(next)",
}
_TWO_PLAYERS = {line: _ONE_PLAYER[line] for line in ("loop", "terminal", "chance")} | {
    "max": "  Max moves: V(s) = max of V(next)",
    "min": "  Min moves: V(s) = min of V(next)",
}
_LINES = {game.Terminal: "terminal", game.Chance: "chance", game.Reward: "reward"}


def one_player() -> list[Slide]:
    opening = (
        "A die shows 1, 3 or 8. You may keep what it shows, or pay 0.5 to throw once more. What is the game worth?\n\n"
        "A game is a graph of **positions**. A position's **value**, V, is what you can expect from there with best "
        "play. It follows from the positions that come next, so start at the ends and work back."
    )
    return _slides(_example("one_player"), _ONE_PLAYER, opening)


def two_players() -> list[Slide]:
    opening = (
        "When one player's gain is the other's loss, **one number** is enough: what the first player gets.\n\n"
        "Call the first player **Max**, who wants that number high, and the second **Min**, who wants it low. "
        "Nothing else in the algorithm changes."
    )
    return _slides(replace(_example("two_players"), one_number=True), _TWO_PLAYERS, opening)


def _example(name: str) -> Scene:
    return cached.solve("Solving", solved.solve, sharing.example(name)).scene


def _slides(scene: Scene, algorithm: dict[str, str], opening: str) -> list[Slide]:
    """The opening, then all the terminal positions at once, then each of the others."""
    ends = [position for position in scene.values if not scene.table.arrows(position)]
    inner = [position for position in scene.values if position not in ends]
    at_the_ends = "A **terminal** position ends the game, so its value is simply its payoff. These need no arithmetic."
    slides: list[Slide] = [
        partial(_show, scene.knowing(()), [], opening, algorithm, "loop"),
        partial(_show, scene.knowing(ends), ends, at_the_ends, algorithm, "terminal"),
    ]
    for count, position in enumerate(inner, start=1):
        node = scene.table.node(position)
        sentence = wording.explanation(scene, position)
        line = ("max", "min")[node.player] if isinstance(node, game.Choice) else _LINES[type(node)]
        if position == scene.table.start:
            sentence += "\n\nThis is the start, so the game is solved. The green arrows are the best plan."
        slides.append(partial(_show, scene.knowing(ends + inner[:count]), [position], sentence, algorithm, line))
    return slides


def _show(scene: Scene, current: list[str], sentence: str, algorithm: dict[str, str], marked: str) -> None:
    text, picture = stepper.halves()
    lines = (f"<mark>{escape(line)}</mark>" if name == marked else escape(line) for name, line in algorithm.items())
    text.html(f'<pre class="algorithm">{"<br>".join(lines)}</pre>')
    text.markdown(sentence)
    with picture:
        graph_charts.show(graph_charts.drawing(scene, scene.table.nodes, current=current))
