"""A chain on finitely many states: $P(x, y)$ is the probability of a step from $x$ to $y$."""

import math
from collections.abc import Callable, Hashable, Iterable
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Any, cast

import numpy as np

from lecturelib._core.data import MEMORY, Array, Matrix, Number, Numbers, answer, display, read_path
from lecturelib._core.data.states import States
from lecturelib._core.linalg import mixing, powers
from lecturelib._core.reading import Row, Run, read_count, read_eps, read_subset, read_targets
from lecturelib._core.reading.adjacency import read_adjacency
from lecturelib._core.reading.distributions import read_distribution, read_function, read_start
from lecturelib._core.reading.tables import read_chain
from lecturelib._core.sampling.alias import AliasTable
from lecturelib._core.sampling.passages import Sample
from lecturelib.chain import Chain
from lecturelib.finite import _bottlenecks, _hitting, _mixing, _variance
from lecturelib.finite._balance import BalanceViolation, is_balanced, unbalanced, violations
from lecturelib.finite._congestion import Congestion, congestion
from lecturelib.finite._stationary import require_reversible, rounded_law, stationary_laws
from lecturelib.finite._structure import CommunicatingClass, Structure, reached
from lecturelib.inputs import Distribution, Real, Start, State, StateSet, TransitionMatrix, Values
from lecturelib.vector import StateVector, vector_of

if TYPE_CHECKING:
    import networkx as nx
    from scipy.sparse import csr_array


