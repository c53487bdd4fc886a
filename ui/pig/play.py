"""The views of the Play page: who is playing, the table in front of them, and the story of the game."""

from functools import partial

import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from engine import pig
from engine.charts import pig_play
from engine.charts.pig_house import outcome_label
from engine.errors import REFUSALS
from ui import controls, layout, meanwhile, words
from ui.hosting import cached
from ui.state import taps
from ui.state.pad import Key, die, pad
from ui.table import own_dice, review

from . import field, maps, play_link
from .play_link import Table
from .play_record import Record

MAX_PLAYERS, LONGEST_NAME = 6, 16
_MODES = {"computer": "Against the computer", "real": "With real dice"}
_MOST_STEPS_DRAWN = 600
_METHOD = r"""
Every position has a value $V$: the mover's chance of winning if all play their best from there. A decision and a throw
each change it:

$$
\text{cost} = V(\text{best}) - V(\text{chosen}), \qquad \text{luck} = V(\text{after the throw}) - V(\text{roll})
$$

Luck averages 0 whatever you do, and a cost is never negative. Between two players they lead from the starting chance to
the result. The link holds the whole game.
"""
APPROXIMATION = """
This table is too large to solve exactly. The advice is the best reply to opponents who race on their own from their
present scores, each as fast as anyone could. With three players to 100, where the exact game is known, following it
gives up about 0.2 of a percentage point of the chance of winning. The chances shown are rougher than the advice.
"""


def choose_table(rules: pig.Rules, panel: DeltaGenerator) -> Table:
    with st.container(horizontal=True, gap="xsmall"):
        if controls.choice("Mode", "mode", _MODES, style="tabs", on_change=play_link.start_afresh) == "real":
            with st.popover("Players", icon=":material/group:"):
                return Table(rules, _names())
    with panel:
        opponent = field.chosen(rules, [controls.choice("Opponent", "opponent", field.titles(), style="select")])
        seats = {"first": "First", "second": "Second"}
        is_first = controls.choice("You play", "seat", seats, on_change=play_link.change_seat) == "first"
        seed = own_dice.SEED.control(has_begun=play_link.has_begun())
    names = ("You", "Computer") if is_first else ("Computer", "You")
    strategy = partial(cached.solve, "Preparing the opponent", field.strategy, opponent)
    return Table(rules, names, names.index("Computer"), strategy, seed)


def _names() -> tuple[str, ...]:
    counts = {str(count): str(count) for count in range(2, MAX_PLAYERS + 1)}
    st.caption("How many are playing? A change starts a new game.")
    players = int(controls.choice("Players", "players", counts, style="tabs", on_change=play_link.start_afresh))
    names: list[str] = []
    for seat in range(1, players + 1):
        typed = " ".join(controls.text(f"Player {seat}", f"name{seat}", placeholder="Name").split())
        name = typed[:LONGEST_NAME] or f"Player {seat}"
        names.append(f"{name} ({seat})" if name in names else name)
    return tuple(names)


def show(table: Table, panel: DeltaGenerator) -> None:
    with panel:
        is_advised = controls.toggle("Show advice", "hint", default=table.computer is None)
    table.keep_what_was_seen()
    taps.apply(table.on_tap)
    record = table.record()
    table.note_as_seen(record)

    game = record.game
    layout.scoreboard(table.names, game.scores, None if game.result else game.mover, game.turn_total)
    _pads(table, game)
    try:
        race = meanwhile.solution(pig.quick_race, table.rules, len(table.names))
    except REFUSALS:
        layout.finding(_ending(table, game) if game.result else meanwhile.NEVER)
        raise
    layout.finding(_finding(table, game, race, is_advised))
    if race is None:
        st.empty()  # in place of the story, which may be an earlier game's
        meanwhile.solve_and_redraw("Solving the game", pig.quick_race, table.rules, len(table.names))
    if game.events:
        with st.container():
            _story(table, record, race)
    layout.method(_METHOD if _note(race) == "Exact" else _METHOD + APPROXIMATION)


def _finding(table: Table, game: pig.Game, race: pig.AnyRace | None, is_advised: bool) -> str:
    if game.result:
        return _ending(table, game)
    if table.awaits_start():
        return "The computer throws first. Press **Start**."
    return meanwhile.NOT_YET if race is None else _verdict(table, game, race, is_advised)


def _pads(table: Table, game: pig.Game) -> None:
    if table.computer is None:
        pad("The throw", _throw_keys(game.rules.die))
    may_undo = table.before_own_move(game) is not None
    keys = []
    if table.computer is not None:
        label = "Start" if table.awaits_start() else "Roll"
        keys.append(Key("roll", label, look="dim" if game.result else "primary", shortcut="D"))
    keys += [
        Key("hold", "Hold", look="" if game.may_hold else "dim", shortcut="H"),
        Key("undo", "Undo", look="" if may_undo or play_link.has_earlier_game() else "dim", shortcut="U"),
        Key("new", "New game", shortcut="N"),
    ]
    if not may_undo and play_link.has_earlier_game():
        keys.append(Key("resume", "Back to the last game", look="quiet"))
    pad("Moves", keys)


