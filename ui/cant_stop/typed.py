"""A game as the text of three boxes: the progress, the markers and the dice."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import combinations

from engine import InvalidInput, cant_stop
from engine.cant_stop import Game, Position
from engine.reading.dice import read_faces, spelled
from ui.state.parameters import Text

from .parameters import DICE, MARKERS, PROGRESS

Texts = Mapping[Text, str]


def texts_of(game: Game) -> Texts:
    return {
        PROGRESS: cant_stop.write_heights(game.position.progress),
        MARKERS: cant_stop.write_heights(game.position.markers),
        DICE: spelled(game.dice),
    }


def with_texts(game: Game, typed: Texts) -> Game:
    """The game once some of its boxes hold other text. The other boxes stay as they are, or the text is refused."""
    texts = {**texts_of(game), **typed}
    position = Position.parse(texts[PROGRESS], texts[MARKERS])
    dice = read_faces(texts[DICE], game.rules.sides)
    return replace(game, position=position, dice=dice)


def take_in(game: Game, typed: Texts) -> tuple[Game, Texts]:
    """Use as many of the typed boxes as go together. Return the game, and the slips that are left over.

    >>> game, slips = take_in(Game(), {PROGRESS: "7:4", MARKERS: "7:2", DICE: "13"})
    >>> game.position, game.dice, list(slips.values())
    (Position.parse('7:4', ''), (1, 3), ['7:2'])
    """
    for count in range(len(typed), 0, -1):
        for boxes in combinations(typed, count):
            used = {box: typed[box] for box in boxes}
            slips = {box: typed[box] for box in typed if box not in used}
            with suppress(InvalidInput):
                return with_texts(game, used), slips
    return game, typed
