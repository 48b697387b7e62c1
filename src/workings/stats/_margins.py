"""The line that a guardrail must stay on the right side of, and its test for two rates."""

import math
from dataclasses import dataclass

from workings.stats import _checks as check


@dataclass(frozen=True)
class Margin:
    """B is just too much worse when it equals `slope` × A + `offset`."""

    slope: float
    offset: float
    sign: int
    """1 if higher is better, and −1 if lower is."""

    @classmethod
    def of(cls, margin: float, relative: bool, higher_is_better: bool, of_rates: bool) -> "Margin":
        size, sign = check.positive("margin", margin), 1 if higher_is_better else -1
        if size >= 1 and (higher_is_better if relative else of_rates):
            check.refuse("margin", margin, "must be under 1; write 5% as 0.05")
        return cls(1 - sign * size, 0, sign) if relative else cls(1, -sign * size, sign)

    def clearance(self, a: float, b: float) -> float:
        """How far B is on the good side of the line."""
        return self.sign * (b - self.slope * a - self.offset)

    def error(self, a: float, size_a: float, b: float, size_b: float) -> float:
        """The standard error of the clearance, at these rates."""
        return math.sqrt(max(self.slope**2 * a * (1 - a) / size_a + b * (1 - b) / size_b, 0))

    def null_error(self, a: float, size_a: float, b: float, size_b: float) -> float:
        """The error at the likeliest rates on the line, as in Farrington and Manning's test."""

        def negative_score(rate_a: float) -> float:
            """Minus the slope of the log likelihood, times a factor that clears its poles."""
            rate_b = self.slope * rate_a + self.offset
            score_a = size_a * (rate_a - a) * rate_b * (1 - rate_b)
            return score_a + self.slope * size_b * (rate_b - b) * rate_a * (1 - rate_a)

        # Bisection, since the factor adds false roots at the ends that would draw a secant.
        low, high = max(0, -self.offset / self.slope), min(1, (1 - self.offset) / self.slope)
        for _ in range(70):
            rate = (low + high) / 2
            low, high = (rate, high) if negative_score(rate) < 0 else (low, rate)
        return self.error(rate, size_a, self.slope * rate + self.offset, size_b)
