import math
import re

import numpy as np
import pytest
from scipy.integrate import quad

from tests.reference import ENTRIES, reference
from workings.stats import anytime


def near(runs, exact):
    return abs(np.mean(runs) - exact) <= 4 * np.std(runs) / math.sqrt(len(runs))


@pytest.mark.parametrize("name", [name for name in ENTRIES if name.startswith("cs-radius")])
def test_reference(name):
    n, alpha, tuned_for, sides = re.match(r"cs-radius-n(.+)-a(.+)-vopt(.+)-(.)", name).groups()
    radius = anytime.confidence_radius(int(n), int(tuned_for), float(alpha), int(sides))
    assert radius == reference(name)


@pytest.mark.parametrize("sides", [1, 2])
@pytest.mark.parametrize("z", [-2.5, 0, 3])
def test_the_mixture_is_an_average_of_likelihood_ratios(z, sides):
    spread = anytime.mixture_sd(50, sides=sides) * math.sqrt(30)

    def weighted(u):
        return anytime.gaussian_e_value(z, u * spread) * math.exp(-u * u / 2) / math.sqrt(math.tau)

    mean = quad(weighted, -12, 12)[0] if sides == 2 else 2 * quad(weighted, 0, 12)[0]
    assert anytime.mixture_e_value(z, 30, 50, sides=sides) == pytest.approx(mean)


@pytest.mark.parametrize("sides", [1, 2])
@pytest.mark.parametrize("alpha", [1e-12, 0.05, 0.499])
def test_the_boundary_is_where_the_evidence_reaches_one_over_alpha(alpha, sides):
    n = np.geomspace(1e-3, 1e12, 40)
    evidence = anytime.mixture_e_value(
        anytime.z_boundary(n, 100, alpha, sides), n, 100, alpha, sides
    )
    assert evidence == pytest.approx(1 / alpha, rel=1e-10)


@pytest.mark.parametrize("sides", [1, 2])
def test_watching_keeps_its_promise_and_the_ordinary_interval_does_not(sides):
    missed, fixed_missed = [], []
    for stream in np.random.default_rng(0).normal(3, 2, (1000, 1000)):
        intervals = anytime.confidence_sequence(stream, 50, 0.1, sides, sd=2)
        test = anytime.mixture_sprt(stream, 50, 0.1, sides, sd=2, null=3)
        assert test.stopped_at == intervals.first_excludes(3)
        assert (test.fixed_p_value[-1] <= 0.1) != (
            intervals.fixed_low[-1] < 3 < intervals.fixed_high[-1]
        )
        missed.append(test.stopped_at is not None)
        fixed_missed.append(intervals.fixed_first_excludes(3) is not None)
    assert 0.04 < np.mean(missed) < 0.1
    assert np.mean(fixed_missed) > 0.5


def test_overwhelming_evidence_is_no_error():
    test = anytime.mixture_sprt(np.ones(10_000, dtype=bool), 100, sd=0.5)
    assert test.e_value[-1] == math.inf
    assert test.p_value[-1] < 1e-300
    assert (np.diff(test.p_value) <= 0).all()


def wald_step_by_step(truth, null, alternative, alpha, power, steps):
    alive, exits, rejects = np.ones(1), [0.0], 0.0
    for n in range(1, steps + 1):
        alive, wins = np.convolve(alive, [1 - truth, truth]), np.arange(n + 1)
        ratio = wins * math.log(alternative / null)
        ratio += (n - wins) * math.log((1 - alternative) / (1 - null))
        high = ratio >= math.log(power / alpha) - 1e-10
        out = high | (ratio <= math.log((1 - power) / (1 - alpha)) + 1e-10)
        exits.append(alive[out].sum())
        rejects += alive[high].sum()
        alive[out] = 0
    assert alive.sum() < 1e-10
    return np.array(exits), rejects


@pytest.mark.parametrize("truth", [0, 0.1, 0.55, 0.9, 1])
@pytest.mark.parametrize(
    "design",
    [
        (0.5, 0.7, 0.05, 0.8),
        (0.7, 0.5, 0.01, 0.9),
        (0.05, 0.2, 0.05, 0.8),
        (0.2, 0.05, 0.1, 0.5),
        (0.95, 0.8, 0.05, 0.95),
        (0.01, 0.99, 0.3, 0.6),
        (1 / 3, 2 / 3, 0.2, 0.8),  # Both limits are met exactly.
    ],
)
def test_wald_matches_a_plain_recursion(truth, design):
    exits, rejects = wald_step_by_step(truth, *design, steps=1200)
    result, curve = anytime.sprt_performance(truth, *design), anytime.sprt_curve([truth], *design)
    shared = min(exits.size, result.stop_at.size)
    assert result.stop_at[:shared] == pytest.approx(exits[:shared], abs=1e-10)
    assert [result.rejects, *curve.rejects] == pytest.approx([rejects] * 2, abs=1e-9)
    assert [result.mean, *curve.mean_sample] == pytest.approx([exits @ np.arange(1201)] * 2)


