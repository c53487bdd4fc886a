"""The Play page: who is playing, the keys in front of them, and the advice."""

from dataclasses import replace
from typing import cast

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from engine import pig
from engine.errors import REFUSALS
from engine.record import Record
from ui import controls, layout, meanwhile, words
from ui.controls import REVEAL
from ui.hosting import cached
from ui.state.pad import pad
from ui.state.parameters import Flag, OneOf
from ui.table.own_dice import SEED
from ui.table.race import what_is_kept

from . import field, maps, play_dice, play_solo, play_story
from .parameters import LAST_TURN, MODE
from .play_notation import MAX_PLAYERS, MOVES
from .play_table import NAMES, SEAT, AgainstTheComputer, Alone, AmongPeople, WithOwnDice, change_mode

PLAYERS = OneOf("players", "2", options={str(count): str(count) for count in range(2, MAX_PLAYERS + 1)})
OPPONENT = OneOf("opponent", "optimal", options=field.OPTIONS)
HINT = Flag("hint", True)

_LONGEST_NAME = 16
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


def choose_table(rules: pig.Rules, panel: DeltaGenerator) -> AmongPeople:
    """Nothing here may read the game or its seed, or every tap would have to run the whole page."""
    with st.container(horizontal=True, gap="xsmall"):
        mode = MODE.tabs("Mode", on_change=change_mode)
        if mode == "real":
            with st.popover("Players", size="small"):
                return _among_people(rules)
    if mode == "solo":
        return Alone(rules)
    with panel:
        return _against_the_computer(rules)


def wants_advice(table: AmongPeople) -> bool:
    """The switch waits until the link no longer hides the answers."""
    return REVEAL.get() and HINT.but(default=not isinstance(table, WithOwnDice)).toggle("Show advice")


def _among_people(rules: pig.Rules) -> AmongPeople:
    st.caption("How many are playing?")
    players = int(PLAYERS.tabs("Players"))
    for seat, name in enumerate(NAMES, start=1):
        if seat <= players or name.text:  # a game keeps the players that it began with
            name.box(f"Player {seat}", placeholder="Name")
    return AmongPeople(rules, players)


def _against_the_computer(rules: pig.Rules) -> AgainstTheComputer:
    chosen = field.chosen(rules, [OPPONENT.but(options=field.titles()).select("Opponent")])

    def opponent(games_rules: pig.Rules) -> pig.Strategy | pig.Table:
        return cached.solve("Preparing the opponent", field.strategy, replace(chosen, rules=games_rules))

    table = AgainstTheComputer(rules, 1 if SEAT.get() == "first" else 0, opponent)
    SEAT.radio("You play", on_change=table.change_seat)
    return table


def show(table: AmongPeople, seed_box: DeltaGenerator, is_advised: bool) -> None:
    table.apply_taps()
    with layout.overlay("reply"):  # the computer's strategy may have to be solved first
        table.restate()
        record = table.record()
    if isinstance(table, WithOwnDice):
        with seed_box:
            SEED.control(has_begun=MOVES.text is not None)
    if isinstance(table, Alone):
        _show_solo(table, cast(Record[pig.SoloGame, pig.Event], record), is_advised)
    else:
        _show_race(table, record, is_advised)


def _show_solo(table: Alone, record: Record[pig.SoloGame, pig.Event], is_advised: bool) -> None:
    game = record.now
    play_solo.scores_and_dice(record)
    _pads(table, game)
    finding = st.container()
    _say_what_is_kept(table, game)
    if LAST_TURN.get():
        st.caption("In a solo game, nobody has a last turn to answer.")
    if REVEAL.get():
        play_solo.show(record, finding, is_advised)
    else:
        with finding:
            _without_answers(play_solo.ending(game) + "." if game.result else "Roll or hold?", game)


