"""Rules files, outcome tables and dice in links."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine import InvalidInput, pig
from engine.pig import die_links, files, outcome_table
from tests.mangle import in_markdown, mangled

from . import slow

DIE = pig.Die([pig.Outcome(1, 0, "bust"), pig.Outcome(2, 5), pig.Outcome(1, 0, "wipe")])
CSV = "weight,points,effect\n1,0,bust\n2,5,add\n1,0,wipe\n"
TOML = """# Rules of Pig, for Roll or Hold
version = 1
target = 50
last_turn = false
outcomes = [
    { weight = "1/4", points = 0, effect = "bust" },
    { weight = "1/4", points = 0, effect = "wipe" },
    { weight = "1/2", points = 5, effect = "add" },
]
"""


@given(slow.any_rules(), st.booleans())
def test_rules_survive_every_format(rules, last_turn):
    rules = replace(rules, last_turn=last_turn)
    assert files.rules_from_toml(files.rules_to_toml(rules)) == rules
    assert die_links.die_from_link(die_links.die_to_link(rules.die)) == rules.die
    assert outcome_table.die_from_csv(rules.die.frame().to_csv(index=False)) == rules.die


def test_save_and_load(tmp_path):
    pig.Rules(50, DIE, last_turn=True).save(tmp_path / "rules.toml")
    assert pig.Rules.load(tmp_path / "rules.toml") == pig.Rules(50, DIE, last_turn=True)
    with pytest.raises(InvalidInput, match="Cannot read"):
        pig.Die.load(tmp_path / "missing.csv")


@pytest.mark.parametrize(
    "data",
    [
        b"\xef\xbb\xbf" + CSV.replace("\n", "\r\n").encode(),
        CSV.replace(",", "\t").encode("utf-16"),
        "sep=;\nEffect;Points;Weight;Notes\n\nBUST;0;0,25;ouch\n Add ;5,0;0,5;\nwipe;;0,25;\n;;;\n",
        "Our die\nweight,points,effect\n25%,0,bust\n50 %,5,\n1/4,0,wipe\n100%,,Total\n",
        CSV + "0,9,add\n",
        f"```csv\n{CSV}```\n",
        in_markdown(CSV),
        "Our die:\n\n**Weight** | Points | Effect\n--- | --- | ---\n1 | 0 | `bust`\n2 | 5 |\n1 | 0 | wipe\n\nHave fun.",
        CSV.replace("weight", "Frequency"),
        "Throw,Points,Probability,Effect\nNothing,0,25%,bust\nLarge,5,50%,\nTouching,0,25%,wipe\n",
        "points,Chance (%),effect\n0,25,bust\n5,50,add\n0,25,wipe\n",
        "weight,probability,points,effect\n1,?,0,bust\n2,?,5,add\n1,?,0,wipe\n",
    ],
)
def test_a_table_reads_the_same_however_it_is_saved(data):
    assert outcome_table.die_from_csv(data) == DIE


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (CSV.replace("2,5", "two,5"), "Line 3: weight: 'two' is not a number"),
        (CSV.replace("2,5", "-2,5"), "Line 3: A weight must be"),
        (CSV.replace("2,5", "2,5.5"), "Line 3: points: '5.5' is not a whole number"),
        (CSV.replace("wipe", "swipe"), "Line 4: The effect must be one of add, bust, wipe, halve, force"),
        (CSV.replace("2,5", "0,5,5"), "Line 3: 'add' is past the last column"),
        (CSV.replace("2,5", "50%,5"), "Line 3: this weight is a percentage"),
        (CSV.replace("points", "pips"), "no column points"),
        (CSV.replace("2,5", "2,1.000"), "Line 3: points: The point in '1.000' could mark"),
        ("", "empty"),
    ],
)
def test_a_bad_table_names_the_line_and_the_cause(text, complaint):
    with pytest.raises(InvalidInput, match=complaint):
        outcome_table.die_from_csv(text)


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (TOML.replace("version = 1", "version = 4"), "Line 2: .*version 4"),
        (TOML.replace("version = 1", ""), "version = 1"),
        (TOML.replace("target = 50", "target = 0"), "Line 3: The target"),
        (TOML.replace("target = 50", "target = "), "Line 3: this is not valid TOML"),
        (TOML.replace("50", "1.000"), "Line 3: The point in '1.000' could mark decimals or thousands"),
        (TOML.replace("target =", "target:"), "Line 3: .* name = value"),
        (TOML.replace("target", "traget"), "Line 3: .*'traget'"),
        (TOML.replace("false", "maybe"), "Line 4: last_turn"),
        (TOML.replace("points = 5", "points = 5000"), "Line 8: The points"),
    ],
)
def test_a_bad_rules_file_names_the_line_and_the_cause(text, complaint):
    with pytest.raises(InvalidInput, match=complaint):
        files.rules_from_toml(text)


@pytest.mark.parametrize(
    ("parse", "sample"),
    [
        (outcome_table.die_from_csv, CSV),
        (files.rules_from_toml, TOML),
        (die_links.die_from_link, "1b0_1w0_2a5"),
        (pig.read_results, "game,turns\n1,12\n2,9\n"),
    ],
)
@given(data=st.data())
def test_mangled_text_gives_a_value_or_invalid_input(parse, sample, data):
    for text in data.draw(st.lists(mangled(sample), min_size=10, max_size=10)):
        with suppress(InvalidInput):
            assert isinstance(parse(text), pig.Die | pig.Rules | list)


@pytest.mark.parametrize(
    "last_row", ["Total,6,20,", "Grand total:,6,,", ",6,,", "Sum,,,", "Total,6,20,\nTotal,12,40,", "Thrown by Ann,,,"]
)
def test_a_totals_row_is_no_outcome(last_row):
    rows = ["face,weight,points,effect", "1,1,0,bust", *(f"{face},1,{face},add" for face in range(2, 7)), last_row]
    assert outcome_table.die_from_csv("\n".join(rows)) == pig.Die.fair(6)


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (CSV + "4,5,\n", "Line 5: this row's weight is the sum of the others"),
        (CSV + "1,0,\n", "Line 5: Does this outcome of 0 points end the turn"),
        (CSV + "1,,add\n", "Line 5: points: A number is missing"),
        (CSV + ",,wipe\n", "Line 5: weight: A number is missing"),
        ("weight;points;effect\n1.279;0;bust\n612;10;add", "Line 2: .*'1.279' could mark .* Write 1279 or 1.2790"),
        ("weight;points;effect\n900,50;0;bust\n1.500;10;add", "Line 3: .* Write 1500 or 1.5"),
        ("weight;points;effect\n1.279,5;0;bust\n2.100;10;add", "Line 3: .* Write 2100 or 2.1"),
        ("weight,points,effect\n46028,0,bust\n5/6,4,add", "Line 2: the weight 46028 looks like a date"),
        ("weight,points,effect\n46028,0,bust\n46148,4,add", "Line 2: the weight 46028 looks like a date"),
        ("weight,points,effect\n06-Jan,0,bust\n5/6,4,add", "Line 2: weight: '06-Jan' is a date"),
        ("probability,points,effect\n0.2,0,bust\n0.5,4,add", "The column probability adds up to 0.7"),
        ("probability,count,points,effect\n0.2,1,0,bust", "probability and count could each be the weight"),
    ],
)
def test_an_unclear_row_is_asked_about(text, complaint):
    with pytest.raises(InvalidInput, match=complaint):
        outcome_table.die_from_csv(text)


def test_large_counts_are_not_taken_for_dates():
    counts = pig.Die([pig.Outcome(46028, 0, "bust"), pig.Outcome(46148, 4)])
    assert outcome_table.die_from_csv("weight,points,effect\n46028.0,0,bust\n46148.0,4,add") == counts
    assert die_links.die_from_link("46028b0_46148a4") == counts
    for other in (46149, 12):
        die = outcome_table.die_from_csv(f"weight,points,effect\n46028,0,bust\n{other},4,add")
        assert die.chance(pig.Effect.ADD) == other / (46028 + other)


def test_a_rules_file_as_people_type_it():
    text = """
        version = 2
        target = 10,000
        last_turn = True
        safe_first_throw = No
        outcomes = [{ weight = 1/4, effect = bust }, { weight = 50%, points = 5 }, { weight = 0,25, effect = Wipe }]
    """
    assert files.rules_from_toml(text) == pig.Rules(10_000, DIE, last_turn=True)


def test_a_point_is_a_decimal_where_another_weight_shows_it():
    die = outcome_table.die_from_csv("weight,points,effect\n1.125,0,bust\n0.875,1,add\n2,2,add")
    assert die.chance(pig.Effect.BUST) == 1.125 / 4


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_is_known_by_its_contents(encoding):
    assert files.rules_from_file("rules.toml.txt", TOML.encode(encoding), pig.Rules()) == pig.Rules(50, DIE)
    assert files.rules_from_file("rules", TOML.replace("\n", "\r").encode(encoding), pig.Rules()) == pig.Rules(50, DIE)
    assert files.rules_from_file("die.txt", CSV.encode(encoding), pig.Rules(30)) == pig.Rules(30, DIE)


def test_any_version_is_read_and_the_newest_is_written():
    stored = Path(__file__).parents[2] / "stored"
    for version in (1, 2, 3):
        rules = pig.Rules.load(stored / f"rules-{version}.toml")
        written = files.rules_to_toml(rules)
        assert "\nversion = 3\n" in written
        assert files.rules_from_toml(written) == rules

        die = pig.Die.load(stored / f"die-{version}.csv")
        table = outcome_table.table_to_csv(die.frame().to_numpy())
        assert {line.split(",")[-1] for line in table.splitlines()} == {"version", "3"}
        assert outcome_table.die_from_csv(table) == die
