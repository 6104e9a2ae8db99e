"""Waits on the walks that have a class of their own: on a lattice, and by births and deaths."""

import math
from fractions import Fraction
from itertools import accumulate, product
from operator import mul
from random import random

import numpy as np
from flint import fmpq, fmpz_poly

import lecturelib as ll
from tests.benchmarks.waits import LOOP, job

FLINT = "a loop in FLINT"


@job(
    "`LatticeWalk(3).passage_times`, {:,} runs of 1,000 steps",
    "NumPy, run by run",
    1_000,
    10_000,
    within=0.2,
)
def polya(runs):
    def theirs():
        rng, moves = np.random.default_rng(0), np.vstack([np.eye(3), -np.eye(3)]).astype(int)
        return sum(
            not moves[rng.integers(6, size=1000)].cumsum(axis=0).any(axis=1).all()
            for _ in range(runs)
        )

    origin = (0, 0, 0)
    return lambda: np.isfinite(
        ll.LatticeWalk(3).passage_times(origin, origin, runs=runs, horizon=1000, rng=0)
    ).sum(), theirs


@job("Exact `LatticeWalk(3).distribution`, {} steps", "counting paths in NumPy", 20, 40)
def spreading(steps):
    def theirs():
        ways = np.ones((1, 1, 1), object)
        for _ in range(steps):
            ways = np.pad(ways, 1, constant_values=np.array(0, object))
            ways = sum(np.roll(ways, shift, axis) for shift in (-1, 1) for axis in range(3))
        points = zip(product(range(-steps, steps + 1), repeat=3), ways.flat, strict=True)
        return {x: Fraction(k, 6**steps) for x, k in points if k}[0, 0, 0]

    return lambda: ll.LatticeWalk(3).distribution(steps, (0, 0, 0))[0, 0, 0], theirs


