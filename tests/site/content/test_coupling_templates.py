"""With any model swapped in, lessons 14 and 15 print a true bound, or say why there is none."""

import math
import re
from fractions import Fraction
from itertools import combinations, product

import networkx as nx
import numpy as np
import pytest

from lecturelib import ColoringChain, SpinSystem, hamming, hard_core
from lecturelib._docs.pages.blocks import python_blocks
from tests.site.course import ROOT

REST = "# The rest is the same for every model."


def code_of(page, name):
    text = (ROOT / f"docs/own/{page}.md").read_text(encoding="utf-8")
    return next(b.code for b in python_blocks(text) if b.options.get("name") == name)


COUPLING = code_of("designing-couplings", "your-coupling")
COLORINGS = code_of("designing-couplings", "checking-colorings")
SPINS = code_of("spin-systems", "your-spin-system")


def printed(code, **model):
    """What a template prints, on one line, with this model in place of its own."""
    own, rest = code.split(REST)
    exec(own, variables := {})
    lines = []
    exec(rest, variables | model | {"print": lambda *parts: lines.extend(map(str, parts))})
    return " ".join(" ".join(lines).split())


def bounds(text):
    return [int(bound) for bound in re.findall(r"proved bound: (\d+)", text)]


def mixing_time(text):
    return float(re.search(r"exact mixing time on \d+ states: (\S+)", text)[1])


def spread(P, t):
    """D(t), or more than 1/4 if the chain has several stationary distributions."""
    limit = np.linalg.matrix_power((P + np.eye(len(P))) / 2, 2**20)
    return max(abs(np.linalg.matrix_power(P, t) - pi).sum(axis=1).max() / 2 for pi in limit)


def same_move(x, y, move):
    return move


def random_rule(rng):
    """A rule as a table, with edges that may leave a state out, and a partner that may cheat."""
    n, m = rng.integers(2, 6), rng.integers(1, 5)
    table = rng.integers(n, size=(m, n))
    if rng.random() < 0.2:  # Permutations never bring two copies together.
        table = np.array([rng.permutation(n) for _ in range(m)])
    weights = rng.integers(0, 3, m) + np.eye(m, dtype=int)[0]
    number = float if rng.random() < 0.5 else Fraction
    moves = {k: number(Fraction(int(w), int(weights.sum()))) for k, w in enumerate(weights)}
    share = rng.choice([0.6, 1])
    edges = [pair for pair in combinations(range(n), 2) if rng.random() < share]
    lengths = rng.integers(1, 4, (n, n))
    reply = rng.integers(m, size=m) if rng.random() < 0.3 else np.arange(m)
    model = {
        "states": list(range(n)),
        "edges": edges,
        "moves": moves,
        "distance": lambda x, y: int(lengths[x, y] + lengths[y, x]) * (x != y),
        "update": lambda x, move: int(table[move, x]),
        "partner": lambda x, y, move: int(reply[move]),
    }
    P = sum(np.eye(n)[row] * w for row, w in zip(table, weights, strict=True)) / weights.sum()
    return model, P, weights


def contracts(states, edges, distance, update, partner, weights):
    """Whether the hypotheses of Theorem 14.5 hold, in whole numbers."""
    graph = nx.empty_graph(states)
    graph.add_weighted_edges_from((x, y, distance(x, y)) for x, y in edges)
    if not nx.is_connected(graph):
        return False
    d = dict(nx.all_pairs_dijkstra_path_length(graph))
    draws = np.repeat(range(len(weights)), weights).tolist()
    for x, y in edges:
        after = [(update(x, move), update(y, partner(x, y, move))) for move in draws]
        if sorted(b for _, b in after) != sorted(update(y, move) for move in draws):
            return False
        if sum(d[a][b] for a, b in after) >= len(draws) * distance(x, y):
            return False
    return True


def test_a_coupling_gets_a_true_bound_exactly_where_the_hypotheses_hold():
    rng, outcomes = np.random.default_rng(14), []
    for _ in range(300):
        model, P, weights = random_rule(rng)
        text = printed(COUPLING, **model)
        del model["moves"]
        outcomes.append(contracts(**model, weights=weights))
        assert ("No bound from yours" not in text) == outcomes[-1], text
        assert len(bounds(text)) + text.count("No bound") == 2
        assert all(spread(P, t) <= 0.25 + 1e-9 for t in bounds(text)), text
        assert (mixing_time(text) == math.inf) == (spread(P, 10_000) > 0.25 + 1e-9), text
    assert 50 < sum(outcomes) < 250


def test_three_colors_on_a_triangle_with_a_pendant_vertex_never_mix():
    chain = ColoringChain(nx.lollipop_graph(3, 1), 3)
    states = list(chain.colorings())
    for reach in (1, 4):
        text = printed(
            COUPLING,
            states=states,
            edges=[pair for pair in combinations(states, 2) if hamming(*pair) <= reach],
            moves=list(product(range(4), range(3))),
            update=lambda x, move: chain.step(x, *move),
            partner=same_move,
        )
        assert not bounds(text)
        assert text.endswith("on 12 states: inf")


