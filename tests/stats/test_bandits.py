import math
import pickle
from collections import Counter
from types import SimpleNamespace

import numpy as np
import pytest
from scipy.special import betaincinv, betaln

from tests.reference import ENTRIES, reference
from workings.stats import bandits
from workings.stats.bandits import _per_pull, _quantile

RATES = [0.10, 0.11, 0.12, 0.13]


def rng(seed=0):
    return np.random.default_rng(seed)


def near(estimate, value, tolerance=0.0):
    return abs(estimate.value - value) <= tolerance + 4 * estimate.se


@pytest.fixture(scope="module")
def series():
    return bandits.thompson(RATES, 20_000, runs=1000, rng=rng())


READINGS = {
    "thompson-mean-regret": lambda runs: runs.regret,
    "thompson-best-share": lambda runs: runs.share(3),
    "thompson-worst-share": lambda runs: runs.share(0),
    "thompson-wrong-favourite": lambda runs: runs.wrong_favourite,
    "thompson-regret-q5": lambda runs: runs.regret_quantile(0.05),
    "thompson-regret-q50": lambda runs: runs.regret_quantile(0.5),
    "thompson-regret-q95": lambda runs: runs.regret_quantile(0.95),
    "daily-thompson-b-share": lambda _: bandits.daily_thompson(
        [0.05, 0.055], 2000, 30, runs=4000, rng=rng()
    ).share(1),
}


@pytest.mark.parametrize("name", READINGS)
def test_reference(name, series):
    # A reference's tolerance is four of its own standard errors, which are independent of ours.
    estimate, entry = READINGS[name](series), ENTRIES[name]
    assert abs(estimate.value - entry["value"]) <= math.hypot(entry["tolerance"], 4 * estimate.se)


def test_even_regret(series):
    assert bandits.even_regret(RATES, 20_000) == reference("uniform-regret")
    assert series.even_regret == reference("uniform-regret")


def test_curves_agree_with_totals(series):
    assert series.time.tolist() == list(range(200, 20_001, 200))
    assert (series.pulls.sum(axis=1) == 200).all()
    assert (series.wins <= series.pulls).all()
    assert series.allocation[-1, 3] == pytest.approx(series.share(3, period=-1).value)
    assert series.regret_band()[1][-1] == pytest.approx(series.regret_quantile(0.95).value)
    assert series.successes.value + series.regret.value == pytest.approx(0.13 * 20_000)


def test_a_bandit_biases_its_estimates_and_an_even_split_does_not(series):
    assert series.bias(0).value < -4 * series.bias(0).se
    even = bandits.even_split(bandits.drifting(RATES, RATES[::-1]), 20_000, 2000, rng=rng())
    assert near(even.bias(0), 0)
    assert near(even.coverage(0), 0.95)
    assert even.regret.value == pytest.approx(even.even_regret)


def test_the_bound_holds_exact_quantiles_at_both_edges_of_each_cell():
    counts = np.unique(np.r_[1:10, np.geomspace(10, 1e6, 24).round()])
    a, b = (grid.reshape(-1, 1) for grid in np.meshgrid(counts, counts))
    cells = np.unique(np.r_[0:8, np.geomspace(8, 2**15, 30).round(), 2**10 : 2**15 : 2**11])
    cells = np.r_[cells, 2**16 - 1 - cells]
    shifted = [(x - k * _quantile.SHIFT).astype(np.float32) for k, x in ((1, a), (2, a + b))]
    scratch = np.empty((6, 1, a.size, cells.size), dtype=np.float32)
    _quantile.prepare(
        *shifted, np.broadcast_to(cells.astype(np.uint16), scratch.shape[1:]), scratch
    )
    bound, *terms = scratch[:, 0]
    approximate = _quantile.approximate(*shifted, *terms)
    for edge in (cells, cells + 1):
        assert (np.abs(betaincinv(a, b, edge / 2**16) - approximate) <= 0.8 * bound).all()


@pytest.mark.parametrize(
    ("rates", "earlier"),
    [(RATES, 0), (RATES, 300), ([0.5, 0.5], 10**5), ([0.999, 0.998, 1], 2000), ([0, 0.001], 500)],
)
def test_brackets_pull_the_very_arms_that_exact_quantiles_would(rates, earlier):
    source, column, steps, runs = rng(), np.array(rates)[:, None], 200, 200
    pulls = np.full((len(rates), runs), earlier)
    wins = source.binomial(pulls, column)
    pays = source.random((steps, 1, runs)) < column
    cells = source.integers(2**16, size=pays.shape, dtype=np.uint16)
    exact_wins, exact_pulls = wins.copy(), pulls.copy()
    for pay, cell in zip(pays, cells, strict=True):
        draws = betaincinv(exact_wins + 1, exact_pulls - exact_wins + 1, (cell + 0.9) / 2**16)
        chosen = draws.argmax(axis=0) == np.arange(len(rates))[:, None]
        exact_pulls += chosen
        exact_wins += chosen & pay

    scratch = np.empty((6, *pays.shape), dtype=np.float32)
    _per_pull.play_bracketed(wins, pulls, pays, cells, scratch, SimpleNamespace(random=lambda: 0.9))
    assert (pulls == exact_pulls).all()
    assert (wins == exact_wins).all()


