"""The recoloring chain: a random vertex takes a random color, unless a neighbor has it.

A coloring is *proper* if every edge joins two different colors. In the code, a vertex is its
position 0..n-1 in the graph's order.
"""

from __future__ import annotations

import math
from collections.abc import Hashable, Iterator
from fractions import Fraction
from functools import cached_property
from itertools import product
from typing import TYPE_CHECKING, Any, Literal

import numpy as np
from numpy.typing import NDArray

from lecturelib._core.data import Array, Matrix, Number, States
from lecturelib._core.linalg.mixing import check_eps
from lecturelib._core.reading import Run, read_colorable, read_count, read_eps
from lecturelib._core.sampling import walks
from lecturelib._core.sampling.moves import Moves
from lecturelib.coloring import _counting, _coupling, _estimating, _perfect
from lecturelib.coloring import _recoloring as recoloring
from lecturelib.coloring._colorings import Coloring, read_color, read_coloring, require_proper
from lecturelib.coloring._estimating import CountEstimate
from lecturelib.coloring._mixing import StateSpace
from lecturelib.coloring._stepping import Stepper
from lecturelib.countable import UpdateChain, VertexChain
from lecturelib.finite import MarkovChain, parts_of
from lecturelib.inputs import ColoringLike, Real, Record, Seed, Start

if TYPE_CHECKING:
    import networkx as nx


