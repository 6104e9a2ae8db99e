"""The listed colorings as the states of a finite chain.

Call the proper colorings that agree everywhere but at v a *clique* at v. Each coloring lies in n
cliques, and moves to every other member of each with probability 1/(nq).
"""

from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lecturelib._limits import Limit
from lecturelib.coloring._listing import colorings
from lecturelib.coloring._rule import Coloring, Rule

STATES = Limit(200_000, "colorings")
TRANSITIONS = Limit(5_000_000, "transitions")


class StateSpace:
    """The proper colorings, numbered in lexicographic order, and the moves between them."""

    def __init__(self, rule: Rule) -> None:
        from scipy.sparse import csr_array

        self.rule = rule
        self.rows = colorings(rule)
        self.size = len(self.rows)
        if self.size == 0:
            raise ValueError(
                f"The graph has no proper coloring with q = {rule.q}, so the chain has no "
                f"states. Any q > Δ = {rule.max_degree} has one."
            )
        STATES.check(self.size, "This chain", "Use .mixing_bound or .couple.")
        cliques = np.column_stack([self._cliques_at(v) for v in range(rule.n)])
        self.cliques = cliques + np.append(0, (cliques.max(axis=0) + 1).cumsum()[:-1])
        # A row for each coloring, with a 1 in the column of each of its n cliques.
        self.members = csr_array(
            (np.ones(cliques.size), self.cliques.ravel(), np.arange(0, cliques.size + 1, rule.n))
        )
        # How many of its nq moves each coloring accepts, and how many a neighbor blocks.
        accepted = np.bincount(self.cliques.ravel())[self.cliques].sum(axis=1)
        self.blocked = rule.n * rule.q - accepted
        self.transitions = int(accepted.sum()) - self.size * (rule.n - 1)

    def _cliques_at(self, v: int) -> NDArray[np.intp]:
        others = self.rows.copy(order="C")
        others[:, v] = 0
        return np.unique(others.view(f"V{others[0].nbytes}").ravel(), return_inverse=True)[1]

    def index(self, x: Coloring) -> int:
        return int((self.rows == x).all(axis=1).argmax())

    @cached_property
    def counts(self) -> Any:
        """How many of the nq moves lead from each coloring to each, as a sparse matrix."""
        TRANSITIONS.check(
            self.transitions,
            "Writing out the chain",
            "Use .mixing_time or .tv_distances, which do without.",
        )
        counts = (self.members @ self.members.T).sorted_indices()
        counts.setdiag(self.blocked + self.rule.n)
        return counts

    def step(self, columns: NDArray[np.float64]) -> NDArray[np.float64]:
        """The transition matrix times these columns."""
        if self.transitions < min(3 * self.cliques.size, TRANSITIONS.most):
            product = self.counts @ columns
        else:  # With many colors, it is quicker to add up each clique once.
            product = self.blocked[:, None] * columns + self.members @ (self.members.T @ columns)
        product /= self.rule.n * self.rule.q
        return np.asarray(product)

    def is_irreducible(self) -> bool:
        return not _components(np.arange(self.size)[:, None], self.size + self.cliques).any()

    def starts(self) -> NDArray[np.intp]:
        """Enough starts to include the worst.

        Renaming the colors or applying a symmetry of the graph maps the chain to itself, so one
        start from each orbit will do.
        """
        rows, q = self.rows, self.rule.q
        # A rotation of the colors and an exchange of two generate every renaming.
        images = [(rows + 1) % q, np.where(rows < 2, (1 - rows) % q, rows)]
        if self.size > 100 * self.rule.n:
            images += [rows[:, symmetry] for symmetry in _some_symmetries(self.rule)]
        # An image is the same rows in another order, and sorting it tells which went where.
        sources = np.array([np.lexsort(image.T[::-1]) for image in images])
        return np.unique(_components(np.arange(self.size), sources), return_index=True)[1]


def _some_symmetries(rule: Rule) -> set[tuple[int, ...]]:
    """A few automorphisms, which as a rule generate them all. Missing one costs only time."""
    import networkx as nx

    graph, rng = rule.graph(), np.random.default_rng(0)
    found = set()
    for _ in range(10):
        shuffle = rng.permutation(rule.n).tolist()
        shuffled = nx.empty_graph(rule.n)
        # Sorted, the edges keep no trace of the old order, which the search would follow.
        shuffled.add_edges_from(sorted((shuffle[v], shuffle[w]) for v, w in graph.edges))
        back = next(nx.vf2pp_all_isomorphisms(shuffled, graph))
        found.add(tuple(back[v] for v in shuffle))
    return found


def _components(tails: NDArray[Any], heads: NDArray[Any]) -> NDArray[np.int32]:
    """The component of each vertex in the graph with these edges."""
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    tails, heads = (ends.ravel() for ends in np.broadcast_arrays(tails, heads))
    size = max(tails.max(), heads.max()) + 1
    edges = coo_array((np.ones(len(tails)), (tails, heads)), shape=(size, size))
    return connected_components(edges, directed=False)[1]
