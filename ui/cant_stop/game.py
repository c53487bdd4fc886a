"""The game as the link holds it: the board's size, the position and the dice. Actions read it here and write it."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict

from engine import InvalidInput, cant_stop
from engine.cant_stop import DICE, Position, Rules
from engine.reading.text import parse_whole
from ui.state import link, undo
from ui.table import own_dice

SIZES = {"sides": (2, 6), "shortest": (1, 5), "step": (0, 3)}
"""The lowest and highest of each setting that the page offers."""
_PARAMETERS = (*SIZES, "progress", "markers", "dice", "thrown", "values", "playouts", "guess")
_MOST_THROWS = 10**9


def rules() -> Rules:
    """The board that the sliders show. They explain a bad value, so it is passed over here."""
    sizes = asdict(Rules())
    for name, (low, high) in SIZES.items():
        sizes[name] = min(max(link.peek(name, parse_whole, sizes[name]), low), high)
    return Rules(**sizes)


def position() -> Position:
    return Position.parse(link.text("progress") or "", link.text("markers") or "")


def dice(rules: Rules) -> tuple[int, ...]:
    """The dice entered so far, which may be fewer than four."""
    faces = cant_stop.read_dice(link.text("dice") or "")
    cant_stop.require_dice(rules, faces + (1,) * (DICE - len(faces)))
    return faces


def is_thrown_by_the_app() -> bool:
    return link.text("thrown") == "app" and bool(link.text("dice"))


def let_the_app_throw(rules: Rules, position: Position) -> None:
    """The link holds the seed and counts the throws. The count runs on from game to game, so each has other dice."""
    seed = own_dice.DiceSeed("dice_seed").in_force(has_begun=False)
    throws = link.read_between("throws", 0, _MOST_THROWS, 0)
    go_to(position, cant_stop.throw(rules, seed, throws), by_the_app=True)
    own_dice.DiceSeed("dice_seed").set(seed)
    link.write(throws=throws + 1)


def checkpoint() -> None:
    """Let Undo come back to the game as it is now. A simulation that was asked for does not carry over."""
    undo.checkpoint(*_PARAMETERS, "throws")
    link.write(playouts=None)


def go_to(position: Position, dice: Sequence[int] = (), *, by_the_app: bool = False) -> None:
    checkpoint()
    link.write(
        progress=cant_stop.write_heights(position.progress) or None,
        markers=cant_stop.write_heights(position.markers) or None,
        dice=" ".join(map(str, dice)) or None,
        thrown="app" if by_the_app and dice else None,
    )


def replace_with(parameters: Mapping[str, object]) -> None:
    """Start again from the real board, and then set these parameters."""
    if any(link.text(name) != parameters.get(name) for name in _PARAMETERS):
        checkpoint()
        link.write(**{**dict.fromkeys(_PARAMETERS), **parameters})


def resize(name: str, size: int) -> None:
    """A slider is about to change the board. What no longer fits on it comes off, and Undo brings it back."""
    board = Rules(**asdict(rules()) | {name: size})
    try:
        before, faces = position(), cant_stop.read_dice(link.text("dice") or "")
    except InvalidInput:  # a slip in the typing stays in its box
        return checkpoint()
    kept_dice = faces if max(faces, default=1) <= board.sides else ()
    return go_to(fitted(board, dict(before.progress), dict(before.markers)), kept_dice)


def fitted(rules: Rules, progress: Mapping[int, int], markers: Mapping[int, int]) -> Position:
    """The nearest position that can stand on the board. A piece that is above its column's top goes just below it.

    >>> fitted(Rules(sides=3, shortest=1), {3: 4, 4: 2, 9: 1}, {3: 5, 4: 3})
    Position.parse('3:2 4:2', '4:3')
    """

    def lowered(heights: Mapping[int, int]) -> dict[int, int]:
        tops = {column: rules.length(column) for column in heights if column in rules.columns}
        return {column: heights[column] if heights[column] <= top else top - 1 for column, top in tops.items()}

    kept = lowered(progress)
    finished = [column for column in kept if kept[column] == rules.length(column)]
    for column in finished[cant_stop.COLUMNS_TO_WIN + cant_stop.MARKERS - 1 :]:  # no game finishes so many
        kept[column] -= 1
    placed = {column: height for column, height in lowered(markers).items() if height > kept.get(column, 0)}
    return Position(kept, placed if len(finished) < cant_stop.COLUMNS_TO_WIN else {})