def _throw_keys(thrown: pig.Die) -> list[Key]:
    """A plain die is drawn as its faces. Any other has a key for each outcome, which typing its points presses."""
    outcomes = list(enumerate(thrown.outcomes))
    adding = {outcome.points: str(event) for event, outcome in outcomes if outcome.effect is pig.Effect.ADD}
    busts = [face for face in range(1, 7) if face not in adding]
    is_one_die = len(outcomes) == 6 and len({outcome.weight for outcome in thrown.outcomes}) == 1
    if is_one_die and len(adding) == 5 and len(busts) == 1 and not thrown.outcomes[0].effect.adds:
        return [die(face, adding.get(face, "0")) for face in range(1, 7)]
    spare = next((str(digit) for digit in (1, 0) if digit not in adding), "")  # for the first outcome, usually a bust
    shortcuts = {"0": spare} | {tap: str(points) for points, tap in adding.items()}
    return [
        Key(str(event), outcome_label(outcome), shortcut=shortcuts.get(str(event), "")) for event, outcome in outcomes
    ]


def _ending(table: Table, game: pig.Game) -> str:
    best, second = sorted(game.scores, reverse=True)[:2]
    winner = words.plain(table.names[game.scores.index(best)])
    ending = "A tie" if best == second else "You win" if winner == "You" else f"{winner} wins"
    return f"**{ending}**, {best:,} to {second:,}."


def _note(race: pig.AnyRace) -> str:
    return "Approximate" if isinstance(race, pig.ApproximateRace) else "Exact"


def _verdict(table: Table, game: pig.Game, race: pig.AnyRace, is_advised: bool) -> str:
    scores, seat, name = game.position.scores, game.mover, words.plain(table.names[game.mover])
    note = _note(race).lower()
    if not is_advised:
        chance = race.advise(scores, game.turn_total, seat=seat, forced=game.forced)[0].value
        whose = f"{name}'s" if table.computer is None else "Your"
        return f"{whose} chance of winning is **{words.percent(chance, 1)}** with the best play ({note})."
    advice = maps.verdict(race, scores, game.turn_total, seat=seat, forced=game.forced)
    whom = f"{name}: " if table.computer is None else ""
    return f"{whom}{advice} {note.capitalize()}."


def _story(table: Table, record: Record, race: pig.AnyRace) -> None:
    game = record.game
    history, start, note = pig.review(game, race), race.chances(), _note(race)
    told = [
        f"held {points}" if effect == "hold" else outcome_label(pig.Outcome(1, points, effect))
        for points, effect in zip(history.points, history.effect, strict=True)
    ]
    if game.rules.safe_first_throw:
        is_cancelled = (history.turn_total == 0) & ~history.effect.isin(["add", "force"])
        told = [f"{what} (thrown again)" if again else what for what, again in zip(told, is_cancelled, strict=True)]
    history = history.assign(player=[table.names[seat] for seat in history.seat], what=told)
    turns = history.groupby((history.seat != history.seat.shift()).cumsum())
    latest = [words.plain(f"{turn.player.iloc[0]}: {', '.join(turn.what)}") for _, turn in turns]
    st.caption("  \n".join(latest[-max(3, len(table.names)) :]))
    if game.result:
        seat = int(table.computer == 0)
        review.show(history, table.names, seat, start[seat], note)
        review.throws_taken_back([place + 1 for place in sorted(record.taken_back)])
        judged = history.assign(played=history.move, better=history.move.map({"roll": "hold", "hold": "roll"}))
        review.mistakes(judged, table.names, ["score", "opponent", "turn_total", "played", "better"])

    steps = pd.concat(_steps(history, seat, name, start[seat]) for seat, name in enumerate(table.names))
    layout.chart(pig_play.game_so_far(steps[steps.step > len(history) - _MOST_STEPS_DRAWN], table.names, note.lower()))
    if history.cost.any():
        st.caption("A red diamond marks a mistake.")
    with st.expander("Every move"):
        moves = history[["player", "what", "cost", "luck"]].assign(
            chance_after=[row[f"chance_{row.seat}"] for _, row in history.iterrows()]
        )
        moves.insert(0, "move", range(1, len(moves) + 1))
        layout.table(moves, "game", formats=dict.fromkeys(("chance_after", "cost", "luck"), "percent"))


def _steps(history: pd.DataFrame, seat: int, name: str, start: float) -> pd.DataFrame:
    return pd.DataFrame(
        {
            "step": range(len(history) + 1),
            "what": ["The start", *(history.player + ": " + history.what)],
            "player": name,
            "chance": [start, *history[f"chance_{seat}"]],
            "cost": [0.0, *history.cost.where(history.seat == seat, 0.0)],
        }
    )