class ColoringChain(VertexChain, UpdateChain):
    r"""The chain on the proper $q$-colorings of a graph.

    A step draws a vertex $v$ and a color $c$ uniformly, and gives $v$ the color $c$ unless a
    neighbor has it. The uniform distribution on the proper colorings is stationary.

    It is an update rule whose moves are the pairs `(v, c)`, so it has the `coupling` of an
    `UpdateChain`. The rule applies to every assignment of colors, but `simulate`, `run` and
    `couple` start from a proper one. The default start is `greedy()`.

    A coloring is a tuple of colors $0, \dots, q-1$ in the order of `vertices`. A list, an array or
    a dict from vertex to color is accepted too, but no list where the vertices are 0 to $n-1$, or 1
    to $n$, in another order. Below, $n$ is the number of vertices and $\Delta$ the largest degree.
    Each method with `rng` takes a seed or a NumPy generator there, and shows
    a bar if `progress` is true.

    Args:
        graph: Any NetworkX graph, which is copied. The directions, weights and repeats of its
            edges are ignored, since they do not change which colorings are proper.
        q: The number of colors.

    Raises:
        TypeError: If `graph` is not a NetworkX graph.
        ValueError: If it has a loop or no vertices, or if `q` is not a positive whole number.

    Examples:
        >>> import networkx as nx
        >>> from lecturelib import ColoringChain
        >>> chain = ColoringChain(nx.cycle_graph(4), q=9)
        >>> chain
        ColoringChain(4 vertices, 4 edges, Δ = 2, q = 9)
        >>> chain.count(), chain.mixing_time()
        (4104, 11)
    """

    def __init__(self, graph: nx.Graph[Any], q: int) -> None:
        self._graph, self._q = read_colorable(graph), read_count(q, "q", least=1)
        if self._q > (most := recoloring.MOST_COLORS):
            raise ValueError(f"q is past the limit of {most:,}. Give a smaller q.")

    def __repr__(self) -> str:
        n, m = self._graph.n, len(self._graph.targets) // 2
        sizes = f"{n:,} {'vertex' if n == 1 else 'vertices'}, {m:,} edge{'s' * (m != 1)}"
        return f"ColoringChain({sizes}, Δ = {self.max_degree}, q = {self.q})"

    @property
    def q(self) -> int:
        """The number of colors.

        Examples:
            >>> import networkx as nx
            >>> ColoringChain(nx.path_graph(3), 5).q
            5
        """
        return self._q

    @property
    def max_degree(self) -> int:
        r"""The largest number $\Delta$ of neighbors that a vertex has.

        Examples:
            >>> import networkx as nx
            >>> ColoringChain(nx.petersen_graph(), 5).max_degree
            3
        """
        return self._graph.max_degree

    def greedy(self) -> Coloring:
        r"""Give each vertex in turn the least color that no earlier neighbor has.

        Raises:
            ValueError: If the colors run out, which cannot happen when $q > \Delta$.

        Examples:
            >>> import networkx as nx
            >>> ColoringChain(nx.cycle_graph(5), 3).greedy()
            (0, 1, 0, 1, 2)
        """
        return _counting.greedy(self._graph, self.q)

    def is_proper(self, x: ColoringLike) -> bool:
        """Whether every edge joins two different colors.

        Raises:
            ValueError: If `x` does not give each vertex one of the $q$ colors.

        Examples:
            >>> import networkx as nx
            >>> chain = ColoringChain(nx.path_graph("abc"), 3)
            >>> chain.is_proper((0, 1, 0)), chain.is_proper({"a": 0, "b": 2, "c": 2})
            (True, False)
        """
        x, neighbors = self.read_state(x), self._graph.neighbors
        return all(x[v] != x[w] for v in range(len(x)) for w in neighbors[v])

    def step(self, x: ColoringLike, v: Hashable, c: int) -> Coloring:
        """The coloring after the move $(v, c)$, which is `x` if a neighbor of `v` has color `c`.

        The same rule applies when `x` is not proper.

        Raises:
            ValueError: If `x` is not a coloring, `v` not a vertex or `c` not a color.

        Examples:
            >>> import networkx as nx
            >>> chain = ColoringChain(nx.path_graph("abc"), 3)
            >>> chain.step((0, 1, 0), "a", 2), chain.step((0, 1, 0), "a", 1)
            ((2, 1, 0), (0, 1, 0))
        """
        return self._update(self.read_state(x), (v, c))

    def run(
        self, steps: int, start: Start = None, *, rng: Seed = None, progress: bool = False
    ) -> Coloring:
        """The coloring after `steps` random moves from `start`, by default the greedy coloring.

        A move that is blocked counts as a step.

        Raises:
            ValueError: If `start` is not proper, or `steps` is past the limit.

        Examples:
            >>> import networkx as nx
            >>> chain = ColoringChain(nx.grid_2d_graph(20, 20), 6)
            >>> chain.is_proper(chain.run(100_000, rng=0))
            True
        """
        run = Run(steps, rng, progress)
        # Each step draws a vertex v and a color c uniformly, and sets x = self.step(x, v, c).
        return recoloring.last_of(self._graph, self.q, self._first(start, run), run)

    def simulate(
        self,
        steps: int,
        start: Start = ...,
        *,
        record: Record | None = None,
        every: int = 1,
        rng: Seed = None,
        progress: bool = False,
    ) -> Array:
        """As for any chain, but with no `record` the colorings are the rows of a 2-d array.

        With the same seed and start, row $t$ is what `run` gives for $t$ steps.

        Raises:
            ValueError: If `start` is not proper, or the array would be too large.

        Examples:
            >>> import networkx as nx
            >>> path = ColoringChain(nx.path_graph(3), 4).simulate(100, (3, 1, 3), rng=0)
            >>> path.shape, path[0].tolist()
            ((101, 3), [3, 1, 3])
        """
        run = Run(steps, rng, progress, every, record)
        x = self._first(start, run)
        if record is None:
            return recoloring.path(self._graph, self.q, x, run)
        return self._path(x, run)

    def sample(self, eps: Real = 0.01, *, rng: Seed = None, progress: bool = False) -> Coloring:
        r"""A coloring whose distribution is provably within `eps` of uniform in total variation.

        It runs `mixing_bound(eps, proof="path")` steps from the greedy coloring.

        Raises:
            ValueError: If $q \le 2\Delta$, where that bound does not hold.

        Warns:
            RuntimeWarning: If it will take over a minute or so, unless `progress` is true.

        Examples:
            >>> import networkx as nx
            >>> chain = ColoringChain(nx.petersen_graph(), 7)
            >>> chain.is_proper(chain.sample(rng=0))
            True
        """
        remedy = "With fewer, .run(steps) still runs the chain, but promises nothing."
        recoloring.require_colors(self._graph, self.q, 2, "A sample with a proved error", remedy)
        steps = self.mixing_bound(eps, proof="path")
        change = "more colors" * (self.q < 4 * self.max_degree + 2)
        recoloring.check_wait(self._graph, steps, "This sample", progress, change)
        return self.run(steps, rng=rng, progress=progress)

    def colorings(self) -> list[Coloring]:
        """All the proper colorings, in lexicographic order.

        Raises:
            ValueError: If there are too many to list.

        Examples:
            >>> import networkx as nx
            >>> ColoringChain(nx.path_graph(3), 2).colorings()
            [(0, 1, 0), (1, 0, 1)]
        """
        draw = ".sample" if self.q > 2 * self.max_degree else ".run"
        remedy = f"Use {draw} to draw some, or .count to count them."
        return list(map(tuple, _counting.colorings(self._graph, self.q, remedy).tolist()))

    def count(self) -> int:
        """The exact number of proper colorings.

        It does not list them, so it also reaches trees and thin graphs, such as cycles and ladders.

        Raises:
            ValueError: If the graph is too large. With q > 2Δ, `estimate_count` goes further.

        Examples:
            >>> import networkx as nx
            >>> ColoringChain(nx.petersen_graph(), 7).count()
            27767880
            >>> ColoringChain(nx.cycle_graph(100), 3).count() == 2**100 + 2
            True
        """
        return _counting.count(self._graph, self.q)

    def tv_distances(self, steps: int, start: ColoringLike | None = None) -> NDArray[np.float64]:
        r"""The total variation distance to uniform at $t = 0, \dots, \text{steps}$.

        It is from `start`, or by default from the start that is worst at each time. If the chain
        is reducible, the distance does not tend to 0.

        Raises:
            ValueError: If `start` is not proper, or the colorings are none or too many.

        Examples:
            >>> import networkx as nx
            >>> ColoringChain(nx.path_graph(2), 3).tv_distances(2).round(4)
            array([0.8333, 0.5   , 0.4444])
        """
        steps = read_count(steps, "steps")
        x = None if start is None else require_proper(self.read_state(start), self._graph)
        space = Stepper(self._graph, self.q)
        return space.tv_distances(space.starts() if x is None else space.find(x), steps)

    def mixing_time(self, eps: Real = 0.25) -> int | float:
        """The least $t$ at which the distribution from every start is within `eps` of uniform.

        It is `math.inf` if the chain is reducible. Starts that differ by a renaming of the colors
        or a symmetry of the graph mix alike, so one of each kind is followed.

        Raises:
            ValueError: If the colorings are none or too many, or the chain is too slow to follow.

        Examples:
            >>> import networkx as nx
            >>> triangle = nx.complete_graph(3)
            >>> [ColoringChain(triangle, q).mixing_time() for q in (3, 4, 5)]
            [inf, 16, 11]
        """
        proved = ' Use .mixing_bound(eps, proof="path") for less.' * (self.q > 2 * self.max_degree)
        check_eps(bound := read_eps(eps), proved)
        space = Stepper(self._graph, self.q)
        return space.mixing_time(bound) if space.is_irreducible() else math.inf

    def mixing_bound(self, eps: Real = 0.25, *, proof: Literal["basic", "refined", "path"]) -> int:
        r"""A proved upper bound on the mixing time, for a graph of any size.

        | `proof` | Hypothesis | Bound |
        |---|---|---|
        | `"basic"` | $q > 4\Delta$ | $\lceil nq \ln(n/\varepsilon) \rceil$ |
        | `"refined"` | $q > 3\Delta$ | $\lceil \frac{nq}{q-3\Delta} \ln(n/\varepsilon) \rceil$ |
        | `"path"` | $q > 2\Delta$ | $\lceil \frac{nq}{q-2\Delta} \ln(n/\varepsilon) \rceil$ |

        Raises:
            ValueError: If the hypothesis fails.

        Examples:
            >>> import networkx as nx
            >>> chain = ColoringChain(nx.cycle_graph(4), 9)
            >>> [chain.mixing_bound(proof=proof) for proof in ("basic", "refined", "path")]
            [100, 34, 20]
        """
        return _coupling.mixing_bound(self._graph, self.q, read_eps(eps), proof)

    def moves(self, x: ColoringLike, y: ColoringLike) -> dict[tuple[Hashable, int], int]:
        """What each of the $nq$ moves $(v, c)$, tried in both copies, adds to their distance.

        The distance is Hamming's: the number of vertices where they differ. A good move has the
        value −1, a bad move 1 and any other 0. The colorings need not be proper.

        Raises:
            ValueError: If `x` or `y` is not a coloring, or the moves are too many.

        Examples:
            >>> import networkx as nx
            >>> moves = ColoringChain(nx.path_graph("ab"), 3).moves((0, 1), (0, 2))
            >>> {move: change for move, change in moves.items() if change}
            {('a', 1): 1, ('a', 2): 1, ('b', 1): -1, ('b', 2): -1}
        """
        x, y = self.read_state(x), self.read_state(y)
        changes = _coupling.changes(self._graph, self.q, x, y).ravel().tolist()
        return dict(zip(product(self.vertices, range(self.q)), changes, strict=True))

    def drift(
        self, f: object = None, x: Start = None, *, y: Start = None, swap: bool = False
    ) -> Number:
        """Given two colorings, the exact mean change in their Hamming distance in a coupled step.

        That is `drift(x, y)`. Given a function and a coloring, it is the drift of any chain.

        The colorings need not be proper: path coupling extends the chain to every assignment of
        colors, by the same rule.

        Args:
            f: A function, or the first copy.
            x: A coloring: after a first copy, the second.
            y: The second copy, if the first is named `x`.
            swap: Use the coupling for copies that differ at one vertex $w$ only. At a neighbor
                of $w$, the second copy's proposal has the two colors of $w$ exchanged.

        Raises:
            ValueError: If `swap` is true and the distance is not 1, or the moves are too many.

        Examples:
            >>> import networkx as nx
            >>> chain = ColoringChain(nx.complete_graph(3), 5)
            >>> chain.drift((0, 1, 2), (0, 1, 3)), chain.drift((0, 1, 2), (0, 1, 3), swap=True)
            (Fraction(1, 15), Fraction(-1, 15))
        """
        if callable(f):
            return super().drift(f, self.read_state(x))
        pair = (f, x) if y is None else (x if f is None else f, y)
        first, second = map(self.read_state, pair)
        changes = _coupling.changes(self._graph, self.q, first, second, swap)
        return Fraction(int(changes.sum()), changes.size)  # Each of the nq moves is as likely.

    def couple(
        self, x: Start, y: Start, steps: int, *, rng: Seed = None, progress: bool = False
    ) -> NDArray[np.int64]:
        r"""The Hamming distance at $t = 0, \dots, \text{steps}$ of two copies that share moves.

        Raises:
            ValueError: If `x` or `y` is not proper, or `steps` is past the limit.

        Examples:
            >>> import networkx as nx
            >>> chain = ColoringChain(nx.cycle_graph(4), 9)
            >>> chain.couple((0, 1, 0, 1), (2, 3, 4, 5), 1000, rng=0)[[0, -1]].tolist()
            [4, 0]
        """
        graph, run = self._graph, Run(steps, rng, progress)
        recoloring.KEPT.check(run.steps + 1, "Keeping every distance", "Take fewer steps.")
        X, Y = (recoloring.Copy(graph, self._first(start, run), run) for start in (x, y))
        changes: list[Any] = [[np.count_nonzero(X.colors != Y.colors)]]
        for v, c in recoloring.draw_moves(graph.n, self.q, run):
            # Both copies try the same vertex v and color c. Only v can come to differ, or cease to.
            (x_before, x_after), (y_before, y_after) = X.try_moves(v, c), Y.try_moves(v, c)
            changes.append((x_after != y_after).view(np.int8) - (x_before != y_before))
        return np.concatenate(changes).cumsum(dtype=np.int64)

    def perfect_sample(self, *, rng: Seed = None, progress: bool = False) -> Coloring:
        r"""An exactly uniform proper coloring, by coupling from the past.

        It uses heat-bath updates and Huber's bounding chain. It never gives up and starts afresh,
        because discarding slow runs would bias the sample.

        Raises:
            ValueError: If $q < \Delta + 2$.

        Warns:
            RuntimeWarning: If $q \le \Delta(\Delta + 2)$, where the wait may be very long.

        Examples:
            >>> import networkx as nx
            >>> chain = ColoringChain(nx.petersen_graph(), 16)
            >>> chain.is_proper(chain.perfect_sample(rng=0))
            True
        """
        return _perfect.perfect_sample(self._graph, self.q, np.random.default_rng(rng), progress)

    def estimate_count(
        self, eps: Real = 0.1, *, rng: Seed = None, progress: bool = False
    ) -> CountEstimate:
        r"""Estimate the number of proper colorings, aiming at a relative standard error of `eps`.

        It adds the edges one at a time, and multiplies the chances that a uniform coloring so far
        is proper on the next. An edge that closes no cycle has the chance $(q-1)/q$ and needs no
        sampling, so the count of a forest is exact. On a small graph the error is often well
        below `eps`.

        Raises:
            ValueError: If $q \le 2\Delta$, or the runs would be too long.

        Warns:
            RuntimeWarning: If it will take over a minute or so, unless `progress` is true.

        Examples:
            >>> import networkx as nx
            >>> estimate = ColoringChain(nx.petersen_graph(), 7).estimate_count(0.05, rng=0)
            >>> abs(estimate.value - 27_767_880) < 3 * estimate.standard_error
            True
        """
        aim, generator = read_eps(eps), np.random.default_rng(rng)
        return _estimating.estimate_count(self._graph, self.q, aim, generator, progress)

    def read_state(self, x: object) -> Coloring:
        return read_coloring(x, self._graph, self.q)

    @property
    def default_start(self) -> Coloring:
        return self.greedy()

    def _first(self, start: Any, run: Run) -> Any:
        law = {require_proper(x, self._graph): p for x, p in self._start(start).items()}
        return walks.draw(law, 1, run.rng)[0]

    def _update(self, x: Coloring, move: tuple[Any, int]) -> Coloring:
        v, c = self._graph.position(move[0]), read_color(move[1], move[0], self.q)
        if c in [x[w] for w in self._graph.neighbors[v]]:
            return x  # A neighbor has the color, so the move is blocked.
        return (*x[:v], c, *x[v + 1 :])

    @cached_property
    def _moves(self) -> Moves:  # type: ignore[override]
        moves = ((v, c) for v in self.vertices for c in range(self.q))
        return Moves(moves, "Use .simulate or .couple, which draw them at random.")

    def _whole(self) -> tuple[States, Matrix]:
        space = StateSpace(self._graph, self.q)
        return parts_of(MarkovChain(space.counts.astype(int), space.colorings, normalize=True))

    def _states(self, x: Any, run: Run) -> Iterator[Any]:
        X = recoloring.Copy(self._graph, x, run)
        updates = ((v, X.try_moves(v, c)[1]) for v, c in recoloring.draw_moves(len(x), self.q, run))
        return walks.vertex_walk(np.array(x), updates, run.every)
