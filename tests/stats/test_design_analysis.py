"""Futility, unplanned looks, the outlook and inference after a stop, against simulated walks."""

import math

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from scipy import integrate
from scipy.stats import norm

from workings.stats import design, looks

SPEND = "spend-obrien-fleming"
RUNS = 200_000
SPENDING = [
    (SPEND, None),
    ("spend-pocock", None),
    *(("spend-hwang-shih-decani", shape) for shape in (-40, -4, 0, 3)),
    *(("spend-power", shape) for shape in (0.3, 2, 50)),
]


def with_futility(timing=4, **options):
    return design.group_sequential(SPEND, timing, 0.025, sides=1, futility=SPEND, **options)


def stops(times, lower, upper, drift, start=(0, 0), runs=RUNS):
    """The look at which each simulated test stops, from 0, and its z there."""
    steps = np.diff(times, prepend=start[0])
    moves = np.random.default_rng(1).normal(size=(runs, len(steps))) * np.sqrt(steps)
    z = (start[1] + (moves + np.multiply.outer(drift, steps)).cumsum(axis=1)) / np.sqrt(times)
    out = (z >= upper) | (z <= lower)
    out[:, -1] = True
    look = out.argmax(axis=1)
    return look, z[np.arange(runs), look]


def win_share(times, lower, upper, drift, start=(0, 0)):
    look, z = stops(times, lower, upper, drift, start)
    return np.mean(z >= np.take(upper, look))


def near(chance, runs=RUNS):
    return pytest.approx(chance, abs=4 * math.sqrt(chance * (1 - chance) / runs))


def on_a_grid(plan, drift):
    """The chances of winning and of giving up at each look, by Simpson's rule."""
    points, mass, before, found = np.zeros(1), np.ones(1), 0, []
    for time, low, high in zip(plan.fractions, plan.futility_bounds, plan.bounds, strict=True):
        step, root = norm(points + drift * (time - before), math.sqrt(time - before)), time**0.5
        found.append((mass @ step.sf(high * root), mass @ step.cdf(low * root)))
        ends = np.clip([low * root, high * root], drift * time - 7 * root, drift * time + 7 * root)
        points, before = np.linspace(*ends, 241), time
        weights = np.array([1, *[4, 2] * 119, 4, 1]) * (points[1] - points[0]) / 3
        mass = weights * (step.pdf(points[:, None]) @ mass)
    return np.transpose(found)


@settings(max_examples=40)
@given(
    st.sampled_from(SPENDING),
    st.sampled_from(SPENDING),
    st.sampled_from([1, 2, 6, [0.9, 1], [0.02, 0.3, 0.4, 1]]),
    st.sampled_from([1e-4, 0.025, 0.2]),
    st.sampled_from([0.5, 0.8, 0.99]),
    st.booleans(),
)
def test_futility_spends_both_errors_as_told(rule, beta_rule, timing, alpha, power, binding):
    options = {"futility": beta_rule[0], "futility_shape": beta_rule[1], "binding": binding}
    plan = design.group_sequential(rule[0], timing, alpha, power, 1, rule[1], **options)
    assume(plan.max_sample < 10)
    null, effect = on_a_grid(plan, 0), on_a_grid(plan, plan.drift)
    beta = design.spending(beta_rule[0], plan.fractions, 1 - power, 1, beta_rule[1])
    assert effect[1].cumsum() == pytest.approx(beta, abs=3e-6)
    assert np.array([plan.effect.upper, plan.effect.lower]) == pytest.approx(effect, abs=3e-6)
    assert np.array([plan.null.upper, plan.null.lower]) == pytest.approx(null, abs=3e-6)
    halfway = plan.exits(plan.drift / 2)
    expected = on_a_grid(plan, plan.drift / 2)
    assert np.array([halfway.upper, halfway.lower]) == pytest.approx(expected, abs=3e-6)
    if binding:
        allowed = design.spending(rule[0], plan.fractions, alpha, 1, rule[1])
        assert null[0].cumsum() == pytest.approx(allowed, abs=3e-6)
    else:
        plain = design.group_sequential(rule[0], timing, alpha, power, 1, rule[1])
        assert plan.bounds == pytest.approx(plain.bounds, rel=1e-12)