def test_a_factor_that_is_one_but_for_rounding_gives_no_bound():
    text = printed(
        COUPLING,
        states=range(10),
        edges=list(combinations(range(10), 2)),
        moves=dict.fromkeys(range(10), 0.1),
        distance=lambda x, y: x != y,
        update=lambda x, move: (x + move) % 10,
        partner=same_move,
    )
    assert "No bound from yours. The coupling does not contract" in text


def test_states_that_a_step_leaves_give_no_bound():
    text = printed(COUPLING, states=[(0, 0), (0, 1)], edges=[((0, 0), (0, 1))])
    assert not bounds(text)
    assert "on 9 states" in text


def test_the_proper_colorings_alone_do_not_contract():
    with pytest.raises(ValueError, match="16/15"):
        exec(COLORINGS.replace("product(range(5), repeat=3)", "chain.colorings()"), {})


def heat_bath(graph, A, b):
    """The matrix on the states of positive weight and the total influence, by their definitions."""
    n, spins = len(graph), np.flatnonzero(b).tolist()
    every = list(product(spins, repeat=n))
    mu = {(x, v): b * A[[x[u] for u in graph[v]]].prod(axis=0) for x in every for v in graph}
    is_permissive = all(w.any() for w in mu.values())
    mu = {key: w / w.sum() for key, w in mu.items() if w.any()}
    states = [x for x in every if all(A[x[u], x[v]] for u, v in graph.edges)]
    P = np.zeros((len(states),) * 2)
    for (i, x), v, s in product(enumerate(states), graph, spins):
        if mu[x, v][s]:
            P[i, states.index((*x[:v], s, *x[v + 1 :]))] += mu[x, v][s] / n

    def influence(u, v):
        pairs = ((x, (*x[:u], s, *x[u + 1 :])) for x in every for s in spins)
        return max(abs(mu[x, v] - mu[y, v]).sum() / 2 for x, y in pairs)

    if not is_permissive:
        return P, math.inf
    return P, max(sum(influence(u, v) for v in graph[u]) for u in graph)


@pytest.mark.filterwarnings("ignore::RuntimeWarning")  # A frozen run warns.
def test_a_spin_system_gets_a_true_bound_exactly_where_the_hypotheses_hold():
    rng, outcomes = np.random.default_rng(15), []
    code = SPINS.replace("20_000", "1200")
    for seed in range(200):
        graph, q = nx.gnp_random_graph(rng.integers(2, 5), 0.7, seed), rng.integers(2, 4)
        A = np.triu(rng.choice([0, 1, 2, 3, 9], (q, q)))
        A, b = A + np.triu(A, 1).T, rng.integers(0, 4, q) + np.eye(q, dtype=int)[0]
        if seed % 2:
            A, b = A / 7, b / 3
        P, kappa = heat_bath(graph, A, b)
        if not len(P):  # Z = 0, so there is nothing to sample.
            continue
        text = printed(code, graph=graph, A=A.tolist(), b=b.tolist())
        outcomes.append(kappa < 1 - 1e-9)
        assert len(bounds(text)) == outcomes[-1] == ("No bound" not in text), text
        assert all(spread(P, t) <= 0.25 + 1e-9 for t in bounds(text)), text
        assert (mixing_time(text) == math.inf) == (spread(P, 2**20) > 0.25 + 1e-9), text
        if kappa < math.inf:
            assert float(text.split()[3]) == pytest.approx(kappa, abs=6e-4)
    assert 50 < sum(outcomes) < len(outcomes) - 50


def test_huge_weights_do_not_hide_the_influence():
    big, small = math.exp(20), math.exp(19)
    code = SPINS[: SPINS.index("run = ")]
    text = printed(code, graph=nx.complete_graph(40), A=[[big, small], [small, big]], b=[1, 1])
    assert f"influence: {39 * math.tanh(1 / 2):.3f} No bound." in text


def test_the_worked_examples_of_lesson_15():
    potts = SpinSystem(nx.path_graph(3), 1 + np.eye(3, dtype=int))
    rows = [potts.row((0, 2, u))[0, 0, u] * 3 for u in range(3)]
    assert rows == [Fraction(2, 3), Fraction(2, 5), Fraction(2, 5)]
    assert hard_core(nx.cycle_graph(4)).partition_function() == 7

    text = (ROOT / "docs/own/spin-systems.md").read_text(encoding="utf-8")
    trace = re.findall(r"\| (\d), (heads|tails) \| (\d+) \| (\d+) \|", text)
    copies = [[0, *x, 0] for x in product((0, 1), repeat=3)]
    assert len(trace) == 4
    for vertex, coin, *low_and_high in trace:
        v = int(vertex)
        for x in copies:
            x[v] = int(coin == "heads" and not (x[v - 1] or x[v + 1]))
        ends = np.min(copies, axis=0)[1:4], np.max(copies, axis=0)[1:4]
        assert ["".join(map(str, end)) for end in ends] == low_and_high
