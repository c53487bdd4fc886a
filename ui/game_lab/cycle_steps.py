"""The steps that solve a cycle: copy the anchor, guess, back up, and take Newton's step."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from itertools import pairwise

import pandas as pd

from engine import lab
from engine.charts import method as charts
from engine.lab import Cut, Piece, Round, Values
from ui import chart, words
from ui.share import Heading

from . import graph_charts, stepper, wording
from .solved import Scene
from .stepper import Slide
from .wording import bracketed, named, number

_ROOMY_LAYERS = 5  # a deeper component is drawn compactly, to fit the screen
_LINES = 10  # of arithmetic on one slide


def slides(scene: Scene, cycle: tuple[str, ...], opening: str = "", guess: Fraction = Fraction(0)) -> list[Slide]:
    """The steps for a `cycle` whose positions are in the order of solving. There are none if no one anchor cuts it."""
    best = {position: moves[0] for position, moves in scene.best.items()}
    found = lab.cut_cycle(scene.table, cycle[::-1], scene.values, best, guess)
    if not found:
        return []
    steps = _Steps(scene, *found)
    made: list[Slide] = [partial(steps.loop, opening), steps.copy, steps.guess]
    for place in range(len(steps.rounds)):
        made += [partial(steps.back_up, place), partial(steps.newton, place)]
    return made


@dataclass(frozen=True)
class _Steps:
    scene: Scene
    cut: Cut
    rounds: list[Round]

    def loop(self, opening: str) -> None:
        text, picture = stepper.halves()
        size = words.count(len(self.cut.component.nodes), "position")
        anchor = named(self.cut.anchor)
        text.markdown(
            f"{opening}\n\n"
            f"**A cycle of {size}.** In the frame, play can come back to where it was, so there is no "
            f"last position to work back from: the value of {anchor} depends on itself.\n\n"
            "Everything that the cycle can leave to (dashed) is solved already."
        )
        uncut = replace(self.cut.component, nodes={name: self.scene.table.nodes[name] for name in self._members})
        with picture:
            self._draw(replace(self._scene(None), table=uncut), has_copy=False)

    def copy(self) -> None:
        text, picture = stepper.halves()
        text.markdown(
            f"**Copy the anchor.** Every loop here passes through {named(self.cut.anchor)}, so call it the anchor. "
            "Let the arrows that came back to it lead to a copy instead.\n\n"
            "What is left is the anchor's **component** (framed), and it has no loops."
        )
        with picture:
            self._draw(self._scene(None), self.cut.copy)

    def guess(self) -> None:
        text, picture = stepper.halves()
        guess = self.rounds[0].guess
        why = "It need not be a good guess."
        if len(self.rounds) == 1:
            why = "This is the solver's own value, so what follows is a check of it."
        whose = " to the first player" if self._is_one_number and len(guess) > 1 else ""
        text.markdown(
            f"**Guess the copy's value.** Say that it is worth x = **{self._shown(guess)}**{whose}. {why}\n\n"
            "Now every arrow out of the component leads to a number. Backing up will give the anchor a value, f(x). "
            "The guess is right if f(x) = x."
        )
        with picture:
            self._draw(replace(self._scene(None), values={**self.cut.exits, self.cut.copy: guess}), self.cut.copy)

    def back_up(self, place: int) -> None:
        text, picture = stepper.halves()
        this = self.rounds[place]
        scene = self._scene(this)
        lines = [f"- {words.plain(name)}: {wording.arithmetic(scene, name)}" for name in self._members[-_LINES:]]
        earlier = f" The last {_LINES} positions are:" if len(self._members) > _LINES else ""
        text.markdown("\n".join([f"**Back up the component**, with x = {self._shown(this.guess)}.{earlier}\n", *lines]))
        with picture:
            self._draw(scene, self.cut.anchor)

    def newton(self, place: int) -> None:
        text, picture = stepper.halves()
        this = self.rounds[place]
        guess, result = self._shown(this.guess), self._shown(this.result)
        if this is self.rounds[-1]:
            text.markdown(
                f"**The guess gives itself back.** With x = {guess}, f(x) = {result}. "
                f"So {named(self.cut.anchor)} is worth **{guess}**, and the moves just found are the best ones."
            )
        else:
            base, slope = self._shown(this.base), number(this.slope)
            chance = "a discounted chance of" if self.scene.table.discount < 1 else "chance"
            text.markdown(
                f"**Take Newton's step.** The guess {guess} gave {result}, so it was wrong. With the moves just found, "
                f"play comes back to the copy with {chance} {slope}. For as long as those moves are kept,\n\n"
                f"f(x) = {base} + {slope} × x.\n\n"
                f"That equals x at {bracketed(base)} ÷ (1 − {slope}) = **{self._shown(this.next_guess)}**, "
                "which is the next guess."
            )
        pieces = self.cut.pieces(*self._span()) if self._is_one_number else []
        if not pieces:
            with picture:
                self._draw(self._scene(this), self.cut.anchor)
            return
        text.caption(_kinks(pieces))
        drawn = _pieces_frame(pieces), self._path(place)
        heading = Heading("Newton's steps", f"At “{self.cut.anchor}”, guess {place + 1}")
        with picture:
            chart.show(charts.newton(*drawn), heading, partial(charts.newton_lines, *drawn))

    @property
    def _members(self) -> list[str]:
        return list(self.cut.component.nodes)

    @property
    def _is_one_number(self) -> bool:
        return self.cut.total is not None

    def _shown(self, values: Values) -> str:
        return wording.payoffs(values, self._is_one_number)

    def _scene(self, this: Round | None) -> Scene:
        """The component after a round, or before any."""
        if this is None:
            return Scene(self.cut.component, self.cut.exits, {}, self._is_one_number)
        best = {position: [move] for position, move in this.moves.items()}
        return Scene(self.cut.component, this.values, best, self._is_one_number)

    def _draw(self, scene: Scene, *current: str, has_copy: bool = True) -> None:
        drawn = graph_charts.around(scene.table, self.cut.anchor)
        box = {"": [name for name in drawn if name in scene.table.nodes]}
        layers: dict[str, int] = {}
        for name in self._members:
            layers[name] = 1 + max(layers.get(arrow.next, 0) for arrow in self.cut.component.arrows(name))
        is_deep = layers[self.cut.anchor] > _ROOMY_LAYERS
        anchors = (self.cut.anchor, self.cut.copy) if has_copy else ()
        graph_charts.show(
            graph_charts.drawing(scene, drawn, current=current, anchors=anchors, boxes=box, is_compact=is_deep)
        )

    def _span(self) -> tuple[Fraction, Fraction]:
        """The range of x to draw: all the guesses, and whatever the cycle can leave to."""
        marks = [values[0] for this in self.rounds for values in (this.guess, this.result)]
        marks += [values[0] for values in self.cut.exits.values()]
        low, high = min(marks), max(marks)
        answer = self.rounds[-1].guess[0]
        margin = (high - low) / 10 or Fraction(1)
        return min(low, answer - margin), max(high, answer + margin)

    def _path(self, place: int) -> pd.DataFrame:
        """Each guess so far, with what it gave and where its line meets the diagonal."""
        rows = []
        for this in self.rounds[: place + 1]:
            next_guess = this.guess if this is self.rounds[-1] else this.next_guess
            rows.append((this.guess[0], this.result[0], next_guess[0]))
        return pd.DataFrame(rows, columns=["guess", "result", "next_guess"], dtype=float)


def _pieces_frame(pieces: list[Piece]) -> pd.DataFrame:
    frame = pd.DataFrame([piece[:4] for piece in pieces], columns=["low", "high", "base", "slope"], dtype=float)
    return frame.assign(formula=[f"{number(piece.base)} + {number(piece.slope)} x" for piece in pieces])


def _kinks(pieces: list[Piece]) -> str:
    if len(pieces) == 1:
        return "The same moves are best for every x drawn here, so f is one straight line."
    kinks = []
    for before, after in list(pairwise(pieces))[:4]:
        position = [name for name in after.moves if after.moves[name] != before.moves[name]][-1]
        change = f"{named(before.moves[position])} gives way to {named(after.moves[position])} at {named(position)}"
        kinks.append(f"At x = {number(after.low)}, {change}.")
    return " ".join(["Each plan of moves is a line, and f has a kink wherever the best plan changes.", *kinks])
