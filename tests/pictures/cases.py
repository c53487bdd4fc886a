"""For each chart function, a way to call it on random settings. Sizes run from the least possible to the very large.

Pig's and Coino's results come from their solvers. The other games' charts take plain frames, which are made up here
over wider ranges than the games reach.
"""

from itertools import combinations, product

import numpy as np
import pandas as pd

from engine import charts, coino, pig
from engine.cant_stop import Iterations
from engine.charts import (
    backgammon,
    cant_stop,
    classroom,
    farkle,
    method,
    pig_gain_and_risk,
    pig_house,
    pig_lengths,
    pig_maps,
    pig_marks,
    pig_play,
    pig_thresholds,
    pig_versus,
    yahtzee,
)
from engine.charts import coino as coino_charts
from engine.charts.move_costs import move_costs_plot
from engine.charts.pig_sweeps import EVERY_FIELD
from engine.pig.classroom import Lesson, bars, theory_of

CASES = {}
_SCENARIOS = [
    "hold at 20",
    "fewest turns",
    "d6, hold at 15",
    "d8, to 1,000, hold at 25",
    "Two-Dice Pig, to 50, always rolling to 120",
    "d20 (bust on 1, 2 and 20), to 1,000, bank at least 25, a safe first throw, hold after 12 throws",
]
_PLAYERS = ["Al", "You", "Computer", "Player 2", "Maximilian Woods", "Wolfgang_Amadeus", 'Bo "\\n" O\'Hara']
_STRATEGIES = ["Optimal", "Keep pace and end race", "MyVeryOwnStrategyNumber2", "Best response to hold at 20"]
_MOVES = [
    "Keep 6 6",
    "Reroll all five",
    "Score 25 in Full House",
    "Score 0 in Large Straight",
    "bar/23* 24/22 13/11*(2)",
]
_TITLES = ["Sample paths", "The best chance with fewer turns", "What optimal play gains, by the second's head start"]


def case(function):
    """Register the arguments for a chart function. Those that go by name are in a last dictionary, if there is one."""

    def register(arguments):
        CASES[function] = arguments
        return arguments

    return register


def chart_of(function, seed):
    """The function's chart on the settings of this seed. A public chart is mostly put under a title, as on its page."""
    rng = np.random.default_rng([seed, *function.__name__.encode()])
    *arguments, options = CASES[function](Settings(rng, seed))
    chart = function(*arguments, **options)
    if function.__name__ in charts.__all__ and function is not charts.titled and seed % 4 != 2:
        return charts.titled(chart, rng.choice(_TITLES).item(), rng.choice(_SCENARIOS).item(), "Exact")
    return chart


class Settings:
    """Seed 0 takes the least of every size, and seed 1 the greatest. The rest spread over the orders of magnitude."""

    def __init__(self, rng, seed):
        self.rng, self.seed = rng, seed

    def real(self, least, most):
        if self.seed < 2:
            return (least, most)[self.seed]
        return float(np.exp(self.rng.uniform(np.log(least), np.log(most))))

    def whole(self, least, most):
        return round(self.real(least, most))

    def below(self, limit):
        return int(self.rng.integers(limit))

    def one_of(self, *options):
        return options[self.below(len(options))]

    def some(self, options, least=1, most=6):
        return self.rng.permutation(options)[: self.whole(least, min(most, len(options)))].tolist()

    def chances(self, count):
        """Chances that are equal but for rounding, or close together, or far apart. Often they reach 0 or 1."""
        centre = self.one_of(0.5306, 0.5306, self.rng.random(), 0, 1)
        return np.clip(centre + self.real(1e-15, 1) * self.rng.uniform(-1, 1, count), 0, 1)

    def shares(self, count):
        return self.rng.dirichlet(np.full(count, self.one_of(0.3, 5)))

    def rules(self, longest=400):
        return pig.Rules(self.whole(2, longest), pig.Die.fair(self.one_of(2, 3, 6, 6, 20)))

    def holding(self, rules):
        return pig.HoldAt(1 + self.below(2 * len(rules.die.outcomes) + 2))

    def game(self):
        rules = self.rules()
        return self.holding(rules), rules

    def distribution(self, step=1):
        chances = self.shares(self.whole(1, 400))
        values = step * (self.one_of(0, 1, 30) + np.arange(len(chances)))
        return pd.DataFrame({"value": values, "probability": chances, "cumulative": chances.cumsum()})


@case(charts.titled)
def _(some):
    chart = charts.turn_scores(pig.turn_scores(*some.game()))
    return chart, _TITLES[some.seed % 2 - 2], *some.some(_SCENARIOS, most=3), {}


