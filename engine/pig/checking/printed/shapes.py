"""What one shape of line holds: a place for each number or list of numbers, and the label of each place."""

import csv
import re
from typing import NamedTuple

from .cleaning import Rewrites, rewritten
from .vocabulary import GAME, LINKS, MEAN, WORD, Role, role_of, words_of

_MOST_PLACES = 200
_LONGEST_ROW = 2_000
_RUN = re.compile(r"(#(?:%|(?:(?:,? +(?:and )?|,)#(?!%))*+))")  # a percentage, a number, or several in a list
_BARE = re.compile(r"[\s,;|\"'\[(]*+(?:#[\s,;|\"']*+)++[\s,\])]*")  # nothing but numbers, and marks between them
_PAUSE = re.compile(r"[,;|()!.\t]| - |[-=]>")
_UNIT = re.compile(rf" *+(?!(?:{LINKS}|out)\b)[^\W\d_]+(?: (?:turns|games|points)\b)?")  # "turns", "busted turns"
_SOME_TURNS = re.compile(rf" *+turns (?!(?:{LINKS})\b)[^\W\d_]+")  # "turns lost" are not all the turns
_ASIDES = {  # the words just before the number in "hold at 20", "turns to reach 100" and "turns for game 1"
    Role.NUMBERING: re.compile(rf"\b(?:for|in|of) (?:{GAME}|turn) +$"),
    Role.THRESHOLD: re.compile(r"(?:\bhold\w*|(?<=turns)|(?<=games))[ -]at[ -]$"),
    Role.TARGET: re.compile(r"(?:\bto reach|(?<=turns) to|(?<=game) to|(?<=games) to|\bplay\w* to) $"),
}
_SUMMARY_ROW = re.compile(rf" *(?:(?:grand |sub)?totals?|sum|median|min|max|std|{MEAN})\b")
_INNERMOST_BRACKETS = re.compile(r"[\[{][^\[\]{}]*+[\]}]")
_ITEMS: Rewrites = [
    (r"[\"']#[\"']", "#"),
    (r"[{}]", "\n"),
    (r"array\(|c(?<!\wc)\(", "("),  # numpy's array(...) and R's c(...)
    (r"([)\]]),?\s*+(?=\w*\(\[?(?:#|\w+=)|\[#)", "\\1\n"),  # between tuples, records, or a matrix's rows
    (r"([:=>] ?#|\(#\))[,;]? *+(?=(?:game |player )?# *[:=(])", "\\1\n"),  # between the pairs of a dict
    (r"([:\[]) *+(?=# ?[:=] ?#\n#)", "\\1\n"),  # before the first of those pairs
    (r"\n(?=[ \"']*+counts?\W{1,9}#[, ]+#)(?<=[\]#,]\n)", "; "),  # but a line of counts joins its results
    (r":(?<=[a-z]:) (?=(?:#,? +){3}[#, ]*+\n *#)", ":\n"),  # after the label of a wrapped list
    (r"[*█▇■]", " "),  # a histogram's bars
    (r"p(?<!\wp)\((\w* ?=? ?#)\) ?[=:]", r"\1, probability"),  # P(20) = 0.1
    (rf"^((?:{GAME}|turn) #) +(?=#)", r"\1: "),  # "game 1 12" is not a list of two games
    (r"\? *+\n *#$", "? #"),  # the answer to a prompt
]


class Place(NamedTuple):
    label: str
    role: Role
    is_percent: bool = False
    is_prompt: bool = False


class Form(NamedTuple):
    """Lines with the same `key` are read together. `sizes` says how many numbers stand in each place on this one."""

    key: object
    places: tuple[Place, ...]  # none on a bare line, where they depend on the lines around it
    sizes: tuple[int, ...]
    title: str = ""


def one_item_to_a_line(shapes: str) -> str:
    """Each item of a collection gets a line of its own, and a list that was wrapped in its brackets gets one line.

    >>> one_item_to_a_line("counter({#: #, #: #})").split("\\n")
    ['counter(', '#: #', '#: #', ')']
    """
    unwrapped = _INNERMOST_BRACKETS.sub(lambda found: found[0].replace("\n", " "), shapes)
    return rewritten(unwrapped, _ITEMS)


def examine(shape: str, heading: str) -> tuple[Form, str]:
    """The form of a line under this heading, and the heading that the next line is under."""
    has_results = "#" in re.sub(r"\b(?:to|reach|at)[ -]#", "", shape)  # "turns to reach 100" is a heading
    has_known_words = any(role_of(word) is not Role.UNKNOWN for word in WORD.findall(shape[:_LONGEST_ROW]))
    row = _row_under(heading, shape)
    if row and (has_results or not has_known_words):  # "Bob,DNF" is a row too
        return row, heading
    if WORD.search(shape):
        return _sentence(shape, ""), "" if has_results else shape
    title = words_of(re.sub(r"hold\w*[ -]at[ -]#", "", heading))
    form = Form(title, (), (shape.count("#"),), title) if _BARE.fullmatch(shape) else _sentence(shape, title)
    return form, f"{title}:"  # the heading is a title from now on, and no table's


