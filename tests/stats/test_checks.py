"""Every error names the parameter, shows its value and states the rule."""

import numpy as np
import pytest

from workings import stats

MASKED = np.ma.masked_equal([0.1, -999, 0.3], -999)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: stats.looks.crossing_probability(10**400), "looks=1000.*: must be a finite"),
        (lambda: stats.looks.critical_z(sides=np.array([1, 2])), r"sides=\[1, 2\]: must be one"),
        (lambda: stats.coin.z_score([[1], [1, 2]], 5), "heads=.*: must have rows of equal"),
        (lambda: stats.anytime.running_product([[1], [1, 2]]), "e_values=.*: must have rows"),
        (lambda: stats.anytime.race(rules=None), "rules=None: must be a list"),
        (lambda: stats.bandits.observed_gap(500, 0, 1), "runs=500: must be the result"),
        (lambda: stats.looks.streak_share([1, 0], 3), r"paths=\[1, 0\]: must be the result"),
        (lambda: stats.compare.moments(None, [1, 2]), "numerator=nan: must be a finite"),
        (lambda: stats.coin.z_score([1, 2], [5, 6, 7]), "tosses=.*: must be one number, or"),
        (lambda: stats.audit.significant_share([3, 40]), "p_values=3.0: must be from 0 to 1"),
        (lambda: stats.anytime.mixture_sprt(MASKED, 10, sd=1), r"observations\[1\]=nan"),
    ],
)
def test_arguments_of_the_wrong_shape_are_refused(call, message):
    with pytest.raises(ValueError, match=message):
        call()


RNG = np.random.default_rng(0)
IDS = np.arange(600_000)
DISTANT_LIFTS = np.linspace(-0.9, 0.9, 100)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: stats.looks.binomial_exits(0.5, 400_000, 1000, 30), "at most 10,000 for"),
        (lambda: stats.looks.binomial_exits(0.01, 10**5, 10**5, 7.9), "at most 100 for"),
        (lambda: stats.looks.running_densities(1000, points=2001), "points=2001: .* 250"),
        (lambda: stats.looks.simulate_crossing(0.5, 10**9, 1000, runs=10**6, rng=RNG), "runs="),
        (lambda: stats.bayes.posterior_stopping(1e-7, 10**9, 30, prior=(1e9, 1e9)), "the prior"),
        (lambda: stats.bayes.loss_stopping(0.5, 300_000, 99, 1e-8, DISTANT_LIFTS), "and lifts"),
        (lambda: stats.bayes.loss_over_prior(10**6, 1000, 1e-8, rng=RNG), "runs=10000: "),
        (lambda: stats.bayes.loss_over_prior(100, 10, 1e-8, (1e8, 1e8), rng=RNG), "prior="),
        (lambda: stats.audit.run(dict.fromkeys("abcdefghij", IDS), IDS, splits=10**5), "splits="),
        (lambda: stats.audit.by_segment(IDS, IDS, IDS % 1000), "rows × segments="),
    ],
)
def test_sizes_that_would_take_minutes_are_refused(call, message):
    with pytest.raises(ValueError, match=message):
        call()