@case(charts.sample_paths)
def _(some):
    strategy, rules = some.game()
    paths = pig.score_paths(strategy, rules, games=some.whole(1, 30), seed=some.seed)
    bands = pig.score_quantiles(strategy, rules, max(map(len, paths)), charts.LEVELS)
    return paths, rules.target, {"bands": some.one_of(None, bands, bands), "chosen": 1 + some.below(len(paths))}


@case(charts.paths_compared)
def _(some):
    games = {name: some.game() for name in some.some(_SCENARIOS, 2)}
    paths = {name: pig.score_paths(*game, games=some.whole(1, 5), seed=some.seed) for name, game in games.items()}
    return paths, [rules.target for _, rules in games.values()], {}


@case(charts.throws)
def _(some):
    return pig.replay(*some.game(), seed=some.seed), {}


@case(charts.turn_scores)
def _(some):
    return pig.turn_scores(*some.game()), {}


@case(charts.turns_histogram)
def _(some):
    game = some.game()
    exact, sample = pig.turns_to_target(*game), pig.simulate(*game, games=some.whole(3, 10_000), seed=some.seed)
    return *some.one_of((exact, sample.frame()), (exact, sample.frame()), (exact, None), (None, sample.frame())), {}


@case(charts.turns_compared)
def _(some):
    lengths = {name: pig.turns_to_target(*some.game()) for name in some.some(_SCENARIOS, 2)}
    return lengths, {"within": some.one_of(False, True)}


@case(charts.threshold_averages)
def _(some):
    rules = some.rules(200)
    averages = pig.threshold_averages(rules)
    best = pig.HoldAt(averages.best)
    options = {
        "optimal": pig.solve_solitaire(rules).expected_turns,
        "highest": some.one_of(None, rules.target),
        "simulated": some.one_of(None, {averages.best: pig.simulate(best, rules, games=50).estimate}),
        "histograms": some.one_of(None, *2 * [{averages.best: pig.turns_to_target(best, rules)}]),
    }
    return averages, options


@case(pig_thresholds.to_be_tapped)
def _(some):
    averages = pig.threshold_averages(some.rules(200))
    marked = {"chosen": averages.best, "guess": some.one_of(None, 2)}
    return pig_thresholds.curve_plot(averages, optimal=None, highest=None, simulated=None, **marked), {}


@case(charts.thresholds_compared)
def _(some):
    first, *others = some.some(_SCENARIOS, 2)
    rules = some.rules(200)
    curves = {first: pig.threshold_averages(rules)}
    curves |= {name: some.one_of(pig.threshold_averages(some.rules(200)), some.real(1.0, 50.0)) for name in others}
    return curves, {"histograms": some.one_of(None, {2: pig.turns_to_target(pig.HoldAt(2), rules)})}


@case(charts.turn_table)
def _(some):
    rules = pig.Rules(100, pig.Die.fair(some.whole(2, 40)))
    beside = some.one_of({}, {"beside": {"hold at 3": (pig.HoldAt(3), rules)}})
    return pig.solve_turn(rules, some.whole(1, 40)).frame(), some.one_of(None, (1, 2)), beside


@case(charts.by_turns)
def _(some):
    chances = np.sort(some.chances(some.whole(1, 300)))
    table = pd.DataFrame({"turns": 1 + np.arange(len(chances)), "win_probability": chances})
    return table, {"limit": some.one_of(None, chances[-1], chances[-1])}


@case(charts.sweep)
def _(some):
    fields = ["first_player", "optimal_against_threshold"]
    if some.seed > 1:
        fields = some.one_of(fields, fields, *([field] for field in EVERY_FIELD))
    count = some.whole(3, 40)
    figures = {field: some.chances(count) for field in fields}
    if "turns" in fields[0] or fields[0] in ("best_threshold", "head_start", "turn_score"):
        figures = {fields[0]: 20 + (3 * some.chances(count)).round(14 if "turns" in fields[0] else 0)}
    step, across = (0.05, "Weight") if some.seed % 4 == 3 else (some.whole(1, 250), "Points")
    return pd.DataFrame(figures, index=step * np.arange(count)), across, {"here": some.one_of(None, 1)}


@case(charts.roll_map)
def _(some):
    rules = some.rules()
    return pig.solve_solitaire(rules), {"here": some.one_of(None, (some.below(rules.target), some.below(30)))}


@case(pig_marks.wrong_moves_plot)
def _(some):
    rules = pig.Rules(some.whole(20, 120))
    wrong = pig.mark(pd.DataFrame({"score": range(rules.target), "hold_at": some.whole(2, 15)}), rules).frame()
    return pig_maps.RollMap.of(pig.solve_solitaire(rules)), wrong.head(some.one_of(0, 1, 9_000, 9_000)), {}


