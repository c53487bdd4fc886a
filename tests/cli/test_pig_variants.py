"""`rollorhold pig variants`. Truth is the stored key, the app's own reading of a link, and a recurrence here."""

import csv
import io
from functools import cache
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

import pytest
from pytest import approx

from engine import InvalidInput, pig
from engine.pig import coursework
from engine.pig.coursework.variants import is_worth_setting
from tests.command import answer, command, refusal
from ui.pig import rules_in_links

STORED_KEY = Path(__file__).parents[1] / "stored" / "key-1.csv"
STORED_NAMES = ["Ann Lee", "José Núñez", "=SUM(A1)", "Lee, Bo", "007"]
TWINS = ["Student 1628", "Student 3585"]  # a search found that seed 1 gives them one variant


@pytest.fixture
def listing(tmp_path):
    def write(*lines):
        (tmp_path / "names.txt").write_text("\n".join(lines), encoding="utf-8")
        return tmp_path / "names.txt"

    return write


def rows_of(text):
    return list(csv.DictReader(io.StringIO(text)))


def turns_holding_at(threshold, sides, busts, target):
    """From each score, the turns to come, in plain Python."""
    adding = [face for face in range(1, sides + 1) if face not in busts]

    @cache
    def turns(score):
        if score >= target:
            return 0.0
        goal = min(threshold, target - score)
        chances = [1.0] + [0.0] * (goal + sides)
        for total in range(goal):
            for face in adding:
                chances[total + face] += chances[total] / sides
        held = list(enumerate(chances))[goal:]
        return (1 + sum(chance * turns(score + total) for total, chance in held)) / sum(chance for _, chance in held)

    return turns(0)


def test_a_name_keeps_its_variant_in_every_release(listing):
    made = rows_of(command("pig", "variants", listing(*STORED_NAMES), "--seed", 7, "--csv").out)
    stored = rows_of(STORED_KEY.read_text(encoding="utf-8"))
    for column in ("name", "sides", "bust", "target", "best_threshold", "link", "version"):
        assert [row[column] for row in made] == [row[column] for row in stored]
    assert made[2]["name"] == "'=SUM(A1)"


def test_a_variant_depends_on_the_seed_and_the_name_alone():
    def variant(names, seed):
        return coursework.assign(names, seed)[-1].variant

    assert variant(["José Núñez"], 3) == variant(["Bo", "JOSE\u0301  núñez"], 3)
    assert variant(["José Núñez"], 3) != variant(["José Núñez"], 4)


def test_the_answers_are_those_of_the_linked_rules_and_strategy_matters(listing):
    names = [f"Student {number}" for number in range(12)]
    rows = answer("pig", "variants", listing(*names), "--app", "https://pig.example/class/")["table"]
    assert len({row["link"] for row in rows}) == len(names)
    for row in rows:
        sides, target, best = row["sides"], row["target"], row["best_threshold"]
        busts = [int(face) for face in row["bust"].split(" or ")]
        rules = rules_in_links.read(dict(parse_qsl(urlsplit(row["link"]).query)))
        assert rules == pig.Rules(target, pig.Die.fair(sides, bust=busts))
        assert row["link"].startswith("https://pig.example/class/play?")
        assert f"{sides} sides" in row["rules"]
        assert target <= 100

        turns = {each: turns_holding_at(each, sides, busts, target) for each in (best // 2, best - 1, best, best + 1)}
        assert row["threshold_turns"] == approx(turns[best])
        assert min(turns, key=turns.get) == best != 20
        assert min(turns[best // 2], turns_holding_at(2 * best, sides, busts, target)) > 1.09 * turns[best]
        assert row["optimal_turns"] <= row["threshold_turns"]
    assert row["first_player"] == approx(pig.solve_race(rules).chances()[0])


@pytest.mark.parametrize(
    "rules",
    [
        pig.Rules(),
        pig.Rules(60, pig.Die.fair(20)),  # never hold
        pig.Rules(77, pig.Die.fair(16, bust=[6, 11, 13])),  # hold at half the target
        pig.Rules(91, pig.Die.fair(4, bust=[2, 3])),  # holding at 2 is within 1% of the best, 3
    ],
)
def test_variants_that_are_not_worth_setting(rules):
    assert not is_worth_setting(pig.threshold_averages(rules))


def test_the_handout_has_no_answers(listing):
    handout = answer("pig", "variants", listing("Ann Lee"), "--seed", 7, "--no-answers")
    assert list(handout) == ["table"]
    assert list(handout["table"][0]) == ["name", "rules", "link"]
    text = command("pig", "variants", listing("Ann Lee"), "--seed", 7, "--no-answers").out
    assert rows_of(STORED_KEY.read_text(encoding="utf-8"))[0]["link"] in text.split()


def test_two_who_draw_the_same_rules_are_named(listing):
    assert "drew the same rules" in command("pig", "variants", listing(*TWINS)).err


@pytest.mark.parametrize(
    "text",
    [
        "Ann Lee\n\nNúñez, José\n",
        'Name\n"Ann Lee",,\n"Núñez, José"',
        "Maths 101\nId;Student name;Group\n1;Ann  Lee;a\n2;Núñez, José;b\n;Total;",
        'Last name\tFirst name\nLee\tAnn\nJosé\t"Núñez,"',
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_lists_of_names(text, encoding):
    assert coursework.read_names(text.encode(encoding)) == ["Ann Lee", "Núñez, José"]


@pytest.mark.parametrize(
    ("lines", "options", "cause"),
    [
        (["Ann Lee", "Bo", "ann  lee"], [], "Line 3: 'ann lee' is on line 1 too"),
        (["id,email", "1,a@x.org"], [], "a column called name"),
        (["name,group", ",2"], [], "Line 2: the name is missing"),
        ([""], [], "empty"),
        (map(str, range(2_001)), [], "from 1 to 2,000"),
        (["Ann"], ["--seed", -1], "The seed must be"),
        (["Ann"], ["--app", "pig.example"], "--app takes"),
    ],
)
def test_bad_input(listing, lines, options, cause):
    assert cause in refusal("pig", "variants", listing(*lines), *options)


def test_the_stored_key_opens_as_it_is_and_as_a_spreadsheet_saves_it():
    tasks = coursework.read_key(STORED_KEY.read_bytes())
    assert list(tasks) == STORED_NAMES
    assert tasks["José Núñez"] == (pig.Rules(67, pig.Die.fair(10, bust=[2, 7])), 22)

    saved = io.StringIO()
    for row in csv.reader(io.StringIO(STORED_KEY.read_text(encoding="utf-8"))):
        csv.writer(saved, delimiter=";").writerow([cell.replace(".", ",")[:30] for cell in reversed(row)])
    assert coursework.read_key(saved.getvalue().encode("cp1252")) == tasks


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("name,sides,version\nAnn,6,2", "format version 2"),
        ("name,rules,link\nAnn,Roll,http", "not a key"),
        ("name,sides,bust,target,best_threshold\nAnn,6,7,90,20", "Line 2: A bust face"),
        ("name,sides,bust,target,best_threshold\nAnn,6,1,,20", "Line 2, target"),
    ],
)
def test_a_damaged_key(text, cause):
    with pytest.raises(InvalidInput, match=cause):
        coursework.read_key(text)
