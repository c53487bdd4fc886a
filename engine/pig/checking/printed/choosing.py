"""Choose the one candidate that holds the statistic, or say why there is none."""

import re
from dataclasses import replace

import numpy as np

from ....numerics.arrays import Ints
from . import doubts
from .blocks import Column, Table
from .candidates import Candidate, candidates_in
from .scanning import Scan
from .vocabulary import MEAN, RANKS, Label, Role

_WANTED = {"turns": "the turns of a game", "turn_score": "the score of a turn", "win_rate": "who won"}


def candidates_of(tables: list[Table], scan: Scan, statistic: str, games: int | None) -> list[Candidate]:
    """All the candidates, each with its rank and any doubt about it."""
    columns = [column for table in tables for column in table]
    found = [candidate for table in tables for candidate in candidates_in(table, scan, statistic, games)]
    numberings = doubts.steps_of(columns, statistic)
    for candidate in found:
        if candidate.rank and doubts.is_running_total(candidate, statistic):
            candidate.rank = 0
            line = scan.line_of(candidate.columns[0].positions[0])
            candidate.doubt = f"Line {line}: {name_of(candidate, scan)} seems to be a running total, not a result."
    if together := _together(found, numberings, scan, statistic):
        found.insert(0, together)
    for candidate in found:
        if candidate.rank and not candidate.doubt:
            candidate.doubt = (
                doubts.miscounted(candidate, numberings, scan)
                or doubts.like_throws(candidate, scan)
                or doubts.mixed_settings(candidate, columns, scan, statistic)
                or (doubts.unprinted_busts(candidate, columns, scan) if statistic == "turn_score" else "")
            )
    return found


def choose(candidates: list[Candidate], scan: Scan, statistic: str) -> Candidate | str:
    """The candidate to read, or the reason why the reader must pick one."""
    ranked = [each for each in candidates if each.rank]
    if any(each.size > 1 for each in candidates if each.rank or each.doubt):
        ranked = [each for each in ranked if each.size > 1]  # beside a column, a lone number is a remark
    else:
        ranked = [each for each in ranked if _may_stand_alone(each, candidates, statistic)]
    if not ranked:
        return next((each.doubt for each in candidates if each.doubt), "") or _nothing(candidates, scan, statistic)
    ranked = [each for each in ranked if not any(_is_the_start_of(each, other) for other in ranked)]
    top = max(each.rank for each in ranked)
    best = [each for each in ranked if each.rank == top]
    best = [each for each in best if not each.doubt] or best
    if best[0].doubt:
        return best[0].doubt
    if best[0].size < 5:  # a few lines that name the statistic do not outweigh a long list that does not
        best += [
            each for each in ranked if each.rank < top and each.size > 20 and not each.columns[0].block.in_sentence
        ]
    if rivals := [each for each in best[1:] if not _agree(best[0], each)]:
        line = scan.line_of(rivals[0].columns[0].positions[0])
        kind = "the table has several columns" if rivals[0].table is best[0].table else "there are several lists"
        return (
            f"Line {line}: {kind} that could be {_WANTED[statistic]}, "
            f"such as {name_of(best[0], scan)} and {name_of(rivals[0], scan)}."
        )
    return best[0]


def name_of(candidate: Candidate, scan: Scan) -> str:
    def name(column: Column) -> str:
        if column.is_unnamed:
            first_few = ", ".join(f"{value:.6g}" for value in column.values[:3]) + "…" * (len(column.values) > 3)
            return f"{column.place or first_few} from line {scan.line_of(column.positions[0]):,}"
        return f"“{str(column.label)[:60]}”"

    if not candidate.weights:
        return name(candidate.columns[0])
    if not candidate.results:
        return f"0, 1, 2…, counted by {name(candidate.weights)}"
    return f"{name(candidate.results)}, counted by {candidate.weights.place or name(candidate.weights)}"


def stated_games(tables: list[Table], statistic: str) -> Column | None:
    """The one number that says how many results there are, as in "How many games? 1000" or a table's total."""
    stated = []
    for column in (column for table in tables for column in table):
        label, value = column.label, column.values[0]
        is_of_turns = statistic == "turn_score" and re.search(r"\bturns\b", str(label)) and label.unit != "point"
        is_of_games = label._replace(words="").role is Role.GAMES or label.role in (Role.GAMES, Role.COUNT)
        is_about_some = label.unit in ("time", "win") or re.search("w[io]n|first|last|top", label.words)
        if (is_of_turns or is_of_games or label.words == "total") and not is_about_some and not column.place:
            is_one_number = len(column.values) < 3 and (column.values == value).all() and column.block.in_sentence
            if is_one_number and column.is_whole and 1 < value < 1e15:
                stated.append((bool(is_of_turns), label.words != "total", column))
    likeliest = [column for *kind, column in stated if kind == list(max(each[:2] for each in stated))]
    return likeliest[0] if len({column.values[0] for column in likeliest}) == 1 else None


