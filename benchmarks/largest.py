"""Look for work that escapes the budget: push every number on every view as far as the app will take it.

This finds the controls by itself, and takes about an hour. The worst that it finds belong in `app.LARGEST`.
"""

import re
from collections.abc import Iterator, Sequence

from engine.budget import as_size
from tests.server import ON_CLOUD, PAGES, Server, serving, watching
from tests.visitor import Control, Visitor, visiting

from .harness import Row, as_time

_MOST_TRIES = 6
_MOST_BYTES_SENT = 5e6
_MOST_SILENT_SECONDS = 3  # longer work must show that it is in progress, and so be one that can be abandoned


def run_long(pages: Sequence[str] = PAGES, patience: float = 120) -> Iterator[Row]:
    for page in pages:
        with serving(ON_CLOUD) as server:
            for link, control in _numbers(server, page):
                yield _push(server, link, control, patience)


def _numbers(server: Server, page: str) -> list[tuple[str, str]]:
    """Each view of a page, with each slider and number box that it has."""
    found = []
    with visiting(server) as visitor:
        visitor.open(page)
        switches = [(name, each) for name, each in visitor.controls.items() if each.kind in ("button_group", "radio")]
        views = [(name, getattr(option, "content", option)) for name, each in switches for option in each.proto.options]
        for name, option in views or [("", "")]:
            visitor.open(page)
            if name:
                visitor.move(name, option)
            found += [(visitor.link, name) for name, each in visitor.controls.items() if _most(each) and name != "seed"]
    return list(dict.fromkeys(found))


def _most(control: Control) -> int:
    if control.kind == "slider" and control.proto.options:
        return int(re.sub(r"\D", "", control.proto.options[-1]) or 0)
    return int(control.proto.max) if control.kind in ("slider", "number_input") else 0


def _push(server: Server, link: str, control: str, patience: float) -> Row:
    with visiting(server) as visitor, watching(server) as peak:
        visitor.open(link)
        visitor.patience = patience
        try:
            seconds = _largest_answer(visitor, control)
        except TimeoutError:
            seconds = patience
    is_silent = seconds > _MOST_SILENT_SECONDS and not visitor.notes
    is_held = not (visitor.crashes or is_silent or peak[0] > 690e6 or visitor.bytes_received > _MOST_BYTES_SENT)
    took = f"{as_time(seconds)} in silence" if is_silent else as_time(seconds)
    figures = [took, f"{as_size(visitor.bytes_received)} sent"]
    measured = ", ".join([*figures, f"server {as_size(peak[0])}", *visitor.errors[:1]])
    return Row(f"Largest `{control}`: /{visitor.link}", measured, "within the budget", is_held)


def _largest_answer(visitor: Visitor, control: str) -> float:
    """Start at the control's top. After a refusal, take the size that it names, or else half."""
    value = _most(visitor.controls[control])
    for _ in range(_MOST_TRIES):
        seconds = visitor.move(control, value) + visitor.solve_if_asked()
        if not visitor.refusals or control not in visitor.controls or visitor.controls[control].kind != "number_input":
            break
        named = [int(number.replace(",", "")) for number in re.findall(r"\d[\d,]*", visitor.refusals[0])]
        value = named[-1] if named and 0 < named[-1] < value else value // 2
    return seconds
