"""The simplest birth-death chain, which already shows all three kinds of recurrence."""

from fractions import Fraction
from typing import Any

from lecturelib._arguments import number
from lecturelib.countable import _rates
from lecturelib.countable._birth_death import BirthDeathChain


class ReflectingWalk(BirthDeathChain):
    """The walk on 0, 1, 2, ... that goes up with probability $p$ and down with $1 - p$.

    At 0 it stays put instead of going down. It has every method of `BirthDeathChain`.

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

    __slots__ = ()

    def __init__(self, p: Any) -> None:
        given = number(p, "p")
        if not 0 < given < 1:
            raise ValueError(
                f"p is {p}. Give a probability strictly between 0 and 1. For a walk that goes "
                "only one way, use BirthDeathChain."
            )
        up = Fraction(given)  # In floats, 1 - p would be rounded.
        self._rates = _rates.rates_of(
            [(up, Fraction(0)), (up, 1 - up)], isinstance(given, Fraction)
        )

    def __repr__(self) -> str:
        return f"ReflectingWalk({self._written(self._rates.up)})"
