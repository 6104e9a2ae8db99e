r"""A spin at each vertex of a graph, with a weight for each vertex and each edge.

The weight of a state $x$ is $w(x) = \prod_v b(x_v) \prod_{uv} A(x_u, x_v)$, for a *field* $b$ and a
symmetric *interaction* $A$. The *Gibbs distribution* is $\pi(x) = w(x) / Z$, where the *partition
function* $Z$ is the sum of all the weights.
"""

import math
from collections import deque
from collections.abc import Hashable, Iterable, Iterator
from fractions import Fraction
from itertools import islice
from typing import TYPE_CHECKING, Any

import numpy as np

from lecturelib._core.data import Array, Matrix, Number, Numbers, States, answer, number_text
from lecturelib._core.data.numbers import ceil_of_log
from lecturelib._core.reading import Row, Run, read_count, read_eps, read_number
from lecturelib._core.sampling.walks import draw, vertex_walk
from lecturelib.countable import VertexChain
from lecturelib.inputs import Real, Record, Seed, SpinState, Start, TransitionMatrix, Values
from lecturelib.spins import _heat_bath, _influence, _moves, _partition, _perfect
from lecturelib.spins._model import Model, read_model

if TYPE_CHECKING:
    import networkx as nx


class SpinSystem(VertexChain):
    """Spins on a graph, and the heat-bath chain for their Gibbs distribution.

    A step picks a uniform vertex, and draws its spin afresh, given all the others. A state is a
    tuple of spins in the order of `vertices`; a dict from vertex to spin is accepted too. The
    system is exact if its weights are. Its default start has equal spins if it can, and otherwise
    gives each vertex in turn the first spin that is allowed.

    Args:
        graph: A NetworkX graph without loops. Directions are ignored. Weighted or repeated edges
            are refused, unless the interaction has only zeros and ones, where they change nothing.
        interaction: The weight of an edge for each two spins at its ends: a symmetric table, or a
            dict of dicts.
        field: The weight of a vertex for each spin. By default it is 1.
        spins: The labels of the spins, in the order of the rows. The default is 0, 1, ...

    Raises:
        ValueError: If a weight is negative, the table is not symmetric, or the graph is refused.

    Examples:
        The Potts model, in which an edge counts double if its ends agree:

        >>> import networkx as nx
        >>> potts = SpinSystem(nx.path_graph(3), [[2, 1, 1], [1, 2, 1], [1, 1, 2]], spins="rgb")
        >>> print(potts.weight(("r", "r", "b")), potts.partition_function())
        2 48
    """

    def __init__(
        self,
        graph: "nx.Graph[Any]",
        interaction: TransitionMatrix,
        field: Values | None = None,
        *,
        spins: Iterable[Hashable] | None = None,
    ) -> None:
        self._model = read_model(graph, interaction, field, spins)
        self._graph = self._model.graph

    def __repr__(self) -> str:
        n, edges = len(self.vertices), len(self._model.graph.targets) // 2
        return f"SpinSystem({n:,} vertices, {edges:,} edges, spins {self.spins})"

    @property
    def spins(self) -> tuple[Any, ...]:
        """The labels of the spins.

        Examples:
            >>> import networkx as nx
            >>> ising(nx.path_graph(2), 0.5).spins
            (-1, 1)
        """
        return self._model.spins.labels

    def weight(self, x: SpinState) -> Number:
        """The product of the field at every vertex and the interaction on every edge.

        Raises:
            ValueError: If `x` is not a spin for each vertex, or the weight is past a float's range.

        Examples:
            >>> import networkx as nx
            >>> gas = hard_core(nx.path_graph(3), "1/2")
            >>> print(gas.weight((1, 0, 1)), gas.weight((1, 1, 0)))
            1/4 0
        """
        model, graph = self._model, self._model.graph
        spin, once = model.read(x), graph.sources < graph.targets
        ends = spin[graph.sources[once]], spin[graph.targets[once]]
        if model.is_exact:
            edges = model.A.array[ends[0] * model.q + ends[1]]
            return answer(math.prod([*model.b.array[spin], *edges]))
        return _exp(model.log_b[spin].sum() + model.log_A[ends].sum(), "Give a smaller graph.")

    def partition_function(self) -> Number:
        """The sum $Z$ of the weights of all the states.

        It eliminates one vertex at a time, so a tree, or a grid with one short side, may be large.

        Raises:
            ValueError: If the graph is too wide, or $Z$ is past a float's range.

        Examples:
            >>> import networkx as nx
            >>> print(hard_core(nx.grid_2d_graph(6, 6)).partition_function())
            5598861
        """
        if self._model.is_exact:
            return _partition.partition_function(self._model)
        return _exp(self.log_partition(), "Use .log_partition().")

    def log_partition(self) -> float:
        r"""$\ln Z$, which does not overflow. It is `-math.inf` if no state has positive weight.

        Raises:
            ValueError: If the graph is too wide.

        Examples:
            >>> import networkx as nx
            >>> round(ising(nx.path_graph(1000), beta=1).log_partition(), 2)
            1126.49
        """
        return _partition.log_partition(self._model)

    def influence(self) -> Number:
        """The largest total influence of a vertex on its neighbors.

        The influence of $u$ on $v$ is the most that a change of $u$'s spin can move the
        distribution of $v$'s new spin, in total variation. A spin whose field is 0 is left out.

        Raises:
            ValueError: If the system is not permissive: some spins of its neighbors leave a vertex
                with none. Also if the neighbors have too many combinations of spins.

        Examples:
            >>> import networkx as nx
            >>> hard_core(nx.petersen_graph(), "1/3").influence()
            Fraction(3, 4)
        """
        return _influence.largest_total(self._model)[0]

    def mixing_bound(self, eps: Real = 0.25) -> int:
        r"""A proved upper bound on the mixing time, by Dobrushin's condition.

        If the `influence` is $\kappa < 1$, it is
        $\lceil \frac{n}{1 - \kappa} \ln(n / \varepsilon) \rceil$.

        Raises:
            ValueError: If the system is not permissive, or some vertex has a total influence that
                is not under 1 beyond rounding. The message names the vertex.

        Examples:
            >>> import networkx as nx
            >>> hard_core(nx.petersen_graph(), "1/3").mixing_bound()
            148
        """
        (total, u), n = _influence.largest_total(self._model), self._graph.n
        if total >= (1 if self._model.is_exact else 1 - 1e-12):
            raise ValueError(
                f"Dobrushin's condition fails: vertex {u!r} has the total influence "
                f"{number_text(total)}, which is not under 1. The chain may still be fast: on a "
                "small graph, try .markov_chain().mixing_time()."
            )
        return ceil_of_log(n / (1 - Fraction(total)), n / read_eps(eps))

    def run(
        self, steps: int, start: Start = None, *, rng: Seed = None, progress: bool = False
    ) -> tuple[Any, ...]:
        """The state after `steps` updates. It keeps nothing else, so the run may be very long.

        With the same seed and start, it is the last state of `simulate`.

        Raises:
            ValueError: If `start` has weight zero, or none is given and none is found.

        Examples:
            >>> import networkx as nx
            >>> gas = hard_core(nx.grid_2d_graph(20, 20))
            >>> print(gas.weight(gas.run(50_000, rng=0)))
            1
        """
        x = self._first(start, run := Run(steps, rng, progress))
        deque(_heat_bath.at_random_vertices(self._model, x, run), maxlen=0)
        return self._model.written(x)

    def simulate_sweeps(
        self,
        sweeps: int,
        start: SpinState | None = None,
        *,
        record: Record | None = None,
        every: int = 1,
        rng: Seed = None,
        progress: bool = False,
    ) -> Array:
        """As `simulate`, for another chain with the same stationary distribution.

        The vertices are split into classes with no edge inside, such as the colors of a
        checkerboard. A *sweep* updates each class in turn, all its vertices at once. That is quick
        without Numba, and so in a browser. A sweep need not be reversible.

        Examples:
            >>> import networkx as nx
            >>> magnet = ising(nx.grid_2d_graph(10, 10), beta=1)
            >>> bool(magnet.simulate_sweeps(100, record=sum, rng=0).max() < -80)
            True
        """
        run = Run(read_count(sweeps, "sweeps"), rng, progress, every, record)
        states = _heat_bath.in_sweeps(self._model, self._first(start, run), run)
        kept = islice(states, 0, None, run.every)
        return run.path(map(self._model.written, kept), is_thinned=True)

    def perfect_sample(self, *, rng: Seed = None, progress: bool = False) -> tuple[Any, ...]:
        """A state with exactly the Gibbs distribution, by coupling from the past.

        It takes two spins, which may attract or repel, on any graph. It never gives up and starts
        afresh, because discarding slow runs would bias the sample. Ctrl-C stops it.

        Raises:
            ValueError: If the spins are not two, or a hard constraint fixes one from its neighbor.

        Warns:
            RuntimeWarning: If Dobrushin's condition fails, so that the wait may be very long.

        Examples:
            >>> import networkx as nx
            >>> gas = hard_core(nx.petersen_graph(), "1/3")
            >>> gas.weight(gas.perfect_sample(rng=0)) > 0
            True
        """
        model = self._model
        return model.written(_perfect.perfect_sample(model, np.random.default_rng(rng), progress))

    def read_state(self, x: object) -> tuple[Any, ...]:
        return self._model.written(self._model.possible(x))

    @property
    def default_start(self) -> tuple[Any, ...]:
        return self._model.written(self._model.greedy)

    def _first(self, start: Any, run: Run) -> Array:
        model = self._model
        x = model.greedy if start is None else model.read(*draw(self._start(start), 1, run.rng))
        return x.astype(np.uint8 if model.q == 2 else np.int32)  # Small, to stay in the cache.

    def _row(self, x: tuple[Any, ...]) -> Row:
        return _moves.row(self._model, x)

    def _whole(self) -> tuple[States, Matrix]:
        return _moves.whole(self._model)

    def _states(self, x: Any, run: Run) -> Iterator[Any]:
        spin, labels = self._first(x, run), self._model.spins.array
        updates = _heat_bath.at_random_vertices(self._model, spin, run)
        # The draw u picks the vertex ⌊nu⌋.
        changes = (((u * len(x)).astype(np.intp), labels[s]) for u, s in updates)
        return vertex_walk(labels[spin], changes, run.every)


