"""Waits on a reader's own function. The peer is the bare loop, with the same copies and checks."""

import math
import random
from collections import Counter, defaultdict
from fractions import Fraction
from itertools import combinations, product

import numpy as np
from scipy.optimize import linprog
from scipy.sparse import csr_array, eye_array, kron, vstack

import lecturelib as ll
from tests.benchmarks.waits import BARE, LOOP, job


def to_top(deck, k):
    return (deck[k], *deck[:k], *deck[k + 1 :])


def set_bit(x, move):
    k, bit = move
    return (*x[:k], bit, *x[k + 1 :])


def queue(x):
    return {
        (x[0] + 1, x[1]): 0.3,
        (x[0] - 1, x[1] + 1) if x[0] else (0, x[1] + 2): 0.35,
        (x[0], max(x[1] - 1, 0)): 0.35,
    }


@job("`markov_chain`, a shuffle of {} cards", BARE, 7, 8)
def listing(n):
    def theirs():
        found, place, sources, targets = [tuple(range(n))], {tuple(range(n)): 0}, [], []
        for i, deck in enumerate(found):
            for k in range(n):
                if (j := place.setdefault(after := to_top(deck, k), len(found))) == len(found):
                    found.append(after)
                sources.append(i)
                targets.append(j)
        rank = np.argsort(sorted(range(len(found)), key=found.__getitem__))  # States are sorted.
        return csr_array((np.full(len(sources), 1 / n), (rank[sources], rank[targets]))).shape[0]

    return lambda: len(ll.UpdateChain(to_top, range(n)).markov_chain(tuple(range(n)))), theirs


def spread(law, rule):
    after = defaultdict(int)
    for x, mass in law.items():
        for y, p in rule(x).items():
            after[y] += mass * p
    return after


@job("`distribution` of a rule in the plane, {} steps", LOOP, 100, 215)
def following(steps):
    def theirs():
        law = {(0, 0): 1}
        for _ in range(steps):
            law = spread(law, queue)
        return law[0, 0]

    return lambda: ll.CountableChain(queue).distribution(steps, (0, 0))[0, 0], theirs


@job("Exact `first_passage` of a rule on the line, {:,} steps", LOOP, 300, 950)
def returning(steps):
    def rule(x):
        return {x - 1: Fraction(1, 3), x + 1: Fraction(2, 3)}

    def theirs():
        law, arrivals = {0: 1}, []
        for _ in range(steps):
            arrivals.append((law := spread(law, rule)).pop(0, 0))
        return arrivals

    return lambda: ll.CountableChain(rule).first_passage(0, 0, steps)[1:], theirs


@job("`simulate` a rule that seldom returns, {:,} steps", BARE, 10**5, 10**6, within=0.1)
def wandering(steps):
    def rule(x):
        return {(x[0] + 1, x[1]): 0.5, (x[0], x[1] + 1): 0.25, (x[0] - 1, x[1]): 0.25}

    def theirs():
        path = [(0, 0)]
        for _ in range(steps):
            row = rule(path[-1])
            assert math.isclose(sum(row.values()), 1)
            path += random.choices(list(row), row.values())
        return path[-1]

    return lambda: ll.CountableChain(rule).simulate(steps, (0, 0), rng=0)[-1], theirs


@job("`simulate` a shuffle of 52 cards, {:,} steps", BARE, 10**5, 10**6, within=0.05)
def shuffling(steps):
    def top(deck):
        return deck[0]

    def theirs():
        deck, tops = tuple(range(52)), [0]
        for k in random.choices(range(52), k=steps):
            tops.append(top(deck := to_top(deck, k)))
        return np.mean(tops)

    chain = ll.UpdateChain(to_top, range(52))
    return lambda: chain.simulate(steps, tuple(range(52)), record=top, rng=0).mean(), theirs


@job("`passage_times` of a gambler, {:,} runs", BARE, 3_000, 30_000, within=0.1)
def gambling(runs):
    def update(x, move):
        return x + move

    def is_over(x):
        return abs(x) == 10

    def theirs():
        steps = 0
        for _ in range(runs):
            x = 0
            while not is_over(x):
                x, steps = update(x, random.choice((-1, 1))), steps + 1
        return steps

    chain = ll.UpdateChain(update, (-1, 1))
    return lambda: chain.passage_times(0, is_over, runs=runs, horizon=10**6, rng=0).sum(), theirs


def partner(x, y, move):
    return move


@job("Meeting times on the 100-cube with a partner, {} runs", BARE, 5, 50, within=0.4)
def meeting(runs):
    moves, start = list(product(range(100), (0, 1))), ((0,) * 100, (1,) * 100)

    def theirs():
        steps, tally = 0, Counter(moves)
        for _ in range(runs):
            x, y = start
            while x != y:
                assert Counter([partner(x, y, m) for m in moves]).items() == tally.items()
                move = random.choice(moves)
                x, y, steps = set_bit(x, move), set_bit(y, partner(x, y, move)), steps + 1
        return steps

    coupling = ll.UpdateChain(set_bit, moves).coupling(partner)
    return lambda: coupling.passage_times(
        start, lambda p: p[0] == p[1], runs=runs, horizon=10**6, rng=0
    ).sum(), theirs


