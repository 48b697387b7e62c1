import math

import numpy as np
import pytest

from tests.reference import reference
from workings.stats import anytime


@pytest.mark.parametrize(
    ("alpha", "power", "sides", "tuned_for", "anytime_looks"),
    [
        (0.05, 0.8, 2, 1, 30),
        (0.01, 0.99, 1, 0.001, 10),
        (0.2, 0.5, 2, 100, 1),
        (0.1, 0.15, 1, 100, 20),
    ],
)
def test_every_entrant_has_the_power_and_keeps_alpha(alpha, power, sides, tuned_for, anytime_looks):
    entrants = anytime.race(4, anytime_looks, alpha, power, sides, tuned_for=tuned_for)
    for name, entrant in entrants.items():
        assert [entrant.power(), entrant.found_by[-1]] == pytest.approx([power] * 2, abs=1e-6)
        if name == "anytime":
            assert entrant.false_alarms < alpha
        else:
            assert entrant.false_alarms == pytest.approx(alpha, abs=1e-6)


def test_planned_entrants_match_their_references():
    pocock = anytime.race()["pocock"]
    assert pocock.max_sample == reference("inflation-pocock-k5-a0.05-2sided-p80")
    assert pocock.mean_sample_null == reference("asn-h0-pocock-k5-a0.05-2sided-p80")


def test_the_anytime_entrant_matches_the_test_on_simulated_streams():
    entrant, runs = anytime.race()["anytime"], 2000
    effect = 1.2 * entrant.drift / math.sqrt(30)
    streams = np.random.default_rng(0).normal(effect, 1, (runs, 30))
    stops = [anytime.mixture_sprt(s, 30 / entrant.max_sample, sd=1).stopped_at for s in streams]
    used = entrant.samples[[(stop or 30) - 1 for stop in stops]]
    (power,), (mean_sample,) = entrant.curves([1.2])
    assert np.mean([stop is not None for stop in stops]) == pytest.approx(power, abs=0.02)
    assert used.mean() == pytest.approx(mean_sample, abs=4 * used.std() / math.sqrt(runs))
    assert entrant.mean_sample(1.2) == mean_sample


@pytest.mark.parametrize("sides", [1, 2])
def test_false_alarms_rise_towards_alpha_and_stay_under_it(sides):
    result = anytime.mixture_exits(300, 300, tuned_for=30, sides=sides)
    assert 0.025 < result.probability < 0.05


@pytest.mark.parametrize(
    "bad", [{"anytime_looks": 201}, {"tuned_for": 0}, {"power": 0.01}, {"rules": "pocock"}]
)
def test_bad_parameters(bad):
    with pytest.raises(ValueError, match=f"{next(iter(bad))}="):
        anytime.race(**bad)


def test_rules_may_come_from_an_iterator():
    assert list(anytime.race(rules=iter(["pocock"]))) == ["fixed", "pocock", "anytime"]