def second_is_better(wins, trials):
    """The closed form for two arms."""
    (a, c), (b, d) = np.add(wins, 1), np.subtract(trials, wins) + 1
    i = np.arange(c)
    return np.exp(betaln(a + i, b + d) - np.log(d + i) - betaln(1 + i, d) - betaln(a, b)).sum()


def test_both_simulations_match_an_enumeration_with_changing_rates():
    rates = bandits.switching([0.8, 0.3], [0.2, 0.6], at=4, periods=8)
    states, regret = {((0, 0), (0, 0)): 1.0}, 0.0
    for row in rates:
        following = Counter()
        for (wins, pulls), weight in states.items():
            second = second_is_better(wins, pulls)
            for step, rate, chance in zip(
                np.eye(2, dtype=int), row, (1 - second, second), strict=True
            ):
                regret += weight * chance * (row.max() - rate)
                following[tuple(wins + step), tuple(pulls + step)] += weight * chance * rate
                following[wins, tuple(pulls + step)] += weight * chance * (1 - rate)
        states = following
    assert near(bandits.thompson(rates, 8, 20_000, rng=rng()).regret, regret)
    assert near(bandits.daily_thompson(rates, 1, 8, 10_000, rng=rng()).regret, regret)


@pytest.mark.parametrize(
    ("wins", "trials"),
    [
        ([0, 0], [0, 0]),
        ([0, 1], [10**6, 10**6]),
        ([50_000, 0], [10**6, 3]),
        ([1, 50_000], [12, 10**6]),
        ([5, 900], [5, 900]),
        ([50_000, 50_300], [10**6, 10**6]),
        ([0, 40], [40, 40]),
    ],
)
def test_chance_best_matches_the_closed_form(wins, trials):
    exact = second_is_better(wins, trials)
    assert bandits.chance_best(wins, trials) == pytest.approx([1 - exact, exact], abs=1e-6)


def test_chance_best_of_many_arms():
    wins, trials = np.array([0, 12, 130, 13_000, 2]), np.array([5, 100, 1000, 100_000, 40])
    best = rng().beta(wins + 1, trials - wins + 1, (200_000, 5)).argmax(axis=1)
    assert bandits.chance_best(wins, trials) == pytest.approx(
        np.bincount(best) / 200_000, abs=0.004
    )
    # An untried arm wins with one minus the mean of the others' maximum, here of 49 Beta(4, 1).
    chances = bandits.chance_best([0] + [3] * 49, [0] + [3] * 49)
    assert chances[0] == pytest.approx(1 / (4 * 49 + 1), abs=1e-6)


def test_forgetting_and_a_floor_help_after_a_switch():
    rates = bandits.switching([0.10, 0.05], [0.10, 0.15], at=15, periods=30)
    plain, forgetful, floored = (
        bandits.daily_thompson(rates, 2000, 30, 200, rng=rng(), **remedy)
        for remedy in ({}, {"memory": 0.5}, {"floor": 0.1})
    )
    assert forgetful.regret.value < plain.regret.value / 2
    assert near(floored.share(1, period=14), 0.1)


def test_a_quantiles_standard_error_matches_its_spread():
    estimates = [
        bandits.daily_thompson([0.1, 0.13], 200, 3, 200, rng=rng(seed)).regret_quantile(0.8)
        for seed in range(100)
    ]
    spread = np.std([e.value for e in estimates], ddof=1)
    assert np.mean([e.se for e in estimates]) == pytest.approx(spread, rel=0.25)


def test_a_seed_fixes_the_result():
    first, second = (bandits.thompson(RATES, 777, 101, rng=rng()) for _ in range(2))
    assert (pickle.loads(pickle.dumps(first)).wins == second.wins).all()
    assert first.time[-1] == 777


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: bandits.thompson([0.1], 100, rng=rng()), r"rates=\[0.1\]:"),
        (lambda: bandits.thompson([10, 11], 100, rng=rng()), "rates=10: must be from 0 to 1"),
        (lambda: bandits.thompson(RATES, 10**7, rng=rng()), "pulls=10000000:"),
        (lambda: bandits.thompson(RATES, 10**6, 10**4, rng=rng()), "runs=10000: .* at most 500"),
        (lambda: bandits.thompson(RATES, 100, 1, rng=rng()), "runs=1:"),
        (lambda: bandits.thompson(RATES, 100, rng=7), "rng=7:"),
        (lambda: bandits.thompson(bandits.drifting(RATES, RATES), 50, rng=rng()), "pulls=50:"),
        (lambda: bandits.daily_thompson([RATES] * 3, 10, 4, rng=rng()), "days=4:"),
        (lambda: bandits.daily_thompson(RATES, 10, 4, floor=0.3, rng=rng()), "floor=0.3:"),
        (lambda: bandits.drifting(RATES, [0.1, 0.2]), "end="),
        (lambda: bandits.chance_best([5, 1], [4, 4]), "trials="),
        (lambda: bandits.even_split(RATES, 100, rng=rng()).share(4), "arm=4:"),
        (lambda: bandits.even_split(RATES, 2, rng=rng()).bias(3), "arm=3:"),
        (lambda: bandits.even_split(RATES, 100, 10, rng=rng()).regret_quantile(0.95), "q=0.95:"),
    ],
)
def test_bad_parameters(call, message):
    with pytest.raises(ValueError, match=message):
        call()
