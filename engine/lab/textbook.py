"""A Markov decision process as textbooks list it, with a line for each state, action and next state.

A state becomes a choice. An action with several outcomes leads to a chance position of its own, whose value is the
action's. A state that has no actions ends the game, and pays nothing.

The page starts from the first state, and leaves out any that it cannot reach. The command values them all.
"""

from collections.abc import Sequence
from typing import NamedTuple

from ..errors import InvalidInput, quoted
from ..reading import doubts, spreadsheet
from ..reading.spreadsheet import Spreadsheet, located
from ..reading.text import parse_number
from . import cells
from .cells import BLANKS
from .rows import FileRows, Row

_COLUMNS = {
    "state": ("s", "from", "from_state", "current_state"),
    "action": ("a",),
    "next_state": ("s_prime", "next", "nextstate", "to", "to_state"),
    "probability": ("p", "t", "prob", "chance", "transition_probability"),
    "reward": ("r", "rewards", "payoff"),
}
NAMES = {name for column, others in _COLUMNS.items() for name in (column, *others)}


class _Transition(NamedTuple):
    place: str
    next_state: str
    probability: str
    reward: str


_States = dict[str, dict[str, list[_Transition]]]
"""The transitions of each action of each state."""


def is_header(header: Sequence[str]) -> bool:
    has_states = any(name in header for name in ("state", *_COLUMNS["state"]))
    return has_states and "kind" not in header


def read_lines(sheet: Spreadsheet, optional: Sequence[str], most_rows: int) -> list[spreadsheet.Row]:
    """The lines of the table, with each cell under its column's usual name."""
    names = {column: sheet.column(column, *others) for column, others in _COLUMNS.items()}
    lines = sheet.rows(list(names.values()), optional, most_rows=most_rows)
    for line in lines:
        line.cells.update({column: line.cells[name] for column, name in names.items()})
    return lines


def as_rows(lines: list[spreadsheet.Row], *, has_semicolons: bool) -> FileRows:
    """The same game in the Lab's own rows. Each is placed at the line that it came from."""
    _require_clear_rewards(lines, has_semicolons)
    rows = FileRows()
    states = _gathered(lines)
    ends = _ends(states)
    taken = {*states, *ends}
    for state, actions in states.items():
        chances = {}
        for action, transitions in actions.items():
            first = transitions[0]
            if len(transitions) == 1 and _is_certain(first):
                rows[first.place] = Row(state, "choice", "1", action, first.next_state, first.reward)
                continue
            luck = f"{state}: {action}"
            while luck in taken:
                luck += "'"
            taken.add(luck)
            rows[f"{first.place}, action"] = Row(state, "choice", "1", action, luck)
            for each in transitions:
                chances[each.place] = Row(luck, "chance", "", each.probability, each.next_state, each.reward)
        rows.update(chances)
    for state, place in ends.items():
        rows[f"{place}, next state"] = Row(state, "terminal", payoffs="0")
    rows.is_textbook = True
    return rows


def _gathered(lines: list[spreadsheet.Row]) -> _States:
    """A blank state or action continues the line above, as in a printed table."""
    states: _States = {}
    spellings: dict[str, str] = {}
    state = action = ""
    for line, found in lines:
        named, acting, following = (cells.name(found[column]) for column in ("state", "action", "next_state"))
        place = f"Line {line}"
        with located(place):
            reward = _reward(found["reward"])
            if not following.strip("-\u2013\u2014") and found["probability"].lower() in BLANKS and not reward:
                continue  # a note, or a state that is listed only to show that it has no actions
            if named and named != state:
                state = named
                action = ""
            action = acting or action
            for column, cell in (("state", state), ("action", action), ("next state", following)):
                if not cell:
                    raise InvalidInput(f"the {column} is missing.")
            _require_one_spelling(state, spellings)
            _require_one_spelling(following, spellings)
        transitions = states.setdefault(state, {}).setdefault(action, [])
        transitions.append(_Transition(place, following, found["probability"], reward))
    return states


def _ends(states: _States) -> dict[str, str]:
    """Each state that has no actions, and where it is first named."""
    ends: dict[str, str] = {}
    for actions in states.values():
        for transitions in actions.values():
            for transition in transitions:
                if transition.next_state not in states:
                    ends.setdefault(transition.next_state, transition.place)
    return ends


def _require_one_spelling(state: str, spellings: dict[str, str]) -> None:
    """Any new name makes a new state, so Cool beside cool would silently change the game."""
    if (first := spellings.setdefault(cells.likeness(state), state)) != state:
        raise InvalidInput(
            f"is the state {quoted(state)} the same as {quoted(first)}? Spell them alike, or rename one."
        )


def _is_certain(transition: _Transition) -> bool:
    with located(transition.place):
        return cells.probability(transition.probability) == 1


def _reward(text: str) -> str:
    """A reward is one number. Written plainly, it cannot be taken for two players' payoffs."""
    number = parse_number("0" if text.lower() in BLANKS else text)
    return cells.written(number) if number else ""


def _require_clear_rewards(lines: list[spreadsheet.Row], has_semicolons: bool) -> None:
    rewards = [line.cells["reward"] for line in lines]
    chances = [line.cells["probability"] for line in lines if line.cells["probability"].startswith("0")]
    if doubts.are_points_unclear([*rewards, *chances], has_semicolons=has_semicolons):
        line, reward = next(
            (line, found["reward"]) for line, found in lines if doubts.may_mark_thousands(found["reward"])
        )
        raise InvalidInput(f"Line {line}: {doubts.question_about(reward)}")