def _exp(log: float, remedy: str) -> float:
    if 708 < abs(log) < math.inf:
        raise ValueError(f"The answer is exp({log:.6g}), which is past a float's range. {remedy}")
    return math.exp(log)


def hard_core(graph: "nx.Graph[Any]", fugacity: Real = 1) -> SpinSystem:
    r"""The hard-core model: a set $I$ with no two neighbors has the weight $\lambda^{|I|}$.

    A vertex has the spin 1 if it is in the set, and otherwise 0. For the matchings of a graph, pass
    `nx.line_graph(graph)`. Read a state `x` with `zip(system.vertices, x)`: the line graph does not
    keep the order of `graph.edges`.

    Args:
        graph: A NetworkX graph without loops.
        fugacity: The number $\lambda \ge 0$.

    Examples:
        >>> import networkx as nx
        >>> print(hard_core(nx.line_graph(nx.petersen_graph())).partition_function())
        332
    """
    if read_number(fugacity, "fugacity") < 0:
        raise ValueError(f"fugacity is {fugacity}. Give 0 or more.")
    return SpinSystem(graph, [[1, 1], [1, 0]], [1, fugacity])


def ising(graph: "nx.Graph[Any]", beta: Real, field: Real = 0) -> SpinSystem:
    r"""The Ising model: spins $\pm 1$, of weight $\exp(\beta (\sum_{uv} x_u x_v + h \sum_v x_v))$.

    Args:
        graph: A NetworkX graph without loops or weights.
        beta: The inverse temperature $\beta$. If it is negative, the spins repel.
        field: The external field $h$.

    Examples:
        >>> import math, networkx as nx
        >>> round(ising(nx.cycle_graph(8), math.log(1.5) / 4).markov_chain().spectral_gap(), 12)
        0.1
    """
    b, h = float(read_number(beta, "beta")), float(read_number(field, "field"))
    A, system = Numbers.exp(np.array([b, -b, -b, b]), 0), SpinSystem.__new__(SpinSystem)
    system._model = Model(graph, States([-1, 1]), A, Numbers.exp(np.array([-b * h, b * h]), 0))
    system._graph = system._model.graph
    return system


def model_of(system: SpinSystem) -> Model:
    return system._model
