"""A chain given by a rule instead of a matrix."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from contextlib import suppress
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lecturelib._arguments import Number, Seed, whole_number
from lecturelib._progress import batches
from lecturelib.countable import _sampling, _spreading
from lecturelib.countable._recurrence import Recurrence
from lecturelib.countable._rows import Row, read_law, read_row
from lecturelib.finite import StateVector
from lecturelib.finite._states import label_array


class CountableChain:
    """A Markov chain whose states need not be listed, so there may be infinitely many.

    The rule is called only at the states that a computation reaches, and each row is checked when
    it is read. An answer is exact if all those rows are; one float makes it floating point.

    Args:
        transitions: A function from a state to a dict `{next state: probability}`. A state is
            anything hashable. The function must give the same row whenever it gets the same state.

    Raises:
        TypeError: If `transitions` is not a function.

    Examples:
        The number of heads in a row, as a fair coin is tossed:

        >>> streak = CountableChain(lambda n: {n + 1: "1/2", 0: "1/2"})
        >>> streak.distribution(3, start=0)[2]
        Fraction(1, 8)
    """

    __slots__ = ("_transitions",)

    def __init__(self, transitions: Callable[[Any], Mapping[Any, Any]]) -> None:
        if not callable(transitions):
            raise TypeError(
                f"transitions is a {type(transitions).__name__}. Give a function from a state to "
                "{next state: probability}. For a table of probabilities, use MarkovChain."
            )
        self._transitions = transitions

    def __repr__(self) -> str:
        return f"CountableChain({getattr(self._transitions, '__name__', self._transitions)})"

    def distribution(self, t: int, start: Any) -> StateVector:
        """The distribution of $X_t$, over the states where the chain can be at time $t$.

        The states are sorted if they can be. Any other state has probability 0, so read it with
        `.get(state, 0)`.

        Args:
            t: The number of steps.
            start: A state, or a mapping from state to probability.

        Raises:
            ValueError: If a row is not a distribution, or the work is past a size limit.

        Examples:
            >>> walk = CountableChain(lambda x: {x - 1: "1/2", x + 1: "1/2"})
            >>> dict(walk.distribution(2, start=0))
            {-2: Fraction(1, 4), 0: Fraction(1, 2), 2: Fraction(1, 4)}
        """
        law = self._distribution(self._start(start), whole_number(t, "t"))
        with suppress(TypeError):
            law = {x: law[x] for x in sorted(law)}
        return StateVector(law)

    def simulate(
        self, steps: int, start: Any, *, rng: Seed = None, progress: bool = False
    ) -> NDArray[Any]:
        """A random path: the states at times 0 to `steps`, in a one-dimensional array.

        Args:
            steps: The number of steps.
            start: A state, or a mapping from state to probability from which to draw one.
            rng: A seed, or anything else that `numpy.random.default_rng` takes.
            progress: Whether to show a progress bar.

        Raises:
            ValueError: If a row is not a distribution, or the path is past the size limit.

        Examples:
            >>> walk = CountableChain(lambda x: {x - 1: "1/2", x + 1: "1/2"})
            >>> walk.simulate(6, start=0, rng=1).tolist()
            [0, 1, 2, 1, 2, 1, 0]
        """
        steps, law = whole_number(steps, "steps"), self._start(start)
        generator = np.random.default_rng(rng)
        return label_array(self._path(_sampling.draw(law, generator), steps, generator, progress))

    def first_passage(self, start: Any, target: Any, horizon: int) -> NDArray[Any]:
        r"""The array of $\Pr[T = t]$ for $t$ from 0 to `horizon`; it holds Fractions when exact.

        Here $T = \min\{t \ge 1 : X_t = \text{target}\}$, so entry 0 is always 0, and if the chain
        starts at the target then $T$ is the time of its first return. Books that count from
        $t = 0$ would have $T = 0$ there.

        Raises:
            ValueError: If a row is not a distribution, or the work is past a size limit.

        Examples:
            >>> walk = CountableChain(lambda x: {x - 1: "1/2", x + 1: "1/2"})
            >>> print(*walk.first_passage(0, 0, horizon=6))
            0 0 1/2 0 1/8 0 1/16
        """
        start, target = self._state(start, "start"), self._state(target, "target")
        return self._first_passage(start, target, whole_number(horizon, "horizon"))

    def passage_times(
        self,
        start: Any,
        target: Any,
        *,
        runs: int,
        horizon: int,
        rng: Seed = None,
        progress: bool = False,
    ) -> NDArray[np.float64]:
        r"""Independent simulated values of $T = \min\{t \ge 1 : X_t = \text{target}\}$.

        An entry `inf` means "not by the horizon". It does not mean "never": no simulation can
        show that.

        Args:
            start: The first state of every run.
            target: The state at which a run stops.
            runs: The number of runs.
            horizon: The number of steps after which a run is given up.
            rng: A seed, or anything else that `numpy.random.default_rng` takes.
            progress: Whether to show a progress bar.

        Raises:
            ValueError: If a row is not a distribution, or the work is past a size limit.

        Examples:
            >>> walk = CountableChain(lambda x: {x - 1: "1/2", x + 1: "1/2"})
            >>> walk.passage_times(0, 0, runs=5, horizon=10, rng=1).tolist()
            [6.0, 2.0, 2.0, 6.0, inf]
        """
        start, target = self._state(start, "start"), self._state(target, "target")
        runs, horizon = whole_number(runs, "runs"), whole_number(horizon, "horizon")
        _sampling.RUNS.check(runs, "This sample", "Take fewer.")
        _sampling.ALL_STEPS.check(
            runs * horizon, "At worst, this sample", "Take fewer runs or a shorter horizon."
        )
        passages = self._passages(start, target, horizon, np.random.default_rng(rng))
        times = np.empty(runs)
        for batch in batches(runs, progress, size=256, unit="run"):
            times[batch] = passages(len(batch))
        return times

    def classify(self) -> Recurrence:
        """Whether the chain is positive recurrent, null recurrent or transient.

        No program can tell this from an arbitrary rule, so here the answer is `"unknown"`.
        `BirthDeathChain` and `LatticeWalk` have theorems, and answer by them.

        Examples:
            >>> print(CountableChain(lambda x: {x - 1: "1/2", x + 1: "1/2"}).classify())
            unknown
        """
        return Recurrence.UNKNOWN

    # A family of chains overrides the methods below where it knows more.

    def _state(self, given: Any, name: str) -> Any:
        try:
            hash(given)
        except TypeError:
            raise TypeError(
                f"{name} is {given!r}, which cannot be a state. Give something hashable, such as "
                "a number, a string or a tuple."
            ) from None
        # A state taken from a simulated path is a NumPy integer, which the rule could overflow.
        return given.item() if isinstance(given, np.integer | np.str_) else given

    def _start(self, given: Any) -> Row:
        if not hasattr(given, "items"):
            return {self._state(given, "start"): Fraction(1)}
        law: defaultdict[Any, Number] = defaultdict(Fraction)
        for x, p in read_law(given, "start").items():
            law[self._state(x, "a state in start")] += p
        return law

    def _row(self, x: Any) -> Row:
        return read_row(self._transitions, x)

    def _walk(self) -> _sampling.Walk:
        return _sampling.rule_walk(self._row)

    def _distribution(self, start: Row, t: int) -> dict[Any, Number]:
        return _spreading.distribution(self._row, start, t)

    def _path(self, start: Any, steps: int, rng: np.random.Generator, progress: bool) -> list[Any]:
        return _sampling.path(self._walk(), start, steps, rng, progress)

    def _first_passage(self, start: Any, target: Any, horizon: int) -> NDArray[Any]:
        return _spreading.first_passage(self._row, start, target, horizon)

    def _passages(
        self, start: Any, target: Any, horizon: int, rng: np.random.Generator
    ) -> _sampling.Passages:
        return _sampling.passages(self._walk(), start, target, horizon, rng)
