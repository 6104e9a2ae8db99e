"""Chains on 0, 1, 2, ... that move by at most one state a step.

To get from i to j the chain must pass every state between. So each answer is a sum over single
steps, and each term follows from the one before.
"""

import math
from collections.abc import Iterable
from functools import partial
from typing import Any, Literal

import numpy as np

from lecturelib._core.data import LISTED, OPERATIONS, Array, Matrix, Number, Numbers, States
from lecturelib._core.data.display import matrix_tex, matrix_text
from lecturelib._core.data.numbers import answer
from lecturelib._core.linalg.powers import along_a_line
from lecturelib._core.reading import Row, Run, in_order, read_count
from lecturelib._core.reading.distributions import is_row
from lecturelib._core.sampling import walks
from lecturelib.countable._chain import CountableChain, Recurrence
from lecturelib.countable._rates import Rates, Value, read_rates
from lecturelib.finite import MarkovChain, chain_of
from lecturelib.inputs import Real
from lecturelib.vector import StateVector


class BirthDeathChain(CountableChain):
    """A chain on 0, 1, 2, ... that goes up by one, goes down by one or stays put.

    Both sequences start at state 0, and the last value of each repeats forever, so they may
    differ in length. The rest of the probability stays put. Zeros are allowed. There is no step
    down from 0, so `down[0]` is 0, or stands for a wall that turns the step back: it equals
    `down[1]` or `1 - up[0]`. Floats that differ only by rounding count as equal. The answers come
    from closed forms, with no truncation.

    Args:
        up: `up[i]` is the probability of a step from `i` to `i + 1`.
        down: `down[i]` is the probability of a step from `i` to `i - 1`.

    Raises:
        ValueError: If a value is not a probability, `up[i] + down[i]` is more than 1, or `down`
            seems to start at state 1.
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

    def __init__(self, up: Real | Iterable[Real], down: Real | Iterable[Real]) -> None:
        self._rates = read_rates(up, down)

    def __repr__(self) -> str:
        up, down = self._written(self._rates.up), self._written(self._rates.down)
        return f"BirthDeathChain(up=[{up}], down=[{down}])"

    def __str__(self) -> str:
        return matrix_text(range(10), self._entry, self._corner())

    def _repr_latex_(self) -> str:
        return matrix_tex(range(10), self._entry, self._corner())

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
        n = self._rates.last + 2  # Later states are like the last of these.
        kinds = [Recurrence.TRANSIENT] * n
        for low, high, kind in _recurrent_classes(self._rates):
            stop = int(min(high + 1, n))
            kinds[low:stop] = [kind] * (stop - low)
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
        i = read_count(i, "i")
        recurrent = _recurrent_classes(self._rates)
        positive = [low for low, _, kind in recurrent if kind is Recurrence.POSITIVE_RECURRENT]
        if not positive:
            raise self._no_stationary_distribution("null recurrent" if recurrent else "transient")
        if len(positive) > 1:
            raise ValueError(
                f"The chain has more than one stationary distribution: {positive[0]} and "
                f"{positive[1]} are in different closed classes. For the one on the class of i, "
                "use 1 / .mean_hitting_time(i, i)."
            )
        time = _mean_time(self._rates, i, i)  # By Kac's formula, π(i) is 1 over this.
        return self._rates.answer(self._rates.value(0) if time is math.inf else 1 / time)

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
        rates, i, j = self._rates, read_count(i, "i"), read_count(j, "j")
        if i != j:
            return rates.answer(_hit_and_miss(rates, i, j)[0])
        return rates.answer(sum(p * _hit_and_miss(rates, k, i)[0] for k, p in rates.first_steps(i)))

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
        return self._rates.answer(_mean_time(self._rates, read_count(i, "i"), read_count(j, "j")))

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
        rates, i = self._rates, read_count(i, "i")
        escape = sum(p * _hit_and_miss(rates, k, i)[1] for k, p in rates.first_steps(i))
        return rates.answer(1 / escape) if escape else math.inf  # The mean of a geometric law.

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
        n = read_count(n, "n", least=1)
        remedy = "The chain's own methods need no truncation."
        LISTED.per(1, "states").check(n, "This truncation", remedy)
        x, chances = np.arange(n).repeat(3), Numbers(self._rates.columns(0, n).T.ravel())
        y = (x + np.tile([-1, 0, 1], n)).clip(0, n - 1)
        return chain_of(States(range(n)), Matrix.of(n, x, y, chances).only())

    def _no_stationary_distribution(self, kind: str) -> ValueError:
        return ValueError(
            f"The chain has no stationary distribution: it ends up among {kind} states, as far "
            "from 0 it goes up at least as often as down. For a given time t, use .distribution."
        )

    def _corner(self) -> list[int | None]:
        """The states to print, with None for all the rest."""
        return [*range(min(max(self._rates.last + 2, 5), 10)), None]

    def _entry(self, i: int, j: int) -> Number:
        return self._row(i).get(j, 0)

    def _written(self, probabilities: Array) -> str:
        words = [f"'{p}'" if self._rates.is_exact else str(float(p)) for p in probabilities]
        while words[-2:-1] == words[-1:]:
            words.pop()
        return ", ".join(words if len(words) <= 6 else [*words[:4], "...", words[-1]])

    def read_state(self, x: object) -> int:
        return read_count(x, "The state")

    def _start(self, given: Any) -> Row:
        unlabeled = is_row(given) and not hasattr(given, "items")
        return super()._start(dict(enumerate(in_order(given, "start"))) if unlabeled else given)

    def _row(self, x: int) -> Row:
        chances = self._rates.table[:, min(x, self._rates.last)].tolist()
        return {x + k - 1: answer(p) for k, p in enumerate(chances) if p}

    def _distribution(self, t: int, start: Row) -> StateVector:
        low = max(min(start) - t, 0)
        n = max(start) + t + 1 - low  # The states within reach.
        if self._rates.is_exact or n * max(t, 200_000) > OPERATIONS.most:
            return super()._distribution(t, start)
        chances, mu = self._rates.columns(low, n), np.zeros(n)
        mu[[x - low for x in start]] = list(start.values())
        law, possible = along_a_line(chances, mu, t), along_a_line(chances > 0, mu > 0, t)
        return StateVector({low + k: law[k] for k in np.flatnonzero(possible).tolist()})

    def _walk(self, run: Run) -> walks.Walk:
        down, stay, up = (Numbers(row).floats() for row in self._rates.table)
        # The last outcome takes all the rest, whatever the rounding.
        cuts = np.where(stay + up > 0, down, 1), np.where(up > 0, down + stay, 1)
        return partial(walks.birth_death_walk, cuts[0].tolist(), cuts[1].tolist(), run.uniforms())


def _hit_and_miss(rates: Rates, i: int, j: int) -> tuple[Value, Value]:
    """The chances of ever being at j, time 0 included, and of never.

    As in gambler's ruin, the odds are the resistance behind i to that ahead of it. From one edge to
    the next nearer j, the resistance is multiplied by away / toward.
    """
    zero, one, p, q = rates.value(0), rates.value(1), rates.p, rates.q
    far, end = _behind(rates, i, j)
    if not rates.along(i, j)[0].all():
        return zero, one
    if i == j or end == "wall" or (end == "open" and p <= q):
        return one, zero
    farthest = rates.value(p / (p - q)) if end == "open" else one  # A geometric series.
    term, back = rates.sweep(far, i, one, cost=0)
    _, front = rates.sweep(i, j, term, cost=0)
    return (farthest + back) / (farthest + back + front), front / (farthest + back + front)


def _mean_time(rates: Rates, i: int, j: int) -> Value:
    """The sum of the mean times to get one state nearer j.

    Each is (1 + away * the one before) / toward, by conditioning on the first step.
    """
    if i == j:
        times = [(p, _mean_time(rates, k, i)) for k, p in rates.first_steps(i) if k != i]
        if any(time is math.inf for _, time in times):
            return math.inf
        return sum((p * time for p, time in times), rates.value(1))
    p, q, (far, end) = rates.p, rates.q, _behind(rates, i, j)
    if not rates.along(i, j)[0].all() or end == "trap" or (end == "open" and p >= q):
        return math.inf
    # Where the rates are constant, a step down takes 1 / (q - p) on average. At a wall the term
    # before the first is multiplied by 0, so any value will do.
    term, _ = rates.sweep(far, i, rates.value(1 / (q - p) if end == "open" else 0), cost=1)
    return rates.sweep(i, j, term, cost=1)[1]


def _behind(rates: Rates, i: int, j: int) -> tuple[int, Literal["wall", "trap", "open"]]:
    """The farthest state that matters if the chain walks away from j, and what lies past it.

    At a wall it can go no further. From a trap it cannot come back. Or the way is open forever.
    """
    if not (rates.down if i < j else rates.up)[min(i, rates.last)]:
        return i, "wall"
    far, step = (0, 1) if i < j else (max(i + 1, rates.last), -1)
    toward, away = rates.along(far, i)
    for k in np.flatnonzero((toward == 0) | (away == 0))[-1:].tolist():
        return (far + step * k, "wall") if toward[k] else (far + step * (k + 1), "trap")
    return far, "open"


def _recurrent_classes(rates: Rates) -> list[tuple[int, float, Recurrence]]:
    """The lowest state, highest state and kind of those that start at last + 1 or below.

    A closed class runs from a state that cannot go down to the next that cannot go up. If there is
    no such top, the drift in the constant part decides. Later states only repeat the pattern.
    """
    classes: list[tuple[int, float, Recurrence]] = []
    low, p, q = None, rates.p, rates.q
    for i, (down, _, up) in enumerate(rates.columns(0, rates.last + 2).T.tolist()):
        low = low if down else i
        if not up and low is not None:
            classes.append((low, i, Recurrence.POSITIVE_RECURRENT))
            low = None
    if low is not None and p <= q:
        kind = Recurrence.NULL_RECURRENT if p == q else Recurrence.POSITIVE_RECURRENT
        classes.append((low, math.inf, kind))
    return classes