@pytest.mark.parametrize(("rule", "timing"), [("pocock", 3), (SPEND, 60)])
def test_futility_joins_any_rule_and_many_looks(rule, timing):
    plan = design.group_sequential(rule, timing, 0.025, sides=1, futility=SPEND)
    look, z = stops(plan.fractions, plan.futility_bounds, plan.bounds, plan.drift, runs=20_000)
    assert np.mean(z >= np.take(plan.bounds, look)) == near(0.8, 20_000)
    assert (look.mean() + 1) / timing == pytest.approx(plan.effect.mean_fraction, abs=0.01)


@pytest.mark.parametrize("binding", [False, True])
def test_the_planned_looks_give_the_planned_bounds(binding):
    plan = with_futility(binding=binding)
    assert design.bounds_at(plan, plan.fractions) == pytest.approx(plan.bounds, abs=1e-7)
    assert design.futility_at(plan, plan.fractions) == pytest.approx(plan.futility_bounds, abs=1e-7)
    assert design.futility_at(plan, [0.25, 0.5]) == pytest.approx(plan.futility_bounds[:2])


@pytest.mark.parametrize(
    "times", [[0.3, 0.4, 0.7], [0.1, 0.6, 0.9, 1.4], [0.5, 20], [0.5, 0.998, 0.999]]
)
def test_alpha_holds_when_a_test_ends_early_or_late(times):
    plan = with_futility(binding=True)
    upper = design.bounds_at(plan, times, final=True)
    assert win_share(times, design.futility_at(plan, times, final=True), upper, 0) == near(0.025)
    assert design.bounds_at(plan, times[:-1]) == pytest.approx(upper[:-1], abs=1e-8)
    upper = design.bounds_at(with_futility(), times, final=True)
    found = looks.exits(np.divide(times, times[-1]), upper, sides=1)
    assert found.probability == pytest.approx(0.025, abs=1e-7)


@pytest.mark.parametrize("plan", [with_futility(5), design.group_sequential("pocock", 5, 0.3)])
def test_the_outlook_is_the_share_of_tests_that_go_on_to_win(plan):
    lower = plan.futility_bounds or np.negative(plan.bounds)
    rest, start = (plan.fractions[2:], lower[2:], plan.bounds[2:]), (0.4, 0.5 * math.sqrt(0.4))
    assert win_share(*rest, plan.drift, start) == near(design.conditional_power(plan, 2, 0.5))
    precision = 0.4 + 1 / 2**2
    belief = np.random.default_rng(2).normal((start[1] + 1 / 4) / precision, precision**-0.5, RUNS)
    assert win_share(*rest, belief, start) == near(design.predictive_power(plan, 2, 0.5, (1, 2)))


def test_the_outlook_of_a_test_that_has_ended_or_has_moved_its_looks():
    assert design.conditional_power(with_futility(), 2, z=3.5) == 1
    assert design.predictive_power(with_futility(binding=True), 2, z=0) == 0
    assert design.predictive_power(with_futility(), 2, z=0) > 0
    plan = design.group_sequential(SPEND, 4)
    needed = design.bounds_at(plan, [0.6, 1.2])[1] * math.sqrt(1.2) - math.sqrt(0.6)
    found = design.conditional_power(plan, 1, z=1, drift=2, fractions=[0.6, 1.2])
    assert found == pytest.approx(norm.sf(needed, 2 * 0.6, math.sqrt(0.6)))


@pytest.mark.parametrize(
    ("plan", "look", "z"),
    [
        (design.group_sequential("pocock", 4), 3, -2.7),
        (design.group_sequential("pocock", 4), 4, -0.4),
        (with_futility(binding=True), 3, 0.6),
        (with_futility(binding=True), 2, 3.4),
    ],
)
def test_inference_ranks_a_stop_among_simulated_ones(plan, look, z):
    def more_extreme(drift):
        lower = plan.futility_bounds or np.negative(plan.bounds)
        looks_, zs = stops(plan.fractions, lower, plan.bounds, drift)
        won = zs >= np.take(plan.bounds, looks_)
        later = np.full(RUNS, z < plan.bounds[look - 1])
        return np.select([looks_ < look - 1, looks_ == look - 1], [won, zs >= z], later).mean()

    found = design.after_stop(plan, look, z)
    drifts = found.interval[0], found.estimate, found.interval[1]
    assert [more_extreme(drift) for drift in drifts] == [near(0.025), near(0.5), near(0.975)]
    null = more_extreme(0)
    tail = null if plan.sides == 1 else min(null, 1 - null)
    assert tail == near(found.p_value / plan.sides)


