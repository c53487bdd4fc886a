"""The view in which a visitor plays the game against the best strategy."""

from pathlib import Path

import streamlit as st

from engine.push_luck import Event, Game
from engine.record import Record
from ui import layout, live, words
from ui.state.pad import Key, pad
from ui.state.parameters import Flag

from . import headline, play_keys, play_story
from .chosen import Chosen
from .play_notation import outlines
from .play_table import STARTS, AgainstTheComputer

HINT = Flag("hint", False)

_METHOD = r"""
The computer makes the move with the best chance of winning. Every position has a value $V$: the mover's chance if both
play their best from there, with a tie as half. A decision and the throws that follow it each change that:

$$
\text{cost} = V(\text{best}) - V(\text{chosen}), \qquad \text{luck} = V(\text{after the throws}) - V(\text{chosen})
$$

Luck averages 0 whatever you do, and a cost is never negative. The link holds the moves, and the seed from which every
throw follows. So to undo a move and make it again gives the same throw.
"""


def show(chosen: Chosen) -> None:
    layout.table_style()
    layout.style(Path(__file__).with_name("play.css"))
    live.part(_draw, chosen)


def _draw(chosen: Chosen) -> None:
    with layout.overlay("race"):
        table = AgainstTheComputer(headline.race(chosen.rules))
    table.apply_taps()
    record = table.record()
    game = record.now
    names = ["You" if seat == table.person else "Computer" for seat in (0, 1)]

    layout.scoreboard(names, game.scores, None if game.result else game.mover, game.turn_total)
    play_keys.draw_told(_told(record, table.person))
    play_keys.draw_moves(_keys(table, game), outlines(chosen.rules)[table.person])
    pad("The game", [table.undo_key(), *_game_keys(table)])
    layout.finding(_finding(table, game))
    with st.container(horizontal=True, vertical_alignment="bottom"):
        STARTS.radio("Who starts", on_change=table.change_starter, help="A change begins a new game.")
        HINT.toggle("Show advice")
    with st.container(gap="xsmall"):
        play_story.show_review(record, table.judge, names, table.person)
    layout.method(_METHOD)


def _told(record: Record[Game, Event], person: int) -> dict[str, str]:
    return {"You": play_story.latest_turn(record, person), "Computer": play_story.latest_turn(record, 1 - person)}


def _keys(table: AgainstTheComputer, game: Game) -> list[Key]:
    if game.result:
        return [play_keys.begin_key("The game is over", is_live=False)]
    if game.mover != table.person:
        return [play_keys.begin_key("Let the computer play")]
    if not game.moves:
        return [play_keys.begin_key("Begin your turn")]
    best = next(iter(table.judge.advise(game))) if HINT.get() else None
    return play_keys.move_keys(game.labels, best)


def _game_keys(table: AgainstTheComputer) -> list[Key]:
    if not table.holds_another_game():
        return table.game_keys()
    new_game = table.game_keys()[:1]
    if table.can_go_back_to_its_rules():
        return [*new_game, Key("resume", "Back to that game", look="quiet", once=True)]
    return new_game


def _finding(table: AgainstTheComputer, game: Game) -> str:
    if table.holds_another_game():
        return "**The link holds a game under other rules.** It is kept, and a move here begins a new one."
    if game.result:
        return _result(game, table.person)
    if game.mover != table.person:
        return "The computer is to play."
    sentences = ["**This is your last turn.**"] if game.is_last_turn else []
    if standing := game.standing:
        sentences.append(words.plain(standing if standing[-1] in ".?!…" else f"{standing}."))
    if HINT.get():
        sentences.append(_advice(table, game))
    return " ".join(sentences) or "It is your turn."


def _advice(table: AgainstTheComputer, game: Game) -> str:
    chance = words.percent(table.judge.value(game, table.person), 1)
    if len(game.moves) < 2:
        return f"With the best play, you win **{chance}** (exact)."
    (best, _), (second, runner_up), *_ = table.judge.advise(game).items()
    price = f"costs {words.percentage_points(runner_up.cost)}" if runner_up.cost else "is as good"
    labels = [words.plain(label) for label in game.labels]
    return f"Best is “**{labels[best]}**”, which wins {chance} (exact). “{labels[second]}” {price}."


def _result(game: Game, person: int) -> str:
    own, other = game.scores[person], game.scores[1 - person]
    if own == other:
        return f"**A tie**, {own:,} to {other:,}."
    return f"**{'You win' if own > other else 'The computer wins'}**, {max(own, other):,} to {min(own, other):,}."
