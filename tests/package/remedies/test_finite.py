"""Advice from finite chains and the Metropolis algorithm."""

import math
from fractions import Fraction as F
from functools import cache
from itertools import count

import networkx as nx
import numpy as np
from scipy import sparse
from scipy.sparse.linalg import eigs

from lecturelib import MarkovChain, hastings_chain, metropolis_chain, metropolis_sample, random_walk
from tests.package.finite.chains import with_a_rare_state
from tests.package.remedies.support import (
    AB,
    PI,
    Case,
    binomial,
    each,
    has_pi,
    in_pieces,
    near,
    shifts,
)

RUIN = MarkovChain([[1, 0, 0, 0], ["1/2", 0, "1/2", 0], [0, 0, 0, 1], [0, 0, 1, 0]])
STIFF = MarkovChain([[1e-17, 1], [1, 1e-17]])  # d(t) = (1 - 2e-17)^t / 2
STREAK = MarkovChain({x: {0: 0.1, min(x + 1, 100): 0.9} for x in range(101)})
PATH = nx.path_graph(3)
SIXTHS = {0: F(1, 6), 1: F(2, 6), 2: F(3, 6)}
LOGS = [math.log(w) for w in (1, 2, 3)]


@cache
def ring(n):
    """Stay or go one step on, so that X_t is binomial until it comes around."""
    return shifts(n, 0, 1).to_float()


@cache
def tangle(n, links=3):
    """A step applies one of some random permutations, so the uniform distribution is stationary."""
    rng = np.random.default_rng(0)
    y = np.concatenate([rng.permutation(n) for _ in range(links)])
    return MarkovChain(sparse.coo_array((np.full(len(y), 1 / links), (np.arange(len(y)) % n, y))))


@cache
def drifting(n):
    """Up with 1/3 and down with 2/3, so that π(x) is in proportion to 2^-x."""
    return MarkovChain({x: {max(x - 1, 0): "2/3", min(x + 1, n - 1): "1/3"} for x in range(n)})


@cache
def lopsided(n):
    """From x, a step to the next with weight 1 and to 0 with a long weight of its own."""
    return MarkovChain(
        {x: {0: F(1, 10**40 + x), x % (n - 1) + 1: 1} for x in range(n)}, normalize=True
    )


@cache
def nearly_flat(n):
    """Weights near 1 with unrelated denominators, so that their sum is a very long fraction."""
    return metropolis_chain(nx.path_graph(n), [F(10**30, 10**30 + x) for x in range(n)])


@cache
def stirred(n):
    """Exact and doubly stochastic, with long entries and no balance."""
    e = F(1, 10**2000)
    return MarkovChain({x: {(x + 1) % n: F(1, 2) - e, (x + 5) % n: F(1, 4),
                            (x + 17) % n: F(1, 4) + e}
                        for x in range(n)})  # fmt: skip


@cache
def sliding(n):
    """Straight down to 1, which it leaves with a chance that is a hair from 1/2."""
    p = F(1, 2) + F(1, 10**50_000)
    return MarkovChain({x: {max(x - 1, 0): 1} for x in range(n)} | {1: {0: p, 1: 1 - p}})


@cache
def absorbing(n):
    return MarkovChain(sparse.eye_array(n))


def on_class(chain, k):
    states = [c for c in chain.classes() if c.is_recurrent][k].states
    return MarkovChain([[chain[x, y] for y in states] for x in states], states)


