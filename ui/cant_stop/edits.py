"""A game set by hand: a tap on the board, or a board of another size."""

from collections.abc import Iterable
from dataclasses import replace

from engine import InvalidInput
from engine.cant_stop import COLUMNS_TO_WIN, MARKERS, Game, Position, Rules

_MOST_FINISHED = COLUMNS_TO_WIN - 1 + MARKERS  # two columns, and then three more in the last turn


def with_progress(game: Game, column: int, height: int) -> Game:
    """Put kept progress on a cell, or take it off if it is there. No other piece moves.

    >>> with_progress(Game(position=Position({7: 4}, {7: 6})), 7, 5).position
    Position.parse('7:5', '7:6')
    """
    kept, markers = dict(game.position.progress), dict(game.position.markers)
    if kept.get(column) == height:
        del kept[column]
    elif column in markers and markers[column] <= height:
        raise InvalidInput(
            f"Progress must stay below the marker, which is at {markers[column]} in column {column}. "
            "Move the marker first."
        )
    else:
        kept[column] = height
    return replace(game, position=Position(kept, markers))


def with_marker(game: Game, column: int, height: int) -> Game:
    """Put a marker on a cell, or take it off if it is there. No other piece moves."""
    kept, markers = dict(game.position.progress), dict(game.position.markers)
    if markers.get(column) == height:
        del markers[column]
    elif height <= kept.get(column, 0):
        raise InvalidInput(
            f"A marker must be above the progress kept, which is at {kept[column]} in column {column}. "
            "Lower the progress first."
        )
    elif column not in markers and len(markers) == MARKERS:
        raise InvalidInput("All three markers are on the board. Tap one to take it off first.")
    else:
        markers[column] = height
    return replace(game, position=Position(kept, markers))


def resized(game: Game, rules: Rules) -> Game:
    """The nearest game that can stand on another board. A piece that is above its column's top goes just below it.

    >>> game = Game(position=Position({3: 4, 4: 2, 9: 1}, {3: 5, 4: 3}))
    >>> resized(game, Rules(sides=3, shortest=1)).position
    Position.parse('3:2 4:2', '4:3')
    """
    kept = _lowered(rules, game.position.progress)
    finished = [column for column, height in kept.items() if height == rules.length(column)]
    for column in finished[_MOST_FINISHED:]:
        kept[column] -= 1

    lowered = _lowered(rules, game.position.markers)
    markers = {column: height for column, height in lowered.items() if height > kept.get(column, 0)}
    if len(finished) >= COLUMNS_TO_WIN:
        markers = {}

    dice_fit = all(face <= rules.sides for face in game.dice)
    return replace(game, rules=rules, position=Position(kept, markers), dice=game.dice if dice_fit else ())


def _lowered(rules: Rules, heights: Iterable[tuple[int, int]]) -> dict[int, int]:
    lowered = {}
    for column, height in heights:
        if column in rules.columns:
            top = rules.length(column)
            lowered[column] = height if height <= top else top - 1
    return lowered
