"""What the board and a phone say in words."""

import pandas as pd

from engine.pig.classroom import Lesson, Theory
from ui import words


def so_far(games: pd.DataFrame, pupils: int, lesson: Lesson) -> str:
    """`games` is a table of games, which need not have the theory."""
    results = games.result.dropna()
    if results.empty:
        return f"**{words.count(pupils, 'pupil')}**, and no finished game yet."
    average = f"**{words.number(results.mean())} {lesson.unit}s** on average"
    return f"**{words.count(pupils, 'pupil')}** and **{words.count(len(results), 'game')}**: {average}."


def best(theory: Theory) -> str:
    threshold = theory.best_threshold
    mean = f"**{words.number(theory.mean_of(threshold))} {theory.lesson.unit}s** on average (exact)"
    return f"The best threshold is **{threshold:,}**: {mean}."


def of_a_guess(theory: Theory, guess: int) -> str:
    return f"Holding at your guess of {guess:,} averages {words.number(theory.mean_of(guess))}."


def split(games: pd.DataFrame, theory: Theory, who: str) -> str:
    """The mean of these games, in its three parts. Luck takes the rounding, so that the figures add up."""
    mean, best_play, skill = (round(each, 2) for each in (games.result.mean(), theory.best_play, games.skill.mean()))
    luck = round(mean - best_play - skill, 2)
    averages = f"{who} averaged {mean:,.2f} {theory.lesson.unit}s, and the best play averages {best_play:,.2f}."
    helped = "gained" if theory.lesson.rounds else "saved"
    by_luck = f"{helped if theory.sign * luck >= 0 else 'cost'} **{abs(luck):,.2f}**"
    return f"{averages} Luck {by_luck}, and decisions cost **{abs(skill):,.2f}**."
