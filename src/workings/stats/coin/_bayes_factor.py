"""The Bayes factor of a coin of unknown bias against a fair one."""

import math

import numpy as np

from workings.stats._arrays import Numbers, quiet_exp, scalar_or_array
from workings.stats._checks import count, probability
from workings.stats._counts import log_chance, outcome, toss_counts
from workings.stats._roots import first_true
from workings.stats.coin._rules import (
    bayes_rule,
    chance_of_lead,
    chance_once,
    log_bayes_factor,
    log_factor,
)
from workings.stats.coin._watching import MOST_TOSSES


def bayes_factor(heads: Numbers, tosses: Numbers) -> Numbers:
    """How much better a coin of unknown bias explains the tosses than a fair coin does.

    The unknown bias is uniform from 0 to 1, which gives 2ⁿ / ((n + 1) C(n, h)). Both counts may
    be arrays, up to 1e9. A factor past 1e308 is infinity.

    >>> round(bayes_factor(9, 12), 3)
    1.432
    """
    return scalar_or_array(quiet_exp(log_bayes_factor(*outcome(heads, tosses))), heads)


def bayes_factor_quantile(tosses: Numbers, q: float = 0.5, bias: float = 0.5) -> Numbers:
    """An exact quantile, by default the median, of the Bayes factor after so many tosses.

    `bias` is the true chance of heads. `tosses` may be an array, up to 1e9.

    >>> bayes_factor_quantile(np.array([10, 100_000])).round(3).tolist()
    [0.443, 0.005]
    """
    n, bias = toss_counts(tosses), probability("bias", bias, ends=True)
    beyond = (1 - probability("q", q)) * (1 + 1e-12)
    lead = first_true(lambda lead: chance_of_lead(lead + 1, n, bias) <= beyond, n)
    return scalar_or_array(quiet_exp(log_bayes_factor(np.ceil((n + lead) / 2), n)), tosses)


def bayes_factor_once(tosses: Numbers, factor: float = 20, bias: float = 0.5) -> Numbers:
    """The exact chance that the Bayes factor is at or above a bar when read once, at the end.

    `bias` is the true chance of heads. `tosses` may be an array, up to 1e9.

    >>> round(bayes_factor_once(10, factor=1), 4)
    0.1094
    """
    return scalar_or_array(chance_once(bayes_rule(factor), tosses, bias), tosses)


def bayes_factor_mean(tosses: int, bias: float = 0.5) -> float:
    """The exact mean of the Bayes factor after so many tosses, summed over every outcome.

    It is 1 for a fair coin. Simulation cannot show this, because the mean rests on outcomes too
    rare to be drawn. Limit: 2,000,000 tosses.

    >>> round(bayes_factor_mean(1000), 9)
    1.0
    """
    n, bias = count("tosses", tosses, most=MOST_TOSSES), probability("bias", bias, ends=True)
    heads = np.arange(n + 1)
    return float(quiet_exp(log_chance(heads, n, bias) + log_bayes_factor(heads, n)).sum())


def z_for_bayes_factor(tosses: Numbers, factor: float = 20) -> Numbers:
    """The z-score at which the Bayes factor reaches a bar, which rises with the tosses.

    This is the large-sample form √(ln(2n / π) + 2 ln factor).
    `tosses` may be an array, from 2 to 1e9.

    >>> round(z_for_bayes_factor(1000), 2)
    3.53
    """
    n = toss_counts(tosses, least=2)
    return scalar_or_array(np.sqrt(np.log(2 * n / math.pi) + 2 * log_factor(factor)), tosses)
