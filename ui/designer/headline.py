"""What a designer asks first: how long the game is, what going first is worth, and what skill is worth."""

from engine import push_luck
from engine.errors import REFUSALS
from ui import layout, words
from ui.hosting import cached

_EVEN = words.percent(0.5)


def show(alone: push_luck.SolitaireSolution) -> None:
    """A figure that cannot be solved gives way to the reason, which names a target that fits."""
    rules = alone.rules
    sentences = [_length(alone)]
    reason = ""
    wanted = "two players"
    try:
        chance = race(rules).chances()[0]
        if rules.second_turn is None:
            sentences.append(_edge(chance))
        else:  # the seat is not all that differs
            sentences.append(f"The first player wins **{words.percent(chance)}**")
        wanted = "skill"
        sentences.append(_skill(cached.solve("Playing against random moves", push_luck.skill, rules)))
    except REFUSALS as refusal:
        reason = f" There is no figure for {wanted}. {words.plain(refusal)}"
    exact = "all exact" if len(sentences) > 1 else "exact"
    layout.finding(f"{'. '.join(sentences)} ({exact}).{reason}")


def solitaire(rules: push_luck.Rules) -> push_luck.SolitaireSolution:
    return cached.solve("Finding the fewest turns", push_luck.solve_solitaire, rules)


def race(rules: push_luck.Rules) -> push_luck.RaceSolution:
    return cached.solve("Solving the game for two", push_luck.solve_race, rules)


def _length(alone: push_luck.SolitaireSolution) -> str:
    who = "Optimal play" if alone.rules.second_turn is None else "The first player's optimal play"
    return f"{who} needs **{words.number(alone.expected_turns)} turns** on average"


def _edge(chance: float) -> str:
    """
    >>> _edge(0.5307), _edge(0.454)
    ('Going first is an edge: it wins **53.07%**', 'Going first is a handicap: it wins **45.40%**')
    """
    wins = words.percent(chance)
    if wins == _EVEN:
        return f"Going first is no edge: it wins **{wins}**"
    return f"Going first is {'an edge' if chance > 0.5 else 'a handicap'}: it wins **{wins}**"


def _skill(chance: float) -> str:
    wins = words.percent(chance)
    if wins == _EVEN:
        return f"Skill counts for nothing: it wins **{wins}** against random play"
    return f"Skill wins **{wins}** against random play"
