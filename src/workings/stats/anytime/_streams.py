"""The mixture test and its confidence sequence, applied to a stream of observations."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from workings.stats import _normal as normal
from workings.stats._arrays import Floats, Integers, first_index, sequence
from workings.stats._checks import finite, positive
from workings.stats.anytime._mixture import confidence_radius, fixed_radius, mixture_e_value


@dataclass(frozen=True)
class MixtureTest:
    """A mixture SPRT. Every array has one entry for each observation."""

    n: Integers
    """1, 2, 3, …"""
    z: Floats
    """The z-score so far."""
    e_value: Floats
    """The mixture likelihood ratio."""
    p_value: Floats
    """The always-valid p-value, which never rises."""
    fixed_p_value: Floats
    """The ordinary p-value, valid at one planned sample size only."""
    stopped_at: int | None
    """The first n at which `p_value` is at most alpha, if there is one."""


@dataclass(frozen=True)
class ConfidenceSequence:
    """Intervals for a mean. Every array has one entry for each observation."""

    n: Integers
    """1, 2, 3, …"""
    mean: Floats
    """The mean so far."""
    low: Floats
    """The lower limit, valid at every n at once."""
    high: Floats
    """The upper limit; infinite for a one-sided sequence."""
    fixed_low: Floats
    """The lower limit of the ordinary interval, valid at one planned n only."""
    fixed_high: Floats
    """The upper limit of the ordinary interval."""

    def first_excludes(self, value: float) -> int | None:
        """The first n at which the sequence rules out a value, if there is one."""
        return first_index((self.low >= finite("value", value)) | (self.high <= value))

    def fixed_first_excludes(self, value: float) -> int | None:
        """The first n at which the ordinary interval rules out a value, if there is one."""
        return first_index((self.fixed_low >= finite("value", value)) | (self.fixed_high <= value))


def always_valid_p(e_values: ArrayLike) -> Floats:
    """P-values that stay valid however you stop: one over the largest e-value so far.

    The e-values must be successive values of one test, such as `mixture_e_value` at each look.

    >>> always_valid_p([0.5, 4, 2, 20]).tolist()
    [1.0, 0.25, 0.25, 0.05]
    """
    evidence = np.asanyarray(e_values)
    if evidence.dtype.kind == "f":  # Evidence may have overflowed.
        evidence = np.minimum(evidence, np.finfo(float).max)
    return 1 / np.maximum.accumulate(np.maximum(sequence("e_values", evidence, least=0), 1))


def mixture_sprt(
    observations: ArrayLike,
    tuned_for: float,
    alpha: float = 0.05,
    sides: int = 2,
    *,
    sd: float,
    null: float = 0.0,
) -> MixtureTest:
    """Test a mean after every observation, with false alarms kept under alpha for ever.

    Observations are independent and Gaussian or sub-Gaussian, with the known standard deviation
    `sd`. For outcomes of 0 and 1, `sd=0.5` is always safe; √(p(1 − p)) is a large-sample
    approximation. For an A/B test, pass each day's difference between the pages. One side means a
    mean above `null`. `tuned_for` is as in `mixture_e_value`.

    >>> mixture_sprt([1.0] * 20, tuned_for=20, sd=1).stopped_at
    10
    """
    n, mean = _running_mean(observations)
    z = (mean - finite("null", null)) * np.sqrt(n) / positive("sd", sd)
    e_value = mixture_e_value(z, n, tuned_for, alpha, sides)
    p_value = always_valid_p(e_value)
    return MixtureTest(
        n, z, e_value, p_value, normal.p_value(z, sides), first_index(p_value <= alpha)
    )


def confidence_sequence(
    observations: ArrayLike, tuned_for: float, alpha: float = 0.05, sides: int = 2, *, sd: float
) -> ConfidenceSequence:
    """Intervals for a mean that all hold the truth at once, so you may stop at any of them.

    Their chance of ever missing is at most `alpha`. One side gives a lower limit alone. The
    assumptions are those of `mixture_sprt`.

    >>> intervals = confidence_sequence([1.0] * 20, tuned_for=20, sd=1)
    >>> intervals.first_excludes(0), intervals.fixed_first_excludes(0)
    (10, 4)
    """
    n, mean = _running_mean(observations)
    wide = confidence_radius(n, tuned_for, alpha, sides, sd)
    narrow = fixed_radius(n, alpha, sides, sd)
    top = mean if sides == 2 else mean + np.inf
    return ConfidenceSequence(n, mean, mean - wide, top + wide, mean - narrow, top + narrow)


def _running_mean(observations: ArrayLike) -> tuple[Integers, Floats]:
    values = sequence("observations", observations)
    n = np.arange(1, values.size + 1)
    return n, values.cumsum() / n
