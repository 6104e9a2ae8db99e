import subprocess
import sys
from fractions import Fraction as F

import networkx as nx
import numpy as np
import pytest
from scipy import sparse

from lecturelib import MarkovChain, random_walk
from tests.package.finite.chains import reflecting, scattered, with_a_rare_state

COIN = MarkovChain([["1/3", "2/3"], ["1/2", "1/2"]])


@pytest.fixture(scope="module")
def tangle():
    return with_a_rare_state(scattered(100_000))


@pytest.mark.parametrize(
    ("work", "remedy"),
    [
        (lambda chain: chain.matrix, "to_sparse"),
        (lambda chain: chain.reversed(), "simulate"),
        (lambda chain: chain.mean_hitting_times(0), "simulate"),
        (lambda chain: chain.power(100), "distribution"),
        (lambda chain: chain.distribution(10**9, 0), "fewer steps"),
        (lambda chain: chain.tv_distances(100), "one start"),
        (lambda chain: chain.mixing_time(), "tv_distances"),
        (lambda chain: chain.eigenvalues(), "scipy"),
        (lambda chain: chain.simulate(10**12, 0), "in pieces"),
    ],
)
def test_a_large_chain_refuses_what_cannot_finish(tangle, work, remedy):
    with pytest.raises(ValueError, match=f"past the limit.*{remedy}"):
        work(tangle)


def test_a_large_chain_does_the_rest(tangle):
    assert tangle.is_irreducible()
    assert not tangle.is_reversible()
    assert sum(tangle.distribution(20, 0).values()) == pytest.approx(1)
    assert set(tangle.hitting_probabilities(0).values()) == {1}


@pytest.mark.parametrize(
    ("work", "remedy"),
    [
        (lambda: MarkovChain(np.broadcast_to(1e-6, (10**6, 10**6))), "sparse"),
        (lambda: MarkovChain([[1e-5] * 10**5] * 10**5), "sparse"),
        (lambda: MarkovChain(sparse.coo_array((10**12, 10**12))), "CountableChain"),
        (lambda: MarkovChain(sparse.eye_array(10**4)).stationary_distributions(), "classes"),
        (lambda: COIN.power(10**7), "to_float"),
        (lambda: COIN.distribution(10**400, 0), "to_float"),
        (lambda: COIN.path_probability([0] * 500_000), "path_log_probability"),
        (lambda: MarkovChain(reflecting(300, F(1, 3))).distribution(10**6, 0), "to_float"),
        (lambda: MarkovChain(reflecting(30_000, F(1, 3))).stationary(), "to_float"),
        (lambda: random_walk(nx.grid_2d_graph(50, 50)).mean_hitting_times((0, 0)), "to_float"),
    ],
)
def test_other_refusals(work, remedy):
    with pytest.raises(ValueError, match=f"past the limit.*{remedy}"):
        work()


def test_the_worked_example_loads_no_heavy_library():
    code = """
import sys
import networkx as nx
from lecturelib import metropolis_chain
chain = metropolis_chain(nx.complete_graph("abc"), [3, 2, 1])
print(chain.stationary()["a"], chain.is_reversible(), len(chain.simulate(100, "a")))
print(sorted({"matplotlib", "numba", "pandas", "scipy"} & set(sys.modules)))
"""
    output = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert output.splitlines() == ["1/2 True 101", "[]"]