def test_wald_on_streams_matches_its_exact_performance():
    streams = np.random.default_rng(0).random((1500, 1500)) < 0.56
    tests = [anytime.sprt(stream, 0.5, 0.6) for stream in streams]
    exact = anytime.sprt_performance(0.56, 0.5, 0.6)
    assert near([test.decision == "alternative" for test in tests], exact.rejects)
    assert near([test.stopped_at for test in tests], exact.mean)
    assert anytime.sprt([1, 0], 0.5, 0.6).decision == "undecided"
    assert anytime.sprt([0] * 9, 0.5, 0.6).decision == "null"


@pytest.mark.parametrize("rates", [(0.5, 0.51), (0.05, 0.055), (0.01, 0.011)])
def test_wald_keeps_its_bounds_for_close_rates(rates):
    false_alarms, power, certain = anytime.sprt_curve([*rates, 1], *rates).rejects
    assert 0.045 < false_alarms < 0.05 / 0.8
    assert 1 - 0.2 / 0.95 < power < 0.81
    assert certain == pytest.approx(1)


def test_a_likelihood_ratio_has_mean_one_and_grows_at_its_rate():
    heads = np.arange(31)
    ways = np.array([math.comb(30, h) for h in heads])
    ratios = anytime.likelihood_ratio(heads, 30, alternative=0.6, null=0.4)
    assert (ways * 0.4**heads * 0.6 ** (30 - heads)) @ ratios == pytest.approx(1)
    gain = (ways * 0.7**heads * 0.3 ** (30 - heads)) @ np.log(ratios)
    assert gain == pytest.approx(30 * anytime.growth_rate(0.6, truth=0.7, null=0.4))


def test_products_may_be_watched():
    studies = anytime.gaussian_e_value(np.random.default_rng(0).normal(size=(4000, 30)), bet=0.7)
    assert 0.04 < np.mean([anytime.running_product(row).max() >= 10 for row in studies]) < 0.1


def test_hindsight_is_the_best_of_all_bets():
    best = max(anytime.gaussian_e_value(2.0, bet) for bet in np.linspace(-4, 4, 81))
    assert anytime.hindsight_ceiling(2.0) == pytest.approx(best)
    assert anytime.hindsight_z(best) == pytest.approx(2)


def test_royalls_chances_match_simulation():
    z = np.random.default_rng(0).normal(size=200_000)
    assert near(anytime.gaussian_e_value(z, 1.5) >= 8, anytime.misleading_evidence(1.5))
    bump = anytime.misleading_evidence(np.linspace(0, 6, 6001), 32)
    assert (bump[0], bump.max()) == pytest.approx((0, anytime.most_misleading(32)))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: anytime.confidence_radius(0, 100), "n=0:"),
        (lambda: anytime.confidence_radius(10, 0), "tuned_for=0:"),
        (lambda: anytime.confidence_radius(10, 10, sides=3), "sides=3:"),
        (lambda: anytime.z_boundary(10, 10, alpha=0.5, sides=1), "alpha=0.5:"),
        (lambda: anytime.mixture_sprt([1, math.nan], 10, sd=1), r"observations\[1\]=nan:"),
        (lambda: anytime.mixture_sprt([], 10, sd=1), r"observations=\[\]:"),
        (lambda: anytime.confidence_sequence([1, 2], 10, sd=0), "sd=0:"),
        (lambda: anytime.always_valid_p([1, -1]), "e_values=-1.0:"),
        (lambda: anytime.sprt([0, 2], 0.5, 0.6), "outcomes=2.0:"),
        (lambda: anytime.sprt([0, 1], 0.5, 0.5), "alternative=0.5:"),
        (lambda: anytime.sprt([0, 1], 0.5, 0.6, alpha=0.5, power=0.4), "power=0.4:"),
        (lambda: anytime.sprt_performance(0.5, 0.5, 0.5001), "alternative=0.5001: .* farther"),
        (lambda: anytime.growth_rate(1, 0.5), "alternative=1:"),
        (lambda: anytime.misleading_evidence(1, factor=0.5), "factor=0.5:"),
    ],
)
def test_bad_parameters(call, message):
    with pytest.raises(ValueError, match=message):
        call()
