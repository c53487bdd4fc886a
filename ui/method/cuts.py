"""The cycle cut, for Piglet to 2 points and for the smallest board of Can't Stop."""

from fractions import Fraction

from engine import cant_stop, game
from engine.budget import Budget, Progress
from engine.cant_stop.model import Model, State
from ui import words
from ui.game_lab import cycle_steps, sharing, solved
from ui.game_lab.solved import Scene
from ui.game_lab.stepper import Slide
from ui.hosting import cached

from .excerpts import excerpt

_NEEDS = (0, 1, 1)  # the steps still needed in columns 2, 3 and 4
_GLOOMY_GUESS = Fraction(-12)  # gloomy enough that stopping looks best, so that Newton's steps cross the kinks


def piglet() -> list[Slide]:
    answer = cached.solve("Solving", solved.solve, sharing.example("piglet"))
    opening = (
        "In Piglet, heads adds a point and tails loses the turn's points. A and B race to 2, and each value is A's "
        "chance of winning. From 0-0, two tails bring back the start."
    )
    return cycle_steps.slides(answer.scene, answer.cycles[answer.scene.table.start], opening)


def cant_stop_slides() -> list[Slide]:
    scene = cached.solve("Solving", _one_turn)
    opening = (
        "The smallest Can't Stop has two-sided dice and columns 2, 3 and 4. Here columns 3 and 4 each need one more "
        "step. Every turn costs 1, so a value is minus the expected turns. A bust brings back the start of the turn."
    )
    return cycle_steps.slides(scene, tuple(scene.table.nodes)[::-1], opening, _GLOOMY_GUESS)


def _one_turn(*, budget: Budget, progress: Progress | None) -> Scene:
    model = Model(cant_stop.Rules(sides=2, shortest=1))
    solution = game.solve(model, exact=True, budget=budget, progress=progress)

    def is_inside(state: State) -> bool:
        return state.anchor == _NEEDS and (state.stage == "anchor" or any(state.left))

    def move_name(move: str | tuple[int, ...]) -> str:
        return move if isinstance(move, str) else f"climb {words.listing(move)}"

    return excerpt(model, solution, State("anchor", _NEEDS), _name, is_inside, move_name)


def _name(state: State) -> str:
    needs = state.anchor if state.stage == "anchor" else state.left
    needed = " & ".join(str(column) for column, steps in enumerate(needs, start=2) if steps)
    if not needed:
        return "finished"
    if state.stage == "split":
        return f"dice {''.join(map(str, state.dice))}"
    return {"anchor": f"need {needed}", "throw": f"throw for {needed}", "decide": f"only {needed} left"}[state.stage]
