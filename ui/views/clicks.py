"""A click on a chart that sets what some controls also set."""

from collections.abc import Callable
from typing import Any

from ui import chart
from ui.state import widgets


def beside_controls(
    selection: str, chosen: dict[str, int], on_click: Callable[[dict[str, Any]], object]
) -> chart.Click:
    """`chosen` has the selection's fields as the controls have them now.

    A chart that is told of a new selection is built anew. So it is told only to forget a click, once the controls have
    left that place. Otherwise a second click there would go unheard.
    """
    is_where_clicked = widgets.latest(selection) == chosen
    return chart.Click(selection, chosen if is_where_clicked else dict.fromkeys(chosen), on_click)
