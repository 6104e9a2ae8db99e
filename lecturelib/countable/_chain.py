"""A chain given by a rule instead of a matrix."""

from collections.abc import Callable
from enum import StrEnum
from typing import Any

from lecturelib._core.reading import Row, read_row
from lecturelib.chain import Chain
from lecturelib.inputs import NextStates


class Recurrence(StrEnum):
    """Whether a chain comes back to where it started, and how soon. Each member is a string.

    Attributes:
        POSITIVE_RECURRENT: The chain surely returns, and the mean return time is finite.
        NULL_RECURRENT: The chain surely returns, but the mean return time is infinite.
        TRANSIENT: With positive probability the chain never returns.
        UNKNOWN: The package has no theorem for this chain.

    Examples:
        >>> from lecturelib import ReflectingWalk
        >>> kind = ReflectingWalk("2/3").classify()
        >>> print(kind)
        transient
        >>> kind is Recurrence.TRANSIENT, kind == "transient"
        (True, True)
    """

    POSITIVE_RECURRENT = "positive recurrent"
    NULL_RECURRENT = "null recurrent"
    TRANSIENT = "transient"
    UNKNOWN = "unknown"


class CountableChain(Chain):
    """A Markov chain whose states need not be listed, so there may be infinitely many.

    The rule is called only at the states that a computation reaches, and each row is checked when
    it is read. An answer is exact if all those rows are; one float makes it floating point.

    Args:
        transitions: A function from a state to a dict `{next state: probability}`. Where two
            moves may lead to one state, give a list of pairs `(next state, probability)`, which
            add up. A row is finite. A state is anything hashable. The function must draw nothing
            at random: a call asks for its first rows several times.

    Raises:
        TypeError: If `transitions` is not a function.

    Examples:
        The number of heads in a row, as a fair coin is tossed:

        >>> streak = CountableChain(lambda n: {n + 1: "1/2", 0: "1/2"})
        >>> streak.distribution(3, start=0)[2]
        Fraction(1, 8)
    """

    def __init__(self, transitions: Callable[[Any], NextStates]) -> None:
        if not callable(transitions):
            fault = f"transitions is a {type(transitions).__name__}."
            remedy = "Give a function from x to {next state: probability}."
            raise TypeError(f"{fault} {remedy} For a table, use MarkovChain.")
        self._transitions = transitions

    def __repr__(self) -> str:
        return f"CountableChain({getattr(self._transitions, '__name__', self._transitions)})"

    def classify(self) -> Recurrence:
        """Whether the chain is positive recurrent, null recurrent or transient.

        No program can tell this from an arbitrary rule, so here the answer is `"unknown"`.
        `BirthDeathChain` and `LatticeWalk` have theorems, and answer by them.

        Examples:
            >>> print(CountableChain(lambda x: {x - 1: "1/2", x + 1: "1/2"}).classify())
            unknown
        """
        return Recurrence.UNKNOWN

    def _row(self, x: Any) -> Row:
        return read_row(self._transitions(x), "transitions({!r})", x)
