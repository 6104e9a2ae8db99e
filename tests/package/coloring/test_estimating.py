import math

import networkx as nx
import numpy as np
import pytest

from lecturelib import ColoringChain


@pytest.mark.parametrize(
    ("graph", "q", "count", "eps"),
    [
        (nx.cycle_graph(5), 5, 1020, 0.1),
        (nx.petersen_graph(), 7, 27_767_880, 0.1),
        (nx.complete_graph(6), 11, math.perm(11, 6), 0.05),
        (
            nx.disjoint_union_all([nx.complete_graph(n) for n in (1, 2, 3, 4)]),
            7,
            7 * 42 * 210 * 840,
            0.1,
        ),
    ],
    ids=["C5", "petersen", "K6", "disconnected"],
)
def test_the_standard_error_is_honest(graph, q, count, eps):
    estimates = [ColoringChain(graph, q).estimate_count(eps, rng=seed) for seed in range(150)]
    z = np.array([(e.value - count) / e.standard_error for e in estimates])
    # Each margin is a little over three standard deviations for 150 normal scores.
    assert np.mean(abs(z) < 1) == pytest.approx(0.683, abs=0.12)
    assert np.mean(abs(z) < 2) == pytest.approx(0.954, abs=0.055)
    assert z.mean() == pytest.approx(0, abs=0.27)
    assert z.std() == pytest.approx(1, abs=0.19)
    assert np.mean([e.standard_error / e.value for e in estimates]) < 1.1 * eps


@pytest.mark.parametrize("eps", [0.05, 0.01, 0.002])
def test_the_error_follows_eps(eps):
    estimate = ColoringChain(nx.petersen_graph(), 7).estimate_count(eps, rng=0)
    assert eps / 2 < estimate.standard_error / estimate.value < 1.3 * eps
    assert abs(estimate.value - 27_767_880) < 4 * estimate.standard_error


def test_rare_clashes_are_still_seen():
    estimate = ColoringChain(nx.complete_graph(3), 5000).estimate_count(rng=0)
    assert 0 < abs(estimate.value - math.perm(5000, 3)) < 4 * estimate.standard_error


@pytest.mark.parametrize(
    ("graph", "count"),
    [
        (nx.cycle_graph(400), 8**400 + 8),
        (nx.disjoint_union_all([nx.complete_graph(3)] * 150), 504**150),
        (nx.disjoint_union(nx.cycle_graph(4), nx.empty_graph(6000)), 4104 * 9**6000),
    ],
    ids=["cycle", "triangles", "too long to print"],
)
def test_a_count_too_large_for_a_float(graph, count):
    estimate = ColoringChain(graph, 9).estimate_count(rng=0)
    assert abs(estimate.value - count) / estimate.standard_error < 4
    assert estimate.standard_error / estimate.value < 0.12
    assert "e+" in repr(estimate)


def test_a_forest_is_counted_exactly():
    forest = nx.disjoint_union(nx.path_graph(100), nx.star_graph(3))
    estimate = ColoringChain(forest, 7).estimate_count()
    assert (estimate.value, estimate.standard_error) == (7**2 * 6**102, 0)


def test_it_needs_its_hypothesis():
    with pytest.raises(ValueError, match=r"q > 2Δ.*\.count"):
        ColoringChain(nx.petersen_graph(), 6).estimate_count()


@pytest.mark.parametrize("eps", [1e-9, 1e-300])
def test_too_much_is_refused(eps):
    with pytest.raises(ValueError, match=r"past the limit.*larger eps"):
        ColoringChain(nx.petersen_graph(), 7).estimate_count(eps)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "work",
    [
        lambda: ColoringChain(nx.grid_2d_graph(25, 25), 9).estimate_count(),
        lambda: ColoringChain(nx.star_graph(20_000), 40_001).sample(),
    ],
)
def test_a_long_wait_is_announced_first(work):
    with pytest.raises(RuntimeWarning, match=r"minutes.*progress=True"):
        work()