def _row_under(heading: str, shape: str) -> Form | None:
    """A line is a row of a table if it has a cell for each name in the heading."""
    if not heading or max(len(heading), len(shape)) > _LONGEST_ROW:
        return None
    if delimiter := next((mark for mark in "\t;|┆," if mark in heading), None):
        names = _cells(heading, delimiter)
        cells = _cells(shape, delimiter)
    elif re.search("[:=,]", shape) or (shape.count("#") < 2 and "  " not in shape):  # a sentence, or "exercise 2"
        return None
    else:
        cells = shape.split()
        names = _spaced_names(heading, len(cells))
    if len(names) != len(cells) or len(cells) < 2 or _SUMMARY_ROW.match(cells[0]):
        return None
    if "#" in shape and not any(re.fullmatch(r" *(?:player )?# ?%? *", cell) for cell in cells):
        return None
    labels = [words_of(name.replace("%", " percent")) for name in names]
    labels[0] = labels[0] or "index"
    places = [Place(label, role_of(label), "%" in cell) for label, cell in zip(labels, cells, strict=True)]
    return Form(tuple(labels), tuple(places), tuple(cell.count("#") for cell in cells))


def _cells(line: str, delimiter: str) -> list[str]:
    without_borders = line.strip(" ").strip("|│")
    return next(csv.reader([without_borders], delimiter=delimiter))


def _spaced_names(heading: str, cells: int) -> list[str]:
    """The names in a heading that has only spaces between them. A data frame's index has no name."""
    wide_apart = re.split(r" {2,}", heading.strip())
    words = heading.split()
    is_set_out = heading.startswith(" ") or len(wide_apart) > 1
    is_a_title = ":" in heading or role_of(heading) in (Role.TURNS, Role.SCORE)  # as "turn scores" is
    for names in (wide_apart, words):
        if len(names) == cells - 1 and is_set_out:
            return ["", *names]
        if len(names) == cells and (is_set_out or not is_a_title):
            return names
    return []


def _sentence(shape: str, title: str) -> Form:
    """A place's label is the words that lead up to it, and its unit."""
    parts = _RUN.split(shape, _MOST_PLACES)
    before = parts[0]
    runs = parts[1::2]
    afters = parts[2::2]
    places: list[Place] = []
    sizes = []
    for run, after in zip(runs, afters, strict=True):
        lead = words_of(_PAUSE.split(before.rstrip("([ .\t"))[-1])
        unit = _unit(lead, after, is_last=len(places) == len(runs) - 1)
        place = _place(lead, unit, is_percent=run == "#%", is_prompt=before.rstrip().endswith("?"))
        unread = _UNIT.sub("", after, count=1) if unit else after
        if role_of(lead) is Role.SUMMARY and role_of(unread) is Role.UNNAMED:
            unread = lead + unread.lstrip(")")  # "mean of 100 games: 12.6" goes on as "mean of: 12.6"
        for role, phrase in _ASIDES.items():
            if phrase.search(before):
                place = place._replace(role=role)
                unread = phrase.sub("", before) + unread  # "turns to reach 100: 12" goes on as "turns: 12"
        places.append(place)
        sizes.append(run.count("#") + after.count("#"))
        before = unread
    words = [word.removesuffix("s") for word in WORD.findall(shape)]
    return Form((title, *words, *places), tuple(places), tuple(sizes), title)


def _place(lead: str, unit: str, *, is_percent: bool, is_prompt: bool) -> Place:
    label = f"{lead} {unit}".strip()
    is_a_summary = role_of(label) is Role.SUMMARY
    if role_of(unit) is Role.COUNT or (role_of(unit) is Role.TURNS and not is_a_summary):
        label = unit  # "100 games" and "12 turns" are clear, whatever leads up to them
    return Place(label, Role.SHARE if is_percent else role_of(label), is_percent, is_prompt)


def _unit(lead: str, after: str, *, is_last: bool) -> str:
    """The word after a number is its unit, unless it may lead up to the next one, as in "game 1 turns 12"."""
    found = (is_last and _SOME_TURNS.match(after)) or _UNIT.match(after)
    needs_one = not lead or re.search(rf"\b(?:{LINKS}|player)$", lead)
    if found and (needs_one or is_last or _PAUSE.search(after)):
        return re.sub(r"^(turn|round|game|point|time)$", r"\1s", found[0].strip())  # "1 turn" is like "2 turns"
    return ""
