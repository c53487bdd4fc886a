"""`rollorhold pig mark`. Each file is made to be right, or wrong in a known way; chances are those of `pig.match`."""

import csv
import io
import os
import sys
from pathlib import Path

import psutil
import pytest
from pytest import approx

from engine import pig
from engine.pig.coursework import marking, one_file
from tests.command import answer, command, refusal

RULES = pig.Rules(12)
KEY = """name,sides,bust,target,best_threshold
Ann Lee,6,1,12,5
José Núñez,6,1,12,5
Ann,8,2 or 7,15,6
Cy Dunn,8,2 or 7,20,6
Dee Park,6,1,12,5
"""


def table_of(rules=RULES):
    return pig.solve_race(rules).policy().to_csv(index=False)


def holding_at(threshold, target=RULES.target):
    rows = [
        f"{score},{opponent},{total},{'roll' if total < threshold else 'hold'}"
        for score in range(target)
        for opponent in range(target)
        for total in range(target - score)
    ]
    return "\n".join(["score,opponent,turn_total,move", *rows])


def printout(threshold, rules=RULES, **options):
    results = pig.simulate(pig.HoldAt(threshold, **options), rules, games=20_000, seed=2).results
    return "\n".join(map(str, results))


def filled(folder, files):
    for name, contents in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(contents if isinstance(contents, bytes) else contents.encode())
    return folder


def marks(folder, files, *options):
    """The rows, by their files."""
    return {row["file"]: row for row in answer("pig", "mark", filled(folder, files), *options)["table"]}


def verdicts(rows):
    return {file: row["verdict"] for file, row in rows.items()}


def chance(first, second):
    """Of the first strategy, averaged over the seats."""
    return (pig.match([first, second], RULES).chances()[0] + pig.match([second, first], RULES).chances()[1]) / 2


def test_tables_are_marked_and_play_a_league(tmp_path):
    files = {"ann.csv": table_of(), "bo.txt": table_of().replace(",", ";"), "cy.csv": holding_at(3)}
    rows = marks(tmp_path, files, "--target", 12)
    assert [(row["name"], row["kind"], row["verdict"], row["place"]) for row in rows.values()] == [
        ("ann", "table", "right", 1),
        ("bo", "table", "right", 1),
        ("cy", "table", "wrong moves", 3),
    ]
    expected = chance(pig.HoldAt(3), pig.solve_race(RULES))
    assert rows["cy.csv"]["win_probability"] == approx(expected)
    assert rows["cy.csv"]["cost"] == approx(0.5 - expected)


