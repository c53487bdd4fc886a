"""The Python that Share shows in the Tournament. Its charts are not public, so the programs draw with altair."""

from collections.abc import Sequence
from textwrap import dedent

from ui.pig import programs
from ui.pig.field import Field
from ui.share import Heading


def whole(entrants: Field, labels: Sequence[str], code: str, heading: Heading) -> str:
    """A program around `code`, which finds the `strategies` defined, each under its label."""
    rows = [f"    {label!r}: {strategy}," for label, strategy in zip(labels, entrants.in_python(), strict=True)]
    lines = ["strategies = {", *rows, "}", dedent(code).strip()]
    return "import altair\n" + programs.whole(entrants.rules, "\n".join(lines), heading)