class MarkovChain(Chain):
    """A Markov chain on finitely many states, given by its transition matrix.

    `chain[x, y]` is the probability of a step from `x` to `y`, and `len(chain)` is the number of
    states. If every entry is an int, a Fraction or a string such as `"2/9"`, the chain is exact
    and its answers are Fractions. One float makes it floating point. Only nonzero entries are
    stored. Two chains are equal if they have the same states and the same probabilities.

    Args:
        P: The matrix, with a row for each state: a list of rows, a NumPy array, a SciPy sparse
            matrix, a pandas or Polars table, or a dict of dicts in which zeros may be left out.
            In a dict, a row may also be a list of pairs `(state, probability)`, which add up.
        states: Any hashable labels, in the order of the rows. The default is 0..n-1. A dict or a
            table has its own labels, and then `states` sets their order.
        normalize: Whether to divide each row by its sum.

    Raises:
        ValueError: If `P` is not square, an entry is negative, or a row does not sum to 1.
            Rounding in the precision of the input is no error.
        TypeError: If an entry is not a real number, or a label is not hashable.

    Examples:
        >>> weather = MarkovChain([["3/4", "1/4"], ["1/2", "1/2"]], states=["sun", "rain"])
        >>> weather
              sun  rain
        sun   3/4   1/4
        rain  1/2   1/2
        >>> weather["sun", "rain"]
        Fraction(1, 4)
        >>> MarkovChain({"a": {"a": 1, "b": 2}, "b": {"a": 5}}, normalize=True)
             a    b
        a  1/3  2/3
        b    1    0
    """

    def __init__(
        self, P: TransitionMatrix, states: Iterable[State] | None = None, *, normalize: bool = False
    ) -> None:
        self._states, self._P = read_chain(P, states, normalize)

    @cached_property
    def _structure(self) -> Structure:
        return Structure(self._P)

    @cached_property
    def _matrix(self) -> Array:
        P = self._P
        return P.laid_out(P.values.answers(), Fraction(0)) if P.is_exact else P.dense()

    @cached_property
    def _alias_table(self) -> AliasTable:
        return AliasTable(self._P)

    def _pi_in_floats(self) -> Array:
        self._structure.require_one_closed_class(self._states)
        return rounded_law(self._structure, self.to_float()._structure)

    def _from(self, start: Any) -> tuple["MarkovChain", Numbers | None]:
        """The part of the chain that matters from a start, and the start's distribution on it."""
        if start is None:
            return self, None
        law = self._start(start)
        chain = self if self.is_irreducible() else self.markov_chain(*law)
        chain._structure.require_one_closed_class(chain._states)
        return chain, chain._spread_out(law)

    def _require_reversible_class(self) -> None:
        require_reversible(self._structure, self._states)
        if len(self) == 1 or not self.is_irreducible():
            x, y = (self._states.label(k) for k in self._structure.roots[[0, -1]])
            fault = f"{x!r} cannot reach {y!r}" if len(self) > 1 else "it has one state"
            raise ValueError(f"The chain needs one class, of two states or more, but {fault}.")

    def _vector(self, values: Array) -> StateVector:
        return vector_of(self._states, values)

    def __len__(self) -> int:
        return len(self._states)

    def __getitem__(self, pair: tuple[State, State]) -> Number:
        if not (isinstance(pair, tuple) and len(pair) == 2):
            raise TypeError("Give two states, as in chain[x, y]. For a row, use .row(x).")
        return self._P.entry(*map(self._states.position, pair))

    __iter__ = None  # Otherwise Python would try chain[0], chain[1], ...

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, MarkovChain):
            return NotImplemented
        return self._P.labeled(self.states) == other._P.labeled(other.states)

    def __hash__(self) -> int:
        return hash(frozenset(self.states))

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Array:
        return np.array(self.to_float().matrix, dtype=dtype, copy=copy)

    def __repr__(self) -> str:
        return display.matrix_text(self.states, self._P.entry)

    def _repr_latex_(self) -> str:
        return display.matrix_tex(self.states, self._P.entry)

    @property
    def states(self) -> tuple[Any, ...]:
        """The labels, in the order of the rows.

        Examples:
            >>> MarkovChain({"on": {"off": 1}, "off": {"on": 1}}).states
            ('on', 'off')
        """
        return self._states.labels

    @property
    def is_exact(self) -> bool:
        """Whether the probabilities are Fractions.

        Examples:
            >>> MarkovChain([["0.5", "0.5"], [1, 0]]).is_exact
            True
            >>> MarkovChain([[0.5, 0.5], [1, 0]]).is_exact
            False
        """
        return self._P.is_exact

    @property
    def matrix(self) -> Array:
        """The transition matrix as a dense, read-only array, which holds Fractions when exact.

        Raises:
            ValueError: If the chain is too large for a dense matrix.

        Examples:
            >>> MarkovChain([["1/2", "1/2"], [1, 0]]).matrix
            array([[Fraction(1, 2), Fraction(1, 2)],
                   [Fraction(1, 1), Fraction(0, 1)]], dtype=object)
        """
        return np.broadcast_to(self._matrix, self._matrix.shape)

    def to_latex(self) -> str:
        r"""The labeled matrix in LaTeX, for use inside math. Past 12 states, dots stand for most.

        Examples:
            >>> print(MarkovChain([[0, 1], [1, 0]]).to_latex())
            \begin{array}{c|cc}  & 0 & 1 \\ \hline 0 & 0 & 1 \\ 1 & 1 & 0 \end{array}
        """
        return display.portable(self._repr_latex_())

    def to_float(self) -> "MarkovChain":
        """The same chain in floating point, which is faster for large problems.

        Examples:
            >>> MarkovChain([["1/4", "3/4"], [1, 0]]).to_float()[0, 1]
            0.75
        """
        return self._rounded if self.is_exact else self

    @cached_property
    def _rounded(self) -> "MarkovChain":
        return chain_of(self._states, self._P.rounded)

    def to_sparse(self) -> "csr_array[np.float64, tuple[int, int]]":
        """The transition matrix as a new SciPy `csr_array` of floats, in state order.

        Examples:
            >>> MarkovChain([["1/4", "3/4"], [1, 0]]).to_sparse().nnz
            3
        """
        return cast("csr_array[np.float64, tuple[int, int]]", self._P.sparse().copy())

    def to_networkx(self) -> "nx.DiGraph[Any]":
        """The transition graph, with the probability of each move as its edge's `"weight"`.

        Raises:
            ValueError: If a state is `None`, which NetworkX does not allow as a vertex.

        Examples:
            >>> list(MarkovChain([[0.25, 0.75], [1, 0]]).to_networkx().edges(data="weight"))
            [(0, 0, 0.25), (0, 1, 0.75), (1, 0, 1.0)]
        """
        import networkx as nx

        if None in self._states:
            raise ValueError("NetworkX does not allow None as a vertex. Give that state a name.")
        graph: Any = nx.empty_graph(self.states, nx.DiGraph)
        graph.add_weighted_edges_from((*z, p) for z, p in self._P.labeled(self.states).items())
        return cast("nx.DiGraph[Any]", graph)

    def classes(self) -> list[CommunicatingClass]:
        """The communicating classes, in the order of their first states.

        Each has `.states`, `.is_recurrent` and `.period`, which is `None` without a cycle.

        Examples:
            >>> for group in MarkovChain([[0, 1, 0], [0, 0, 1], [0, 1, 0]]).classes():
            ...     print(group)
            {0}: transient, no cycle
            {1, 2}: recurrent, period 2
        """
        return self._structure.classes(self._states)

    def is_irreducible(self) -> bool:
        """Whether every state can reach every other.

        Examples:
            >>> MarkovChain([[1, 0], [1, 0]]).is_irreducible()
            False
        """
        return len(self._structure.roots) == 1

    def is_aperiodic(self) -> bool:
        """Whether every state that the chain can return to has period 1.

        Examples:
            >>> flip = MarkovChain([[0, 1], [1, 0]])
            >>> flip.is_aperiodic(), flip.lazy().is_aperiodic()
            (False, True)
        """
        return bool((self._structure.periods <= 1).all())

    def stationary(self) -> StateVector:
        r"""The distribution $\pi$ with $\pi P = \pi$.

        In floating point every entry has a small relative error, however small the entry is. The
        exception is a large sparse chain whose equations are past the size limit. It is run to
        its limit instead, and then the error is absolute: proved to be under 1e-6 in total.

        Raises:
            ValueError: If there are several, because the chain has several closed classes, or
                if the equations are too large to solve and the chain mixes too slowly to run.

        Examples:
            >>> MarkovChain([["3/4", "1/4"], ["1/2", "1/2"]], ["sun", "rain"]).stationary()
            sun   2/3
            rain  1/3
        """
        self._structure.require_one_closed_class(self._states)
        return self._vector(stationary_laws(self._structure).answers())

    def stationary_distributions(self) -> list[StateVector]:
        """One stationary distribution for each closed class. Every other is a mixture of these.

        Raises:
            ValueError: If the equations or the list are too large.

        Examples:
            >>> ruin = MarkovChain([[1, 0, 0], [0.5, 0, 0.5], [0, 0, 1]])
            >>> [dict(pi) for pi in ruin.stationary_distributions()]
            [{0: 1.0, 1: 0.0, 2: 0.0}, {0: 0.0, 1: 0.0, 2: 1.0}]
        """
        structure, closed = self._structure, np.flatnonzero(self._structure.closed)
        remedy = "Build a chain on one of the recurrent .classes()."
        MEMORY.check(160 * len(closed) * len(self), "Listing every stationary distribution", remedy)
        laws = stationary_laws(structure).answers()
        return [self._vector(np.where(structure.class_of == c, laws, 0 * laws[0])) for c in closed]

    def power(self, t: int) -> "MarkovChain":
        """The chain with matrix $P^t$, which takes `t` steps at once.

        In floating point, an entry of the power that is too small for a float becomes 0.

        Raises:
            ValueError: If `t` is not a whole number, or the result is too large.

        Examples:
            >>> MarkovChain([["1/2", "1/2"], [1, 0]]).power(2)
                 0    1
            0  3/4  1/4
            1  1/2  1/2
        """
        return chain_of(self._states, powers.power(self._P, read_count(t, "t")))

    def lazy(self) -> "MarkovChain":
        """The chain with matrix $(I + P)/2$, which tosses a coin and moves only on heads.

        Examples:
            >>> MarkovChain([[0, 1], [1, 0]]).lazy()
                 0    1
            0  1/2  1/2
            1  1/2  1/2
        """
        return chain_of(self._states, (self._P.identity() + self._P) / 2)

    def reversed(self) -> "MarkovChain":
        r"""The time reversal, $P^*(x, y) = \pi(y) P(y, x) / \pi(x)$.

        With several closed classes, every stationary $\pi > 0$ gives the same reversal.

        Raises:
            ValueError: If some state is transient, so that $\pi$ is 0 there, or if the equations
                for $\pi$ are too large to solve.

        Examples:
            >>> MarkovChain([[0, 1, 0], [0, 0, 1], [1, 0, 0]]).reversed()
               0  1  2
            0  0  0  1
            1  1  0  0
            2  0  1  0
        """
        self._structure.require_recurrent(self._states)
        P, pi = self._P, stationary_laws(self._structure, may_iterate=False)
        y, x = P.sources, P.targets  # Each move y -> x is turned around.
        backward = (pi[y] * P.values / pi[x]).shares(x)  # The rows sum to 1 but for rounding.
        return chain_of(self._states, Matrix.of(P.n, x, y, backward, P.rounding))

    def path_probability(self, path: Iterable[State]) -> Number:
        """The probability that the chain follows `path`, given that it starts at its first state.

        Raises:
            ValueError: If the path is empty, or holds something that is not a state.

        Warns:
            RuntimeWarning: If it is too small for a float. Then use `path_log_probability`.

        Examples:
            >>> weather = MarkovChain([["3/4", "1/4"], ["1/2", "1/2"]], ["sun", "rain"])
            >>> weather.path_probability(["sun", "sun", "rain"])
            Fraction(3, 16)
        """
        return powers.product_along(self._P, self._states.places(read_path(path)))

    def path_log_probability(self, path: Iterable[State]) -> float:
        """The natural logarithm of `path_probability`, which does not underflow on a long path.

        It is `-math.inf` for an impossible path.

        Raises:
            ValueError: If the path is empty, or holds something that is not a state.

        Examples:
            >>> coin = MarkovChain([[0.5, 0.5], [0.5, 0.5]], "HT")
            >>> round(coin.path_log_probability("HT" * 1000), 2)  # 1,999 times ln(1/2)
            -1385.6
        """
        p, counts = self._P.along(self._states.places(read_path(path)))
        return float((p.logs() * counts).sum())

    def is_reversible(self, pi: Distribution | None = None) -> bool:
        r"""Whether $\pi(x) P(x, y) = \pi(y) P(y, x)$ for all states $x$ and $y$.

        In floating point, two flows count as equal if their ratio is 1 up to rounding.

        Args:
            pi: A distribution. Without one, the question is whether some $\pi > 0$ will do.

        Raises:
            ValueError: If `pi` is not a distribution on the states.

        Examples:
            >>> drain = MarkovChain([[1, 0], [1, 0]])
            >>> drain.is_reversible(), drain.is_reversible([1, 0])
            (False, True)
        """
        if pi is None:
            return bool(self._structure.closed.all()) and is_balanced(self._structure)
        return not unbalanced(self._P, *read_distribution(pi, self._states, "pi")).any()

    def balance_violations(self, pi: Distribution | None = None) -> list[BalanceViolation]:
        r"""The pairs of states at which detailed balance fails, each listed once.

        Each has `.x`, `.y`, the flow `.forward` $= \pi(x) P(x, y)$ and the flow `.backward`.

        Args:
            pi: A distribution. The default is `.stationary()`.

        Raises:
            ValueError: If `pi` is not a distribution, or is left out and is not unique.

        Examples:
            >>> MarkovChain([["1/2", "1/2"], [1, 0]]).balance_violations(["1/2", "1/2"])
            [<flow 0 -> 1 is 1/4, but back is 1/2>]
        """
        if pi is not None:
            return violations(self._P, self._states, *read_distribution(pi, self._states, "pi"))
        self._structure.require_one_closed_class(self._states)
        if is_balanced(self._structure):
            return []
        law = stationary_laws(self._structure, may_iterate=False)
        return violations(self._P, self._states, law, rounding=0)

    def eigenvalues(self) -> Array:
        """The eigenvalues of $P$, as complex floats in order of decreasing modulus.

        Those of a reversible chain are real and accurate to about 1e-15. Those of other chains can
        be sensitive to rounding, above all when an eigenvalue is repeated.

        Raises:
            ValueError: If the chain has too many states.

        Warns:
            RuntimeWarning: If a change in the last digits of $P$ moves a modulus by over 1e-5.

        Examples:
            >>> MarkovChain([["3/4", "1/4"], ["1/2", "1/2"]]).eigenvalues().round(12)
            array([1.  +0.j, 0.25+0.j])
        """
        return _mixing.eigenvalues(self.to_float()._structure)

    def absolute_gap(self) -> float:
        r"""1 minus the second largest modulus of an eigenvalue.

        It is exactly 0 for a chain that does not converge, and 1 for a chain with one state. Where
        the chain is reversible and $\lambda_2$ decides, it is `spectral_gap`.

        Raises:
            ValueError: If the chain has too many states.

        Warns:
            RuntimeWarning: If the gap is positive but too small to tell from rounding, or if a
                change in the last digits of $P$ moves it by over 1e-5.

        Examples:
            >>> round(MarkovChain([["3/4", "1/4"], ["1/2", "1/2"]]).absolute_gap(), 12)
            0.75
        """
        return _mixing.absolute_gap(self.to_float()._structure)

    def spectral_gap(self) -> float:
        r"""$1 - \lambda_2$, where $\lambda_2$ is a reversible chain's second largest eigenvalue.

        It has a small relative error, however tiny it is. It is 0 for a chain with several classes,
        and 1 for a chain with one state.

        Raises:
            ValueError: If the chain is not reversible or is too large, or if the gap is past the
                range of a float. For a gap under 1e-11, the size limit is that of `eigenvalues`.

        Examples:
            >>> flip = MarkovChain([[0, 1], [1, 0]])
            >>> round(flip.spectral_gap(), 12), flip.absolute_gap()
            (2.0, 0.0)
        """
        require_reversible(self._structure, self._states)
        if len(self) == 1 or not self.is_irreducible():
            return float(len(self) == 1)
        return _bottlenecks.second_eigenpair(self.to_float()._structure)[0]

    def bottleneck_ratio(self, subset: StateSet) -> Number:
        r"""The flow out of a set $S$, divided by $\min\{\pi(S), \pi(S^c)\}$.

        The mixing time at 1/4 is at least 1 over 4 times this, whichever set is given.

        Args:
            subset: A state, a set of states, or a function that is true on $S$.

        Raises:
            ValueError: If $\pi$ is not unique, or gives $S$ or the rest no mass.

        Examples:
            >>> import networkx as nx
            >>> random_walk(nx.barbell_graph(8, 0)).lazy().bottleneck_ratio(range(8))
            Fraction(1, 114)
        """
        inside = read_subset(self._states, subset, "subset")
        self._structure.require_one_closed_class(self._states)
        return _bottlenecks.bottleneck_ratio(self._structure, inside)

    def rayleigh_quotient(self, f: Values) -> Number:
        r"""The Dirichlet form of `f` over its variance, which is at least the spectral gap.

        The form is $\frac12 \sum_{x,y} \pi(x) P(x, y) (f(x) - f(y))^2$. The answer is exact if the
        chain and `f` are.

        Args:
            f: A number for each state: a mapping, a function, or a sequence in state order.

        Raises:
            ValueError: If the chain is not irreducible and reversible, or `f` is constant.

        Examples:
            >>> import networkx as nx
            >>> random_walk(nx.path_graph(5)).rayleigh_quotient(lambda x: x)
            Fraction(1, 3)
        """
        self._require_reversible_class()
        values = read_function(f, self._states)
        chain = self if values.is_exact else self.to_float()
        return _bottlenecks.rayleigh_quotient(chain._structure, values)

    def congestion(self, path: Callable[[Any, Any], Iterable[State]]) -> Congestion:
        r"""The congestion $\rho$ of a choice of paths. The spectral gap is at least $1 / \rho$.

        Each ordered pair loads every edge of its path with $\pi(x) \pi(y)$ times the path's length.
        Then $\rho$ is the largest ratio of the load on an edge $(a, b)$ to $\pi(a) P(a, b)$.

        Args:
            path: `path(x, y)` lists the states from `x` to `y`, both included.

        Raises:
            ValueError: If the chain is not irreducible and reversible or has too many states, or
                if a path has the wrong ends or takes a step that the chain cannot.

        Examples:
            >>> import networkx as nx
            >>> line = nx.path_graph(4)
            >>> random_walk(line).congestion(lambda x, y: nx.shortest_path(line, x, y))
            congestion 5/2, from 1 to 2
        """
        self._require_reversible_class()
        return congestion(self._structure, self._states, path)

    def sweep_cut(self) -> frozenset[Any]:
        r"""The level set of the second eigenvector with the least bottleneck ratio.

        It is the side with at most half of $\pi$. By Cheeger's inequality, its ratio is at most
        $\sqrt{2 (1 - \lambda_2)}$.

        Raises:
            ValueError: If the chain is not reversible and irreducible, has one state, or is too
                large.

        Examples:
            >>> import networkx as nx
            >>> sorted(random_walk(nx.lollipop_graph(6, 3)).sweep_cut())
            [6, 7, 8]
        """
        self._require_reversible_class()
        cut = _bottlenecks.sweep_cut(self.to_float()._structure)
        return frozenset(map(self.states.__getitem__, cut.tolist()))

    def tv_distances(self, steps: int, start: Start = None) -> Array:
        r"""The total variation distance from $X_t$ to $\pi$ at t = 0..steps, in floats.

        Args:
            steps: The last time.
            start: A state or a distribution. The default is the worst start at each time. For a
                state labeled `None`, pass `{None: 1}`.

        Raises:
            ValueError: If $\pi$ is not unique, or the work is too large.

        Examples:
            >>> MarkovChain([["3/4", "1/4"], ["1/4", "3/4"]]).tv_distances(3)
            array([0.5   , 0.25  , 0.125 , 0.0625])
        """
        steps, (chain, mu) = read_count(steps, "steps"), self._from(start)
        blocks = (np.eye(len(self), min(256, len(self) - k), -k) for k in range(0, len(self), 256))
        mixing.check_distances(chain._P, steps, every_start=mu is None)
        pi, step = chain._pi_in_floats(), chain._P.stepper()
        return mixing.worst_distances(step, pi, [mu.floats()[:, None]] if mu else blocks, steps)

    def mixing_time(self, eps: Real = 0.25, start: Start = None) -> int | float:
        r"""The least $t \ge 0$ at which every start is within `eps` of $\pi$ in total variation.

        Args:
            eps: The distance allowed.
            start: A state or a distribution, to follow only that start. This reaches larger chains.
                If all states are alike, as in a shuffle, any one gives the mixing time.

        Returns:
            An int, or `math.inf`. With no start, that is the answer if the chain has several closed
                classes, or a periodic one. From a start, $\pi$ is that of the closed class which
                it leads to, and the answer is `math.inf` if the distance stays above `eps`.

        Raises:
            ValueError: If `eps` is not between 0 and 1, if `start` leads to several closed classes
                or its distance tends to exactly `eps`, or if the work is too large.

        Examples:
            >>> MarkovChain([["3/4", "1/4"], ["1/4", "3/4"]]).mixing_time(0.01)
            6
            >>> MarkovChain([[0, 1], [1, 0]]).mixing_time()
            inf
        """
        eps, (chain, mu) = read_eps(eps), self._from(start)
        structure = chain._structure
        if not (structure.converges() or (mu and _mixing.gets_within(structure, mu, eps))):
            return math.inf
        mixing.check_squaring(chain._P.n if mu is None else 0, eps)
        pi, exact_pi = chain._pi_in_floats(), lambda: stationary_laws(structure)
        return mixing.mixing_time(chain._P, pi, eps, exact_pi, mu)

    def asymptotic_variance(self, f: Values) -> Number:
        r"""The limit $\sigma^2$ of $t$ times the variance of the mean of `f` over $t$ steps.

        So the mean of a long run has a standard error of about $\sigma / \sqrt{t}$. The chain may
        be periodic, and may have transient states. The answer is exact if the chain and `f` are.

        Args:
            f: A number for each state: a mapping, a function, or a sequence in state order.

        Raises:
            ValueError: If $\pi$ is not unique, `f` misses a state, or the equations are too large.

        Examples:
            >>> sticky = MarkovChain([["9/10", "1/10"], ["1/5", "4/5"]], ["sun", "rain"])
            >>> sticky.asymptotic_variance(lambda x: x == "rain")
            Fraction(34, 27)
        """
        values = read_function(f, self._states)
        self._structure.require_one_closed_class(self._states)
        chain = self if values.is_exact else self.to_float()
        return _variance.asymptotic_variance(chain._structure, values)

    def hitting_probabilities(
        self, *targets: StateSet, avoid: StateSet = (), from_time: int = 1
    ) -> StateVector:
        r"""For each start, the probability of reaching a target before any state in `avoid`.

        Args:
            *targets: A state, a set of states or a function that is true at them, or several such.
            avoid: The states to avoid, given in one of those ways.
            from_time: The first time that counts. With 1, the answer at a target is the chance of a
                return. With 0, it is 1 there, and 0 at a state to avoid.

        Raises:
            ValueError: If a state is unknown or on both sides, or the equations are too large.

        Examples:
            >>> ruin = MarkovChain([[1, 0, 0], ["1/3", "1/3", "1/3"], [0, 0, 1]])
            >>> ruin.hitting_probabilities(2)[1]
            Fraction(1, 2)
            >>> ruin.hitting_probabilities(1)[1]  # a return, so not 1
            Fraction(1, 3)
            >>> ruin.hitting_probabilities(1, from_time=0)[1]
            Fraction(1, 1)
        """
        goal, avoided = read_targets(self._states, targets, avoid, from_time)
        return self._vector(_hitting.hitting_probabilities(self._P, goal, avoided, from_time))

    def mean_hitting_times(self, *targets: StateSet, from_time: int = 1) -> StateVector:
        r"""For each start, the mean of the first time $t \ge 1$ at which the chain is at a target.

        From a target itself this is the mean return time. With `from_time=0` it is 0
        there. It is `math.inf` if the chain may miss the targets forever. A finite mean too large
        for a float also appears as `inf`, with a warning. The targets are given as for
        `hitting_probabilities`.

        Raises:
            ValueError: If a target is not a state, or the equations are too large.

        Examples:
            >>> weather = MarkovChain([["3/4", "1/4"], ["1/2", "1/2"]], ["sun", "rain"])
            >>> weather.mean_hitting_times("rain")  # from "rain", a return, so not 0
            sun   4
            rain  3
        """
        goal, _ = read_targets(self._states, targets, (), from_time)
        return self._vector(_hitting.mean_hitting_times(self._P, goal, from_time))

    def expected_visits(self, state: StateSet) -> StateVector:
        r"""For each start, the mean number of times $t \ge 0$ at which the chain is at `state`.

        For a set of states, or a function that is true at them, their visits add up.

        Raises:
            ValueError: If `state` is unknown, or the equations are too large.

        Examples:
            >>> leaky = MarkovChain([["2/3", "1/3"], [0, 1]])
            >>> leaky.expected_visits(0)
            0  3
            1  0
            >>> leaky.expected_visits(1)[0]
            inf
        """
        goal = read_subset(self._states, state, "state")
        return self._vector(_hitting.expected_visits(self._structure, goal))

    def read_state(self, x: object) -> Any:
        return self._states.label(self._states.position(x))

    # With its states listed, the chain has quicker ways than `Chain`'s. A set of states is a mask.

    def _row(self, x: Any) -> Row:
        moves = slice(*self._P.starts[self._states.position(x) :][:2])
        ends = map(self._states.label, self._P.targets[moves].tolist())
        return dict(zip(ends, map(answer, self._P.entries[moves]), strict=True))

    def _start(self, given: Any) -> Row:
        if given is ... or given in self._states:
            return super()._start(given)
        law = read_start(given, self._states).answers().tolist()
        return {x: p for x, p in zip(self.states, law, strict=True) if p}

    def _set(self, given: Any, name: str, example: Any) -> Array:
        return read_subset(self._states, given, name, may_be_empty=name == "stop")

    def _spread_out(self, start: Row) -> Numbers:
        return Numbers.of(list(start.values())).sum_by(self._states.places(start), len(self))

    def _distribution(self, t: int, start: Row) -> StateVector:
        return self._vector(powers.distribution(self._P, self._spread_out(start), t).answers())

    def _first_passage(self, start: Row, target: Array, horizon: int) -> Array:
        return _hitting.first_passage(self._P, self._spread_out(start), target, horizon)

    def _path(self, x: Any, run: Run) -> Array:
        path = self._alias_table.path(self._states.array, self._states.position(x), run)
        return path if run.record is None else run.path(iter(path.tolist()), is_thinned=True)

    def _passage_times(self, sample: Sample, target: Array) -> Array:
        return self._alias_table.passages(sample, self._states.places(sample.starts), target)

    def _whole(self) -> tuple[States, Matrix]:
        return self._states, self._P

    def _listed(self, starts: list[Any], stop: Array | None) -> tuple[States, Matrix]:
        P = self._P if stop is None else _hitting.stopped(self._P, stop)
        kept = reached(P, self._states.mask(starts))
        return self._states.only(kept), P.within(kept)