def _show_race(table: AmongPeople, record: Record[pig.GameState, pig.Event], is_advised: bool) -> None:
    game = record.now
    names = _names(table, len(game.scores))
    layout.scoreboard(names, game.scores, None if game.result else game.mover, game.turn_total)
    turns = play_dice.latest_turns(record)
    if len(names) == 2:  # each keeps a row
        turns.sort(key=lambda turn: turn.seat)
    play_dice.draw_turns([(names[turn.seat], turn) for turn in turns])
    _pads(table, game)
    finding = st.container()
    _say_what_is_kept(table, game)
    table.corrections(names)

    with finding:
        if not REVEAL.get():
            _without_answers(_state_of_play(table, game, names) or "Roll or hold?", game)
            return
        try:
            race = meanwhile.solution(pig.quick_race, game.rules, len(names))
        except REFUSALS:
            layout.finding(_ending(game, names) if game.result else meanwhile.NEVER)
            raise
        layout.finding(_state_of_play(table, game, names) or _finding(table, game, names, race, is_advised))
    story = st.container(gap="xsmall")  # it takes the place of an earlier game's, even while this one is solved
    if race is None:
        meanwhile.solve_and_redraw("Solving the game", pig.quick_race, game.rules, len(names))
    with story:
        play_story.show(record, race, names, own_seat=1 if table.computer == 0 else 0)
    layout.method(_METHOD if play_story.note(race) == "Exact" else _METHOD + APPROXIMATION)


def _say_what_is_kept(table: AmongPeople, game: pig.GameState) -> None:
    place = st.empty()  # taken on every run, so that the rest of the page keeps its position
    if sentence := what_is_kept(game, table.rules, table.players):
        place.caption(f"The target is {game.rules.target:,}. {sentence}")


def _without_answers(sentence: str, game: pig.GameState) -> None:
    """For a class that is to play by its own lights first."""
    layout.finding(sentence)
    label = "Show the review" if game.result else "Show the odds"
    controls.button(label, "show_answer", REVEAL.clear, icon=":material/visibility:")


def _names(table: AmongPeople, seats: int) -> list[str]:
    if table.computer is not None:
        return ["Computer" if seat == table.computer else "You" for seat in range(seats)]
    names: list[str] = []
    for seat, typed in enumerate(NAMES[:seats], start=1):
        name = " ".join(typed.get().split())[:_LONGEST_NAME] or f"Player {seat}"
        names.append(f"{name} ({seat})" if name in names else name)
    return names


def _pads(table: AmongPeople, game: pig.GameState) -> None:
    keys = [play_dice.hold_key(may_hold=game.may_hold), table.undo_key()]
    if isinstance(table, WithOwnDice):
        keys.insert(0, play_dice.roll_key("Start" if table.awaits_start() else "Roll", may_roll=not game.result))
    else:
        pad("The throw", play_dice.throw_keys(game.rules.die))
    pad("Moves", [*keys, *table.game_keys()], css=play_dice.HOLD_CSS)


def _state_of_play(table: AmongPeople, game: pig.GameState, names: list[str]) -> str:
    """What there is to say before the game and after it. It is empty in between."""
    if game.result:
        return _ending(game, names)
    if table.awaits_start():
        return "The computer throws first. Press **Start**."
    return ""


def _finding(
    table: AmongPeople, game: pig.GameState, names: list[str], race: pig.AnyRace | None, is_advised: bool
) -> str:
    if race is None:
        return meanwhile.NOT_YET
    name = words.plain(names[game.mover]) if table.computer is None else ""
    return _advice(game, race, name) if is_advised else _chance(game, race, name)


def _ending(game: pig.GameState, names: list[str]) -> str:
    best, second = sorted(game.scores, reverse=True)[:2]
    winner = words.plain(names[game.scores.index(best)])
    if best == second:
        ending = "A tie"
    elif winner == "You":
        ending = "You win"
    else:
        ending = f"{winner} wins"
    return f"**{ending}**, {best:,} to {second:,}."


def _chance(game: pig.GameState, race: pig.AnyRace, name: str) -> str:
    """The mover has no `name` if they are playing the computer."""
    chance = race.advise(game.position.scores, game.turn_total, seat=game.mover, forced=game.forced)[0].value
    whose = f"{name}'s" if name else "Your"
    note = play_story.note(race).lower()
    return f"{whose} chance of winning is **{words.percent(chance, 1)}** with the best play ({note})."


def _advice(game: pig.GameState, race: pig.AnyRace, name: str) -> str:
    advice = maps.verdict(race, game.position.scores, game.turn_total, seat=game.mover, forced=game.forced)
    whom = f"{name}: " if name else ""
    return f"{whom}{advice} {play_story.note(race)}."
