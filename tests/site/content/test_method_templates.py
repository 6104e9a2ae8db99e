"""The templates for small chains, canonical paths and fair games are right on any small model."""

import random
from fractions import Fraction

import networkx as nx
import numpy as np
import pytest

from lecturelib import MarkovChain
from lecturelib._docs.pages.blocks import python_blocks
from tests.site.course import markdown


def template(page, name, first_call):
    """A block from the line after its model on, as a function of the reader's variables."""
    code = next(b.code for b in python_blocks(markdown(page)) if b.options.get("name") == name)
    imports = [line for line in code.splitlines() if line.startswith(("import ", "from "))]
    calls = compile("\n".join([*imports, code[code.index(first_call) :]]), name, "exec")

    def run(**model):
        exec(calls, model)
        return model

    return run


def models(count, *, symmetric=False):
    """Matrices with many zeros, so that some are reducible or periodic. Half hold floats."""
    rng = random.Random(1)
    for k in range(count):
        n = rng.randint(2, 6)
        weights = np.array([rng.choices([0, 0, 0, 1, 2, 7], k=n) for _ in range(n)])
        weights = weights + weights.T if symmetric else weights
        weights += np.diag(weights.sum(axis=1) == 0)
        number = Fraction if k % 2 else float
        yield [[number(w) / sum(row) for w in row] for row in weights.tolist()], rng


def graph(P):
    return nx.from_numpy_array(np.array(P, float), create_using=nx.DiGraph)


def mean_limit(P):
    """The limit of the lazy chain's powers, which is that of the averaged powers of P."""
    limit = (np.eye(len(P)) + np.array(P, float)) / 2
    for _ in range(30):
        limit = limit @ limit
        limit /= limit.sum(axis=1, keepdims=True)
    return limit


def mean_time(P, start, ends):
    inside = [x for x in nx.descendants(graph(P), start) | {start} if x not in ends]
    if start in ends:
        return 0
    steps = np.array(P, float)[np.ix_(inside, inside)]
    return np.linalg.inv(np.eye(len(inside)) - steps).sum(axis=1)[inside.index(start)]


def test_the_long_run_of_a_small_chain():
    run = template("practice/by-hand.md", "your-chain", "chain = MarkovChain(rows)")
    for P, rng in models(200):
        start = rng.randrange(len(P))
        found = run(rows=P, start=start)
        ends = set().union(*nx.attracting_components(graph(P)))
        assert found["ends"] == ends
        shares = [float(found["shares"].get(j, 0)) for j in range(len(P))]
        assert shares == pytest.approx(mean_limit(P)[start], abs=1e-9)
        assert float(found["wait"]) == pytest.approx(mean_time(P, start, ends))


@pytest.mark.parametrize("symmetric", [True, False])
def test_paths_give_a_true_bound_exactly_when_the_hypotheses_hold(symmetric):
    run = template("own/canonical-paths.md", "your-paths", "jam = ")
    verdicts = set()
    for P, _ in models(120, symmetric=symmetric):
        matrix, pi = np.array(P, float), mean_limit(P)[0]
        paths = dict(nx.all_pairs_shortest_path(graph(P)))
        model = {"chain": MarkovChain(P), "path": lambda x, y, paths=paths: paths[x][y]}
        flow = pi[:, None] * matrix
        holds = nx.is_strongly_connected(graph(P)) and np.allclose(flow, flow.T)
        verdicts.add(holds)
        if not holds:
            with pytest.raises(ValueError, match=r"one class|reversible|transient"):
                run(**model)
            continue
        found = run(**model)
        gap = 1 - np.sort(np.linalg.eigvals(matrix).real)[-2]
        assert 1 / gap <= found["jam"].ratio + 1e-9
        lazy = np.linalg.matrix_power((np.eye(len(P)) + matrix) / 2, found["bound"])
        assert np.abs(lazy - pi).sum(axis=1).max() / 2 <= 1 / 4
    assert verdicts == {True, False}


def test_a_guess_at_a_martingale_gives_true_inequalities(capsys):
    run = template("own/fair-games.md", "your-martingale", "game = ")
    verdicts = set()
    for P, rng in models(200):
        n = len(P)
        start, ends = rng.randrange(n), set(rng.sample(range(n), rng.randint(0, 2)))
        f = rng.choices(range(-9, 10), k=n)
        found = run(chain=MarkovChain(P), start=start, stop=ends.__contains__, f=f.__getitem__)
        stopped = [np.eye(n)[x] if x in ends else P[x] for x in range(n)]
        law = mean_limit(stopped)[start]
        surely_ends = sum(law[y] for y in ends) > 1 - 1e-9
        verdicts.add(surely_ends)
        assert ("does not apply" in capsys.readouterr().out) != surely_ends
        if surely_ends:
            time, gain = mean_time(stopped, start, ends), law @ f - f[start]
            assert found["low"] * time - 1e-7 <= gain <= found["high"] * time + 1e-7
            assert (float(found["mean"]), float(found["time"])) == pytest.approx((law @ f, time))
    assert verdicts == {True, False}
