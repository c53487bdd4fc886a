"""A chart in two parts: a drawing that knows only the names of columns, and the tables that it draws.

altair takes about 100 ms to describe a chart, and a browser must rebuild a chart whose description has changed. With
the parts kept apart, the app describes a chart once, and from then on sends only new tables.
"""

from collections.abc import Callable, Hashable

import altair as alt
import pandas as pd

from .common import Chart

Table = pd.DataFrame | alt.NamedData
"""What a drawing is given: the table itself, or only a name that stands for it."""


class Plot:
    """`draw(**arguments)`, not yet called. The arguments that are not frames are options, and must be hashable.

    Put whatever moves with a slider in a table, and not in an option.
    """

    def __init__(self, draw: Callable[..., Chart], **arguments: pd.DataFrame | Hashable) -> None:
        self.draw = draw
        self.tables = {name: each for name, each in arguments.items() if isinstance(each, pd.DataFrame)}
        self.options = {name: each for name, each in arguments.items() if not isinstance(each, pd.DataFrame)}

    def chart(self) -> Chart:
        return self.draw(**self.tables, **self.options)
