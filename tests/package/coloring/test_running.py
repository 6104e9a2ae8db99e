import os
import signal
import sys
import threading
from collections import Counter
from fractions import Fraction
from itertools import product

import networkx as nx
import numpy as np
import pytest

from lecturelib import ColoringChain
from tests.package.coloring import brute

P3 = brute.NAMED["P3"]

RANDOM = {
    "run": lambda chain, **options: chain.run(50, **options),
    "simulate": lambda chain, **options: chain.simulate(50, **options).tolist(),
    "couple": lambda chain, **options: chain.couple(range(5), range(1, 6), 50, **options).tolist(),
    "sample": ColoringChain.sample,
    "perfect_sample": ColoringChain.perfect_sample,
    "estimate_count": ColoringChain.estimate_count,
}


def test_run_has_the_exact_law():
    chain, rng = ColoringChain(P3, 3), np.random.default_rng(0)
    samples = [chain.run(6, (0, 1, 2), rng=rng) for _ in range(8000)]
    assert brute.fits(samples, brute.law(P3, 3, (0, 1, 2), 6))


def test_simulate_has_the_exact_transitions():
    graph = brute.NAMED["paw"]
    path = list(map(tuple, ColoringChain(graph, 5).simulate(200_000, rng=0).tolist()))
    for x in [(0, 1, 2, 0), (4, 3, 2, 1)]:
        successors = [path[t + 1] for t in range(200_000) if path[t] == x]
        assert brute.fits(successors, brute.law(graph, 5, x, 1))
    assert brute.fits(path[::100], brute.uniform(brute.colorings(graph, 5)))


def test_sample_is_near_uniform():
    chain, rng = ColoringChain(P3, 5), np.random.default_rng(0)
    samples = [chain.sample(rng=rng) for _ in range(3000)]
    assert brute.fits(samples, brute.uniform(brute.colorings(P3, 5)))


def test_couple_has_the_exact_law():
    pairs = Counter({((0, 1, 0), (0, 2, 0)): 1})
    for _ in range(4):
        before, pairs = pairs, Counter()
        for pair, v, c in product(before, P3, range(3)):
            pairs[tuple(brute.step(P3, x, v, c) for x in pair)] += before[pair]
    exact = Counter()
    for pair, ways in pairs.items():
        exact[brute.hamming(*pair)] += Fraction(ways, pairs.total())
    chain, rng = ColoringChain(P3, 3), np.random.default_rng(0)
    assert brute.fits(
        [chain.couple((0, 1, 0), (0, 2, 0), 4, rng=rng)[-1] for _ in range(3000)], exact
    )


def test_one_seed_gives_every_method_the_same_moves():
    # The copies are too far apart to meet, and the run is longer than a batch.
    chain, steps = ColoringChain(nx.cycle_graph(11), 3), 70_001
    x = chain.greedy()
    y = tuple((3 - c) % 3 for c in x)
    one, other = chain.simulate(steps, rng=5), chain.simulate(steps, y, rng=5)
    assert np.array_equal(chain.couple(x, y, steps, rng=5), (one != other).sum(axis=1))
    for t in (0, 1, 65_536, steps):
        assert chain.run(t, rng=5) == tuple(one[t])
    assert (one != np.roll(one, 1, axis=1)).all()
    assert (one[1:] != one[:-1]).sum(axis=1).max() == 1


@pytest.mark.parametrize("q", [300, 70_000, 10**9])
def test_many_colors_are_all_used(q):
    x = ColoringChain(nx.cycle_graph(1000), q).run(30_000, rng=0)
    assert brute.fits([10 * c // q for c in x], brute.uniform(range(10)))


@pytest.mark.parametrize("name", RANDOM)
def test_seeds_and_progress(name, capsys):
    chain, method = ColoringChain(nx.cycle_graph(5), 9), RANDOM[name]
    quiet = method(chain, rng=1)
    assert capsys.readouterr() == ("", "")
    assert method(chain, rng=np.random.default_rng(1), progress=True) == quiet
    assert "100%" in capsys.readouterr().err
    assert method(chain, rng=2) != quiet


def test_sample_needs_its_hypothesis():
    with pytest.raises(ValueError, match=r"q > 2Δ.*\.run"):
        ColoringChain(P3, 4).sample()


@pytest.mark.parametrize("steps", [-1, 2.5, 10**15])
def test_bad_numbers_of_steps(steps):
    chain = ColoringChain(P3, 4)
    for method in (chain.run, chain.simulate, lambda t: chain.couple((0, 1, 0), (1, 0, 1), t)):
        with pytest.raises(ValueError, match=r"steps is|past the limit"):
            method(steps)


@pytest.mark.skipif(sys.platform == "win32", reason="SIGINT cannot be sent there")
@pytest.mark.filterwarnings("ignore:Perfect sampling", "ignore:This estimate")
@pytest.mark.parametrize(
    "work",
    [
        lambda: ColoringChain(P3, 4).run(10**11),
        lambda: ColoringChain(nx.complete_graph(40), 41).perfect_sample(rng=0),
        lambda: ColoringChain(nx.cycle_graph(3), 5).estimate_count(1e-5),
    ],
    ids=["run", "perfect_sample", "estimate_count"],
)
def test_ctrl_c_stops_a_long_run(work):
    for method in RANDOM.values():  # Compile first, so that the signal lands in the run itself.
        method(ColoringChain(nx.cycle_graph(5), 9))
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    timer = threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT))
    timer.start()
    try:
        with pytest.raises(KeyboardInterrupt):
            work()
    finally:
        timer.cancel()
        signal.signal(signal.SIGINT, handler)
