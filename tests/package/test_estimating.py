import math
import warnings
from fractions import Fraction as F

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from arviz_stats.base import array_stats as arviz
from scipy.signal import lfilter

from lecturelib import ColoringChain, MarkovChain, estimate, metropolis_sample


def autoregressive(rho, *shape, seed=0):
    """Runs with mean 0 whose autocorrelation at lag k is rho ** k."""
    noise = np.random.default_rng(seed).normal(size=shape)
    noise[..., 0] /= math.sqrt(1 - rho**2)
    return lfilter([1], [1, -rho], noise)


def coverage(runs, truth):
    found = [estimate(run) for run in runs]
    return np.mean([abs(e.mean - truth) <= 1.96 * e.standard_error < math.inf for e in found])


@pytest.mark.filterwarnings("ignore:No error bar")
@pytest.mark.parametrize("rho", [-0.9, -0.3, 0, 0.6, 0.99])
def test_arviz_agrees_at_every_length(rho):
    for seed, steps in enumerate([*range(4, 30), 101, 1000, 5001]):
        for count in (1, 2, 5):
            runs = autoregressive(rho, count, steps, seed=seed) + seed % 2 * np.c_[:count]
            found = estimate(runs)
            assert found.mean == pytest.approx(runs.mean())
            assert found.effective_size == pytest.approx(arviz.ess(runs, method="mean"))
            # ArviZ has none for a single run. Of 4 or 5 steps, rounding can break a tie of ranks.
            if count > 1 and steps > 5:
                assert found.r_hat == pytest.approx(arviz.rhat(runs, method="rank"))
            if not found.doubt:
                assert found.standard_error == pytest.approx(arviz.mcse(runs, method="mean"))


@pytest.mark.parametrize("rho", [-0.5, 0, 0.9, 0.97])
@pytest.mark.parametrize("shape", [(8000,), (4, 3000)])
@pytest.mark.filterwarnings("ignore:No error bar")
def test_intervals_cover_a_normal_mean(rho, shape):
    assert 0.90 <= coverage(autoregressive(rho, 300, *shape), 0) <= 0.99


def test_intervals_cover_a_stationary_probability_and_have_the_exact_width():
    chain = MarkovChain([[0.9, 0.1], [0.2, 0.8]])
    runs = chain.simulate(10**6 - 1, 0, rng=0)
    assert 0.90 <= coverage(runs.reshape(400, -1), 1 / 3) <= 0.99
    assert estimate(runs).standard_error == pytest.approx(math.sqrt(34 / 27e6), rel=0.03)


def test_intervals_cover_a_posterior_mean_where_those_for_independent_draws_do_not():
    def log_weight(p):
        return 7 * math.log(p) + 3 * math.log(1 - p) if 0 < p < 1 else -math.inf

    run = metropolis_sample(0.7, lambda p, rng: p + rng.normal(0, 0.1), log_weight, 400_000, rng=0)
    runs = run.array[1:].reshape(200, -1)
    assert 0.90 <= coverage(runs, 2 / 3) <= 0.99
    assert np.mean(abs(runs.mean(axis=1) - 2 / 3) < 1.96 * runs.std(axis=1) / 2000**0.5) < 0.6


NOISE = autoregressive(0, 500)


@pytest.mark.parametrize(
    ("values", "why"),
    [
        ([0.1] * 1000, "constant"),
        (np.zeros((4, 100), bool), "constant"),
        ([], "too short"),
        ([1], "too short"),
        ([[1, 2, 3], [3, 1, 2]], "too short"),
        (NOISE[:12], "too short"),
        (autoregressive(0.999, 500), "too short"),
        (np.r_[NOISE, math.nan], "Step 500 of run 0 is nan"),
        ([NOISE, np.r_[math.inf, NOISE[1:]]], "Step 0 of run 1 is inf"),
        ([*NOISE, None], "is nan"),
        (np.ma.masked_greater(NOISE, 2), "is nan"),
        ([NOISE, NOISE[::-1] + 9], "disagree"),
        ([[0.1] * 99, [0.7] * 99], "R-hat inf"),
    ],
)
def test_a_run_that_supports_no_error_bar_gets_none_and_a_reason(values, why):
    with pytest.warns(RuntimeWarning, match=why) as caught:
        found = estimate(values)
    assert len(caught) == 1
    assert found.standard_error == math.inf
    assert not found.effective_size >= 20
    assert why in found.doubt
    assert why in repr(found)


