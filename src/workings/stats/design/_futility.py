"""Bounds for giving up, which spend the chance of missing a real effect as others spend alpha."""

import math
from collections.abc import Sequence

import numpy as np
from scipy.special import ndtr, ndtri_exp

from workings.stats._arrays import Floats
from workings.stats._exits import Exits
from workings.stats._gaussian_walk import Crossings, Walk
from workings.stats._roots import rising_root
from workings.stats.design._bounds import FARTHEST, spend


class FutilitySearch:
    """Both bounds of a one-sided test, as heights: z times the root of the time.

    `log_betas` is the chance of giving up on a real effect at each look. With `log_alphas`, the
    futility bound is binding, and the upper bound is found afresh from the paths that it leaves.

    The walk follows each path's depth under the mean path of the real effect. That depth has no
    drift, and to give up is to pass a bound on it, so beta is spent just as alpha is.
    """

    def __init__(
        self, times: Sequence[float], bounds: Floats, log_betas: Floats, log_alphas: Floats | None
    ) -> None:
        self._times, self._roots = times, np.sqrt(times)
        self._log_betas: list[float] = log_betas.tolist()
        self._log_alphas = None if log_alphas is None else log_alphas.tolist()
        self._highest: list[float] = (bounds * self._roots).tolist()
        self._deepest: list[float] = (-ndtri_exp(log_betas) * self._roots).tolist()
        # The search for a bound starts from its value at the drift before, within those limits.
        self._upper, self._depths = list(self._highest), list(self._deepest)
        self._lower: list[float] = []

    def fit(self, drift: float, final: bool = True) -> float:
        """Find the bounds for this drift, making them meet at a `final` look.

        The result is the chance of ending under that last bound, if the drift is real.
        """
        upper, depths, deepest = self._upper, self._depths, self._deepest
        is_first_fit, self._lower = not self._lower, []
        walk = self._walk = Walk(self._times, FARTHEST)
        last, before = len(self._times) - 1, 0.0
        for look, (time, sd) in enumerate(zip(self._times, walk.sds, strict=True)):
            points, mass = walk.points[-1], walk.masses[-1]
            mean, farthest = drift * time, FARTHEST * math.sqrt(time)
            if look and self._log_alphas and self._highest[look] < farthest:
                # A likelihood ratio turns the paths into those of no effect.
                null = drift * before - points, mass * np.exp(drift * (points - drift * before / 2))
                limits = upper[look], -farthest, self._highest[look]
                upper[look] = spend(*null, sd, self._log_alphas[look], *limits)
            if look == last and final:
                self._lower.append(upper[look])
                return float(mass.dot(ndtr((points - (mean - upper[look])) / sd)))
            if look and deepest[look] < farthest:
                if is_first_fit:
                    depths[look] += (depths[look - 1] - deepest[look - 1]) * time / before
                limits = max(depths[look], -farthest), -farthest, deepest[look]
                depths[look] = spend(points, mass, sd, self._log_betas[look], *limits)
            self._lower.append(min(mean - depths[look], upper[look]))
            if look < last:
                bottom = min(depths[look], farthest)
                walk.keep(min(max(mean - upper[look], -farthest), bottom), bottom)
            before = time
        return 0.0

    def closing_drift(self, single_look: float, log_alphas: Floats | None) -> float:
        """Fit the bounds at the drift that spends just what is left at the last look."""
        betas = np.exp(self._log_betas)
        left, total = float(betas[-1]), float(betas.sum())

        def surplus(drift: float) -> float:
            share = self.fit(drift) / left
            return 1 - math.pow(share, 0.4) if share > 1e-9 else math.inf

        # The exponent above and the constants below are fitted to common designs, so that about
        # four fits are enough. Spending either error early needs a larger drift.
        early_beta = 1 - float(betas.dot(self._times)) / total
        alphas = betas if log_alphas is None else np.exp(log_alphas)
        early_alpha = 1 - float(alphas.dot(self._times) / alphas.sum())
        weight = 0.37 if self._log_alphas else 0.58
        guess = single_look * (1 + 0.39 * early_alpha**2 + weight * early_beta**2)
        slope = min(0.56 * (total / left) ** 0.62, 20)
        # The less that is left for the last look, the more a change of drift moves the late bounds.
        tolerance = 5e-7 * min(1, 100 * left / total)
        return rising_root(surplus, guess, slope, single_look, FARTHEST, tolerance)

    def bounds(self) -> tuple[Floats, Floats]:
        """The lower and upper bounds as z-scores."""
        return self._lower / self._roots, self._upper / self._roots

    def exits(self, drift: float) -> tuple[Exits, Exits]:
        """When the test stops with no effect, and with the drift that was fitted last."""
        times = np.array(self._times)
        depths = Crossings(self._walk, drift * times - self._lower, drift * times - self._upper)
        # With no effect, the depth under the mean path grows at the rate of the drift.
        null = Exits(times, depths.below(drift), depths.above(drift))
        return null, Exits(times, depths.below(), np.exp(self._log_betas))
