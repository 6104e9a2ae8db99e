"""Chains on 0, 1, 2, ... that move by at most one state a step."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Any

import numpy as np

from lecturelib._arguments import Number, whole_number
from lecturelib._limits import Limit
from lecturelib.countable import _hitting, _rates
from lecturelib.countable._chain import CountableChain
from lecturelib.countable._recurrence import Recurrence
from lecturelib.countable._rows import Row
from lecturelib.countable._sampling import Walk
from lecturelib.finite import MarkovChain
from lecturelib.finite._display import table_tex, table_text

TRUNCATED = Limit(1_000_000, "states")


class BirthDeathChain(CountableChain):
    """A chain on 0, 1, 2, ... that goes up by one, goes down by one or stays put.

    Both sequences start at state 0, and the last value of each repeats forever, so they may
    differ in length. The rest of the probability stays put, and so does `down[0]`. Zeros are
    allowed. The answers come from closed forms, with no truncation.

    Args:
        up: `up[i]` is the probability of a step from `i` to `i + 1`.
        down: `down[i]` is the probability of a step from `i` to `i - 1`.

    Raises:
        ValueError: If a value is not a probability, or `up[i] + down[i]` is more than 1.
        TypeError: If `up` or `down` is not a sequence of numbers.

    Examples:
        A queue with two servers, of which one is idle while there is only one customer:

        >>> queue = BirthDeathChain(up=["1/4"], down=[0, "1/4", "1/2"])
        >>> print(queue)
               0    1    2    3    4  ...
        0    3/4  1/4    0    0    0  ...
        1    1/4  1/2  1/4    0    0  ...
        2      0  1/2  1/4  1/4    0  ...
        3      0    0  1/2  1/4  1/4  ...
        4      0    0    0  1/2  1/4  ...
        ...  ...  ...  ...  ...  ...  ...
        >>> print(queue.classify())
        positive recurrent
        >>> queue.stationary_probability(0)
        Fraction(1, 3)
    """

    __slots__ = ("_rates",)

    def __init__(self, up: Iterable[Any], down: Iterable[Any]) -> None:
        self._rates = _rates.read_rates(up, down)

    def __repr__(self) -> str:
        up, down = self._written(self._rates.up), self._written(self._rates.down)
        return f"BirthDeathChain(up=[{up}], down=[{down}])"

    def __str__(self) -> str:
        return table_text(range(10), self._entry, self._corner())

    def _repr_latex_(self) -> str:
        return table_tex(range(10), self._entry, self._corner())

    def classify(self) -> Recurrence:
        """Whether the states are positive recurrent, null recurrent or transient.

        If no step has probability 0, the last values decide: the chain is positive recurrent,
        null recurrent or transient as `up[-1]` is less than, equal to or more than `down[-1]`.

        Raises:
            ValueError: If zeros split the chain into classes of different kinds.

        Examples:
            >>> print(BirthDeathChain(up=["1/2", "1/3"], down=["1/3"]).classify())
            null recurrent
        """
        kinds = _rates.kinds(self._rates)
        for i, kind in enumerate(kinds):
            if kind != kinds[0]:
                raise ValueError(
                    f"The chain is reducible, and has no one kind: state 0 is {kinds[0]} and "
                    f"state {i} is {kind}. Ask about one state with .hitting_probability(i, i) "
                    "and .mean_hitting_time(i, i), or keep the first n states with .truncate(n)."
                )
        return kinds[0]

    def stationary_probability(self, i: int) -> Number:
        r"""The probability $\pi(i)$ of state $i$ under the stationary distribution.

        Raises:
            ValueError: If the chain has no stationary distribution or more than one, or the
                exact answer has too many digits.

        Examples:
            >>> queue = BirthDeathChain(up=["1/4"], down=["1/2"])
            >>> print(*(queue.stationary_probability(i) for i in range(4)))
            1/2 1/4 1/8 1/16
        """
        i = self._state(i, "i")
        recurrent = _rates.recurrent_classes(self._rates)
        positive = [c for c in recurrent if c.kind is Recurrence.POSITIVE_RECURRENT]
        if not positive:
            kind = "null recurrent" if recurrent else "transient"
            raise ValueError(
                f"The chain has no stationary distribution: it ends up among {kind} states, as "
                "far from 0 it goes up at least as often as down. For a given time t, use "
                ".distribution."
            )
        if len(positive) > 1:
            raise ValueError(
                "The chain has more than one stationary distribution: each of the closed classes "
                f"{positive[0]} and {positive[1]} has its own. For the one on the class of i, "
                "use 1 / .mean_hitting_time(i, i)."
            )
        return _hitting.evaluate(_hitting.stationary_probability, self._rates, i)

    def hitting_probability(self, i: int, j: int) -> Number:
        r"""The probability $P_i[T_j < \infty]$, where $T_j = \min\{t \ge 1 : X_t = j\}$.

        For $i = j$ this is the probability of a return. Books that count from $t = 0$ have 1.

        Raises:
            ValueError: If the exact answer has too many digits.

        Examples:
            >>> chain = BirthDeathChain(up=["2/3"], down=["1/3"])
            >>> print(chain.hitting_probability(3, 0), chain.hitting_probability(0, 0))
            1/8 2/3
        """
        states = self._state(i, "i"), self._state(j, "j")
        return _hitting.evaluate(_hitting.hitting_probability, self._rates, *states)

    def mean_hitting_time(self, i: int, j: int) -> Number:
        r"""The mean $E_i T_j$, where $T_j = \min\{t \ge 1 : X_t = j\}$. It may be `math.inf`.

        For $i = j$ this is the mean return time. Books that count from $t = 0$ have 0.

        Raises:
            ValueError: If the exact answer has too many digits.

        Warns:
            RuntimeWarning: If a finite mean is too large for a float, and so appears as `inf`.

        Examples:
            >>> queue = BirthDeathChain(up=["1/4"], down=["1/2"])
            >>> print(queue.mean_hitting_time(3, 0), queue.mean_hitting_time(0, 0))
            12 2
        """
        states = self._state(i, "i"), self._state(j, "j")
        return _hitting.evaluate(_hitting.mean_hitting_time, self._rates, *states)

    def expected_visits(self, i: int) -> Number:
        """The mean number of visits to $i$ from $i$, counting the one at time 0.

        It is `math.inf` exactly when $i$ is recurrent.

        Raises:
            ValueError: If the exact answer has too many digits.

        Warns:
            RuntimeWarning: If a finite mean is too large for a float, and so appears as `inf`.

        Examples:
            >>> print(BirthDeathChain(up=["2/3"], down=["1/3"]).expected_visits(0))
            3
        """
        i = self._state(i, "i")
        return _hitting.evaluate(_hitting.expected_visits, self._rates, i)

    def truncate(self, n: int) -> MarkovChain:
        """The finite chain on 0 to `n - 1`, in which the step up from the last state stays put.

        A finite chain always has a stationary distribution, even if this chain has none.

        Raises:
            ValueError: If `n` is less than 1 or past the size limit.

        Examples:
            >>> finite = BirthDeathChain(up=["2/3"], down=["1/3"]).truncate(3)
            >>> print(*finite.stationary().values())
            1/7 2/7 4/7
        """
        n = whole_number(n, "n", least=1)
        TRUNCATED.check(n, "This truncation", "The chain's own methods need no truncation.")
        rows = {i: dict(self._row(i)) for i in range(n)}
        top = rows[n - 1]
        if n in top:
            top[n - 1] = top.get(n - 1, 0) + top.pop(n)
        return MarkovChain(rows, states=range(n))

    def _corner(self) -> list[int | None]:
        """The states to print, with None for all the rest."""
        return [*range(min(max(self._rates.last + 2, 5), 10)), None]

    def _entry(self, i: int, j: int) -> Number:
        return self._row(i).get(j, 0)

    def _written(self, probabilities: Iterable[Fraction]) -> str:
        words = [f"'{p}'" if self._rates.is_exact else str(float(p)) for p in probabilities]
        while words[-2:-1] == words[-1:]:
            words.pop()
        return ", ".join(words if len(words) <= 6 else [*words[:4], "...", words[-1]])

    def _state(self, given: Any, name: str) -> int:
        return whole_number(given, name)

    def _start(self, given: Any) -> Row:
        in_order = isinstance(given, list) or (isinstance(given, np.ndarray) and given.ndim)
        return super()._start(dict(enumerate(given)) if in_order else given)

    def _row(self, x: int) -> Row:
        return {x + k: p for k, p in self._rates.moves[min(x, self._rates.last)].items()}

    def _walk(self) -> Walk:
        return _rates.birth_death_walk(self._rates)