def chain_of(states: States, P: Matrix) -> MarkovChain:
    """A chain from parts that need no checking."""
    chain = MarkovChain.__new__(MarkovChain)
    chain._states, chain._P = states, P
    return chain


def parts_of(chain: MarkovChain) -> tuple[States, Matrix]:
    return chain._whole()


def random_walk(graph: "nx.Graph[Any]", *, weight: Hashable = None) -> MarkovChain:
    """The walk that leaves a vertex along a random edge.

    On a directed graph it follows the arrows. A loop makes a vertex its own neighbor, once.

    Args:
        graph: Any NetworkX graph.
        weight: The name of an edge attribute. The walk takes an edge in proportion to it.
            Without it all edges are equally likely, and each of several parallel ones counts.

    Returns:
        A chain on the vertices, exact unless some weight is a float.

    Raises:
        ValueError: If the graph is empty, the walk cannot leave some vertex, or an edge's weight
            is missing or negative. Also if `weight` is left out, and the graph is a chain's own.

    Examples:
        >>> import networkx as nx
        >>> random_walk(nx.path_graph("abc"))
             a  b    c
        a    0  1    0
        b  1/2  0  1/2
        c    0  1    0
        >>> roads = nx.Graph([("a", "b", {"lanes": 3}), ("a", "c", {"lanes": 1})])
        >>> random_walk(roads, weight="lanes")["a", "b"]
        Fraction(3, 4)
    """
    states, A = read_adjacency(graph, weight)
    return chain_of(states, A.normalized())  # P(x, y) = A(x, y) / deg(x)
