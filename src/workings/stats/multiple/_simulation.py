"""Simulated families of tests, some with real effects."""

import math
from dataclasses import dataclass

import numpy as np

from workings.stats import _normal as normal
from workings.stats._arrays import Floats
from workings.stats._checks import count, finite, generator, probability, size_limit
from workings.stats._estimates import mean_of
from workings.stats.multiple._corrections import METHODS, reject
from workings.values import Estimate


@dataclass(frozen=True)
class Families:
    """Simulated families of z-tests: a row for each family, with its real effects first."""

    z: Floats
    """The z-scores."""
    p_values: Floats
    """Their two-sided p-values."""


@dataclass(frozen=True)
class ErrorRates:
    """What one correction does over many families."""

    family_error: Estimate
    """The chance of at least one false discovery."""
    false_discovery_rate: Estimate
    """The mean share of discoveries that are false, counting no discoveries as 0."""
    false_discoveries: Estimate
    """The mean number of false discoveries."""
    power: Estimate | None
    """The share of real effects found; `None` when there are none."""


def draw(
    tests: int,
    rng: np.random.Generator,
    *,
    real: int = 0,
    effect: float = 2.8,
    correlation: float = 0.0,
    trials: int = 1,
) -> Families:
    """Simulate families of z-tests in which the first `real` have an effect.

    `effect` is in standard errors, and `correlation` is shared by every pair of tests.
    Tests × trials may be up to 20 million.

    >>> draw(20, np.random.default_rng(0), trials=3).p_values.shape
    (3, 20)
    """
    tests, trials = count("tests", tests), count("trials", trials)
    real, effect = count("real", real, least=0, most=tests), finite("effect", effect)
    own = math.sqrt(1 - probability("correlation", correlation, ends=True))
    size_limit("tests × trials", tests * trials)
    z = own * generator(rng).standard_normal((trials, tests))
    z += math.sqrt(correlation) * rng.standard_normal((trials, 1))
    z[:, :real] += effect
    return Families(z, normal.p_value(z))


def error_rates(
    tests: int,
    rng: np.random.Generator,
    *,
    real: int = 0,
    effect: float = 2.8,
    correlation: float = 0.0,
    alpha: float = 0.05,
    trials: int = 10_000,
) -> dict[str, ErrorRates]:
    """Measure the errors and the power of each of the `METHODS` on the same simulated families.

    The families are those of `draw`.

    >>> rates = error_rates(20, np.random.default_rng(0), real=5)
    >>> rates["holm"].power.value < rates["benjamini-hochberg"].power.value
    True
    """
    trials, real = count("trials", trials, least=2), count("real", real, least=0)
    families = draw(tests, rng, real=real, effect=effect, correlation=correlation, trials=trials)
    rates = {}
    for method in METHODS:
        found = reject(families.p_values, method, alpha)
        true, false = found[:, :real].sum(axis=1), found[:, real:].sum(axis=1)
        rates[method] = ErrorRates(
            family_error=mean_of(false > 0),
            false_discovery_rate=mean_of(false / np.maximum(true + false, 1)),
            false_discoveries=mean_of(false),
            power=mean_of(true / real) if real else None,
        )
    return rates
