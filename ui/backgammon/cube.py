"""The view that decides whether to double, and whether to take."""

from functools import partial

import pandas as pd

from engine.backgammon import CHECKERS, OWNERS, ApproximateRace, CubeDecision, Owner, RaceSolution, unsolved_setting
from engine.charts import backgammon as charts
from ui import chart, layout, words
from ui.share import Heading
from ui.state import widgets

from . import methods, solved
from .parameters import CUBE, PLAY, VIEW
from .places import Places
from .setup import Setup, example_button, forget_the_play, note_ignored, offer_money_game, owner_named

_APPROXIMATE = "Approximate, since too many positions can follow"


def choose(setup: Setup, default: str) -> Owner | None:
    place = CUBE.but(default=setup.pasted.cube or default).select("Cube", on_change=forget_the_play)
    return owner_named(place)


def in_words(owner: Owner | None) -> str:
    return f"cube: {CUBE.options[owner].lower()}" if owner else "no cube"


def keep_on_leaving(_: str) -> None:
    """This view starts with the cube in the centre, and Plays with none. So a cube that was seen here goes along."""
    if VIEW.get() == "cube" and not CUBE.get() and widgets.latest(CUBE.name) == "centre":
        CUBE.set("centre")
        PLAY.clear()


def show(setup: Setup, places: Places) -> None:
    with places.answer:
        solution = solved.best_for(setup) if setup.checkers == CHECKERS else None
    owner = owner_named(CUBE.get() or setup.pasted.cube or "centre")
    places.show_position(setup, setup.roll, owner)
    with places.rest:
        if setup.stakes.match_length and isinstance(solution, RaceSolution | ApproximateRace):
            _unsolved(setup, places, solution, setup.cube or "centre")
        elif isinstance(solution, RaceSolution):
            _exact(setup, places, solution)
        elif isinstance(solution, ApproximateRace):
            _approximate(setup, places, solution)
        else:
            places.finding(
                "There is **no exact cube decision** here. It needs a backgammon race that is near enough to its end, "
                "with nothing left to hit."
            )
            example_button("See a cube decision", "A double, but no redouble", "cube")


def _exact(setup: Setup, places: Places, solution: RaceSolution) -> None:
    with places.answer:
        owner = choose(setup, "centre")
    if owner is None:
        places.finding("Without a cube there is nothing to decide. Choose where it is.")
        return
    if unsolved_setting(setup.position, solution, owner, setup.stakes):
        _unsolved(setup, places, solution, owner)
        return
    sides = setup.position.mover, setup.position.opponent
    decision = solution.cube_decision(*sides, cube=owner)

    places.finding(_finding(decision))
    note_ignored(setup, uses_cube=True)
    figures = {
        "Equity": f"{decision.equity:+.4f}",
        "Equity with no cube": f"{solution.equity(*sides):+.4f}",
        "Chance of winning with no cube": words.percent(solution.win_probability(*sides)),
    }
    places.figures("Exact", figures)
    if decision.double_take is not None:
        actions = pd.DataFrame(_equities(decision).items(), columns=["action", "equity"])
        actions["is_right"] = actions.action.str.lower() == decision.action
        heading = Heading("What each action is worth", f"{setup.in_words}, {in_words(owner)}")
        chart.show(charts.cube_actions(actions), heading, actions)
    formats = dict.fromkeys(_equities(decision), "%+.4f")
    layout.folded_table(partial(_by_owner, setup, solution), formats, "Wherever the cube is", file_name="cube")
    layout.method(methods.TWO_SIDED)


def _by_owner(setup: Setup, solution: RaceSolution) -> pd.DataFrame:
    rows = []
    for owner in OWNERS:
        if not unsolved_setting(setup.position, solution, owner, setup.pasted.with_cube(owner).stakes):
            decision = solution.cube_decision(setup.position.mover, setup.position.opponent, cube=owner)
            rows.append({"Cube": CUBE.options[owner], "Action": decision.action, **_equities(decision)})
    return pd.DataFrame(rows)


def _unsolved(setup: Setup, places: Places, race: RaceSolution | ApproximateRace, owner: Owner) -> None:
    """At other stakes than a plain money game's, only the chance of winning is known."""
    if setup.stakes.crawford:
        places.finding("This is the Crawford game, so **nobody may double**.")
    elif owner == "opponent":
        places.finding("The opponent owns the cube, so **you cannot double**.")
    else:
        setting = unsolved_setting(setup.position, race, owner, setup.stakes)
        places.finding(f"The right cube action is **not known**: it depends on {setting}, which is not solved here.")
    show_chance_of_winning(setup, places, race)
    offer_money_game()


def show_chance_of_winning(setup: Setup, places: Places, race: RaceSolution | ApproximateRace) -> None:
    """Of this game, before the roll, which is the same at any stakes."""
    mover, opponent = setup.position.mover, setup.position.opponent
    if isinstance(race, ApproximateRace):
        note, chance = _APPROXIMATE, race.before_the_roll(mover).win
    else:
        note, chance = "Exact, before the roll and with no cube", race.win_probability(mover, opponent)
    places.figures(note, {"Chance of winning this game": words.percent(chance)})


def _approximate(setup: Setup, places: Places, race: ApproximateRace) -> None:
    outlook = race.before_the_roll(setup.position.mover)
    places.finding(
        f"Your chance of winning is **approximately {words.percent(outlook.win)}**. "
        "There is no exact cube decision until fewer positions can follow."
    )
    note_ignored(setup)
    figures = {"Equity with no cube": f"{outlook.equity:+.4f}"}
    for label, chance in (("Gammons won", outlook.gammon_won), ("Gammons lost", outlook.gammon_lost)):
        if chance:
            figures[label] = words.percent(chance)
    places.figures("Also approximate", figures)
    layout.method(methods.ONE_SIDED)


def _equities(decision: CubeDecision) -> dict[str, float | None]:
    return {
        "No double": decision.no_double,
        "Double and take": decision.double_take,
        "Double and pass": decision.double_pass,
    }


def _finding(decision: CubeDecision) -> str:
    waiting = f"{decision.no_double:+.4f}"
    if decision.double_take is None:
        return f"The opponent owns the cube, so **you cannot double**. Your equity is {waiting}."
    if round(decision.no_double, 9) > 1:
        return f"**Too good to double**: playing on for a gammon is worth {waiting}, and a pass would give you 1."
    if decision.action == "no double":
        return f"**No double**: rolling on is worth {waiting}, and doubling {min(decision.double_take, 1):+.4f}."
    reply = "a take gives you" if decision.action == "double and take" else "you win 1, where a take would give you"
    return f"**{decision.action.capitalize()}**: {reply} {decision.double_take:+.4f}, and not doubling {waiting}."
