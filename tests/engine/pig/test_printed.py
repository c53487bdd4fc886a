"""Known results, printed in many styles, are read back exactly. What is unclear or cut short is refused by line."""

import json
import tracemalloc
from collections import Counter
from contextlib import suppress

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine import InvalidInput, TooLarge, pig
from engine.pig.checking import read_printout
from engine.pig.checking.printed.reading import reading_cost
from tests.mangle import mangled

from . import printouts
from .printouts import lines, log, rows


def sample(statistic, games, seed=1):
    chance = np.random.default_rng(seed)
    if statistic == "turns":
        return (4 + chance.negative_binomial(9, 0.51, games)).tolist()
    if statistic == "turn_score":
        return chance.choice([0, 20, 21, 22, 23, 24, 25], games, p=[0.62, 0.1, 0.1, 0.07, 0.05, 0.04, 0.02]).tolist()
    return chance.binomial(1, 0.53, games).tolist()


TURNS, SCORES, WINS = sample("turns", 2000), sample("turn_score", 2000), sample("win_rate", 100)


def each_printing(style, games):
    """The style with each statistic and name, amid different surroundings."""
    named = [(statistic, name) for statistic, names in printouts.NAMES.items() for name in names]
    for seed, (statistic, name) in enumerate(named):
        results = sample(statistic, games, seed)
        around = printouts.SURROUNDINGS[seed % len(printouts.SURROUNDINGS)]
        yield around.format(text=style(results, name), games=games), statistic, results


@pytest.mark.parametrize("style", printouts.LISTS)
def test_lists_are_read_in_order(style):
    for text, statistic, results in each_printing(printouts.LISTS[style], 60):
        assert pig.read_results(text, statistic=statistic) == results, text[:300]


@pytest.mark.parametrize("style", printouts.COUNTS)
def test_tables_of_counts(style):
    for text, statistic, results in each_printing(printouts.COUNTS[style], 2000):
        assert Counter(pig.read_results(text, statistic=statistic)) == Counter(results), text[:300]


@pytest.mark.parametrize("style", printouts.SHARES)
def test_tables_of_shares(style):
    for text, statistic, results in each_printing(printouts.SHARES[style], 2000):
        assert Counter(pig.read_results(text, statistic=statistic, games=2000)) == Counter(results), text[:300]


@pytest.mark.parametrize("games", [3, 100])
@pytest.mark.parametrize("statistic", printouts.SENTENCES)
def test_sentences(statistic, games):
    results = sample(statistic, games, seed=7)
    for sentence in printouts.SENTENCES[statistic]:
        for around in printouts.SURROUNDINGS:
            text = around.format(text=lines(sentence, results), games=games)
            assert pig.read_results(text, statistic=statistic) == results, text[:300]


@pytest.mark.parametrize("style", printouts.LOGS)
def test_a_log_of_throws_gives_the_turns_scores_and_no_game_lengths(style):
    text = log(SCORES[:40], **style)
    assert pig.read_results(text, statistic="turn_score") == SCORES[:40]
    assert read_printout(text, "turns").problem.startswith("Line")


@pytest.mark.parametrize(("won", "lost"), printouts.WINNERS)
def test_winners_in_words(won, lost):
    text = "\n".join((won if win else lost).format(n=number) for number, win in enumerate(WINS, 1))
    assert pig.read_results(text, statistic="win_rate") == WINS


@pytest.mark.parametrize(
    "row",
    [
        "{r} turns: {c} games",
        "{c} games took {r} turns",
        "Number of games with {r} turns: {c}",
        "Won in {r} turns: {c}",
        "Turns={r} freq={c} p={p:.3f}",
        "{r} -> {c}",
        "{r} x {c}",
        "[{r}] {c}",
        "hist[{r}] = {c}",
        "{r}: {c}/2000",
        "{p:.2%} of games took {r} turns",
        "P(turns = {r}) = {p:.4f}",
    ],
)
def test_histograms_in_words(row):
    assert sorted(pig.read_results(rows(row, TURNS), games=2000)) == sorted(TURNS)


