"""Each row of the limits page states the limit at which the package refuses that very work."""

import io
import math
import re
from contextlib import redirect_stdout
from fractions import Fraction as F
from functools import cache
from pathlib import Path

import networkx as nx
import numpy as np
import pytest
from scipy import sparse

import lecturelib as ll
from lecturelib import ColoringChain, LatticeWalk, MarkovChain, ReflectingWalk, plots
from lecturelib._docs.pages.blocks import python_blocks
from tests.package.finite.chains import scattered, with_a_rare_state

PAGE = Path(__file__).parents[2] / "docs/reference/limits.md"
SCALES = {"": 1, "million": 10**6, "billion": 10**9, "trillion": 10**12}
COIN = MarkovChain([["1/3", "2/3"], ["1/2", "1/2"]])
EDGE = nx.path_graph(2)


@cache
def rows():
    """The numbers that begin the parts of each row's limit, by the row's first cell."""
    with redirect_stdout(io.StringIO()) as printed:
        for block in python_blocks(PAGE.read_text("utf-8")):
            exec(block.code, {})
    lines = [line for line in printed.getvalue().splitlines() if line.startswith("|")]
    cells = [[cell.strip() for cell in line.split("|")[1:3]] for line in lines]
    found = [
        (work, re.findall(r"(?:^|; )(\d+(?:,\d{3})*) ?(\w+illion)?", limit))
        for work, limit in cells
        if limit not in ("Limit", "---")
    ]
    assert len(dict(found)) == len(found)
    return {
        work: [int(digits.replace(",", "")) * SCALES[scale] for digits, scale in numbers]
        for work, numbers in found
    }


def ring(n):
    return MarkovChain(sparse.eye_array(n, k=1) + sparse.eye_array(n, k=1 - n)).lazy()


def dimacs(header):
    Path("graph.col").write_text(f"p edge {header}\n")
    return ll.read_dimacs("graph.col")


def colored(graph):
    return plots.coloring(graph, list(range(len(graph))))


def grid(graph, q):
    return plots.move_grid(ColoringChain(graph, q), [0] * len(graph), [0] * len(graph))


