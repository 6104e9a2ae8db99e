import tracemalloc

import networkx as nx
import numpy as np
import pytest
from scipy.spatial.distance import pdist

from lecturelib import hard_core, plots
from lecturelib.plots._layout import spacing

GRID = nx.grid_2d_graph(100, 100)


@pytest.mark.parametrize("scattered", [False, True])
def test_ten_thousand_spins_take_little_memory(scattered):
    system, x = hard_core(GRID), [(i + j) % 2 for i, j in GRID]
    pos = dict(zip(GRID, np.random.default_rng(0).random((10_000, 2)), strict=True))
    plots.spins(hard_core(nx.path_graph(2)), (0, 1))  # Loading the fonts does not count.
    tracemalloc.start()
    try:
        ax = plots.spins(system, x, pos=pos if scattered else None)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert [len(marks.get_xdata()) for marks in ax.lines] == [5_000, 5_000]
    assert peak < 20e6  # A float for each pair would take 800 MB.


@pytest.mark.parametrize("n", [1, 2, 3, 10, 300])
def test_the_spacing_is_the_least_distance_of_all_pairs(n):
    x, y = np.random.default_rng(n).random((2, n))
    lines = [x * np.exp(1j * angle) for angle in (0, np.pi / 2, np.pi / 2 - 1)]
    grid = np.arange(n) // 17 + 1j * (np.arange(n) % 17)
    for points in (x + 1j * y, grid, grid + 0.1 * x, np.exp(7j * x), *lines):
        least = pdist(np.column_stack([points.real, points.imag])).min(initial=np.inf)
        assert spacing(points) == pytest.approx(least)