@job("Exact `LatticeWalk(2).first_passage`, {:,} steps", "FLINT's series", 1_000, 4_000)
def returning(steps):
    def theirs():
        """Loops are sequences of first returns, so U = 1 / (1 - F)."""
        terms = steps // 2 + 1
        loops = fmpz_poly([math.comb(2 * k, k) ** 2 for k in range(terms)][::-1])
        inverse = (fmpz_poly([1]).left_shift(2 * terms - 2) // loops).coeffs()[::-1]
        return [Fraction(-int(inverse[k]), 16**k) for k in range(1, terms)]

    return lambda: ll.LatticeWalk(2).first_passage((0, 0), (0, 0), steps)[2::2], theirs


def servers(n, number=Fraction):
    """A queue with n servers. After the last entry the rates stay the same."""
    return [number(1) / 3] * (n + 1), [number(k) / (2 * n) for k in range(n + 1)]


@job("Exact `stationary_probability`, a queue with {:,} servers", FLINT, 1_000, 4_000)
def queuing(n):
    def theirs():
        up, down = servers(n, fmpq)
        weights = list(accumulate((up[k] / down[k + 1] for k in range(n)), mul, initial=fmpq(1)))
        total = sum(weights) + weights[n] * up[n] / (down[n] - up[n])
        return float(weights[2 * n // 3] / total)

    return lambda: ll.BirthDeathChain(*servers(n)).stationary_probability(2 * n // 3), theirs


@job("Exact `mean_hitting_time`, a queue with {:,} servers", FLINT, 1_000, 4_000)
def filling(n):
    def theirs():
        (up, down), step, total = servers(n, fmpq), 0, 0
        for k in range(2 * n // 3):
            total += (step := (1 + down[k] * step) / up[k])
        return float(total)

    return lambda: ll.BirthDeathChain(*servers(n)).mean_hitting_time(0, 2 * n // 3), theirs


def rates(n):
    """They vary at random up to state n, and from there the chain drifts away."""
    up, down = np.random.default_rng(0).uniform(0.299, 0.301, (2, n)).tolist()
    return [*up, 0.4], [0, *down]


def resistance(up, down, i):
    """From state i to infinity, in units of the edge from i. Logarithms keep it in range."""
    logs = np.log(np.divide(down, up)[i + 1 :]).cumsum()
    rest = logs[-1] + math.log(down[-1] / (up[-1] - down[-1]))
    return math.exp(np.logaddexp.reduce(np.append(logs, [0, rest])))


@job(
    "`hitting_probability` and `expected_visits`, {:,} rates", "logarithms in NumPy", 9_000, 90_000
)
def escaping(n):
    up, down = rates(n)

    def ours():
        chain = ll.BirthDeathChain(up, down)
        return chain.hitting_probability(1, 0), chain.expected_visits(0)

    def theirs():
        assert np.min([up, down]) >= 0
        assert np.add(up, down).max() <= 1
        return 1 - 1 / (total := resistance(up, down, 0)), total / up[0]

    return ours, theirs


@job("Exact `truncate` to {:,} states", LOOP, 10_000, 100_000)
def truncating(n):
    def theirs():
        up, down = Fraction(1, 3), Fraction(2, 3)
        rows = {x: {max(x - 1, 0): down, min(x + 1, n - 1): up} for x in range(n)}
        assert all(sum(row.values()) == 1 for row in rows.values())
        return len(rows)

    return lambda: len(ll.ReflectingWalk("1/3").truncate(n)), theirs


def reflected(p, steps):
    """The caller may take mass out of each law before the next."""
    law = np.array([1 + 0 * p])
    for _ in range(steps):
        before, law = law, np.append(0 * p, p * law)
        law[:-2] += (1 - p) * before[1:]
        law[0] += (1 - p) * before[0]
        yield law


@job("`ReflectingWalk.distribution`, {:,} steps", "NumPy", 3_000, 10_000)
def reflecting(steps):
    return (
        lambda: ll.ReflectingWalk(0.5).distribution(steps, 0)[0],
        lambda: [law[0] for law in reflected(0.5, steps)][-1],
    )


@job("Exact `ReflectingWalk.first_passage`, {:,} steps", FLINT, 300, 950)
def coming_back(steps):
    def theirs():
        arrivals = []
        for law in reflected(fmpq(2, 5), steps):
            arrivals.append(Fraction(int(law[0].p), int(law[0].q)))
            law[0] *= 0
        return arrivals

    return lambda: ll.ReflectingWalk("2/5").first_passage(0, 0, steps)[1:], theirs


@job("`ReflectingWalk.simulate`, {:,} steps", LOOP, 200_000, 2_000_000, within=0.1)
def walking(steps):
    def theirs():
        x, path = 0, [0]
        for _ in range(steps):
            path.append(x := x + 1 if random() < 0.4 else x - 1 if x else 0)
        return np.mean(path)

    return lambda: ll.ReflectingWalk(0.4).simulate(steps, 0, rng=0).mean(), theirs


@job("`ReflectingWalk.passage_times`, {:,} runs to 4,000", LOOP, 10_000, 100_000, within=0.2)
def waiting(runs):
    def theirs():
        never = 0
        for _ in range(runs):
            x = 0
            for _ in range(4000):
                if not (x := x + 1 if random() < 0.5 else x - 1 if x else 0):
                    break
            never += x > 0
        return runs - never

    return lambda: np.isfinite(
        ll.ReflectingWalk(0.5).passage_times(0, 0, runs=runs, horizon=4000, rng=0)
    ).sum(), theirs


@job("`LatticeWalk(2).simulate`, {:,} steps", "NumPy, as tuples", 100_000, 1_000_000, within=0.05)
def wandering(steps):
    def theirs():
        moves = np.array([(1, 0), (-1, 0), (0, 1), (0, -1)])
        path = moves[np.random.default_rng(0).integers(4, size=steps)].cumsum(axis=0)
        return share_across(list(zip(*path.T.tolist(), strict=True)))

    def share_across(path):
        return np.mean([path[t][0] != path[t + 1][0] for t in range(10_000)])

    return lambda: share_across(ll.LatticeWalk(2).simulate(steps, (0, 0), rng=0)), theirs