def return_time_from_a_run(chain):
    """Kac's formula: a set that holds a tenth of π is revisited every 10 steps."""
    visits = np.flatnonzero(chain.simulate(10**5, 0, rng=0) < len(chain) // 10)
    return near(np.diff(visits).mean(), 10, 0.05)


def from_one_start(n):
    """After t steps the ring is on t + 1 states, each more likely than under π."""
    return near(ring(n).tv_distances(5, 0), 1 - np.arange(1, 7) / n)


def lazy_jump(n):
    """Stay with 1/2, or jump to a uniform state: d(t) = (1 - 1/n) / 2^t."""
    return MarkovChain(np.ones((n, n), int) + n * np.eye(n, dtype=int), normalize=True)


CHAINS = [
    Case("Use .stationary_distributions()", RUIN.stationary,
         lambda m: near(RUIN.stationary_distributions(), [[1, 0, 0, 0], [0, 0, 0.5, 0.5]])),
    Case("one of the recurrent .classes()", RUIN.reversed,
         lambda m: on_class(RUIN, 1).reversed()[2, 3] == 1),
    Case("one of the recurrent .classes()", lambda: absorbing(6000).stationary_distributions(),
         lambda m: on_class(absorbing(6000), 7).stationary() == {7: 1}),
    Case("Use .to_sparse() or chain[x, y]", lambda: ring(10_001).matrix,
         lambda m: ring(10_001).to_sparse().trace() == 10_001 / 2,
         lambda m: ring(10_001)[10_000, 0] == 0.5),
    Case("in pieces, or use .distribution(t, start)", lambda: AB.simulate(10**9, "a"),
         lambda m: near(in_pieces(lambda x, rng: AB.simulate(10**4, x, rng=rng), "a").count("a"),
                        4e4 * 5 / 6, 0.02),
         # An exact chain is sent on to .to_float().
         lambda m: near(AB.to_float().distribution(10**9, "a"), PI)),
    Case("Use .to_float() first", lambda: AB.power(10**7),
         lambda m: near(AB.to_float().power(10**7).matrix, [list(PI.values())] * 2)),
    Case("Use .to_float() first", lambda: AB.distribution(10**400, "a"),
         lambda m: near(AB.to_float().distribution(10**400, "a"), PI)),
    Case("Use .to_float() first", lambda: drifting(300).distribution(10**6, 0),
         lambda m: near(drifting(300).to_float().distribution(10**6, 0)[3], 1 / 16)),
    Case("Use .to_float() first", lambda: stirred(1001).power(50),
         lambda m: near(stirred(1001).to_float().power(50)[0, 50], 2**-50)),
    Case("Use .to_float() first", lambda: sliding(5000).mean_hitting_times(0),
         lambda m: near(sliding(5000).to_float().mean_hitting_times(0)[4999], 5000), slow=True),
    Case("Use .to_float() first", lambda: drifting(40_000).stationary(),
         lambda m: near(drifting(40_000).to_float().stationary()[3], 1 / 16), slow=True),
    Case("Use .to_float() first", lambda: drifting(40_000).mean_hitting_times(0),
         lambda m: near(drifting(40_000).to_float().mean_hitting_times(0)[5], 15), slow=True),
    Case("Use .to_float() first", lambda: lopsided(4000).mean_hitting_times(0),
         lambda m: near(lopsided(4000).to_float().mean_hitting_times(0)[0], 1e40), slow=True),
    Case("Use .to_float() first", lambda: nearly_flat(4000).stationary(),
         lambda m: near(nearly_flat(4000).to_float().stationary()[9], 1 / 4000), slow=True),
    Case("Use .to_float() first", lambda: stirred(200).mean_hitting_times(0),
         lambda m: near(stirred(200).to_float().mean_hitting_times(0)[0], 200)),
    Case("Use .path_log_probability(path)", lambda: AB.path_probability("ab" * 160_000),
         lambda m: near(AB.path_log_probability("ab" * 160_000),
                        math.log(2) - 16e4 * math.log(20))),
    Case("Use .distribution(t, start) for one row", lambda: tangle(12_000, 100).power(2),
         lambda m: near(tangle(12_000, 100).distribution(2, 0).array,
                        ((P := tangle(12_000, 100).to_sparse())[[0]] @ P).toarray()[0])),
    Case("Use .distribution(t, start) for one row", lambda: shifts(1600, *range(40)).power(2),
         lambda m: shifts(1600, *range(40)).distribution(2, 0)[39] == F(1, 40)),
    # The second would square the matrix, and must not be told to call .distribution.
    *(
        Case("Take fewer steps. If the chain is irreducible and aperiodic, use .stationary()",
             lambda n=n, t=t: ring(n).distribution(t, 0),
             lambda m, n=n: near(ring(n).distribution(10, 0)[4], binomial(10, 4)),
             lambda m, n=n: near(ring(n).stationary()[4], 1 / n))
        for n, t in [(10_001, 10**9), (2000, 2**1000)]
    ),
    Case("Take fewer steps, or give one start", lambda: ring(1000).tv_distances(10**5),
         lambda m: near(ring(1000).tv_distances(1), [0.999, 0.998]),
         lambda m: from_one_start(1000)),
    Case("Follow one start", lambda: ring(10_001).mixing_time(),
         lambda m: ring(10_001).mixing_time(0.9995, 0) < 99,
         lambda m: from_one_start(10_001)),
    Case("Give 1e-290 or more", lambda: AB.mixing_time(1e-300),  # d(t) = (5/6) 0.4^t
         lambda m: AB.mixing_time(1e-290) == math.ceil(math.log(1.2e-290, 0.4))),
    Case("too slow for floats", MarkovChain([[1, 1e-305], [1e-305, 1]]).mixing_time),
    Case("Settling a near tie exactly", lambda: lazy_jump(400).mixing_time(F(399, 400 * 2**600)),
         lambda m: lazy_jump(400).to_float().mixing_time(F(399, 400 * 2**600)) == 600, slow=True),
    Case("use scipy.sparse.linalg.eigs on .to_sparse()", lambda: tangle(6000).eigenvalues(),
         lambda m: near(eigs(tangle(6000).to_sparse(), 1, v0=np.arange(6000.0))[0].real, [1])),
    Case("use .tv_distances", STREAK.absolute_gap,  # All starts agree after 100 steps.
         lambda m: near(STREAK.tv_distances(100)[100], 0, margin=1e-15)),
    Case("Use .mixing_time()", STIFF.absolute_gap,
         lambda m: near(STIFF.mixing_time(), math.log(2) / 2e-17)),
    Case("It is about 10^361.713", lambda: drifting(1200).to_float().mean_hitting_times(1199),
         lambda m: near(float(m.split("^")[1][:-1]), math.log10(3 * 2**1200))),
    Case("Estimate the answer with .simulate",
         lambda: with_a_rare_state(tangle(12_000).to_sparse()).mean_hitting_times(0),
         lambda m: return_time_from_a_run(tangle(12_000)), slow=True),
    Case("Estimate the answer with .simulate",
         lambda: with_a_rare_state(tangle(100_000).to_sparse()).mean_hitting_times(0),
         lambda m: return_time_from_a_run(tangle(100_000)), slow=True),
]  # fmt: skip


def weights(words, bad, *mended, pi=SIXTHS):
    follows = [lambda m, new=new: has_pi(metropolis_chain(PATH, **new), pi) for new in mended]
    return Case(words, lambda: metropolis_chain(PATH, **bad), *follows)


def around(x, rng):
    return (x + 1 + int(rng.integers(2))) % 3


def sample(start=0, propose=around, log_weight=LOGS.__getitem__, steps=5000, rng=0, **options):
    return metropolis_sample(start, propose, log_weight, steps, rng=rng, **options)


def visits_by_weight(path):
    return near(np.bincount(path) / len(path), list(SIXTHS.values()), margin=0.03)


def in_a_list(x, rng):
    x[0] = around(x[0], rng)
    return x


class Box:
    def __init__(self, x):
        self.x = x


def in_place(box, rng):
    box.x = around(box.x, rng)
    return box


def in_place_after(calls):
    """A proposal whose slip the trials at the door cannot see."""
    done = count()
    return lambda box, rng: in_place(box if next(done) > calls else Box(box.x), rng)


def boxes(propose):
    return sample(Box(0), propose, lambda box: LOGS[box.x])


def gamma(outside):
    """The density x exp(-x), whose mean is 2."""

    def log_weight(x):
        return math.log(x) - x if x > 0 else outside

    return sample(1.0, lambda x, rng: x + rng.normal(0, 2), log_weight, 10_000)


CYCLE = nx.cycle_graph(3, nx.DiGraph)
METROPOLIS = [
    weights("Give either weights or log_weights", {}, {"weights": [1, 2, 3]},
            {"log_weights": LOGS}),
    Case("For equal weights", lambda: metropolis_chain(PATH),
         lambda m: has_pi(metropolis_chain(PATH, m.run("lambda x: 1")),
                          dict.fromkeys(PATH, 1 / 3))),
    weights("pass them as log_weights", {"weights": np.subtract(LOGS, 1)},
            {"log_weights": np.subtract(LOGS, 1)}),
    weights("pass log_weights instead", {"weights": np.exp(np.subtract(LOGS, 2000))},
            {"log_weights": np.subtract(LOGS, 2000)}),
    weights("Give every state one", {"weights": {0: 1, 1: 2}}, {"weights": {0: 1, 1: 2, 2: 3}}),
    weights("at least one finite log weight", {"log_weights": [-math.inf] * 3},
            {"log_weights": [0, -math.inf, -math.inf]}, pi={0: 1, 1: 0, 2: 0}),
    weights("use -math.inf", {"log_weights": [0, 0, -1e300]}, {"log_weights": [0, 0, -math.inf]},
            pi={0: 0.5, 1: 0.5, 2: 0}),
    weights("Take its math.log", {"log_weights": lambda x: (x + 1) * 10**400},
            {"log_weights": lambda x: math.log((x + 1) * 10**400)}),
    # Hastings' rule would refuse every move of a one-way cycle, so it is no remedy.
    Case("move. Use graph.to_undirected().", lambda: metropolis_chain(CYCLE, [1, 2, 3]),
         lambda m: has_pi(metropolis_chain(m.run("graph.to_undirected()", graph=CYCLE), [1, 2, 3]),
                          SIXTHS)),
    Case("MarkovChain(Q) or random_walk(graph)", lambda: hastings_chain(PATH, [1, 2, 3]),
         lambda m: has_pi(hastings_chain(random_walk(PATH), [1, 2, 3]), SIXTHS),
         lambda m: has_pi(hastings_chain(MarkovChain([["1/3"] * 3] * 3), [1, 2, 3]), SIXTHS)),
    Case("fewer states with every=", lambda: sample(steps=10**9),
         lambda m: visits_by_weight(sample(steps=16_000, every=2).path)),
    Case("Start where it is positive",
         lambda: sample(3, around, [*LOGS, -math.inf].__getitem__),
         lambda m: visits_by_weight(sample(0, around, [*LOGS, -math.inf].__getitem__).path)),
    Case("Outside the support, give -math.inf", lambda: gamma(math.nan),
         lambda m: near(gamma(m.run("-math.inf", math=math)).path.mean(), 2, 0.1)),
    Case("must return the proposed state", lambda: sample([0], lambda x, rng: None, len),
         lambda m: visits_by_weight(sample([0], in_a_list, lambda x: LOGS[x[0]]).array[:, 0])),
    Case("Let it change a copy", lambda: boxes(in_place_after(200)),
         lambda m: visits_by_weight([b.x for b in boxes(lambda b, r: in_place(Box(b.x), r)).path])),
    Case("with a function f of your own", lambda: sample("a", lambda x, rng: x, len).array,
         lambda m: visits_by_weight(m.run("[f(x) for x in path]", f=lambda box: box.x,
                                          path=boxes(lambda b, r: Box(around(b.x, r))).path))),
    Case("the log probability of proposing y from x",
         lambda: sample(log_proposal=lambda x, y: -math.inf),
         lambda m: visits_by_weight(sample(log_proposal=lambda x, y: math.log(0.5)).path)),
]  # fmt: skip

CASES = CHAINS + METROPOLIS


@each(CASES)
def test_the_remedy_works(case):
    case.check()
