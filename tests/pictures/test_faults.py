"""The reader finds each kind of fault in a chart that is made to have it."""

import altair as alt
import pandas as pd
import pytest

from . import faults
from .drawing import draw

LONG = "A name that is a great deal too long for the room that it is given on a phone"


def line(heights, title="Chance", **axis):
    table = pd.DataFrame({"step": range(len(heights)), "value": heights, "name": LONG})
    return alt.Chart(table).mark_line().encode(x="step:O", y=alt.Y("value:Q", title=title, axis=alt.Axis(**axis)))


FAULTY = {
    "repeats a label": line([0, 0.12], format=".1p", values=[0.06, 0.1, 0.12]),
    "labels 0.25 as 30%": line([0, 1], format=".1p", values=[0, 0.25]),
    "a chance of 120%": line([0, 1.2], format="%"),
    "counts to 0.5": line([0, 1], "Turns", values=[0, 0.5, 1]),
    "magnifies rounding error": line([0, 1], format=".16f", labelLimit=0),
    "too few labels": line([0, 1], values=[0.5]),
    "is cut short": line([0, 1]).encode(color="name:N"),
    "runs off the picture": line([0, 1]).properties(title=alt.Title(LONG, limit=0)),
    "overprints": line([0, 1], values=[0.5, 0.51], labelOverlap=False),
    "is a gradient": line([0, 1]).mark_point().encode(color="value:Q"),
}


@pytest.mark.parametrize("fault", FAULTY)
def test_a_fault_is_found(fault):
    assert fault in "\n".join(faults.of(draw(FAULTY[fault], "phone")))
