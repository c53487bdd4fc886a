"""The board, as a pad on which a tap puts a piece down or takes it off."""

from collections.abc import Iterator

from engine.cant_stop import Position, Rules
from ui.palette import GREEN, PINK, VIOLET
from ui.state.pad import Key, pad

LEGEND = "Violet is progress kept, green a finished column, pink this turn's markers, and an outline the advice."
# The rows share whatever height the screen has left once the heading, the verdict and the keys have theirs.
_STYLE = f"""
.pad {{ gap: 2px 3px; padding: 0; grid-auto-rows: clamp(11px, (var(--room) - 2px * var(--rows)) / var(--rows), 30px) }}
.pad {{ --room: calc(100svh - 200px) }}
@media (max-width: 640px) {{ .pad {{ --room: calc(100svh - 420px) }} }}
.key {{ min-height: 0; height: 100%; border: 0; border-radius: 4px; font-size: 0.85rem; font-weight: 700 }}
.key.empty, .key.advised {{ background: #8c8c8c38 }}
.key.advised {{ border: 2px solid var(--st-text-color) }}
.key.kept {{ background: {VIOLET} }}
.key.finished {{ background: {GREEN} }}
.key.marked {{ background: {PINK} }}
"""


def show(rules: Rules, position: Position, advised: Position) -> None:
    """Draw `position`, with the steps that lead on to `advised`."""
    rows = max(rules.lengths) + 1
    style = f"{_STYLE} .pad {{ --rows: {rows}; max-width: {4 * len(rules.columns)}rem }}"
    pad("The board", _keys(rules, position, advised), columns=len(rules.columns), css=style)


def _keys(rules: Rules, position: Position, advised: Position) -> Iterator[Key]:
    """The columns are centred, as on the real board, and each has its number above it."""
    kept, markers = dict(position.progress), dict(position.markers)
    next_markers = dict(advised.markers)

    def state(column: int, height: int) -> str:
        if height <= kept.get(column, 0):
            return "finished" if kept[column] == rules.length(column) else "kept"
        if height <= markers.get(column, 0):
            return "marked"
        return "advised" if height <= next_markers.get(column, 0) else "empty"

    for place, (column, length) in enumerate(zip(rules.columns, rules.lengths, strict=True), 1):
        number_row = 1 + (max(rules.lengths) - length) // 2
        yield Key("", str(column), name=f"Column {column}", cell=(place, number_row))
        for height in range(1, length + 1):
            look = state(column, height)
            name = f"Column {column}, step {height} of {length}, {look}"
            row = number_row + 1 + length - height
            yield Key(f"cell {column} {height}", name=name, look=look, cell=(place, row))
