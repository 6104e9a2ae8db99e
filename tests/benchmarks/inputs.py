"""Seeded inputs of any size."""

from fractions import Fraction

import networkx as nx
import numpy as np
from scipy.sparse import csr_matrix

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
