"""Large inputs take quicker methods than small ones, and must get the same answers."""

import math
from fractions import Fraction as F
from functools import partial

import networkx as nx
import numpy as np
import pytest
from scipy import sparse
from scipy.stats import binom

import lecturelib as ll


def turn(n, by=1):
    return sparse.csr_array((np.ones(n), (np.arange(n), (np.arange(n) + by) % n)))


def test_the_gap_of_a_drifting_torus_past_the_size_of_a_dense_spectrum():
    # Each of four wheels of 9 may turn forward, so an eigenvalue is a mean of roots of unity.
    wheels = (
        sparse.kron(sparse.kron(sparse.eye_array(9**k), turn(9)), sparse.eye_array(9 ** (3 - k)))
        for k in range(4)
    )
    chain = ll.MarkovChain(sum(wheels) / 4).lazy()
    assert chain.absolute_gap() == pytest.approx(1 - abs(7 + np.exp(2j * np.pi / 9)) / 8, rel=1e-9)


@pytest.mark.parametrize("share", [0.002, 0.05, 0.5, 0.95])
def test_a_crowd_of_eigenvalues_does_not_hide_the_largest(share):
    jumps = sparse.eye_array(250, format="csr")[np.random.default_rng(0).integers(250, size=250)]
    P = (1 - share) * turn(250) + share * jumps
    moduli = np.sort(abs(np.linalg.eigvals(P.toarray())))
    assert ll.MarkovChain(P).absolute_gap() == pytest.approx(1 - moduli[-2], abs=1e-9)


def test_a_power_of_a_large_grid():
    walk = ll.random_walk(nx.grid_2d_graph(190, 190, periodic=True)).to_float()
    assert walk.power(10)[(0, 0), (0, 0)] == pytest.approx(math.comb(10, 5) ** 2 / 4**10)


def test_a_large_lazy_chain_shares_nothing_with_the_reader():
    chain = ll.MarkovChain(turn(3_000))
    chain.to_sparse().data[:] = 0
    assert dict(chain.lazy().row(2_999)) == {0: 0.5, 2_999: 0.5}


def test_an_urn_whose_weights_leave_the_range_of_a_float():
    n, share = 4_096, np.arange(4_097) / 4_096
    urn = ll.BirthDeathChain(1 - share, share)
    for i in (n // 2, n // 2 - 300, 1_000):
        exact = math.comb(n, i) / 2**n
        assert urn.stationary_probability(i) == pytest.approx(exact, rel=1e-12, abs=0)
    # A step up from k takes the mass at or below k, over the flow from k to k + 1.
    below = np.cumsum([math.comb(n, k) for k in range(n // 2)], dtype=object)
    times = (mass / math.comb(n - 1, k) for k, mass in enumerate(below))
    assert urn.mean_hitting_time(0, n // 2) == pytest.approx(math.fsum(times), rel=1e-12)


def test_a_float_distribution_lists_the_states_whose_chance_underflows():
    law = ll.BirthDeathChain([0.25], [0.75]).distribution(1_500, 10**20)
    assert list(law) == list(range(10**20 - 1_500, 10**20 + 1_501, 2))
    assert law.array == pytest.approx(binom.pmf(range(1_501), 1_500, 0.25), rel=1e-10, abs=1e-290)


def wheel(x, move):
    """From 700 on, two of the moves lead to one state."""
    return (x + (min(move, 2) if x >= 700 else move)) % 1_000


@pytest.mark.parametrize("moves", [{1: F(1, 3), 2: F(1, 3), 3: F(1, 3)}, {1: 0.5, 2: 0.3, 3: 0.2}])
def test_a_long_listing_adds_up_its_moves_and_stops_where_it_is_told(moves):
    rows = {x: [(wheel(x, move), p) for move, p in moves.items()] for x in range(1_000)}
    rows[555] = {555: 1}
    given = moves if moves[1] == 0.5 else list(moves)
    assert ll.UpdateChain(wheel, given).markov_chain(0, stop=555) == ll.MarkovChain(rows)


def test_an_update_that_forgets_a_distant_case_is_refused():
    def update(x, move):
        return None if x in (None, 555) else (x + move) % 1_000

    with pytest.raises(TypeError, match="From 555, update does not always return"):
        ll.UpdateChain(update, (1, 2)).markov_chain(0)


def test_a_fraction_is_not_cut_off_in_an_array_that_also_holds_an_index():
    def propose(x, rng, tidy=float):
        x[1] = tidy(x[1] + rng.normal() * [1, 2][x[0]])
        return x

    start, log_weight = np.array([1, 0]), lambda x: -float(x[1] ** 2)
    with pytest.raises(ValueError, match="array of integers"):
        ll.metropolis_sample(start, propose, log_weight, 100, rng=0)
    run = ll.metropolis_sample(start, partial(propose, tidy=round), log_weight, 100, rng=0)
    assert run.array.dtype.kind == "i"


def test_float_distances_on_a_chain_with_very_long_fractions():
    tiny = F(1, 10**400)
    chain = ll.MarkovChain([[F(3, 4) + tiny, F(1, 4) - tiny], [F(1, 2), F(1, 2)]])
    found = ll.Coupling.best(chain, lambda x, y: x != y)
    assert found.contraction(lambda x, y: 0.5 * (x != y), [(0, 1)]).factor == 0.25


def test_a_repeated_edge_matters_unless_its_weight_is_exactly_0_or_1():
    twice = nx.MultiGraph(["ab", "ab"])
    with pytest.raises(ValueError, match="weighted or repeated"):
        ll.SpinSystem(twice, [[1, 1], [1, 1 + F(1, 10**30)]])
    assert ll.SpinSystem(twice, [[1, 1], [1, 0]]).partition_function() == 3
