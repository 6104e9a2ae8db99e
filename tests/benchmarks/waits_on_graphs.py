"""Waits on a graph: reading it, building its chains, and writing them out."""

import tempfile
from pathlib import Path

import networkx as nx
import numpy as np
from scipy import sparse

import lecturelib as ll
from tests.benchmarks import inputs
from tests.benchmarks.waits import LOOP, job


@job("`random_walk`, a torus of {0} × {0}", "NetworkX and SciPy", 100, 316)
def walking(side):
    graph = inputs.torus(side)

    def theirs():
        A = nx.to_scipy_sparse_array(graph, weight=None)
        return (A / A.sum(axis=1)[:, None]).tocsr()[0, 1]

    return lambda: ll.random_walk(graph)[0, 1], theirs


@job("`metropolis_chain`, a torus of {0} × {0}", "NetworkX and SciPy", 100, 316)
def weighting(side):
    graph, w = inputs.torus(side), np.random.default_rng(0).random(side**2)

    def theirs():
        x, y = nx.to_scipy_sparse_array(graph, weight=None).nonzero()
        P = sparse.csr_array((np.minimum(1, w[y] / w[x]) / 5, (x, y)))
        return (P + sparse.diags_array(1 - P.sum(axis=1)))[0, 1]

    return lambda: ll.metropolis_chain(graph, w)[0, 1], theirs


def proposal_and_weights(n):
    """A walk on a graph whose degrees differ widely."""
    graph = nx.barabasi_albert_graph(n, 3, seed=0)
    return ll.random_walk(graph), np.random.default_rng(0).integers(1, 100, n)


@job("`hastings_chain`, a network of {:,} states", "SciPy", 10_000, 100_000)
def correcting(n):
    proposal, w = proposal_and_weights(n)
    Q, w = proposal.to_sparse(), w / 100

    def theirs():
        flow = sparse.diags_array(w) @ Q
        P = sparse.diags_array(1 / w) @ flow.minimum(flow.T)
        return (P + sparse.diags_array(1 - P.sum(axis=1)))[0, 0]

    return lambda: ll.hastings_chain(ll.MarkovChain(Q), w)[0, 0], theirs


@job("Exact `hastings_chain`, a network of {:,} states", "a loop in FLINT", 3_000, 30_000)
def correcting_exactly(n):
    proposal, w = proposal_and_weights(n)
    Q, w = inputs.flint_rows(proposal), w.tolist()

    def theirs():
        P = [{y: min(p, w[y] * Q[y][x] / w[x]) for y, p in Q[x].items()} for x in range(n)]
        for x, row in enumerate(P):
            row[x] = 1 - sum(row.values())
        return float(P[0][0])

    return lambda: ll.hastings_chain(proposal, w)[0, 0], theirs


@job("`MarkovChain` from a dict of dicts, {:,} states", LOOP, 10_000, 100_000)
def reading_rows(n):
    P = inputs.sparse(n).tolil()
    rows = {
        f"s{x}": {f"s{y}": p for y, p in zip(P.rows[x], P.data[x], strict=True)} for x in range(n)
    }

    def theirs():
        place = {x: k for k, x in enumerate(rows)}
        x = [k for k, row in enumerate(rows.values()) for _ in row]
        y = [place[y] for row in rows.values() for y in row]
        P = sparse.csr_array(([p for row in rows.values() for p in row.values()], (x, y)))
        assert P.min() >= 0
        assert np.allclose(P.sum(axis=1), 1)
        return P[[0]].max()

    return lambda: max(ll.MarkovChain(rows).row("s0").values()), theirs


@job("`to_networkx`, a sparse chain of {:,} states", "NetworkX", 3_000, 30_000)
def exporting(n):
    chain = ll.MarkovChain(P := inputs.sparse(n))
    return (
        lambda: chain.to_networkx().out_degree(0, "weight"),
        lambda: nx.from_scipy_sparse_array(P, create_using=nx.DiGraph).out_degree(0, "weight"),
    )


@job("`read_dimacs`, {:,} edges", LOOP, 25_000, 250_000)
def reading_a_file(edges):
    folder, graph = tempfile.TemporaryDirectory(), nx.gnm_random_graph(1000, edges, seed=0)
    lines = [f"p edge 1000 {edges}", *(f"e {v + 1} {w + 1}" for v, w in graph.edges)]

    def path():
        return Path(folder.name, "graph.col")

    def theirs():
        for kind, *words in map(str.split, path().read_text().splitlines()):
            if kind == "p":
                graph = nx.empty_graph(range(1, int(words[1]) + 1))
            elif kind == "e":
                v, w = map(int, words)
                assert v in graph
                assert w in graph
                graph.add_edge(v, w)
        return graph.size()

    path().write_text("\n".join(lines))
    return lambda: ll.read_dimacs(path()).size(), theirs
