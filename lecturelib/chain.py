r"""What every chain can do.

A chain is known by its *rows*: row $x$ is the distribution $P(x, \cdot)$ of the state after $x$. In
$t$ steps it can reach only finitely many states, so its distribution is a finite sum.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable
from fractions import Fraction
from types import EllipsisType
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from lecturelib._core.data import Array, Matrix, Number, States, native
from lecturelib._core.data.labels import sorted_if_possible
from lecturelib._core.linalg.powers import last
from lecturelib._core.listing.reach import explore, reachable
from lecturelib._core.reading import NOWHERE, Row, Rule, Run, read_count, read_number, read_set
from lecturelib._core.reading.rules import read_label, read_law, read_row, watched
from lecturelib._core.sampling import walks
from lecturelib._core.sampling.passages import Sample
from lecturelib.inputs import Real, Record, Seed, Start, State, StateSet
from lecturelib.vector import StateVector

if TYPE_CHECKING:
    from lecturelib.finite import MarkovChain


class Chain:
    """The base of every chain: these are the questions that any of them answers.

    A `start` is a state, or a mapping from state to probability. It may be left out if the chain
    has a `default_start`. A set of states is one state, a set or list of them, or a function that
    is true at them. An answer is exact if all the rows that it uses are.

    For a chain of your own, write a subclass with a method `row`.

    Examples:
        >>> class Walk(Chain):
        ...     def row(self, x):
        ...         return {x - 1: "1/2", x + 1: "1/2"}
        >>> Walk().distribution(2, start=0)[2]
        Fraction(1, 4)
    """

    def row(self, x: State) -> StateVector:
        """The distribution of the state after `x`, on the states that can come next.

        A subclass may return any dict from state to probability, or a list of such pairs, which
        add up. It must draw nothing at random: a call asks for its first rows several times.

        Examples:
            >>> from lecturelib import ReflectingWalk
            >>> ReflectingWalk("1/3").row(5)
            4  2/3
            6  1/3
        """
        return StateVector(self._row(self.read_state(x)))

    def read_state(self, x: object) -> Any:
        """The state as the chain writes it. A subclass may override this to take other forms.

        Raises:
            ValueError: If `x` is no state of this chain.

        Examples:
            >>> from lecturelib import LatticeWalk
            >>> LatticeWalk(2).read_state([1, 0])
            (1, 0)
        """
        return read_label(x)

    @property
    def default_start(self) -> Any:
        """The state from which a call starts if it names none, or `None` if there is no such state.

        Examples:
            >>> import networkx as nx
            >>> from lecturelib import hard_core
            >>> hard_core(nx.path_graph(3)).default_start
            (0, 0, 0)
        """
        return None

    def distribution(self, t: int, start: Start = ...) -> StateVector:
        """The distribution of $X_t$.

        A `MarkovChain` lists all its states. Any other chain lists those where it can be at time
        $t$, sorted if they can be, so read the rest with `.get(state, 0)`.

        Raises:
            ValueError: If a row is not a distribution, or the work is past a size limit.

        Examples:
            >>> from lecturelib import MarkovChain
            >>> weather = MarkovChain([["3/4", "1/4"], ["1/2", "1/2"]], ["sun", "rain"])
            >>> weather.distribution(2, "rain")
            sun   5/8
            rain  3/8
        """
        return self._distribution(read_count(t, "t"), self._start(start))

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
        """A random path: the states at times 0 to `steps`, in a one-dimensional array.

        Numbers and booleans give a plain array. Of tuples, `path[:, 0]` is the first coordinate.

        Args:
            steps: The number of steps.
            start: The first state, or a distribution from which to draw it.
            record: A function of the state. The path then holds its values.
            every: Keep only the times 0, `every`, 2 `every`, ... Neither option changes the run.
            rng: A seed, or anything else that `numpy.random.default_rng` takes.
            progress: Whether to show a progress bar.

        Raises:
            ValueError: If a row is not a distribution, or the path is past the size limit.

        Examples:
            >>> from lecturelib import LatticeWalk
            >>> LatticeWalk(2).simulate(4, (0, 0), rng=1)[:, 0].tolist()
            [0, 0, 0, -1, -1]
        """
        run = Run(steps, rng, progress, every, record)
        return self._path(walks.draw(self._start(start), 1, run.rng)[0], run)

    def first_passage(
        self, start: Start = ..., target: StateSet = ..., horizon: int | EllipsisType = ...
    ) -> Array:
        r"""The array of $\Pr[T = t]$ for $t$ from 0 to `horizon`; it holds Fractions when exact.

        Here $T$ is the first time $t \ge 1$ at which the chain is in `target`. So entry 0 is always
        0, and from the target $T$ is the time of the first return. Only `start` may be left out.

        Raises:
            ValueError: If a row is not a distribution, or the work is past a size limit.

        Examples:
            >>> from lecturelib import CountableChain
            >>> walk = CountableChain(lambda x: {x - 1: "1/2", x + 1: "1/2"})
            >>> print(*walk.first_passage(0, 0, horizon=6))
            0 0 1/2 0 1/8 0 1/16
            >>> print(*walk.first_passage(0, lambda x: x >= 2, horizon=4))
            0 0 1/4 0 1/8
        """
        law, goal = self._start_and_target(start, target)
        return self._first_passage(law, goal, read_count(horizon, "horizon"))

    def passage_times(
        self,
        start: Start = ...,
        target: StateSet = ...,
        *,
        runs: int,
        horizon: int,
        rng: Seed = None,
        progress: bool = False,
    ) -> NDArray[np.float64]:
        """Independent simulated values of the time $T$ of `first_passage`.

        An entry `inf` means "not by the horizon". It does not mean "never": no simulation can
        show that.

        Args:
            start: The first state of every run, or a distribution from which each draws its own.
            target: Where a run stops.
            runs: The number of runs.
            horizon: The number of steps after which a run is given up.
            rng: A seed, or anything else that `numpy.random.default_rng` takes.
            progress: Whether to show a progress bar.

        Raises:
            ValueError: If a row is not a distribution, or the work is past a size limit.

        Examples:
            >>> from lecturelib import CountableChain
            >>> walk = CountableChain(lambda x: {x - 1: "1/2", x + 1: "1/2"})
            >>> walk.passage_times(0, 0, runs=5, horizon=10, rng=1).tolist()
            [6.0, 2.0, 2.0, 6.0, inf]
        """
        law, goal = self._start_and_target(start, target)
        return self._passage_times(Sample(law, runs, horizon, rng, progress), goal)

    def drift(self, f: Callable[[Any], Real], x: State) -> Number:
        r"""The mean change of `f` in one step from `x`, $\mathbb{E}[f(X_1) - f(x) \mid X_0 = x]$.

        It is exact if the row and `f` are.

        Raises:
            TypeError: If `f` is not a function, or does not give a number.

        Examples:
            >>> from lecturelib import ReflectingWalk
            >>> ReflectingWalk("1/3").drift(lambda x: x**2, 3)
            Fraction(-1, 1)
        """
        if not callable(f):
            raise TypeError("f must be a function of the state. For a dict f, give f.get.")
        row = watched(rule_of(self))(x := self.read_state(x))
        value: Any = {y: read_number(f(y), f"f({y!r})") for y in [x, *row]}
        change: Number = sum(p * (value[y] - value[x]) for y, p in row.items())
        return change

    def markov_chain(self, *starts: State, stop: StateSet = None) -> "MarkovChain":
        """The states that the chain can reach from `starts`, as a `MarkovChain`.

        They are sorted if they can be, unless they were listed already.

        Args:
            *starts: Some states. A matrix, a coloring chain and a spin system know their states,
                and with no start they give them all.
            stop: The states to make absorbing.

        Raises:
            ValueError: If the states are too many to list, as they are if they never end.

        Examples:
            >>> from lecturelib import CountableChain
            >>> walk = CountableChain(lambda x: {x - 1: "1/2", x + 1: "1/2"})
            >>> walk.markov_chain(1, stop={0, 3}).hitting_probabilities(3)[1]
            Fraction(1, 3)
        """
        from lecturelib.finite import chain_of  # It is a kind of Chain, so it loads after this.

        if not (first := list(map(self.read_state, starts))):
            if (whole := self._whole()) is None:
                raise TypeError("This chain does not know its states. Give at least one state.")
            if stop is None:
                return chain_of(*whole)
            first = list(whole[0])
        absorbing = None if stop is None else self._set(stop, "stop", first[0])
        return chain_of(*self._listed(first, absorbing))

    if not TYPE_CHECKING:  # Or a type checker would accept any name.

        def __getattr__(self, name: str) -> Any:
            from lecturelib.finite import MarkovChain

            fault = f"{type(self).__name__!r} object has no attribute {name!r}"
            if not name.startswith("_") and hasattr(MarkovChain, name):
                start = "start" * (self.default_start is None)
                fault += f". If its states are finitely many, use .markov_chain({start}).{name}"
                fault += "".join(f". Or use .{own}" for own in dir(self) if own[:10] == name[:10])
            raise AttributeError(fault)

    # The rest works on any rows. The package's own kinds override it where they know a quicker way.

    def _row(self, x: Any) -> Row:
        if type(self).row is Chain.row:
            raise TypeError("A Chain needs rows. Write a subclass with a method row(self, x).")
        return read_row(self.row(x), "row({!r})", x)

    def _start(self, given: Any) -> Row:
        if (given is ... or given is None) and (default := self.default_start) is not None:
            given = default
        if given is ...:
            raise TypeError("This chain has no default start. Give a state or a distribution.")
        if not self._is_random(given):
            return {self.read_state(given): Fraction(1)}
        law: defaultdict[Any, Number] = defaultdict(Fraction)
        for x, p in read_law(given, "start").items():
            law[self.read_state(x)] += p
        return law

    def _is_random(self, start: Any) -> bool:
        return hasattr(start, "items")

    def _set(self, given: Any, name: str, example: Any) -> Any:
        return read_set(given, name, example, self.read_state)

    def _start_and_target(self, start: Any, target: Any) -> tuple[Row, Any]:
        if target is ...:
            raise TypeError("Give a start, and then a target. For the default start, give None.")
        return (law := self._start(start)), self._set(target, "target", next(iter(law)))

    def _distribution(self, t: int, start: Row) -> StateVector:
        # At each step, the mass on x sends the share P(x, y) of itself to y.
        states, masses = explore(watched(self._row, merged=start), start, t)
        places = np.flatnonzero((mass := last(masses)).possible)
        law = dict(zip([states[k] for k in places], mass.numbers(places).answers(), strict=True))
        return StateVector({x: law[x] for x in sorted_if_possible(law)})

    def _first_passage(self, start: Row, target: Any, horizon: int) -> Array:
        # The same, but what lands on a target is counted and goes no further.
        _, masses = explore(watched(self._row, target), start, horizon, target)
        return np.concatenate([mass.numbers(slice(-1, None)).answers() for mass in masses])

    def _walk(self, run: Run) -> walks.Walk:
        return walks.rule_walk(watched(self._row), run.uniforms())

    def _path(self, x: Any, run: Run) -> Array:
        walks.STEPS.check(run.steps, "This path", "Take fewer steps.")
        return run.path(walks.watched_walk(self._walk(run), self._row)(x))

    def _passage_times(self, sample: Sample, target: Any) -> Array:
        return sample.of_walk(walks.watched_walk(self._walk(sample), self._row, target), target)

    def _whole(self) -> tuple[States, Matrix] | None:
        """Every state and every move, if the chain knows them."""
        return None

    def _listed(self, starts: list[Any], stop: Any) -> tuple[States, Matrix]:
        return reachable(watched(self._row, stop or NOWHERE, merged=starts), starts, stop or ())


def rule_of(chain: Chain) -> Rule:
    """Its rows as plain dicts, for states that it has read already."""
    return lambda x: {native(y): p for y, p in chain._row(x).items()}


def known_states(chain: Chain) -> Iterable[Any]:
    """All its states, or none if it does not know them."""
    return (chain._whole() or [()])[0]