def cube(n):
    pairs = [
        (x, set_bit(x, (k, 1))) for x in product((0, 1), repeat=n) for k in range(n) if not x[k]
    ]
    return list(product(range(n), (0, 1))), pairs


def worst_factor(moves, pairs, distance):
    tally, worst = Counter(moves), 0
    for x, y in pairs:
        others = [partner(x, y, m) for m in moves]
        assert Counter(others).items() == tally.items()
        total = sum(
            distance(set_bit(x, m), set_bit(y, other))
            for m, other in zip(moves, others, strict=True)
        )
        worst = max(worst, Fraction(total, len(moves) * distance(x, y)))
    return worst


def differences(x, y):
    return sum(a != b for a, b in zip(x, y, strict=True))


@job("`contraction` on every edge of the {}-cube", BARE, 8, 11)
def contracting(n):
    moves, pairs = cube(n)
    coupling = ll.UpdateChain(set_bit, moves).coupling(partner)
    return lambda: coupling.contraction(differences, pairs).factor, lambda: worst_factor(
        moves, pairs, differences
    )


@job("`Coupling.mixing_bound` on the {}-cube", "the bare loop and `dijkstra`", 8, 10)
def bounding(n):
    from scipy.sparse.csgraph import dijkstra

    moves, pairs = cube(n)

    def theirs():
        place = {x: k for k, x in enumerate(product((0, 1), repeat=n))}
        ends = tuple(np.array([(place[x], place[y]) for x, y in pairs], np.int32).T)
        d = dijkstra(
            csr_array(([differences(*pair) for pair in pairs], ends), (2**n, 2**n)), directed=False
        )
        factor = worst_factor(moves, pairs, lambda x, y: int(d[place[x], place[y]]))
        return math.ceil(math.log(4 * d.max()) / (1 - factor))

    return (
        lambda: ll.UpdateChain(set_bit, moves).coupling(partner).mixing_bound(differences, pairs),
        theirs,
    )


@job("`Coupling.best`, 20 pairs of rows of {} states", "`linprog`", 20, 64)
def transporting(n):
    P, pairs = (
        np.random.default_rng(0).dirichlet(np.ones(n), n),
        list(combinations(range(n), 2))[:20],
    )

    def distance(x, y):
        return (x - y) ** 2

    def theirs():
        marginals = vstack(
            [kron(eye_array(n), np.ones((1, n))), kron(np.ones((1, n)), eye_array(n))]
        )
        costs = [distance(*pair) for pair in np.ndindex(n, n)]
        return max(
            linprog(costs, A_eq=marginals, b_eq=[*P[x], *P[y]]).fun / distance(x, y)
            for x, y in pairs
        )

    return (
        lambda: ll.Coupling.best(ll.MarkovChain(P), distance).contraction(distance, pairs).factor,
        theirs,
    )


@job("`metropolis_sample` on arrays of 3, {:,} steps", BARE, 30_000, 300_000, within=0.15)
def sampling(steps):
    def propose(x, rng):
        return x + rng.normal(size=3)

    def log_weight(x):
        return -(x @ x) / 2

    def theirs():
        rng, path = np.random.default_rng(0), [x := np.zeros(3)]
        here = log_weight(x)
        for _ in range(steps):
            there = log_weight(y := propose(x.copy(), rng))
            if there >= here or rng.random() < math.exp(there - here):
                x, here = y.copy(), there
            path.append(x)
        return np.array(path).var()

    return lambda: ll.metropolis_sample(
        np.zeros(3), propose, log_weight, steps, rng=0
    ).array.var(), theirs


@job("`metropolis_sample` on orders of 26, {:,} steps", BARE, 10_000, 100_000, within=0.15)
def sorting(steps):
    def propose(x, rng):
        y, (i, j) = list(x), rng.integers(26, size=2)
        y[i], y[j] = y[j], y[i]
        return tuple(y)

    def log_weight(x):
        return -sum(abs(k - card) for k, card in enumerate(x)) / 4

    def theirs():
        rng, path = np.random.default_rng(0), [x := tuple(range(26))]
        here = log_weight(x)
        for _ in range(steps):
            there = log_weight(y := propose(x, rng))
            if there >= here or rng.random() < math.exp(there - here):
                x, here = y, there
            path.append(x)
        return np.mean([log_weight(x) for x in path[::100]])

    def ours():
        path = ll.metropolis_sample(tuple(range(26)), propose, log_weight, steps, rng=0).path
        return np.mean([log_weight(x) for x in path[::100]])

    return ours, theirs
