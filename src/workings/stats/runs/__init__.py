"""Benchmark runs: how to compare them, how many to make, and when to stop."""

from workings.stats._student import Comparison
from workings.stats.runs._bootstrap import Bootstrap, Coverage, bootstrap, bootstrap_coverage
from workings.stats.runs._comparisons import blocked, compare, paired
from workings.stats.runs._components import Components, Floor, aa_floor, variance_components
from workings.stats.runs._decisions import (
    Reading,
    Worth,
    read_interval,
    value_of_information,
    worth_running,
)
from workings.stats.runs._drift import (
    ORDERS,
    Session,
    Sessions,
    drift_bias,
    replay,
    session,
    sessions,
)
from workings.stats.runs._outliers import Dropping, dropping_outliers
from workings.stats.runs._planning import (
    detectable,
    half_width,
    p_value,
    power,
    runs_needed,
    standard_error,
)
from workings.stats.runs._rechecking import (
    Rechecking,
    RunningInterval,
    recheck_width,
    running_interval,
)

__all__ = [
    "ORDERS",
    "Bootstrap",
    "Comparison",
    "Components",
    "Coverage",
    "Dropping",
    "Floor",
    "Reading",
    "Rechecking",
    "RunningInterval",
    "Session",
    "Sessions",
    "Worth",
    "aa_floor",
    "blocked",
    "bootstrap",
    "bootstrap_coverage",
    "compare",
    "detectable",
    "drift_bias",
    "dropping_outliers",
    "half_width",
    "p_value",
    "paired",
    "power",
    "read_interval",
    "recheck_width",
    "replay",
    "running_interval",
    "runs_needed",
    "session",
    "sessions",
    "standard_error",
    "value_of_information",
    "variance_components",
    "worth_running",
]
