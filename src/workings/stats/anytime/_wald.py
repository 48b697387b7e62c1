"""Wald's test as a walk on the lattice of successes and failures, and where that walk ends."""

import math
from dataclasses import dataclass

import numpy as np

from workings.stats._arrays import Floats, Integers
from workings.stats._checks import power_above, probability, refuse
from workings.stats._counts import log_sequence_chance

TIE = 1e-12
_LEFT_OVER = 1e-13


@dataclass(frozen=True)
class StoppingPoints:
    """Every point at which the test can stop, up to a probability of about 1e-12."""

    n: Integers
    successes: Integers
    rejects: Floats
    log_paths: Floats
    """The log of the number of sequences that stop there, which no true rate affects."""

    def chances(self, truth: float) -> Floats:
        return np.exp(self.log_paths + log_sequence_chance(self.successes, self.n, truth))


@dataclass(frozen=True)
class LogRatioWalk:
    """The log likelihood ratio: its step after a success and after a failure, and its limits."""

    success: float
    failure: float
    lower: float
    upper: float

    @classmethod
    def of(cls, null: float, alternative: float, alpha: float, power: float) -> "LogRatioWalk":
        null, alternative = probability("null", null), probability("alternative", alternative)
        if alternative == null:
            refuse("alternative", alternative, "must differ from null")
        power = power_above(power, alpha)
        success, failure = math.log(alternative / null), math.log((1 - alternative) / (1 - null))
        return cls(success, failure, math.log((1 - power) / (1 - alpha)), math.log(power / alpha))

    @property
    def steps_across(self) -> float:
        """The distance between the limits, in the walk's larger step."""
        return (self.upper - self.lower) / max(abs(self.success), abs(self.failure))

    @property
    def width(self) -> float:
        """The distance between the limits, in the walk's smaller step."""
        return (self.upper - self.lower) / min(abs(self.success), abs(self.failure))

    def exits(self) -> StoppingPoints:
        """Advance one rare outcome at a time; the runs of common ones between are a running sum."""
        rare_is_success = abs(self.success) >= abs(self.failure)
        rare, common = sorted((self.success, self.failure), key=abs, reverse=True)
        # Turn the walk so that a rare outcome moves it up.
        top, bottom = (self.upper, self.lower) if rare > 0 else (-self.lower, -self.upper)
        up, down = abs(rare), abs(common)
        rate = down / (up + down)  # With no drift, the walk lasts about as long as it ever does.
        decay = (1 - rate) ** np.arange(math.ceil(self.width) + math.ceil(up / down) + 2)

        # mass[i] is the chance of being still in play after `rares` and `first + i` commons.
        mass, first, rares = np.ones(1), 0, 0
        groups: list[tuple[int, int, bool, Floats]] = []
        while mass.sum() > _LEFT_OVER:
            stop = max(math.ceil((rares * up - bottom - TIE) / down), first + mass.size)
            run = np.zeros(stop - first)
            run[: mass.size] = mass
            run = (run / decay[: run.size]).cumsum() * decay[: run.size]
            groups.append((rares, stop, False, run[-1:] * (1 - rate)))
            rares += 1
            out = min(max(math.floor((rares * up - top + TIE) / down) + 1 - first, 0), run.size)
            groups.append((rares, first, True, run[:out] * rate))
            mass, first = run[out:] * rate, first + out

        *labels, masses = zip(*groups, strict=True)
        sizes = np.array([group.size for group in masses])
        rare_count, commons, at_top = (np.repeat(label, sizes) for label in labels)
        n = rare_count + commons + np.arange(sizes.sum()) - np.repeat(sizes.cumsum() - sizes, sizes)
        log_paths = np.log(np.concatenate(masses)) - log_sequence_chance(rare_count, n, rate)
        successes = rare_count if rare_is_success else n - rare_count
        return StoppingPoints(n, successes, 1.0 * (at_top == (rare > 0)), log_paths)