# For each number in a row, work that is past it. Where it can be, the work is of size n.
PROBES = {
    "Memory": [lambda n: ring(10_000).power(0).stationary_distributions()],
    "Arithmetic": [lambda n: COIN.tv_distances(n)],
    "Things listed": [lambda n: LatticeWalk(1).distribution(n - 1, 0)],
    "An exact answer": [lambda n: LatticeWalk(1).distribution(math.isqrt(4 * n), 0)],
    "One fraction": [lambda n: MarkovChain([[f"1e-{n}"]], normalize=True)],
    "A dense matrix": [lambda n: ring(n).matrix],
    "A sparse matrix": [lambda n: MarkovChain(sparse.coo_array((n, n)))],
    "Solving a sparse": [lambda n: with_a_rare_state(scattered(40_000)).mean_hitting_times(0)],
    "`MarkovChain.power`": [lambda n: MarkovChain(scattered(40_000)).power(8)],
    "`MarkovChain.mixing_time`": [lambda n: ring(n).mixing_time()],
    "`MarkovChain.eigenvalues`": [lambda n: ring(n).eigenvalues()],
    "`Chain.simulate`, on a matrix": [lambda n: COIN.simulate(n, 0)],
    "`MarkovChain.congestion`": [lambda n: ll.random_walk(nx.path_graph(n)).congestion(min)],
    "`metropolis_sample`": [lambda n: ll.metropolis_sample(0, min, abs, n)],
    "The values in": [lambda n: ll.estimate(np.broadcast_to(0.0, n))],
    "`fit_chain`": [lambda n: ll.fit_chain(range(1001), pseudocount=1)],
    "The vertices in": [lambda n: dimacs(f"{n} 0")],
    "The edges in": [lambda n: dimacs(f"9 {n}")],
    "`ColoringChain.run`": [lambda n: ColoringChain(EDGE, 3).run(n)],
    "`ColoringChain.simulate`": [lambda n: ColoringChain(EDGE, 3).couple((0, 1), (1, 0), n - 1)],
    "`ColoringChain.mixing_time`": [lambda n: ColoringChain(nx.empty_graph(1), n).tv_distances(0)],
    "`ColoringChain.markov_chain`": [
        lambda n: ColoringChain(nx.empty_graph(1), 3_163).markov_chain()
    ],
    "`ColoringChain.moves`": [lambda n: ColoringChain(nx.empty_graph(1), n).moves([0], [0])],
    "`ColoringChain.perfect_sample`": [lambda n: ColoringChain(EDGE, n).perfect_sample()],
    "`Chain.distribution`": [
        lambda n: ll.CountableChain(lambda x: dict.fromkeys(range(n), 1 / n)).distribution(1, 0)
    ],
    "`Chain.simulate`, on a rule": [lambda n: ReflectingWalk(0.5).simulate(n, 0)],
    "`Chain.markov_chain`": [
        lambda n: ReflectingWalk(0.5).markov_chain(0),
        lambda n: ll.CountableChain(lambda x: dict.fromkeys(range(4096), 2**-12)).markov_chain(0),
    ],
    "The moves of": [lambda n: ll.UpdateChain(min, range(n))],
    "`Coupling.best`": [
        lambda n: ll.Coupling.best(MarkovChain(np.ones((501, 501)) / 501), min).distribution(
            1, (0, 1)
        )
    ],
    "`SpinSystem.run`": [lambda n: ll.hard_core(EDGE).run(n)],
    "`SpinSystem.partition_function`": [
        lambda n: ll.SpinSystem(nx.complete_graph(30), [[1, 2], [2, 1]]).partition_function()
    ],
    "`SpinSystem.log_partition`": [lambda n: ll.ising(nx.complete_graph(30), 1).log_partition()],
    "`plots.spins`": [lambda n: plots.spins(ll.hard_core(nx.empty_graph(n)), (0,) * n)] * 2,
    "The runs of": [lambda n: ReflectingWalk(0.5).passage_times(0, 0, runs=n, horizon=1)],
    "The steps that": [
        lambda n: LatticeWalk(5).passage_times((0,) * 5, (0,) * 5, runs=999, horizon=n, rng=0)
    ],
    "The lists": [lambda n: ll.BirthDeathChain([0.5] * n, [0.5])],
    "`BirthDeathChain.truncate`": [lambda n: ReflectingWalk(0.5).truncate(n)],
    "`LatticeWalk`": [LatticeWalk],
    "A mixing time": [lambda n: MarkovChain([[1, 1e-305], [1e-305, 1]]).mixing_time()],
    "The spread of": [lambda n: ll.metropolis_chain(EDGE, log_weights=[0, n])],
    "The colors of": [lambda n: ColoringChain(EDGE, n)],
    "`plots.transition_graph`": [
        lambda n: plots.transition_graph(ring(n)),
        lambda n: plots.transition_graph(MarkovChain(np.ones((26, 26)), normalize=True)),
    ],
    "`plots.matrix`": [lambda n: plots.matrix(ring(n))],
    "`plots.distribution`": [
        lambda n: plots.distribution(*[[1]] * n),
        lambda n: plots.distribution([1 / n] * n),
    ],
    "`plots.frequencies`": [lambda n: plots.frequencies(range(n))],
    "`plots.coloring`": [
        lambda n: colored(nx.empty_graph(n)),
        lambda n: colored(nx.gnm_random_graph(99, n, seed=0)),
    ],
    "`plots.state_graph`": [
        lambda n: plots.state_graph(nx.empty_graph(n), 1),
        lambda n: plots.state_graph(nx.empty_graph(1), n),
    ],
    "`plots.move_grid`": [lambda n: grid(nx.empty_graph(n), 2), lambda n: grid(EDGE, n)],
}
EPS = "`eps` in `MarkovChain.mixing_time` and `ColoringChain.mixing_time`"


@pytest.mark.parametrize("work", [work for work in rows() if work != EPS])
def test_the_work_is_refused_at_the_stated_limit(work, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    probes = PROBES[max(filter(work.startswith, PROBES), key=len)]
    for limit, probe in zip(rows()[work], probes, strict=True):
        with pytest.raises(ValueError, match=rf"(limit of|power|more than) {limit:,}\."):
            probe(limit + 1)


def test_no_probe_has_lost_its_row():
    assert len(PROBES) == len(rows().keys() - {EPS})


def test_the_smallest_eps():
    [places] = rows()[EPS]
    fair = MarkovChain([[0.5, 0.5], [0.5, 0.5]])
    assert fair.mixing_time(F(1, 10**places)) == 1
    with pytest.raises(ValueError, match="past the limit"):
        fair.mixing_time(F(1, 10 ** (places + 1)))