@pytest.mark.parametrize(
    "text",
    [
        rows("({r}, {c})", TURNS).replace("\n", " "),
        rows("{r} ({c})", TURNS).replace("\n", ", "),
        json.dumps({"histogram": Counter(TURNS), "mean": 12.6}),
        f"First 5 turns: {TURNS[:5]}\nAll: {TURNS}",
        f"Run 1: {TURNS[:1000]}\nRun 2: {TURNS[1000:]}",
        lines("Game {n}: {r} turns", TURNS) + "\n" + rows("{r} turns: {c} games", TURNS),
        printouts.wrapped(sorted(TURNS), 10),
    ],
    ids=lambda text: text[:20],
)
def test_several_things_in_one_output(text):
    assert sorted(pig.read_results(text)) == sorted(TURNS)


@pytest.mark.parametrize(
    "text",
    [
        rows("Score of {r}: {c}", SCORES),
        rows("{r} points: {c} turns", SCORES),
        "Turn scores\n" + rows("{r} {c}", SCORES),
        "\n".join(f"{score} {SCORES.count(score)}" for score in range(26)),
        "How many trials? 2000\nScore\tShare\n" + rows("{r}\t{p:.4f}", SCORES),
        "How many hold-at-20 turn simulations?\n2000\n" + rows("{r}\t{p}", SCORES),
        "Results of 2,000 turns:\n" + rows("{r}: {p:.2%}", SCORES) + "\nTotal: 100.00%",
    ],
    ids=lambda text: text[:20],
)
def test_tables_of_turn_scores(text):
    assert sorted(pig.read_results(text, statistic="turn_score")) == sorted(SCORES)


@pytest.mark.parametrize(
    "text",
    [
        "turns\r\n12\r\n9\r\n\r\n15.0\r\n",
        "12,0\n9,0\n15,0",
        "1,12\n2,9\n4,15",
        "[1] 12 9\n[3] 15",
        "12\n9 15",
        "12\n9\n15\nNone",
        "Results: 12, 9 and 15",
        "Game 1: 12, Game 2: 9, Game 3: 15",
        "turns[0] = 12\nturns[1] = 9\nturns[2] = 15",
        "2026 run\nTurns,Game,Final score\n12,1.0,104\n9,2.0,101\n15,3.0,100",
        "Game\tTurns\n1\t12\n2\t9\n3\t15\nAverage\t12",
        "# A tibble: 3 × 2\n   game turns\n  <int> <dbl>\n1     1    12\n2     2     9\n3     3    15",
        "┌──┬──┐\n│ game ┆ turns │\n│ --- ┆ --- │\n│ i64 ┆ i64 │\n│ 1 ┆ 12 │\n│ 2 ┆ 9 │\n│ 3 ┆ 15 │\n└──┴──┘",
        "[Result(turns=12, score=104), Result(turns=9, score=100), Result(turns=15, score=101)]",
        ">>> len(results)\n3\n>>> results\n[12, 9, 15]\n>>> sum(results) / len(results)\n12.0",
        "Game 1 took 12 turns\nGame 2 took 9 turns\nGame 3 took 15 turns\n3 games took 36 turns",
        "Game 1: won in 12 turns\nGame 2: lost after 9 turns (new best!)\nGame 3: won in 15 turns",
        "Turns: 12\nTurns: 9\nTurns: 15\nAverage turns: 12\nTotal turns: 36",
        "Game 1: 12 turns, 7 busted turns\nGame 2: 9 turns, 4 busted turns\nGame 3: 15 turns, 9 busted turns",
        "totalTurns=12 rolls=40\ntotalTurns=9 rolls=31\ntotalTurns=15 rolls=55",
        'game,throws,turns\n1,"3,4,1",12\n2,1,9\n3,"6,1",15',
        "Target?\n100\nHold at?\n20\n12\n9\n15",
        "100%|██████████| 3/3 [00:01<00:00, 250.3it/s]\n[12, 9, 15]",
        "turns\n12\n9\n15".encode("utf-16"),
    ],
)
def test_three_games(text):
    assert pig.read_results(text) == [12, 9, 15]