def other_statistic(candidates: list[Candidate], choice: Candidate | str, statistic: str) -> str | None:
    """What the program more likely measured: by a label, or because many games cannot have taken 0 turns."""
    if isinstance(choice, Candidate):
        values = choice.columns[0].values
        zeros = np.average(
            values == 0, weights=np.nan_to_num(choice.weights.values).clip(1e-9, 1e15) if choice.weights else None
        )
        if statistic != "turns" or not choice.results or not 0.2 < zeros < 0.95 or len(values) < 2:
            return None
        return "win_rate" if values.max() == 1 else "turn_score"
    roles = {each.columns[0].role for each in candidates if each.size > 1}
    if any(RANKS[statistic].get(role, 0) > 1 for role in roles):
        return None
    return next(
        (other for other, ranks in RANKS.items() if any(ranks.get(role, 0) > 1 for role in roles - {Role.TURN})), None
    )


def _together(found: list[Candidate], numberings: list[Ints], scan: Scan, statistic: str) -> Candidate | None:
    """One quantity under several labels, as in "held with 22 points" and "bust, so 0 points"."""
    worded = [each for each in found if each.rank and not each.weights and each.columns[0].block.in_sentence]
    if statistic == "turn_score":
        zeros = [each for each in worded if not each.columns[0].values.any()]
        scores = [each for each in worded if each.columns[0].values.min() > 0]
        scores = [each for each in scores if each.rank == max(other.rank for other in scores)]
        if not zeros or len(scores) != 1:
            return None
        parts = [scores[0], max(zeros, key=lambda each: (each.rank, each.size))]
    else:
        parts = [each for each in worded if each.rank == 3] or worded
    if len(parts) < 2:
        return None
    positions = np.sort(np.concatenate([each.columns[0].positions for each in parts]))
    block = replace(parts[0].columns[0].block, label=Label("” or “".join(str(each.columns[0].label) for each in parts)))
    column = Column(block, positions, scan.values[positions])
    is_one_each = any(
        len(steps) == len(positions) and (np.searchsorted(steps, positions) == np.arange(len(steps)) + 1).all()
        for steps in numberings
    )
    is_sure = is_one_each or (statistic == "turn_score" and not numberings and min(each.rank for each in parts) > 1)
    together = Candidate(column, None, max(each.rank for each in parts) if is_sure else 0, [column])
    for each in parts:
        each.rank *= not is_sure
    return together


def _may_stand_alone(candidate: Candidate, candidates: list[Candidate], statistic: str) -> bool:
    """Whether a lone number is the result of the only game, and not a remark such as "Turns: 12639"."""
    column = candidate.columns[0]
    if not column.block.in_sentence:
        return len(candidates) == len(candidate.table) or bool(candidate.weights)
    has_others = any(each.size > 1 or each.columns[0].role is Role.GAMES for each in candidates)
    is_log = any(each.columns[0].role is Role.THROW for each in candidates)
    return candidate.rank == 3 and statistic != "win_rate" and (is_log or not has_others)


def _is_the_start_of(short: Candidate, long: Candidate) -> bool:
    """As when a program prints its first few results, and then all of them."""
    is_possible = not short.weights and not long.weights and 4 < short.size < long.size
    return is_possible and bool((short.columns[0].values == long.columns[0].values[: short.size]).all())


def _agree(first: Candidate, second: Candidate) -> bool:
    """Whether two candidates hold the same results, like a list and its histogram."""

    def counted(candidate: Candidate) -> dict[float, float]:
        values = candidate.columns[0].values
        if candidate.weights:
            return {value: count for value, count in zip(values, candidate.weights.values, strict=True) if count}
        return dict(zip(*np.unique(values, return_counts=True), strict=True))

    return counted(first) == counted(second)


def _nothing(candidates: list[Candidate], scan: Scan, statistic: str) -> str:
    if found := re.search(rf"\b(?:{MEAN}|rate)\b", scan.skeleton):
        has_columns = any(each.size > 6 for each in candidates)
        if not has_columns:
            line = scan.line_at(found.start())
            return f"Line {line}: this gives a mean, and not each game's result. Check it as a mean instead."
    if several := [each for each in candidates if each.size > 1]:
        line = scan.line_of(several[0].columns[0].positions[0])
        names = " or ".join(name_of(each, scan) for each in several[:2])
        return f"Line {line}: nothing here is labelled as {_WANTED[statistic]}, only as {names}."
    return "There are no results. Give one number for each game" + (
        ": 1 if the first player won, and 0 if not." if statistic == "win_rate" else "."
    )
