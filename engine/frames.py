"""Make a pandas table. Importing pandas is slow, so it is put off until the first table is asked for."""

import sys
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, TypeAlias, TypeGuard

if TYPE_CHECKING:
    import pandas

Frame: TypeAlias = "pandas.DataFrame"


def is_frame(thing: object) -> TypeGuard[Frame]:
    """Whether it is a pandas table. Nothing can be, until pandas has been imported."""
    return isinstance(thing, getattr(sys.modules.get("pandas"), "DataFrame", ()))


def frame_of(columns: Mapping[str, Any]) -> Frame:
    """A table of these columns, each by its name.

    >>> frame_of({"face": [1, 2], "points": [0, 2]}).shape
    (2, 2)
    """
    import pandas

    return pandas.DataFrame(dict(columns))


def frame_of_rows(rows: Iterable[Sequence[object]], columns: Sequence[str]) -> Frame:
    """A table of these rows. It has its columns even if it has no rows.

    >>> list(frame_of_rows([], ["face", "points"]))
    ['face', 'points']
    """
    import pandas

    return pandas.DataFrame(list(rows), columns=list(columns))
