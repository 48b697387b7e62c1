"""What looking at a test again and again does to its errors."""

from workings.stats.looks._binomial import (
    BinomialExits,
    binomial_crossing_probability,
    binomial_exits,
)
from workings.stats.looks._formulas import (
    ZTest,
    confidence,
    correlation,
    critical_z,
    independent_looks,
    lift_noise,
    shared_data,
    z_test,
)
from workings.stats.looks._gaussian import (
    GaussianExits,
    RunningDensity,
    crossing_curve,
    crossing_probability,
    exits,
    running_densities,
)
from workings.stats.looks._simulated import Paths, simulate_crossing, simulate_paths, streak_share

__all__ = [
    "BinomialExits",
    "GaussianExits",
    "Paths",
    "RunningDensity",
    "ZTest",
    "binomial_crossing_probability",
    "binomial_exits",
    "confidence",
    "correlation",
    "critical_z",
    "crossing_curve",
    "crossing_probability",
    "exits",
    "independent_looks",
    "lift_noise",
    "running_densities",
    "shared_data",
    "simulate_crossing",
    "simulate_paths",
    "streak_share",
    "z_test",
]
