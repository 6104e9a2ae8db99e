"""Seeded inputs of any size."""

from fractions import Fraction

import networkx as nx
import numpy as np
from flint import fmpq
from scipy.sparse import csr_matrix

import lecturelib as ll

COLORS = 17


def dense(states):
    """Random rows that favor the later states, so that a wrong sampler shows."""
    P = np.random.default_rng(0).random((states, states))
    P *= np.linspace(1, 3, states)
    P /= P.sum(axis=1, keepdims=True)
    return P


def sparse(states, moves=5):
    """One move into each fifth of the states, the later fifths likelier."""
    rng = np.random.default_rng(0)
    width = states // moves
    targets = rng.integers(width, size=(states, moves)) + width * np.arange(moves)
    weights = rng.random((states, moves)) * np.linspace(1, 3, moves)
    weights /= weights.sum(axis=1, keepdims=True)
    rows = (weights.ravel(), targets.ravel(), moves * np.arange(states + 1))
    return csr_matrix(rows, shape=(states, states))


def exact(states):
    """Rows of random digits from 1 to 9, each divided by its sum: not reversible."""
    rows = np.random.default_rng(0).integers(1, 10, (states, states)).tolist()
    return [[Fraction(entry, sum(row)) for entry in row] for row in rows]


def torus(side):
    return nx.convert_node_labels_to_integers(nx.grid_2d_graph(side, side, periodic=True))


def walk(graph):
    return ll.random_walk(nx.convert_node_labels_to_integers(graph)).to_sparse()


def grid(n, d=2):
    return walk(nx.grid_graph([round(n ** (1 / d))] * d))


def queues(n, chances):
    """Two queues in a row, each with limited room. The chain is not reversible."""
    room = round(n**0.5) - 1

    def update(x, move):
        y = x[0] + move[0], x[1] + move[1]
        return y if 0 <= min(y) <= max(y) <= room else x

    moves = dict(zip([(1, 0), (-1, 1), (0, -1)], chances, strict=True))
    return ll.UpdateChain(update, moves).markov_chain((0, 0))


def tandem(n):
    return queues(n, [0.32, 0.34, 0.34]).to_sparse()


def flint_rows(chain):
    """The rows of an exact chain, as a dict for each position."""
    place = {x: k for k, x in enumerate(chain.states)}
    return [
        {place[y]: fmpq(*p.as_integer_ratio()) for y, p in chain.row(x).items() if p} for x in place
    ]