BITS = np.random.default_rng(0).integers(2, size=400)


@pytest.mark.parametrize(
    "form",
    [
        np.ndarray.tolist,
        iter,
        pd.Series,
        pd.DataFrame,
        lambda x: x.astype(bool),
        lambda x: x.astype(np.uint8),
        lambda x: x.astype(object),
        lambda x: x[None],
        lambda x: [F(int(k)) for k in x],
        lambda x: [f"{2 * k}/2" for k in x],
    ],
)
def test_the_form_of_the_values_does_not_matter(form):
    assert estimate(form(BITS)) == estimate(BITS.astype(float))


@pytest.mark.parametrize(("scale", "shift"), [(1e-200, 0), (1e200, 0), (1, 1e9)])
def test_nor_does_their_unit(scale, shift):
    with warnings.catch_warnings(action="error"):
        plain, moved = estimate(NOISE), estimate(NOISE * scale + shift)
    assert moved.standard_error / scale == pytest.approx(plain.standard_error)
    assert len(repr(moved)) < 100


def test_the_mean_is_shown_to_the_digits_that_its_error_allows():
    error = arviz.mcse(BITS[None], method="mean")
    assert repr(estimate(BITS)).startswith(f"{BITS.mean():.3f} ± {error:.3f} (standard error)")


def frozen_from(step, run):
    return np.r_[run[:step], np.full(len(run) - step, run[step])]


RNG = np.random.default_rng(1)


@pytest.mark.parametrize(
    ("values", "why"),
    [
        (ColoringChain(nx.cycle_graph(50), 5).simulate(400, rng=1) == 0, "move together"),
        (autoregressive(0.5, 64, 500).T, "move together"),
        (np.tile(autoregressive(0.9, 2000), (4, 1)), "move together"),
        (np.tile(autoregressive(0.5, 2, 2000), (2, 1)), "move together"),
        (autoregressive(0.5, 4, 1000) * np.c_[[0, 0, 0, 1]], "disagree"),
        ((RNG.random((4, 1000)) < 0.05) * np.c_[[0, 0, 0, 1]], "frozen"),
        (frozen_from(1000, autoregressive(0.5, 2000)), "disagree"),
        (frozen_from(4400, RNG.integers(2, size=5000)), "frozen"),
        (autoregressive(0.5, 4, 1000) * np.c_[[1, 1, 1, 10]], "disagree"),
        (RNG.pareto(1.1, 4000), "heavy"),
        (-RNG.pareto(1.1, (4, 1000)), "heavy"),
        (autoregressive(0.9, 2000, seed=1) > 2.054 / math.sqrt(0.19), "too rare"),
    ],
)
def test_runs_that_only_look_sound_get_no_bar(values, why):
    with pytest.warns(RuntimeWarning, match=why):
        assert estimate(values).standard_error == math.inf


@pytest.mark.filterwarnings("ignore:No error bar")
@pytest.mark.parametrize(
    ("f", "truth"), [(np.positive, 0), (np.sign, 0), (np.square, 1), (np.exp, math.exp(0.5))]
)
def test_healthy_runs_keep_their_bars(f, truth):
    runs = f(autoregressive(0.9, 200, 4000) * math.sqrt(0.19))
    assert np.mean([not estimate(run).doubt for run in runs]) > 0.95
    assert coverage(runs, truth) > 0.88


@pytest.mark.filterwarnings("ignore:No error bar")
def test_short_runs_have_an_honest_bar_or_none():
    def bars(steps):
        return [e for e in map(estimate, autoregressive(0.9, 400, steps)) if not e.doubt]

    assert len(bars(300)) < 40  # Their effective size is 16.
    assert np.mean([abs(e.mean) < 2 * e.standard_error for e in bars(1000)]) > 0.9  # It is 53.