@pytest.mark.parametrize("results", [[1000, 1000, 1000], [1234, 987, 1100]])
def test_thousands(results):
    assert pig.read_results(lines("{r:,}", results)) == pig.read_results(lines("Game {n}: {r:,}", results)) == results


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("12\nnine\n15", "Line 2: 'nine'"),
        ("12\n9.5\n15", "Line 2: '9.5' is not a whole number"),
        ("12\n-9\n15", "Line 2: '-9' is negative"),
        ("12,104\n9,101", "several columns"),
        ("turns\nNaN\n9\n15", "Line 2: a result is missing"),
        ("game,turns\n1,12\n2,\n3,15", "Line 3: this row is unlike the others"),
        ("game,turns\n1,12\n2,DNF\n3,15", "Line 3: '2,DNF' is not like the results around it"),
        ("Game 1: 12 turns\nGame 2: timed out\nGame 3: 15 turns", "Line 2: what starts here has no result"),
        (str(np.array(TURNS)), "Line 1: the output is cut short"),
        (str(pd.Series(TURNS)), "Line 6: the output is cut short"),
        (str(printouts.games_frame(TURNS, "turns")), "Line 7: the output is cut short"),
        ('[1] 12 9\n [ reached getOption("max.print") -- omitted 9000 entries ]', "Line 2: the output is cut short"),
        (str(Counter(TURNS))[:80], "Line 1: the list is cut short"),
        (f"Games: 2000\n{Counter(TURNS).most_common(10)}", "Line 1 speaks of 2,000 games, but the counts add up"),
        ("n = 2000\n" + rows("{r}: {p:.3f}", TURNS, lambda items: sorted(items)[:10]), "Line 11: the shares add up"),
        (rows("{r}: {p:.3f}", TURNS), "Line 1: this is a table of shares. Say how many games"),
        (rows("{r}: {bar}", TURNS), "Line 1: a bar does not say"),
        (rows("{r}: {c}", TURNS) + "\nover 40: 3", "does not give one result and its count"),
        ("turns,count\n5-9,230\n10-14,500", "Line 2: this row groups several results"),
        ("turns count\n10 1.279\n11 612", "Line 3: the shares add up .* or counts without points"),
        (str(np.bincount(TURNS)), "Line 1: this may be a list of results, or counts"),
        (str(pd.Series(TURNS).describe()), "Line 2: this gives a mean"),
        ("Min. 1st Qu. Median Mean 3rd Qu. Max.\n4.00 10.00 12.00 13.00 15.00 37.00", "Line 1: this gives a mean"),
        ("Hold at 20:\n12 9 15\nHold at 25:\n11 10 14", "Line 3: “hold at” changes here"),
        (
            f"{TURNS[:50]}\n{[100 + turns % 6 for turns in TURNS[:50]]}",
            "Line 2: .* such as row 1 from line 1 and row 2",
        ),
        ("game,turn,score\n1,1,0\n1,2,22\n1,3,22\n2,1,20", "Line 2: nothing here is labelled as the turns of a game"),
        (pd.Series(TURNS[:20]).to_csv(index=False), "Line 1: this 0 may be the name of a column"),
        ("turns,count\n10,\n11,4\n12,7", "Line 2: this row is unlike the others"),
        ('game,who,turns\n1,"Ann\nB",12\n2,Bob,9\n', "Line 2: a quoted cell runs on"),
        ("hello", "There are no results"),
    ],
    ids=lambda value: value[:24],
)
def test_unclear_turns_are_refused_by_line(text, cause):
    with pytest.raises(InvalidInput, match=cause):
        pig.read_results(text)


