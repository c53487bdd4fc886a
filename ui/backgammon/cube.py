"""The view that decides whether to double, and whether to take."""

import pandas as pd

from engine.backgammon import CHECKERS, OWNERS, ApproximateRace, CubeDecision, Owner, RaceSolution, unsolved_setting
from engine.charts import backgammon as charts
from ui import layout, words
from ui.state import widgets

from . import methods, solved
from .parameters import CUBE, PLAY, VIEW
from .setup import Setup, example_button, forget_the_play, note_ignored, offer_money_game, owner_named

APPROXIMATE = "Approximate: too many positions can follow"


def choose(setup: Setup, default: str) -> Owner | None:
    place = CUBE.but(default=setup.pasted.cube or default).select("Cube", on_change=forget_the_play)
    return owner_named(place)


def keep_on_leaving(_: str) -> None:
    """This view starts with the cube in the centre, and Plays with none. So a cube that was seen here goes along."""
    if VIEW.get() == "cube" and not CUBE.get() and widgets.latest(CUBE.name) == "centre":
        CUBE.set("centre")
        PLAY.clear()


def show(setup: Setup) -> None:
    solution = solved.best_for(setup) if setup.checkers == CHECKERS else None
    if setup.stakes.match_length and isinstance(solution, RaceSolution | ApproximateRace):
        _unsolved(setup, solution, setup.cube or "centre")
    elif isinstance(solution, RaceSolution):
        _exact(setup, solution)
    elif isinstance(solution, ApproximateRace):
        _approximate(setup, solution)
    else:
        layout.finding(
            "There is **no exact cube decision** here. It needs a backgammon race that is near enough to its end, "
            "with nothing left to hit."
        )
        example_button("See a cube decision", "A double, but no redouble", "cube")


def _exact(setup: Setup, solution: RaceSolution) -> None:
    owner = choose(setup, "centre")
    if owner is None:
        layout.finding("Without a cube there is nothing to decide. Choose where it is.")
        return
    if unsolved_setting(setup.position, solution, owner, setup.stakes):
        _unsolved(setup, solution, owner)
        return
    sides = setup.position.mover, setup.position.opponent
    decisions = {
        place: solution.cube_decision(*sides, cube=place)
        for place in OWNERS
        if not unsolved_setting(setup.position, solution, place, setup.pasted.with_cube(place).stakes)
    }
    decision = decisions[owner]

    layout.finding(_finding(decision))
    note_ignored(setup, uses_cube=True)
    layout.figures(
        layout.Figure("Chance of winning", words.percent(solution.win_probability(*sides)), "Exact, with no cube"),
        layout.Figure("Equity", f"{decision.equity:+.4f}", f"Exact; {solution.equity(*sides):+.4f} with no cube"),
    )
    if decision.double_take is not None:
        actions = pd.DataFrame(_equities(decision).items(), columns=["action", "equity"])
        layout.chart(charts.cube_actions(actions.assign(is_right=actions.action.str.lower() == decision.action)))
    rows = [
        {"Cube": CUBE.options[place], "Action": each.action, **_equities(each)} for place, each in decisions.items()
    ]
    layout.table(pd.DataFrame(rows), "cube", formats=dict.fromkeys(_equities(decision), "%+.4f"))
    layout.method(methods.TWO_SIDED)


def _unsolved(setup: Setup, race: RaceSolution | ApproximateRace, owner: Owner) -> None:
    """At other stakes than a plain money game's, only the chance of winning is known."""
    if setup.stakes.crawford:
        layout.finding("This is the Crawford game, so **nobody may double**.")
    elif owner == "opponent":
        layout.finding("The opponent owns the cube, so **you cannot double**.")
    else:
        setting = unsolved_setting(setup.position, race, owner, setup.stakes)
        layout.finding(f"The right cube action is **not known**: it depends on {setting}, which is not solved here.")
    layout.figures(chance_of_winning(setup, race))
    offer_money_game()


def chance_of_winning(setup: Setup, race: RaceSolution | ApproximateRace) -> layout.Figure:
    """Of this game, before the roll, which is the same at any stakes."""
    mover, opponent = setup.position.mover, setup.position.opponent
    if isinstance(race, ApproximateRace):
        return layout.Figure("Chance of winning", words.percent(race.before_the_roll(mover).win), APPROXIMATE)
    chance = words.percent(race.win_probability(mover, opponent))
    return layout.Figure("Chance of winning this game", chance, "Exact, before the roll and with no cube")


def _approximate(setup: Setup, race: ApproximateRace) -> None:
    outlook = race.before_the_roll(setup.position.mover)
    layout.finding(
        f"Your chance of winning is **approximately {words.percent(outlook.win)}**. "
        "There is no exact cube decision until fewer positions can follow."
    )
    note_ignored(setup)
    figures = {"Equity with no cube": f"{outlook.equity:+.4f}"}
    for label, chance in (("Gammons won", outlook.gammon_won), ("Gammons lost", outlook.gammon_lost)):
        if chance:
            figures[label] = words.percent(chance)
    layout.figures(*(layout.Figure(label, figure, APPROXIMATE) for label, figure in figures.items()))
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