@case(pig_marks.wrong_values_plot)
def _(some):
    target = some.whole(5, 200)
    scores = {name: some.rng.integers(target, size=300) for name in ("score", "opponent")}
    errors = some.one_of(1e-5, 0.02, 0.9) * (some.rng.random(300) - 0.5)
    return pig_marks.largest_errors(pd.DataFrame(scores).assign(error=errors), target), target, {}


@case(charts.race_maps)
def _(some):
    rules = some.rules(120)
    return pig.solve_race(rules), (some.below(rules.target), some.below(rules.target)), some.below(5), {}


@case(pig_maps.race_maps_plot)
def _(some):
    race = pig.solve_race(some.rules(20))
    return pig_maps.RaceMaps.of(race), pig_maps.small_map(race, 0, 0), (0, 0), 0, {}


@case(charts.boundaries)
def _(some):
    return {name: charts.hold_line(*some.game()) for name in some.some(_SCENARIOS, 2)}, {}


@case(pig_house.outcomes)
def _(some):
    return some.one_of(pig.Die.fair(some.whole(2, 100)), *(preset.rules.die for preset in pig.PRESETS.values())), {}


@case(pig_house.programs)
def _(some):
    names = [
        "is correct",
        "keeps rolling past the target",
        "holds only above the threshold (> for >=)",
        *_SCENARIOS[:4],
    ]
    title = some.one_of("Turns to reach the target", "The first player's share of wins")
    means = (
        0.001 + 0.998 * some.chances(len(names)) if "share" in title else some.real(1, 5000) + some.chances(len(names))
    )
    table = pd.DataFrame({"program": names, "exact_mean": means, "margin": some.real(1e-4, 0.2), "p_value": 0.5})
    return table.assign(fits=table.index < 3), (means[0], means[0] + 1e-4), title, {}


@case(pig_play.game_so_far_plot)
def _(some):
    players = some.some(_PLAYERS, 2)
    table = pd.DataFrame(product(range(some.whole(1, 150)), players), columns=["step", "player"])
    table = table.assign(what="rolls", chance=some.chances(len(table)), cost=0.01)
    return table, players, some.one_of("exact", "approximate"), {}


@case(pig_play.among_all_games_plot)
def _(some):
    exact = pig.turns_to_target(*some.game())
    return pig_lengths.binned(exact), exact.quantile(some.one_of(0.01, 0.5, 0.9)), {}


@case(pig_gain_and_risk.gain_and_risk_plot)
def _(some):
    highest = 40 * 2 ** some.below(3)
    return pig.gain_and_risk(highest), some.below(highest), {}


@case(pig_versus.chance_bars)
def _(some):
    seats = [f"{seat}. {name}" for seat, name in enumerate(some.some(_STRATEGIES + _PLAYERS, 2), start=1)]
    table = pd.DataFrame({"seat": seats, "chance": some.one_of(some.shares(len(seats)), np.eye(len(seats))[0])})
    return some.one_of(table, table.assign(margin=some.real(1e-4, 0.3))), "seat", {"is_exact": some.one_of(True, False)}


@case(pig_versus.round_robin)
def _(some):
    names = [*some.some(_STRATEGIES, 2), *(f"Hold at {total}" for total in range(1, some.whole(1, 27)))]
    table = pd.DataFrame(product(names, names), columns=["strategy", "opponent"])
    chances = some.chances(len(table))
    return table.assign(as_first=chances, as_second=chances, averaged=chances), "averaged", names, {}


@case(pig_versus.mistakes)
def _(some):
    count, target = some.whole(1, 10), some.whole(10, 1000)
    places = {field: target - 1 - some.rng.permutation(count) for field in ("score", "opponent", "turn_total")}
    costs = np.sort(some.real(1e-12, 0.9) * some.rng.random(count))[::-1]
    moves = some.rng.choice(["roll", "hold"], count)
    return pd.DataFrame(places).assign(move=moves, cost_per_game=costs, cost=costs, frequency=1.0), {}


@case(coino_charts.flip_map)
def _(some):
    solution = coino.solve(some.whole(1, 60), some.whole(1, 300))
    positions, first = solution.frame(), some.one_of(0, some.below(solution.target))
    return (
        coino_charts.FlipMap.of(positions[positions.points >= first]),
        solution.coins,
        some.below(solution.target),
        {},
    )