@pytest.mark.parametrize(
    ("statistic", "text", "cause"),
    [
        ("turn_score", log(SCORES[:30], "Roll: {d}", "Turn total: {r}", "Bust!"), "no turn is given a score of 0"),
        ("turn_score", log(SCORES[:30], "Roll: {d}", "Turn total: {r}", ""), "no turn is given a score of 0"),
        ("turn_score", log(SCORES[:30], "Rolled {d}, turn total {t}", ""), "running total"),
        ("turn_score", log(SCORES[:30], "", "Score: {g}"), "running total"),
        ("turn_score", log(SCORES[:30], "", "{faces}"), "throws of a die"),
        ("win_rate", "winner\n0\n1\n0", "either could be the first player"),
        ("win_rate", "p2_won\n1\n0\n0", "nothing here is labelled as who won"),
        ("win_rate", "Player 1 won 535 of 1000 games", "There are no results"),
    ],
    ids=lambda value: value[:24],
)
def test_unclear_scores_and_wins_are_refused(statistic, text, cause):
    with pytest.raises(InvalidInput, match=cause):
        pig.read_results(text, statistic=statistic)


def test_the_account_has_what_was_left_out_and_what_else_could_be_read():
    text = "Games: 5\nDie: 2\nDie: 1\nTurn total: 0\nDie: 6\nDie: 6\nTurn total: 22\nBye"
    reading = read_printout(text, "turn_score")
    assert (reading.chosen, reading.first, reading.lines) == ("“turn total”", [0, 22], (4, 7))
    assert reading.left_out == [(1, "Games: 5", 1), (2, "Die: 2", 4), (8, "Bye", 1)]
    assert reading.notes == ["Line 1 speaks of 5, but there are 2 results."]
    assert read_printout(text, "turn_score", pick="“die”").first == [2, 1, 6, 6]
    assert read_printout("winner\n0\n1\n0", "win_rate", pick="“winner”, where 0 is the first player").first == [1, 0, 1]


def test_a_number_of_games_that_contradicts_the_text_is_refused():
    with pytest.raises(InvalidInput, match="Line 1 speaks of 100 games, and not 1,000"):
        pig.read_results("Trials: 100\n0: 62%\n20: 38%", statistic="turn_score", games=1000)


def test_a_small_matrix_can_be_read_whole():
    assert read_printout("[[12 9 15]\n [11 8 14]]", "turns", pick="all the numbers from line 1").tally.games == 6


def test_a_long_text_is_read_in_pieces_within_its_estimate():
    results = sample("turns", 100_000)
    for text in (str(results), lines("{r}", results)):
        tracemalloc.start()
        tally = read_printout(text, "turns").tally
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        assert dict(zip(tally.values, tally.counts, strict=True)) == Counter(results)
        assert peak < reading_cost(len(text)).memory


@pytest.mark.parametrize(
    ("text", "limit"),
    [("1\n" * 2_500_001, "5 MB"), ("turns,count\n12,9000000\n13,9000000", "at most 10,000,000")],
    ids=["size", "games"],
)
def test_limits(text, limit):
    with pytest.raises(TooLarge, match=limit):
        pig.read_results(text)


@pytest.mark.parametrize("statistic", printouts.NAMES)
@given(data=st.data())
def test_mangled_output_gives_results_or_a_refusal(statistic, data):
    style = data.draw(st.sampled_from([*(printouts.LISTS | printouts.COUNTS).values(), *printouts.SHARES.values()]))
    for text in data.draw(st.lists(mangled(style(sample(statistic, 10), "turns")), min_size=5, max_size=5)):
        with suppress(InvalidInput, TooLarge):
            assert min(pig.read_results(text, statistic=statistic, games=10)) >= 0
