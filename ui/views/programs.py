"""The pieces of the Python that Share shows under a chart."""

import json

from ui.share import Heading


def titling(heading: Heading) -> str:
    r"""A program's last line, which shows its `chart` under the heading.

    >>> print(titling(Heading("Turns", 'The "big" game')))
    charts.titled(chart, "Turns", "The \"big\" game", "Exact")
    """
    titles = ", ".join(literal(line) for line in [heading.title, *heading.lines])
    return f"charts.titled(chart, {titles})"


def literal(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)
