"""The transition matrix on the listed colorings, and the exact distance to the uniform law.

Call the proper colorings that agree everywhere but at v a *clique* at v. Each coloring lies in n
cliques, and moves to every other member of each with probability 1/(nq). A step is computed from
the total of each clique, which costs 2n operations for a coloring rather than up to nq.
"""

import math
from collections.abc import Iterator
from fractions import Fraction
from itertools import islice
from typing import Any

import networkx as nx
import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from lecturelib._limits import Limit
from lecturelib.coloring._listing import colorings
from lecturelib.coloring._rule import Coloring, Rule

STATES = Limit(200_000, "colorings")
TRANSITIONS = Limit(5_000_000, "transitions")
STEPPING = Limit(10**11, "operations or more")
PRECISION = Limit(250, "decimal places")

# Floats decide which side of eps a distance is on, unless the gap is below this share of the
# distance one step earlier, to which the rounding error is proportional.
_TIE = 1e-9


class StateSpace:
    """The proper colorings, numbered in lexicographic order, and the moves between them."""

    def __init__(self, rule: Rule) -> None:
        self.rule = rule
        self.rows = colorings(rule)
        self.size = len(self.rows)
        if self.size == 0:
            raise ValueError(
                f"The graph has no proper coloring with q = {rule.q}, so the chain has no "
                f"states. Any q > Δ = {rule.max_degree} has one."
            )
        STATES.check(self.size, "The transition matrix", "Use .mixing_bound or .couple.")
        cliques = np.column_stack([self._cliques_at(v) for v in range(rule.n)])
        self.cliques = cliques + np.append(0, (cliques.max(axis=0) + 1).cumsum()[:-1])
        self.members = sparse.csr_array(
            (np.ones(cliques.size), self.cliques.ravel(), np.arange(0, cliques.size + 1, rule.n))
        )
        # Out of its nq moves, those that a neighbor blocks.
        self.accepted = np.bincount(self.cliques.ravel())[self.cliques].sum(axis=1)
        self.blocked = rule.n * rule.q - self.accepted

    def _cliques_at(self, v: int) -> NDArray[np.intp]:
        others = self.rows.copy(order="C")
        others[:, v] = 0
        return np.unique(others.view(f"V{others[0].nbytes}").ravel(), return_inverse=True)[1]

    def index(self, x: Coloring) -> int:
        return int((self.rows == x).all(axis=1).argmax())

    def transitions(self) -> dict[Coloring, dict[Coloring, Fraction]]:
        TRANSITIONS.check(
            int(self.accepted.sum()) - self.size * (self.rule.n - 1),
            "Writing out the chain",
            "Use .mixing_time or .tv_distances, which do without.",
        )
        states = list(map(tuple, self.rows.tolist()))
        one_move = Fraction(1, self.rule.n * self.rule.q)
        reached = (self.members @ self.members.T).sorted_indices()
        rows = {}
        for i, x in enumerate(states):
            successors = reached.indices[reached.indptr[i] : reached.indptr[i + 1]].tolist()
            rows[x] = {states[j]: one_move for j in successors}
            rows[x][x] = 1 - (len(successors) - 1) * one_move
        return rows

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

    def check_work(self, starts: int, steps: int) -> None:
        # A step of a tiny chain still takes as long as some thousands of operations.
        STEPPING.check(
            steps * max(starts * self.cliques.size, 30_000),
            f"Following {self.size:,} colorings from {starts:,} start{'s' * (starts != 1)}",
            "Use .tv_distances with one start and fewer steps, .mixing_bound or .couple.",
        )

    def distances(self, starts: NDArray[np.intp]) -> Iterator[NDArray[np.float64]]:
        """The distance to the uniform law from each start, at t = 0, 1, 2, ..."""
        moves = self.rule.n * self.rule.q
        gather, stay = self.members.T / moves, self.blocked[:, None] / moves
        # Following the law minus the uniform one keeps the digits of a tiny distance.
        excess = np.zeros((self.size, len(starts)))
        excess[starts, np.arange(len(starts))] = 1
        while True:
            excess -= excess.mean(axis=0)
            yield np.abs(excess).sum(axis=0) / 2
            excess = stay * excess + self.members @ (gather @ excess)

    def exact_distance(self, start: int, t: int) -> Fraction:
        """The same distance, from the number of sequences of t moves that end at each coloring."""
        ways = np.zeros(self.size, object)
        ways[start] = 1
        for _ in range(t):
            totals = np.zeros(self.members.shape[1], object)
            np.add.at(totals, self.cliques, ways[:, None])
            ways = self.blocked * ways + totals[self.cliques].sum(axis=1)
        return Fraction(np.abs(self.size * ways - ways.sum()).sum(), 2 * self.size * ways.sum())


def _some_symmetries(rule: Rule) -> set[tuple[int, ...]]:
    """A few automorphisms, which as a rule generate them all. Missing one costs only time."""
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
    tails, heads = (ends.ravel() for ends in np.broadcast_arrays(tails, heads))
    size = max(tails.max(), heads.max()) + 1
    edges = sparse.coo_array((np.ones(len(tails)), (tails, heads)), shape=(size, size))
    return connected_components(edges, directed=False)[1]


def _blocks(space: StateSpace, starts: NDArray[np.intp]) -> list[NDArray[np.intp]]:
    """Groups of starts that fit in the cache. The first goes alone, to find the work quickly."""
    width = max(8, 100_000 // space.size)
    return np.split(starts, range(1, len(starts), width))


def tv_distances(space: StateSpace, steps: int, start: Coloring | None) -> NDArray[np.float64]:
    starts = space.starts() if start is None else np.array([space.index(start)])
    space.check_work(len(starts), steps)
    worst = np.zeros(steps + 1)
    for block in _blocks(space, starts):
        worst = np.maximum(worst, [tv.max() for tv in islice(space.distances(block), steps + 1)])
    return worst


def mixing_time(space: StateSpace, eps: Fraction) -> int | float:
    places = math.log10(eps.denominator) - math.log10(eps.numerator)
    PRECISION.check(places, "So small an eps", "Use .mixing_bound.")
    if not space.is_irreducible():
        return math.inf
    starts = space.starts()
    slowest = 0
    for block in _blocks(space, starts):
        doubt = np.full(len(block), _TIE)
        for t, tv in enumerate(space.distances(block)):
            space.check_work(len(starts), t)
            # The distance from a start never grows, so the times before `slowest` decide nothing.
            if t >= slowest and (tv <= float(eps) + doubt).all():
                ties = block[tv >= float(eps) - doubt]
                if all(space.exact_distance(x, t) <= eps for x in ties):
                    slowest = t
                    break
            doubt = _TIE * tv
    return slowest
