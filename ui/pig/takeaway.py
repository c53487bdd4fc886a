"""TEMPORARY: goes once every view calls ui.chart.show, layout.folded_table and programs.whole."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from engine import pig
from ui import layout
from ui.chart import Click, show
from ui.layout import folded_table
from ui.share import Heading

from . import programs
from .programs import rules_in_python
from .scenarios import Scenario

__all__ = ["Click", "Heading", "folded_table", "rules_in_python"]


class Program(NamedTuple):
    setting: pig.Rules | Mapping[str, Scenario]
    code: str
    heading: Heading | None = None


def chart(picture: Any, heading: Heading, table: Any, click: Click | None = None) -> None:
    show(picture, heading, table, click=click)


def in_python(program: Program) -> None:
    if inside := layout.folded("In Python"):
        inside.code(programs.whole(*program))
