"""The walk on ℕ: up with probability $p$, and down with $1 - p$, or at 0 staying put.

It is the simplest birth-death chain, and already shows all three kinds of recurrence.
"""

from fractions import Fraction

import numpy as np

from lecturelib._core.data import Number, Numbers
from lecturelib._core.reading import read_count, read_number
from lecturelib.countable._birth_death import BirthDeathChain
from lecturelib.countable._chain import Recurrence
from lecturelib.countable._rates import Rates, is_same
from lecturelib.inputs import Real


class ReflectingWalk(BirthDeathChain):
    """The walk on 0, 1, 2, ... that goes up with probability $p$ and down with $1 - p$.

    At 0 it stays put instead of going down. It has every method of `BirthDeathChain`. A float that
    is 1/2 but for rounding counts as 1/2.

    Raises:
        ValueError: If `p` is not strictly between 0 and 1.

    Examples:
        >>> for p in "1/3", "1/2", "2/3":
        ...     walk = ReflectingWalk(p)
        ...     print(walk.hitting_probability(0, 0), walk.mean_hitting_time(0, 0), walk.classify())
        1 2 positive recurrent
        1 inf null recurrent
        2/3 inf transient
    """

    def __init__(self, p: Real) -> None:
        given = read_number(p, "p")
        if not 0 < given < 1:
            fault = f"p is {p}. Give a probability strictly between 0 and 1."
            raise ValueError(f"{fault} For a walk that goes only one way, use BirthDeathChain.")
        eps = float(np.finfo(type(p) if isinstance(p, np.floating) else float).eps)
        up = 0.5 if isinstance(given, float) and is_same(given, 1 - given, eps) else given
        table, self._p = Numbers.of([0, 1 - up, 1 - up, 0, up, up]).array, Fraction(up)
        self._rates = Rates(table.reshape(3, 2), self._p, 1 - self._p)  # With no rounding.

    def __repr__(self) -> str:
        return f"ReflectingWalk({self._written(self._rates.up)})"

    def classify(self) -> Recurrence:
        """Positive recurrent, null recurrent or transient as $p$ is below, at or above 1/2.

        Examples:
            >>> print(ReflectingWalk(0.5).classify())
            null recurrent
        """
        if self._p == Fraction(1, 2):
            return Recurrence.NULL_RECURRENT
        return Recurrence.POSITIVE_RECURRENT if self._p < Fraction(1, 2) else Recurrence.TRANSIENT

    def stationary_probability(self, i: int) -> Number:
        r"""$\pi(i) = (1 - \rho) \rho^i$, where $\rho = p/(1-p)$.

        Raises:
            ValueError: If $p \ge 1/2$, or the exact answer has too many digits.

        Examples:
            >>> print(*(ReflectingWalk("1/3").stationary_probability(i) for i in range(4)))
            1/2 1/4 1/8 1/16
        """
        rates, i, rho = self._rates, read_count(i, "i"), self._p / (1 - self._p)
        if rho >= 1:
            raise self._no_stationary_distribution(self.classify())
        return rates.answer(rates.value(1 - rho) * rates.power(rho, i))

    def hitting_probability(self, i: int, j: int) -> Number:
        r"""The probability $P_i[T_j < \infty]$, where $T_j = \min\{t \ge 1 : X_t = j\}$.

        From above, it is $\min\{1, \theta^{i-j}\}$ with $\theta = (1-p)/p$. From below, it is 1.
        For $i = j$ it is the probability of a return.

        Raises:
            ValueError: If the exact answer has too many digits.

        Examples:
            >>> print(*(ReflectingWalk("2/3").hitting_probability(i, 0) for i in range(4)))
            2/3 1/2 1/4 1/8
        """
        rates, i, j, p = self._rates, read_count(i, "i"), read_count(j, "j"), self._p
        theta = (1 - p) / p
        if i < j or theta >= 1:
            return rates.answer(rates.value(1))
        if i == j:  # After a step down it surely returns. After a step up, with probability θ.
            return rates.answer(rates.value((1 - p) + p * theta))
        return rates.answer(rates.power(theta, i - j))
