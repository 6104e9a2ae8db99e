"""The calls that a reader makes all day, small and large, each beside the fastest peer found."""

import dimod
import networkx as nx
import numpy as np
import quantecon
from arviz_stats.base import array_stats as arviz
from dwave.samplers import SimulatedAnnealingSampler
from scipy.signal import lfilter

import lecturelib as ll
from tests.benchmarks import inputs
from tests.benchmarks.races import Race

QUANTECON = "QuantEcon.py"


def alike(ours, theirs):
    return np.allclose(np.asarray(ours, float), theirs)


def stationary(n):
    P = inputs.dense(n)
    return Race(
        f"Build a chain and find π, {n} states",
        QUANTECON,
        lambda: ll.MarkovChain(P).stationary(),
        lambda: quantecon.MarkovChain(P).stationary_distributions[0],
        alike,
    )


def irreducible(n):
    P = inputs.sparse(n)
    P = P.toarray() if n < 1000 else P
    return Race(
        f"Build a chain and test irreducibility, {n:,} states",
        QUANTECON,
        lambda: ll.MarkovChain(P).is_irreducible(),
        lambda: quantecon.MarkovChain(P).is_irreducible,
        alike,
    )


def simulation(n, steps):
    ours, theirs = ll.MarkovChain(inputs.dense(n)), quantecon.MarkovChain(inputs.dense(n))
    rng = np.random.default_rng(0)
    return Race(
        f"Simulate {steps:,} steps, {n} states",
        QUANTECON,
        lambda: ours.simulate(steps, 0, rng=rng),
        lambda: theirs.simulate(steps + 1, init=0, random_state=rng),
        lambda a, b: len(a) == len(b),
    )


def fitting(n, steps):
    path = ll.MarkovChain(inputs.dense(n)).simulate(steps, 0, rng=0)
    return Race(
        f"Fit a chain to {steps:,} steps, {n} states",
        QUANTECON,
        lambda: ll.fit_chain(path),
        lambda: quantecon.markov.estimate_mc(path).P,
        alike,
    )


def error_bar(steps):
    runs = lfilter([1], [1, -0.8], np.random.default_rng(0).normal(size=(4, steps // 4)))
    return Race(
        f"Error bar and R-hat, {steps:,} values",
        "ArviZ",
        lambda: ll.estimate(runs),
        lambda: (arviz.mcse(runs, method="mean"), arviz.rhat(runs)),
        lambda a, b: alike([a.standard_error, a.r_hat], b),
    )


def heat_bath(n, sweeps=500, beta=0.3):
    graph = nx.random_regular_graph(4, n, seed=0)
    magnet, sampler = ll.ising(graph, beta), SimulatedAnnealingSampler()
    model = dimod.BQM.from_ising({}, dict.fromkeys(graph.edges, -1))
    options = {"proposal_acceptance_criteria": "Gibbs", "randomize_order": True, "seed": 1}
    options |= {"beta_schedule_type": "custom", "beta_schedule": [beta] * sweeps}

    def agreement(spin):
        return np.mean([spin[u] * spin[v] for u, v in graph.edges])

    return Race(
        f"Ising heat bath, {n * sweeps:,} updates, {n:,} vertices",
        "dwave-samplers",
        lambda: magnet.run(n * sweeps, rng=1),
        lambda: sampler.sample(model, **options),
        lambda a, b: (
            abs(agreement(dict(zip(graph, a, strict=True))) - agreement(b.first.sample))
            < 5 / n**0.5
        ),
    )


def races():
    yield from map(stationary, (3, 12, 40, 100, 200, 400))
    yield from map(irreducible, (40, 300, 3_000, 100_000))
    yield from (simulation(*size) for size in ((3, 100), (40, 1_000), (40, 100_000)))
    yield from (fitting(*size) for size in ((3, 200), (10, 10_000), (300, 10**5), (40, 10**6)))
    yield error_bar(4_000)
    yield heat_bath(10_000)
    yield heat_bath(100_000, sweeps=100)