@case(coino_charts.choice_bars)
def _(some):
    count = some.whole(1, 200)
    chances = some.real(1e-9, 1) * some.shares(count)
    table = pd.DataFrame({"flip": range(1, count + 1), "win_probability": chances})
    return (
        table.assign(share_of_best=chances / chances.max(), is_best=chances == chances.max()),
        some.one_of(None, 1),
        {},
    )


@case(coino_charts.convergence)
def _(some):
    chance = some.one_of(1e-30, 0.2, 0.999, 1.0)
    won = some.rng.random(some.whole(10, 1_000_000)) < chance
    return coino_charts.running_share(won, some.seed), chance, {}


@case(move_costs_plot)
def _(some):
    moves = [f"{some.one_of(*_MOVES)} {place}" for place in range(some.whole(1, 14))]
    costs = np.sort(some.real(1e-7, 60) * some.rng.random(len(moves)))
    return moves, costs - costs[0], "Percentage points lost", {}


@case(backgammon.cube_actions)
def _(some):
    actions = ["No double", "Double, take", "Double, pass"]
    return pd.DataFrame({"action": actions, "equity": 4 * some.chances(3) - 2, "is_right": [True, False, False]}), {}


@case(backgammon.rolls)
def _(some):
    tables = []
    for player in some.some(list(backgammon.PLAYERS)):
        chances = some.shares(some.whole(1, 25))
        columns = {"rolls": 1 + np.arange(len(chances)), "probability": chances, "cumulative": chances.cumsum()}
        tables.append(pd.DataFrame(columns).assign(player=player))
    return pd.concat(tables), {}


@case(backgammon.convergence)
def _(some):
    changes = np.geomspace(some.real(1e-9, 2), 1e-10, some.whole(1, 200))
    return (
        pd.DataFrame({"round": 1 + np.arange(len(changes)), "largest_change": changes, "start_equity": 0.1}),
        1e-9,
        {},
    )


@case(backgammon.pip_counts)
def _(some):
    table = pd.DataFrame(product(range(some.whole(2, 12)), backgammon.PLAYERS), columns=["turn", "player"])
    return table.assign(pips=20 + some.rng.integers(0, some.whole(2, 100), len(table))), {}


@case(cant_stop.options)
def _(some):
    names = some.some(["Stop", "Roll again", "Advance 6 and 8, then roll", "Advance 10 and 12, then stop", "7 twice"])
    table = pd.DataFrame({"option": names, "expected_turns": 8 + some.chances(len(names))})
    simulated = table.assign(simulated=table.expected_turns + 0.01, margin=some.real(1e-3, 0.5))
    return some.one_of(table, simulated), {"is_exact": some.one_of(True, False)}


@case(cant_stop.odds)
def _(some):
    sets = [" ".join(map(str, columns)) for columns in combinations(range(2, some.whole(5, 13)), 3)]
    return pd.DataFrame({"columns": sets, "advance": np.sort(some.chances(len(sets)))[::-1], "throws": 1}), [2], {}


def _iterations(some):
    """Plain iteration and Newton's method on a straight line."""
    value, slope, guess = some.real(1, 12), some.real(1e-6, 0.7), some.below(30)
    guesses = value + (guess - value) * slope ** np.arange(some.whole(2, 60))
    plain = tuple((each, value + slope * (each - value)) for each in guesses)
    curve = tuple((each, value + slope * (each - value)) for each in (min(guess, value - 1), max(guess, value + 1)))
    return Iterations(value, slope, (plain[0], (value, value)), plain, curve)


@case(cant_stop.fixed_point)
def _(some):
    return _iterations(some), some.one_of("newton", "plain"), {}


@case(cant_stop.errors)
def _(some):
    return _iterations(some), {}


@case(cant_stop.game_lengths)
def _(some):
    names = some.some(["Optimal", "The heuristic", "The Rule of 28", "Stop once three markers are out"])
    tables = [some.distribution().assign(strategy=name) for name in names]
    shares = pd.concat(tables).rename(columns={"value": "turns", "cumulative": "share"})
    return shares, names, {}


@case(farkle.bank_map)
def _(some):
    table = pd.DataFrame(product(50 * np.arange(some.whole(1, 200)), range(1, 7)), columns=["score", "dice_left"])
    return table.assign(
        bank_at=some.one_of(50, 350, 1000) + 50 * some.rng.integers(0, some.whole(1, 400), len(table))
    ), {}


@case(farkle.bust_chances)
def _(some):
    return pd.DataFrame({"dice_left": range(1, 7), "bust_chance": some.real(0.1, 1) ** np.arange(1, 7)}), {}


@case(farkle.distribution)
def _(some):
    title, step = some.one_of(("Points", 50), ("Turns", 1))
    return some.distribution(step), title, step, {}


