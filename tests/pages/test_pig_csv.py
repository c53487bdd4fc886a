"""Each Pig chart's CSV holds what is drawn. The truth is the data that the page sends to the browser.

Each view is opened under seeded random settings. `CSV_SEEDS=20` tries twenty of them for each.
"""

import io
import os
import random
from itertools import product

import numpy as np
import pandas as pd
import pyarrow
import pytest

from ui import layout

from .driver import complaints, folds, unfold, visit

DICE = [{}, {"sides": 8, "bust": "1,8"}, {"die": "two-dice"}, {"die": "1h0_1f3_2a2_2a5"}, {"die": "bust-scores-1"}]
TWISTS = [{}, {}, {"minimum_bank": 9}, {"safe_first_throw": 1}]
KEPT = "hold-7.target-30~past-12.sides-4.target-25~fewest.target-20"
VIEWS = {
    "paths": ("sample_paths", {"games": 6, "game": 2}),
    "paths kept": ("sample_paths", {"games": 3, "kept": KEPT}),
    "histogram": ("histogram", {}),
    "histogram kept": ("histogram", {"kept": KEPT, "within": 1}),
    "thresholds": ("threshold_averages", {"simulate": 1, "highest": 12}),
    "thresholds kept": ("threshold_averages", {"kept": KEPT}),
    "one turn": ("optimal_strategy", {"throws": 5}),
    "fewest kept": ("optimal_strategy", {"aim": "fewest", "kept": KEPT}),
    "deadline": ("optimal_strategy", {"aim": "deadline", "turns": 4}),
    "points": ("optimal_strategy", {"aim": "points", "turns": 3}),
    "two players": ("multiplayer_pig", {}),
    "a long race": ("multiplayer_pig", {"target": 130}),
    "limit": ("multiplayer_pig", {"view": "limit", "turns": 5}),
    "three players": ("multiplayer_pig", {"view": "many", "target": 12}),
}
NO_CHART = ("Share", "Compare", "As a table", "How this is computed")
IN_THE_CSV = {  # the columns of a chart's data that say something, and not only where to put a mark
    **{f"p{level}": f"exact_percentile_{level}" for level in (5, 25, 50, 75, 95)},
    **{name: name for name in ("scenario", "rules", "player", "seat", "strategy", "opponent", "target", "game")},
    **{name: name for name in ("turn", "turns", "throws", "points", "score", "turn_total", "threshold", "hold_at")},
    **{name: name for name in ("exact", "simulated", "exactly", "within", "probability", "share_of_games", "chance")},
    **{name: name for name in ("expected_turns", "value", "win_probability", "endless_game", "averaged", "move")},
    **{name: name for name in ("cost_per_game", "head_start", "from_turn_total", "to_turn_total", "is_held")},
    "within_5_percent": "within_5_percent",
    "number": "throw_of_the_game",
    "setting": "minimum_bank",
}


def settings(view, seed):
    chance = random.Random(f"{view} {seed}")
    link = {"target": chance.randint(12, 40), "seed": chance.randrange(1000), "threshold": chance.randint(9, 12)}
    link |= {"score1": chance.randrange(10), "score2": chance.randrange(10), "total": chance.randrange(10)}
    return link | chance.choice(DICE) | chance.choice(TWISTS) | VIEWS[view][1]


def charts_and_their_csvs(page, link, monkeypatch):
    """For each chart, its tables of data, and the file that the next download button gives."""
    files, download = {}, layout.download

    def noting(label, contents, file_name, mime):
        files[f"download_{file_name}"] = contents
        download(label, contents, file_name, mime)

    monkeypatch.setattr(layout, "download", noting)
    app = visit(page, **link)
    unfold(app, *(label for label, _ in folds(app) if label not in NO_CHART))
    unfold(app, "Share")
    assert not complaints(app)
    nodes = [node for node in app.main if node.type in ("vega_lite_chart", "download_button")]
    for chart, button in zip(nodes, [*nodes[1:], None], strict=True):
        if chart.type == "vega_lite_chart":
            tables = [pyarrow.ipc.open_stream(each.data.data).read_pandas() for each in chart.proto.datasets]
            assert button is not None, "The chart has no CSV."
            contents = next(contents for key, contents in files.items() if button.proto.id.endswith(key))
            yield tables, pd.read_csv(io.StringIO(contents().removeprefix("\ufeff")))