def test_a_bad_file_gets_its_own_row_and_litter_gets_none(tmp_path):
    bad = {
        "empty.csv": ("", "empty"),
        "blank.txt": (" \n", "blank"),
        "picture.png": (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not a text file"),
        "book.xlsx": (b"PK\x03\x04", "as CSV"),
        "Pig.java": ("int[] turns = {12, 9, 15};", "not in Python"),
        "long.txt": (b"12\n" * 2_000_000, "too large"),
        "cut.csv": (holding_at(3).replace("\n5,5,2,roll", ""), "5"),
        "to-ten.csv": (holding_at(3, target=10), "10"),
    }
    litter = dict.fromkeys([".DS_Store", "__MACOSX/._ann.csv", "dee/Thumbs.db"], b"\0")
    files = {name: contents for name, (contents, _) in bad.items()} | litter | {".hidden.csv": table_of()}
    rows = marks(tmp_path, files, "--target", 12)
    assert verdicts(rows) == dict.fromkeys([*bad, "dee"], "not marked") | {".hidden.csv": "right"}
    assert [name for name, (_, cause) in bad.items() if cause not in rows[name]["reason"]] == []
    assert rows["cut.csv"]["kind"] == "table"


@pytest.mark.skipif(sys.platform == "win32", reason="It needs pipes, links and any letter in a file's name.")
def test_odd_entries_and_names_stay_text(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    (tmp_path / "circle").symlink_to(tmp_path)
    (tmp_path / "broken").symlink_to(tmp_path / "nowhere")
    filled(tmp_path, {"=1+1.txt": "", "red\x1b[31m\n.txt": ""})
    rows = list(csv.DictReader(io.StringIO(command("pig", "mark", tmp_path, "--csv").out)))
    assert [row["name"] for row in rows] == ["'=1+1", "broken", "circle", "pipe", "red\\x1b[31m\\n"]
    assert "red\\x1b[31m\\n.txt" in command("pig", "mark", tmp_path).out


@pytest.mark.skipif(sys.platform != "linux", reason="Other systems refuse such a name.")
def test_a_name_that_is_no_text_plays_in_the_league(tmp_path):
    rows = marks(tmp_path, dict.fromkeys([os.fsdecode(b"Zo\xeb.csv"), "bo.csv"], table_of()), "--target", 12)
    assert [row["place"] for row in rows.values()] == [1, 1]


def test_a_fault_in_marking_one_file_spares_the_rest(tmp_path, monkeypatch):
    monkeypatch.setattr(one_file, "mark_printout", lambda *_: 1 / 0)
    rows = marks(tmp_path, {"ann.txt": "3 4", "bo.csv": table_of()}, "--target", 12)
    assert verdicts(rows) == {"ann.txt": "not marked", "bo.csv": "right"}


def test_names_come_from_folders_and_from_course_sites(tmp_path):
    names = {
        "export/Ann Lee_12345_assignsubmission_file_policy.csv": "Ann Lee",
        "export/Ann Lee_12345_assignsubmission_file_output.txt": "Ann Lee",
        "export/Bo Ng_7_assignsubmission_file/policy.csv": "Bo Ng",
        "export/dunncy_LATE_4711_998877_policy.csv": "dunncy",
        "export/Pig 2_dpark_attempt_2026-01-31-10-00-59_policy.csv": "dpark",
        "export/Eve/src/policy.csv": "Eve",
    }
    assert {file: row["name"] for file, row in marks(tmp_path, dict.fromkeys(names, "")).items()} == names


def test_printouts_get_a_verdict_or_a_question(tmp_path):
    rules = pig.Rules()
    files = {
        "right.txt": printout(20, rules),
        "rolls-on.txt": printout(20, rules, stop_at_target=False),
        "mean.txt": "Average over 1,000,000 games: 12.64 turns",
        "bare-mean.txt": "12.64",
        "note.txt": "See assignment 3",
        "two-columns.csv": "a,b\n12,14\n9,11\n15,13",
        "miscounted.txt": "12\n9\n14\nAverage: 11.67\nGames: 1000",
        "other-threshold.txt": "Hold at? 17\n" + printout(17, rules),
    }
    rows = marks(tmp_path, files)
    expected = {"right.txt": "right", "rolls-on.txt": "wrong results", "mean.txt": "right"}
    assert verdicts(rows) == dict.fromkeys(files, "unclear") | expected
    assert "keeps rolling past the target" in rows["rolls-on.txt"]["reason"]
    assert "--games" in rows["bare-mean.txt"]["reason"]
    assert "'a' (line 2) or 'b' (line 2)" in rows["two-columns.csv"]["reason"]

    answered = verdicts(marks(tmp_path, {}, "--games", 1000, "--label", "b"))
    assert [answered[file] for file in ("bare-mean.txt", "two-columns.csv", "right.txt")] == ["right"] * 3
    assert verdicts(marks(tmp_path, {}, "--hold-at", 17))["other-threshold.txt"] == "right"
    assert verdicts(marks(tmp_path, {}, "--roll-on"))["rolls-on.txt"] == "right"


def test_another_statistic(tmp_path):
    """One turn of holding at 20 is worth 8.1418, and the first of two such players wins 53.47%."""
    files = {"turn.txt": "Mean of 100000 turns: 8.14", "wins.txt": "Player 1 won 5347 of 10000 games"}
    assert marks(tmp_path, files, "--statistic", "turn-score")["turn.txt"]["verdict"] == "right"
    assert marks(tmp_path, files, "--statistic", "win-rate")["wins.txt"]["verdict"] == "right"


def test_a_key_gives_each_student_their_own_rules(tmp_path):
    own = pig.Rules(15, pig.Die.fair(8, bust=[2, 7]))
    files = {
        "key.csv": KEY,
        "Ann Lee_1_assignsubmission_file_policy.csv": table_of(),
        "nunezjose_4711_998877_policy.csv": holding_at(3),
        "ann/policy.csv": table_of(own),
        "ann/again.csv": table_of(own),
        "ann/output.txt": printout(6, own),
        "pig_cy_dunn_v2.csv": table_of(own),
        "Mary Ann Lee_2_assignsubmission_file_policy.csv": table_of(),
        "ann lee and cy dunn.csv": table_of(),
    }
    result = answer("pig", "mark", filled(tmp_path, files), "--key", tmp_path / "key.csv")
    assert [(row["name"], row["verdict"], row["place"]) for row in result["table"]] == [
        ("Ann Lee", "right", 1),
        ("José Núñez", "wrong moves", 2),
        *[("Ann", "right", None)] * 3,
        ("Cy Dunn", "not marked", None),
        ("Dee Park", "nothing handed in", None),
        ("ann lee and cy dunn", "not matched", None),
        ("Mary Ann Lee", "not matched", None),
    ]
    assert "Ann Lee; Cy Dunn" in result["table"][-2]["reason"]
    assert "Only students who share their rules" in result["league"]


def test_the_key_that_variants_prints_is_taken(tmp_path):
    """As a spreadsheet saves it, with 7 for 007."""
    key = (Path(__file__).parents[1] / "stored" / "key-1.csv").read_text(encoding="utf-8").replace("\n007,", "\n7,")
    files = {"key.csv": key, "007.txt": printout(26, pig.Rules(81, pig.Die.fair(16, bust=[3, 4, 5, 14])))}
    assert marks(tmp_path, files, "--key", tmp_path / "key.csv")["007.txt"]["verdict"] == "right"


def test_a_class_too_large_for_a_league_is_still_marked(tmp_path, monkeypatch):
    monkeypatch.setattr(marking, "MAX_STRATEGIES", 2)
    filled(tmp_path, dict.fromkeys(["a.csv", "b.csv", "c.csv", "d.csv"], table_of()))
    result = command("pig", "mark", tmp_path, "--target", 12, "--csv")
    assert [(row["verdict"], row["place"]) for row in csv.DictReader(io.StringIO(result.out))] == [("right", "")] * 4
    assert "at most 2 strategies" in result.err


def test_python_runs_only_when_asked(tmp_path):
    rows = marks(tmp_path / "in", {"ann.py": f"open({str(tmp_path / 'ran')!r}, 'w')"})
    assert (rows["ann.py"]["verdict"], (tmp_path / "ran").exists()) == ("not run", False)
    assert "no sandbox" in command("pig", "mark", "--help").out


def test_an_accident_in_python_costs_only_that_entry(tmp_path):
    pid_file = tmp_path / "pid"
    noisy = f"""
import pathlib, subprocess, sys
left_over = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(600)"])
pathlib.Path({str(pid_file)!r}).write_text(str(left_over.pid))
def rolls(scores, turn_total):
    print("x" * 10_000)
    return turn_total < 3
"""
    files = {
        "best.py": "from rollorhold import pig\nstrategy = pig.solve_race(pig.Rules(12))",
        "noisy.py": noisy,
        "asks.py": "def strategy(scores, turn_total):\n    return input('Roll? ') == 'y'",
        "dies.py": "import os\nos._exit(0)",
    }
    rows = marks(tmp_path / "in", files, "--target", 12, "--run-python", "--time-limit", 300)
    assert verdicts(rows) == {"best.py": "right", "noisy.py": "wrong moves", "asks.py": "failed", "dies.py": "failed"}
    assert rows["noisy.py"]["win_probability"] == approx(chance(pig.HoldAt(3), pig.solve_race(RULES)))
    assert rows["asks.py"]["reason"].startswith("Line 2: EOFError")
    assert {file.name for file in (tmp_path / "in").iterdir()} == set(files)
    assert has_ended(int(pid_file.read_text()))


def has_ended(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_an_endless_loop_is_stopped_at_its_line(tmp_path):
    files = {"loop.py": "def strategy(scores, turn_total):\n    while True: pass"}
    row = marks(tmp_path, files, "--target", 12, "--run-python", "--time-limit", 1)["loop.py"]
    assert (row["verdict"], row["reason"]) == ("failed", "Line 2: It was still running after the time limit of 1 s.")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["nowhere"], "Cannot read"),
        (["{}/key.csv"], "is a file"),
        (["{}", "--key", "{}/key.csv"], "no submissions"),
        (["{}", "--key", "{}/key.csv", "--target", "50"], "Choose either"),
        (["{}", "--hold-at", "0"], "The threshold must be"),
        (["{}", "--tolerance", "nan"], "The tolerance must be"),
        (["{}", "--run-python", "--time-limit", "0"], "The time limit must be"),
    ],
)
def test_bad_input(tmp_path, options, cause):
    filled(tmp_path, {"key.csv": KEY})
    assert cause in refusal("pig", "mark", *[option.format(tmp_path) for option in options])
