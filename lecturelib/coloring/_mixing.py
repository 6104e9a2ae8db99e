"""The listed colorings as the states of a finite chain, whose mixing can be followed exactly.

Call the proper colorings that agree everywhere but at v a *clique* at v. Each coloring lies in n
cliques, and moves to every other member of each with probability 1/(nq).
"""

from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np

from lecturelib._core.data import LISTED, MEMORY, OBJECT, Array, Numbers, answer
from lecturelib._core.linalg.powers import last, spread
from lecturelib._core.linalg.searches import components
from lecturelib._core.reading import Graph
from lecturelib.coloring._colorings import Coloring
from lecturelib.coloring._counting import colorings

_TRANSITIONS = MEMORY.per(OBJECT, "transitions")
_COLORINGS = LISTED.per(5, "colorings")


class StateSpace:
    """The proper colorings, numbered in lexicographic order, and the moves between them."""

    def __init__(self, graph: Graph, q: int) -> None:
        from scipy.sparse import csr_array

        self.graph, self.q, n = graph, q, graph.n
        self.remedy = "Use .couple to watch the chain mix."
        if q > 2 * graph.max_degree:
            self.remedy = 'Use .mixing_bound(proof="path") for a bound, or .sample for a coloring.'
        self.colorings = colorings(graph, q, self.remedy)
        self.size = len(self.colorings)
        if self.size == 0:
            fault = f"The graph has no proper coloring with q = {q}, so the chain has no states."
            raise ValueError(f"{fault} Any q > Δ = {graph.max_degree} has one.")
        _COLORINGS.check(self.size, "This chain", self.remedy)
        cliques = np.column_stack([self._cliques_at(v) for v in range(n)])
        self.cliques = cliques + np.append(0, (cliques.max(axis=0) + 1).cumsum()[:-1])
        # A row for each coloring, with a 1 in the column of each of its n cliques.
        starts = np.arange(0, cliques.size + 1, n)
        self.members = csr_array((np.ones(cliques.size), self.cliques.ravel(), starts))
        # How many of its nq moves each coloring accepts, and how many a neighbor blocks.
        accepted = np.bincount(self.cliques.ravel())[self.cliques].sum(axis=1)
        self.blocked = n * q - accepted.astype(np.int64)
        self.transitions = int(accepted.sum()) - self.size * (n - 1)

    def _cliques_at(self, v: int) -> Array:
        others = self.colorings.copy(order="C")
        others[:, v] = 0
        return np.unique(others.view(f"V{others[0].nbytes}").ravel(), return_inverse=True)[1]

    def find(self, x: Coloring) -> Array:
        return np.flatnonzero((self.colorings == x).all(axis=1))

    @cached_property
    def counts(self) -> Any:
        """How many of the nq moves lead from each coloring to each, as a sparse matrix."""
        remedy = "Use .mixing_time or .tv_distances, which do without."
        _TRANSITIONS.check(self.transitions, "Writing out the chain", remedy)
        counts = (self.members @ self.members.T).sorted_indices()
        counts.setdiag(self.blocked + self.graph.n)
        return counts

    def step(self, columns: Array) -> Array:
        """The transition matrix times these columns."""
        if self.transitions < min(3 * self.cliques.size, _TRANSITIONS.most):
            product = self.counts @ columns
        else:  # With many colors, it is quicker to add up each clique once.
            product = self.blocked[:, None] * columns + self.members @ (self.members.T @ columns)
        product /= self.graph.n * self.q
        return np.asarray(product)

    def exact_distance(self, start: int, t: int) -> Fraction:
        """The distance to uniform, from the number of sequences of t moves to each coloring."""
        # A move is two half steps: to a clique and out to a member, or to a wall and back.
        each, (x, clique) = np.arange(self.size), self.members.nonzero()
        ends = np.append(x, each), np.append(2 * self.size + clique, self.size + each)
        ways = Numbers(np.append(np.ones(2 * len(x) + self.size, int), self.blocked))
        first = Numbers(np.arange(2 * self.size + self.members.shape[1]) == start)
        halves = spread(np.hstack(ends), np.hstack(ends[::-1]), ways, first, 2 * t, remedy="")
        law = last(halves).numbers(each).array / (self.graph.n * self.q) ** t
        return Fraction(answer(np.abs(self.size * law - 1).sum() / (2 * self.size)))

    def is_irreducible(self) -> bool:
        return not _linked(np.arange(self.size)[:, None], self.size + self.cliques).any()

    def starts(self) -> Array:
        """Enough starts to include the worst.

        Renaming the colors or applying a symmetry of the graph maps the chain to itself, so one
        start from each orbit will do.
        """
        rows, q = self.colorings, self.q
        # A rotation of the colors and an exchange of two generate every renaming.
        images = [(rows + 1) % q, np.where(rows < 2, (1 - rows) % q, rows)]
        if self.size > 100 * self.graph.n:
            images += [rows[:, symmetry] for symmetry in _some_symmetries(self.graph)]
        # An image is the same rows in another order, and sorting it tells which went where.
        sources = np.array([np.lexsort(image.T[::-1]) for image in images])
        return np.unique(_linked(np.arange(self.size), sources))


def _some_symmetries(graph: Graph) -> set[tuple[int, ...]]:
    """A few automorphisms, which as a rule generate them all. Missing one costs only time."""
    import networkx as nx

    simple, rng = graph.to_networkx(), np.random.default_rng(0)
    found = set()
    for _ in range(10):
        shuffle = rng.permutation(graph.n).tolist()
        shuffled = nx.empty_graph(graph.n)
        # Sorted, the edges keep no trace of the old order, which the search would follow.
        shuffled.add_edges_from(sorted((shuffle[v], shuffle[w]) for v, w in simple.edges))
        back = next(nx.vf2pp_all_isomorphisms(shuffled, simple))
        found.add(tuple(back[v] for v in shuffle))
    return found


def _linked(tails: Array, heads: Array) -> Array:
    """For each vertex of the graph with these edges, the first vertex of its component."""
    x, y = (ends.ravel() for ends in np.broadcast_arrays(tails, heads))
    return components(max(x.max(), y.max()) + 1, np.append(x, y), np.append(y, x))