@case(farkle.two_lengths)
def _(some):
    names = ["A: Classic", some.one_of("B: Simple, changed", f"B: {_SCENARIOS[-1]}")]
    return {name: some.distribution() for name in names}, {}


@case(charts.chance_map)
def _(some):
    step, side = some.one_of(1, 1, 10), some.whole(1, 30)
    table = pd.DataFrame(product(step * np.arange(side), repeat=2), columns=["score", "opponent"])
    here = some.below(step * side), some.below(step * side + 5)
    return table.assign(win_probability=some.chances(len(table))), step * side, {"here": here}


@case(method.newton)
def _(some):
    high = some.real(0.01, 1000)
    pieces = [(0, high / 2, high / 4, 0.25, "a"), (high / 2, high, 0, 0.75, "b")]
    path = [(0, high / 4, high / 3), (high / 3, high / 3, high / 3)][: some.whole(1, 2)]
    return (
        pd.DataFrame(pieces, columns=["low", "high", "base", "slope", "formula"]),
        pd.DataFrame(path, columns=["guess", "result", "next_guess"]),
        {},
    )


@case(method.chance_table)
def _(some):
    cells = pd.DataFrame(product(range(some.whole(2, 4)), repeat=2), columns=["own", "other"])
    return cells.assign(chance=some.chances(len(cells))), {}


@case(method.approach)
def _(some):
    chances = some.chances(some.whole(1, 40))
    return pd.DataFrame({"turns": range(len(chances)), "chance": chances}), 4 / 7, max(len(chances), 10), {}


@case(method.stored_and_forgotten)
def _(some):
    anchors = np.geomspace(1, some.real(2, 1e6), 13).round()
    return pd.DataFrame({"open_boxes": range(1, 14), "anchors": anchors, "inside": 1681 * anchors}), {}


@case(yahtzee.final_scores)
def _(some):
    scores = some.distribution().set_axis(["Score", "Chance", "At most"], axis="columns")
    levels = [0.05, 0.5, 0.95]
    places = scores["At most"].searchsorted(levels)
    marked = pd.DataFrame(
        {"Percentile": [f"{level:.0%}" for level in levels], "Score": scores.Score.to_numpy()[places]}
    )
    return scores, marked.groupby("Score", as_index=False).agg({"Percentile": ", ".join}), some.below(400), {}


@case(yahtzee.game_so_far)
def _(some):
    count = some.whole(1, 39)
    costs = some.real(1e-3, 40) * some.rng.random(count) * some.one_of(0, 1, 1)
    table = pd.DataFrame({"value": 254.59 - costs.cumsum() / 4, "cost": costs})
    return table.assign(turn=1, dice="12345", played="a", best="b", luck=0.0), {}


@case(yahtzee.gains)
def _(some):
    count = some.whole(1, 200)
    gains = {"Gain": some.real(1e-9, 90) * some.rng.random(count), "Points given up": 30 * some.chances(count)}
    return pd.DataFrame(gains).assign(**dict.fromkeys(("Dice", "For points", "To win"), "")), {}


@case(yahtzee.anchor_counts)
def _(some):
    alone = np.geomspace(1, some.real(2, 2e5), some.whole(2, 15)).round()
    return pd.DataFrame({"Open boxes": 1 + np.arange(len(alone)), "Solitaire": alone, "Two players": alone**2}), {}


def _pupils(some):
    count, scale = some.whole(1, 90), some.real(1, 300)
    thresholds = some.rng.integers(1, some.whole(1, 1_000), count, endpoint=True)
    luck, skill = scale * some.rng.normal(size=count), scale * some.one_of(-1, 0, 1) * some.rng.random(count)
    results = some.one_of(0, 3, 3) * scale * some.rng.random(count)
    return pd.DataFrame(
        {"name": "Al", "threshold": thresholds, "games": 3, "result": results, "luck": luck, "skill": skill}
    )


@case(classroom.guesses_plot)
def _(some):
    return _pupils(some).threshold, some.one_of(None, 20), {}


@case(classroom.games_plot)
def _(some):
    exact = some.one_of(None, some.shares(some.whole(1, 400)))
    return bars(_pupils(some).result.astype(int).tolist(), exact), "Points", {}


@case(classroom.dots_plot)
def _(some):
    dots, theory = _pupils(some), theory_of(Lesson(some.rules(100), some.one_of(None, 5)))
    return dots, some.one_of(None, classroom.curve_to_draw(theory.curve(), dots, theory.best_threshold)), "Turns", {}


@case(classroom.luck_and_skill_plot)
def _(some):
    return _pupils(some), "Points", {}
