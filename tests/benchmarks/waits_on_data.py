"""Waits on long paths and long lists of numbers."""

import math
from collections import Counter
from fractions import Fraction
from itertools import chain, pairwise

import numpy as np
from flint import fmpq

import lecturelib as ll
from tests.benchmarks import inputs
from tests.benchmarks.waits import LOOP, job


def words(states, steps):
    """A chain on words, and a path of it as a list."""
    chain = ll.MarkovChain(inputs.dense(states), [f"word {k}" for k in range(states)])
    return chain, chain.simulate(steps, "word 0", rng=0).tolist()


@job("`fit_chain` to {:,} words, of 300 kinds", "`Counter` and `Fraction`", 200_000, 2_000_000)
def fitting(steps):
    _, path = words(300, steps)

    def theirs():
        visits = Counter(path[:-1])
        P = {(x, y): Fraction(k, visits[x]) for (x, y), k in Counter(pairwise(path)).items()}
        return P[path[0], path[1]]

    return lambda: ll.fit_chain(path)[path[0], path[1]], theirs


@job("`path_log_probability` of {:,} words", "NumPy", 200_000, 2_000_000)
def scoring(steps):
    (chain, path), P = words(300, steps), inputs.dense(300)

    def theirs():
        place = {x: k for k, x in enumerate(chain.states)}
        x = np.array([place[word] for word in path])
        return np.log(P[x[:-1], x[1:]]).sum()

    return lambda: chain.path_log_probability(path), theirs


@job("Exact `path_probability` of {:,} steps", "`Counter` and FLINT", 10_000, 100_000)
def multiplying(steps):
    chain = ll.MarkovChain(inputs.exact(10))
    path, P = chain.simulate(steps, 0, rng=0).tolist(), inputs.flint_rows(chain)

    def theirs():
        p = math.prod(
            (P[x][y] ** k for (x, y), k in Counter(pairwise(path)).items()), start=fmpq(1)
        )
        return math.log(int(p.q))

    return lambda: math.log(chain.path_probability(path).denominator), theirs


@job("`simulate` a chain on 300 words, {:,} steps", "QuantEcon.py", 300_000, 3_000_000, within=0.3)
def writing(steps):
    from quantecon import MarkovChain

    P, states = inputs.dense(300), np.array([f"word {k}" for k in range(300)], object)
    MarkovChain(P).simulate(2, 0)  # It compiles its loop anew in each process.
    return (
        lambda: len(set(ll.MarkovChain(P, states).simulate(steps, "word 0", rng=0)[-1000:])),
        lambda: len(set(states[MarkovChain(P).simulate(steps, 0, random_state=0)][-1000:])),
    )


@job("`total_variation` of two dicts of {:,} states", LOOP, 25_000, 250_000)
def comparing(n):
    mu, nu = (
        {divmod(x, 1000): p for x, p in enumerate(law.tolist(), start)}
        for start, law in enumerate(np.random.default_rng(0).dirichlet(np.ones(n), 2))
    )

    def theirs():
        for law in mu, nu:
            assert set(map(type, chain.from_iterable(law))) == {int}  # No NaN, and no twins.
            assert min(law.values()) >= 0
            assert math.isclose(sum(law.values()), 1)
        return sum(abs(mu.get(x, 0) - nu.get(x, 0)) for x in mu | nu) / 2

    return lambda: ll.total_variation(mu, nu), theirs


@job("`total_variation` of two arrays of {:,}", "NumPy", 200_000, 2_000_000)
def comparing_arrays(n):
    mu, nu = np.random.default_rng(0).dirichlet(np.ones(n), 2)

    def theirs():
        assert all(law.min() >= 0 and math.isclose(law.sum(), 1) for law in (mu, nu))
        return abs(mu - nu).sum() / 2

    return lambda: ll.total_variation(mu, nu), theirs


@job("`estimate`, {:,} values", "ArviZ", 10**6, 10**7)
def error_bar(steps):
    from arviz_stats.base import array_stats as arviz
    from scipy.signal import lfilter

    runs = lfilter([1], [1, -0.8], np.random.default_rng(0).normal(size=(4, steps // 4)))
    return (
        lambda: [(found := ll.estimate(runs)).standard_error, found.r_hat],
        lambda: [arviz.mcse(runs, method="mean"), arviz.rhat(runs)],
    )
