"""The view in which every strategy meets every other."""

from collections.abc import Sequence
from functools import partial

import numpy as np
from streamlit.delta_generator import DeltaGenerator

from engine import InvalidInput, pig
from engine.charts import pig_versus
from engine.numerics.arrays import Floats
from engine.pig import leaders
from ui import chart, guess, layout, words
from ui.hosting import cached
from ui.pig import field, guesses
from ui.share import Heading
from ui.state.parameters import AnyOf, OneOf

from . import program, starting_scores
from .method import METHOD

_USUAL = ["optimal", "keep-pace", "own", "fewest-turns", "hold-25", "hold-20", "throws-5"]
_SEATS = {"averaged": "Both seats, averaged", "as_first": "Moving first", "as_second": "Moving second"}
STRATEGIES = AnyOf("strategies", _USUAL, options=field.OPTIONS)
SEAT = OneOf("seat", "averaged", options=_SEATS)

MAX_STRATEGIES = 30
_TIES_NAMED = 4
_TITLE = "How often each row beats each column, in percent"


def show(rules: pig.Rules, panel: DeltaGenerator) -> None:
    titles = field.titles(rules.minimum_bank)
    with panel:
        names = STRATEGIES.but(options=titles).select("Strategies")
        seat = SEAT.radio("Seat")
        entrants = field.chosen(rules, names)
        scores = starting_scores.ask(rules, ["First starts on", "Second starts on"])
    if not 2 <= len(names) <= MAX_STRATEGIES:
        raise InvalidInput(f"Choose from 2 to {MAX_STRATEGIES} strategies in the sidebar, not {len(names)}.")
    options = {name: words.plain(titles[name]) for name in names}
    asked = f"**Which of these does best** against the others ({_SEATS[seat].lower()})?{starting_scores.note(scores)}"
    question = guess.Pick(asked, options, about=entrants)
    if question.is_asked():
        return

    results = cached.solve("Playing every pairing", field.round_robin, entrants, scores)
    overall = _against_the_others(getattr(results, seat))
    standings = _best_and_worst(list(options.values()), overall)
    finding = f"{standings} (exact; {_SEATS[seat].lower()}).{starting_scores.note(scores)}"
    if guessed := question.made():
        finding += " " + guesses.beside_the_best(options[guessed], overall[names.index(guessed)], overall.max())
    layout.finding(finding)

    labels = np.array([titles[name] for name in names])
    pairings = results.frame()
    table = pairings.assign(strategy=labels[pairings.strategy], opponent=labels[pairings.opponent])
    best_first = labels[np.argsort(-overall, kind="stable")].tolist()
    heading = Heading(_TITLE, f"{starting_scores.settings(rules, scores)}, {_SEATS[seat].lower()}")
    code = f"""
        table = pig.round_robin(list(strategies.values()), rules, scores={scores}).frame()
        names = dict(enumerate(strategies))
        table = table.assign(strategy=table.strategy.map(names), opponent=table.opponent.map(names))
        print(table.to_string())
        chart = altair.Chart(table).mark_rect().encode(x="opponent", y="strategy", color="{seat}")
    """
    chart.show(
        pig_versus.round_robin_plot(table, seat, best_first),
        heading,
        table,
        python=partial(program.whole, entrants, labels.tolist(), code, heading),
        can_be_guessed=True,
    )
    layout.folded_table(table, dict.fromkeys(_SEATS, "percent"))
    layout.method(METHOD)


def _against_the_others(chances: Floats) -> Floats:
    """Each row's mean chance, leaving out its game against itself."""
    is_itself = np.eye(len(chances), dtype=bool)
    means: Floats = chances.mean(axis=1, where=~is_itself)
    return means


def _best_and_worst(labels: Sequence[str], overall: Floats) -> str:
    best = [labels[place] for place in leaders(overall)]
    worst = [labels[place] for place in leaders(-overall)]
    most, least = words.percent(overall.max()), words.percent(overall.min())
    if len(best) == len(labels):
        return f"**These strategies all tie**: each wins **{most}** of its games"
    if len(best) == 1:
        top = f"**{best[0]}** does best against this field, winning **{most}** of its games."
    else:
        top = f"**{_tied(best)}** tie for best against this field, each winning **{most}** of its games."
    bottom = f"{worst[0]} does worst" if len(worst) == 1 else f"{_tied(worst)} tie for worst"
    return f"{top} {bottom}, with {least}"


def _tied(labels: Sequence[str]) -> str:
    if len(labels) > _TIES_NAMED:
        return f"{labels[0]} and {len(labels) - 1} others"
    return words.listing(labels)
