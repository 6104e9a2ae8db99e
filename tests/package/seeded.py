"""A digest of every kind of seeded result. Run as a script, it prints them as JSON."""

import hashlib
import json
import warnings
from itertools import product

import networkx as nx
import numpy as np

import lecturelib as ll

PETERSEN, GRID = nx.petersen_graph(), nx.grid_2d_graph(5, 5)


def finite_chains():
    rng = np.random.default_rng(0)
    graph = nx.gnp_random_graph(30, 0.5, seed=1)
    walk, weights = ll.random_walk(graph), rng.integers(1, 5, 30)
    yield "exact", ll.MarkovChain(rng.integers(0, 9, (12, 12)), normalize=True)
    yield "floats", ll.MarkovChain(rng.random((40, 40)), normalize=True)
    yield "walk", walk
    yield "lazy", walk.to_float().lazy()
    yield "power", walk.power(3)
    yield "reversed", ll.MarkovChain(rng.integers(1, 9, (6, 6)), normalize=True).reversed()
    for name, given in {"exact": weights, "floats": weights / 7}.items():
        yield f"metropolis, {name}", ll.metropolis_chain(graph, given)
        yield f"hastings, {name}", ll.hastings_chain(walk, given)
    yield "metropolis, logarithms", ll.metropolis_chain(graph, log_weights=-1.5 * weights)
    yield "colorings", ll.ColoringChain(nx.cycle_graph(4), 4).markov_chain()


def results():
    for name, chain in finite_chains():
        yield f"simulate, {name}", chain.simulate(2_000, chain.states[0], rng=1)
    yield "simulate, long", chain.simulate(400_000, dict(chain.stationary()), rng=2)

    def propose(x, rng):
        return x + rng.normal()

    yield "metropolis_sample", ll.metropolis_sample(0, propose, lambda x: -x * x, 500, rng=3).path

    coloring, x = ll.ColoringChain(GRID, 9), [(i + j) % 2 + 3 for i, j in GRID]
    yield "run", coloring.run(400_000, rng=4)
    yield "coloring path", coloring.simulate(300, rng=5)
    yield "sample", coloring.sample(rng=6)
    yield "couple", coloring.couple(coloring.greedy(), x, 70_000, rng=7)
    yield "perfect_sample", [ll.ColoringChain(PETERSEN, q).perfect_sample(rng=8) for q in (9, 16)]
    parts = nx.disjoint_union(PETERSEN, nx.complete_graph(4))
    yield "estimate_count", repr(ll.ColoringChain(parts, 7).estimate_count(0.05, rng=9))

    for name, system in {
        "two": ll.ising(GRID, 0.2),
        "three": ll.SpinSystem(GRID, 1 + np.eye(3)),
    }.items():
        yield (f"{name} spins", system.run(170_000, rng=14))
        yield f"{name} spins, in sweeps", system.simulate_sweeps(9, rng=15)
    yield "perfect spins", ll.hard_core(nx.cycle_graph(9000), 0.5).perfect_sample(rng=16)

    rules = {
        "update": (ll.UpdateChain(lambda x, move: (x + move) % 7, {-1: 0.3, 2: 0.7}), 0),
        "rule": (ll.CountableChain(lambda n: {n + 1: "1/3", n // 3 - 5: 0.5, n + 2: 1 / 6}), -6),
        "birth and death": (ll.BirthDeathChain([0.3, 0.4], [0, 0.2, 0.45]), 2),
        "reflecting": (ll.ReflectingWalk("1/2"), 0),
        "lattice": (ll.LatticeWalk(2), (0, 1)),
    }
    for name, (chain, x) in rules.items():
        yield f"path, {name}", chain.simulate(500, x, rng=10)
        yield f"passages, {name}", chain.passage_times(x, x, runs=600, horizon=200, rng=11)
    for p, seed in product((0.25, "3/4"), (12, 13)):
        start = {0: "1/3", 5: "2/3"}
        yield f"drawn start, {p}, {seed}", ll.ReflectingWalk(p).simulate(9, start, rng=seed)


def digests():
    def digest(result):
        text = repr(result.tolist() if isinstance(result, np.ndarray) else result)
        return hashlib.sha256(text.encode()).hexdigest()[:16]

    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Perfect sampling is proved fast")
        return {name: digest(result) for name, result in results()}


if __name__ == "__main__":
    print(json.dumps(digests(), indent=2))