def test_obeyed_futility_raises_the_estimate_and_the_top_to_their_true_ranks():
    plan = with_futility()
    plain, found = (design.after_stop(plan, 3, 0.9, obeyed=obeyed) for obeyed in (False, True))
    assert (found.p_value, found.interval[0]) == (plain.p_value, plain.interval[0])
    assert found.interval[1] > plain.interval[1]
    for drift, rank in ((found.estimate, 0.5), (found.interval[1], 0.975)):
        look, z = stops(plan.fractions, plan.futility_bounds, plan.bounds, drift)
        assert np.mean((look > 2) | (z >= np.take([*plan.bounds[:2], 0.9, 0], look))) == near(rank)


def test_a_huge_lead_gives_finite_answers_and_an_accurate_small_p_value():
    plan = design.group_sequential(SPEND, 20)
    found = design.after_stop(plan, 2, -500)
    assert found.p_value == pytest.approx(2 * norm.sf(plan.bounds[0]), rel=1e-9)
    assert found.estimate == pytest.approx(-plan.bounds[0] / math.sqrt(0.05))
    assert design.after_stop(with_futility(), 3, -500).p_value == pytest.approx(1)


def test_inference_uses_the_looks_that_happened():
    plan, times = design.group_sequential("spend-pocock", 3), [0.2, 0.5, 1]
    same = design.group_sequential("spend-pocock", times)
    for method in (design.after_stop, design.repeated_interval):
        assert method(plan, 2, 2.6, fractions=times[:2]) == method(same, 2, 2.6)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda plan: design.group_sequential(SPEND, 3, futility=SPEND), "sides=2: must be 1"),
        (lambda plan: design.group_sequential(SPEND, 3, binding=True), "binding=True: has no eff"),
        (lambda plan: with_futility(futility_shape=2), "futility_shape=2: .* takes no shape"),
        (lambda plan: with_futility(binding="no"), "binding='no'"),
        (lambda plan: design.group_sequential(SPEND, 3, sides=1, futility="pocock"), "futility="),
        (lambda plan: design.bounds_at(plan, [0.5, 0.4]), "must rise"),
        (lambda plan: design.bounds_at(plan, [0.5, 1, 1.2]), "must be last"),
        (lambda plan: design.bounds_at(plan, [7_000]), "shares of the planned sample"),
        (lambda plan: design.bounds_at(design.group_sequential("pocock", 3), [0.4]), '"spend-"'),
        (lambda plan: design.futility_at(plan, [0.5]), "plan.futility=None"),
        (lambda plan: design.conditional_power(plan, 4, 1), "before the last look"),
        (lambda plan: design.conditional_power(plan, 0, 1), "look=0"),
        (lambda plan: design.predictive_power(plan, 1, 1, (0, 0)), "prior's sd=0"),
        (lambda plan: design.after_stop(plan, 2, 2.1), "crosses no bound at look 2"),
        (lambda plan: design.after_stop("pocock", 2, 3), "result of group_sequential"),
    ],
)
def test_bad_parameters(call, message):
    with pytest.raises(ValueError, match=message):
        call(design.group_sequential(SPEND, 4))


@pytest.mark.filterwarnings("error")
def test_binding_futility_that_spends_nearly_all_at_once_does_not_overflow():
    options = {"futility": "spend-hwang-shih-decani", "futility_shape": 40, "binding": True}
    plan = design.group_sequential("spend-power", 6, 0.2, 0.99, 1, 2, **options)
    assert plan.effect.prob_upper == pytest.approx(0.99, abs=1e-6)


@pytest.mark.parametrize("binding", [False, True])
@pytest.mark.parametrize("gamma", [12, 21, 25])
def test_a_last_look_that_hardly_any_test_reaches_still_spends_its_share(gamma, binding):
    rule = "spend-hwang-shih-decani"
    options = {"futility": rule, "futility_shape": gamma, "binding": binding}
    plan = design.group_sequential(rule, 2, 0.05, 0.9, 1, gamma, **options)
    mean = plan.drift * 0.5**0.5

    def gives_up_later(z):
        return norm.pdf(z - mean) * norm.cdf(plan.bounds[1] * 2**0.5 - z - mean)

    spent, _ = integrate.quad(gives_up_later, plan.futility_bounds[0], plan.bounds[0])
    share = (np.exp(-gamma / 2) - np.exp(-gamma)) / -np.expm1(-gamma)
    assert spent == pytest.approx(0.1 * share, rel=1e-3)
