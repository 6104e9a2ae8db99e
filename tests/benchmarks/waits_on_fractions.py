"""Waits for the exact answers of a listed chain. Both sides start from fractions, and end there."""

from collections import defaultdict
from fractions import Fraction

import networkx as nx
from flint import fmpq, fmpq_mat

import lecturelib as ll
from lecturelib import MarkovChain
from tests.benchmarks import inputs
from tests.benchmarks.waits import job

FLINT, LOOP = "FLINT", "a loop in FLINT"


def rows_of(chain):
    return {
        x: {y: Fraction(int(p.p), int(p.q)) for y, p in row.items()}
        for x, row in enumerate(inputs.flint_rows(chain))
    }


def queues(n):
    return rows_of(inputs.queues(n, ["1/4", "1/3", "5/12"]))


def knight(side):
    squares = list(nx.grid_2d_graph(side, side))
    jumps = [(x, y) for x in squares for y in squares if abs((x[0] - y[0]) * (x[1] - y[1])) == 2]
    return rows_of(ll.random_walk(nx.Graph(jumps)))


def dense(n):
    return {x: dict(enumerate(row)) for x, row in enumerate(inputs.exact(n))}


def matrix(rows):
    P = fmpq_mat(len(rows), len(rows))
    for x, row in rows.items():
        for y, p in row.items():
            P[x, y] = fmpq(p.numerator, p.denominator)
    return P


def laplacian(rows, stops=()):
    """I - P, where the rows of P at the stops are 0."""
    L = -matrix(rows | {x: {} for x in stops})
    for x in rows:
        L[x, x] += 1
    return L


def solve(A, b):
    return A.solve(fmpq_mat(len(b), 1, b)).entries()


def fractions(values):
    return [Fraction(int(x.p), int(x.q)) for x in values]


def pi_of(rows):
    L = laplacian(rows)
    for x in rows:
        L[x, 0] = 1
    return solve(L.transpose(), [int(x == 0) for x in rows])


@job("Exact `stationary`, dense, {} states", FLINT, 100, 250)
def stationary(n):
    rows = dense(n)
    return lambda: MarkovChain(rows).stationary().array, lambda: fractions(pi_of(rows))


@job("Exact `stationary`, two queues in a row, {} states", FLINT, 256, 676)
def sparse_stationary(n):
    rows = queues(n)
    return lambda: MarkovChain(rows).stationary().array, lambda: fractions(pi_of(rows))


@job("Exact `mean_hitting_times`, a knight on {0} × {0}", FLINT, 16, 26)
def hitting(side):
    rows = knight(side)
    return (
        lambda: MarkovChain(rows).mean_hitting_times(0, from_time=0).array,
        lambda: fractions(solve(laplacian(rows, [0]), [int(x != 0) for x in rows])),
    )


@job("Exact `hitting_probabilities`, two queues in a row, {} states", FLINT, 256, 676)
def overflowing(n):
    rows = queues(n)
    return (
        lambda: MarkovChain(rows).hitting_probabilities(n - 1, avoid=0, from_time=0).array,
        lambda: fractions(solve(laplacian(rows, [0, n - 1]), [int(x == n - 1) for x in rows])),
    )


@job("Exact `asymptotic_variance`, two queues in a row, {} states", FLINT, 144, 400)
def variance(n):
    rows = queues(n)

    def theirs():
        pi = pi_of(rows)
        mean = sum(p * x for x, p in enumerate(pi))
        g = solve(laplacian(rows, [0]), [x - mean if x else 0 for x in rows])
        return fractions([sum(p * (x - mean) * (2 * g[x] - x + mean) for x, p in enumerate(pi))])

    return lambda: [MarkovChain(rows).asymptotic_variance(list(rows))], theirs


@job("Exact `power`, dense, 20 states, {} steps", FLINT, 60, 300)
def power(steps):
    rows = dense(20)
    return lambda: [MarkovChain(rows).power(steps)[0, 1]], lambda: fractions(
        [(matrix(rows) ** steps)[0, 1]]
    )


def laws(rows, steps):
    """The caller may take mass out of each before the next."""
    P = [[(y, fmpq(p.numerator, p.denominator)) for y, p in row.items()] for row in rows.values()]
    law = {0: fmpq(1)}
    for _ in range(steps):
        before, law = law, defaultdict(fmpq)
        for x, mass in before.items():
            for y, p in P[x]:
                law[y] += mass * p
        yield law


@job("Exact `distribution`, a knight on 8 × 8, {:,} steps", FLINT, 700, 2_500)
def distribution(steps):
    rows = knight(8)

    def theirs():
        mu, P = fmpq_mat(1, 64, [int(x == 0) for x in rows]), matrix(rows)
        for _ in range(steps):
            mu *= P
        return fractions(mu.entries())

    return lambda: MarkovChain(rows).distribution(steps, 0).array, theirs


@job("Exact `first_passage`, two queues in a row, 400 states, {} steps", LOOP, 100, 500)
def passage(steps):
    rows = queues(400)
    return (
        lambda: MarkovChain(rows).first_passage(0, 42, steps)[1:],
        lambda: fractions(law.pop(42, fmpq(0)) for law in laws(rows, steps)),
    )


@job("Exact `matrix`, dense, {} states", LOOP, 150, 500)
def writing_out(n):
    """A chain keeps its matrix, so each call starts from a new one: the first power."""
    chain, P = MarkovChain(rows := dense(n)), matrix(rows)
    return lambda: chain.power(1).matrix[0, 1], lambda: fractions(P.entries())[1]