def on_screen(table, link):
    """One of a chart's tables, cut to the rows that show while nothing is pointed at, and named as a CSV is."""
    kinds = set(table.get("kind", ()))
    if "runs" in table:  # a roll map against each opponent, packed as text
        runs = [run.split(",") for run in table.runs[table.opponent == link["score2"]].iloc[-1].split()]
        table = pd.DataFrame(runs, columns=["score", "turn_total", "turn_total_last", "move"])
        table = table.astype(dict.fromkeys(table.columns[:3], int)).assign(opponent=link["score2"])
        table["move"] = table.move.map({"R": "Roll", "H": "Hold"})
    if "turn_total_last" in table:
        return table.rename(columns={"turn_total": "from_turn_total", "turn_total_last": "to_turn_total"})
    if {"threshold", "exact"} <= set(table):  # a histogram for each threshold
        table = table[table.threshold == link["threshold"]].drop(columns="threshold")
        return table.rename(columns={"exact": "share_of_games"})
    if kinds == {"Within 5%"}:
        shaded = [total for zone in table.itertuples() for total in range(int(zone.threshold + 0.5), int(zone.to) + 1)]
        return pd.DataFrame({"threshold": shaded, "within_5_percent": True})
    if kinds == {"Optimal play"}:
        return table.rename(columns={"expected_turns": "optimal_turns"})
    if kinds == {"Simulated"}:
        return table.rename(columns={"expected_turns": "simulated"})
    if "is_held" in table and "threshold" not in table:  # a level line
        return table.drop(columns="is_held")
    if "probability" in table:
        return table.rename(columns={"value": "points"})
    return table.replace({"move": {"Roll": "roll", "Hold": "hold"}})


def parts_of(table):
    """A table may hold several kinds of mark, or lines and levels. Each has only the columns that it fills."""
    kinds = table.get("kind", table.get("scenario"))
    parts = [table] if kinds is None else [part for _, part in table.groupby(kinds)]
    return [part.dropna(axis=1, how="all") for part in parts]


def painted(shapes):
    """The move at each score and total. Hold is drawn first, and the other moves over it."""
    moves = {}
    for shape in sorted(shapes.itertuples(), key=lambda shape: shape.move != "Hold"):
        scores = range(shape.score, getattr(shape, "score_last", shape.score) + 1)
        moves |= dict.fromkeys(product(scores, range(shape.from_turn_total, shape.to_turn_total + 1)), shape.move)
    return moves


def missing_rows(drawn, csv):
    is_found = np.ones((len(drawn), len(csv)), dtype=bool)
    for column in drawn:
        ours, theirs = drawn[column].to_numpy()[:, None], csv[column].to_numpy()[None, :]
        is_found &= np.isclose(ours, theirs, rtol=1e-9, atol=0) if ours.dtype.kind == "f" else ours == theirs
    return drawn[~is_found.any(axis=1)]


@pytest.mark.parametrize("seed", range(int(os.environ.get("CSV_SEEDS", "1"))))
@pytest.mark.parametrize("view", VIEWS)
def test_a_charts_csv_holds_what_is_drawn(view, seed, monkeypatch):
    link = settings(view, seed)
    charts = list(charts_and_their_csvs(VIEWS[view][0], link, monkeypatch))
    assert charts
    for tables, csv in charts:
        compared = 0
        parts = [part for table in tables for part in parts_of(table)]
        for table in (on_screen(part, link) for part in parts):
            if "score_last" in table:  # a roll map's shapes. The last Hold only closes the area.
                drawn = painted(table[table.score <= csv.score.max()])
                assert drawn.items() - painted(csv).items() == set(), link
                compared += len(drawn)
                continue
            drawn = table[[column for column in table if column in IN_THE_CSV]].rename(columns=IN_THE_CSV)
            assert set(drawn) <= set(csv), link
            assert missing_rows(drawn, csv).to_dict("records") == [], link
            compared += drawn.size
        assert compared
