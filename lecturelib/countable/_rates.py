"""The up and down probabilities of a birth-death chain, and the classes that they make."""

import math
import warnings
from bisect import bisect
from collections.abc import Iterable, Iterator, Mapping, Set
from fractions import Fraction
from itertools import islice
from typing import Any, NamedTuple

import numpy as np

from lecturelib._arguments import Number, number
from lecturelib._limits import Limit
from lecturelib.countable._recurrence import Recurrence
from lecturelib.countable._rows import Row
from lecturelib.countable._sampling import Walk, intervals
from lecturelib.finite._checking import RESIDUE
from lecturelib.finite._reading import rounding_of

LISTED = Limit(100_000, "values")


class Rates(NamedTuple):
    """The probabilities from states 0..last, where last >= 1. Every later state is like the last.

    A float is kept as the fraction that it equals, so that no comparison depends on rounding.
    """

    up: tuple[Fraction, ...]
    down: tuple[Fraction, ...]  # down[0] is 0.
    moves: tuple[Row, ...]  # The distribution of the change of state: -1, 0 or 1.
    is_exact: bool

    @property
    def last(self) -> int:
        return len(self.up) - 1


class RecurrentClass(NamedTuple):
    """The states from `low` to `high`, both included."""

    low: int
    high: float  # inf for a class with no top.
    kind: Recurrence

    def __str__(self) -> str:
        if self.high == math.inf:
            return f"{{{self.low}, {self.low + 1}, ...}}"
        return f"{{{self.low}}}" if self.low == self.high else f"{{{self.low}, ..., {self.high}}}"


def read_rates(up: Any, down: Any) -> Rates:
    """Check two sequences, and extend both to the same length."""
    given = _listed(up, "up"), _listed(down, "down")
    ups, downs = _probabilities(given[0], "up"), _probabilities(given[1], "down")
    exact = not any(isinstance(p, float) for p in ups + downs)
    if not exact:
        ups, downs = [float(p) for p in ups], [float(p) for p in downs]
    types = set(map(type, given[0] + given[1]))
    eps = max(float(np.finfo(t).eps) for t in (float, *types) if issubclass(t, float | np.floating))
    # A sum may pass 1 by as much as a matrix row may. A shortfall is a chance of staying put,
    # unless it is only the last place: 0.7 and 0.3 leave none.
    least, most = (1, 1) if exact else (1 - Fraction(2 * eps), 1 + Fraction(rounding_of(types)))
    rows = []
    for i in range(max(len(ups), len(downs), 2)):
        p, q = Fraction(ups[min(i, len(ups) - 1)]), Fraction(downs[min(i, len(downs) - 1)])
        if (total := p + q) > most:
            raise ValueError(
                f"At state {i}, up and down sum to {total if exact else float(total)}, "
                "which is more than 1. Lower one" + ("." if i else ": down[0] may always be 0.")
            )
        if total >= least:
            p, q = p / total, q / total
        rows.append((p, q if i else Fraction(0)))
    if not exact and 0 < abs(p - q) <= 4 * eps * max(p, q):
        warnings.warn(
            f"The last values of up and down, {ups[-1]!r} and {downs[-1]!r}, differ only by "
            "rounding, yet that decides whether the chain is recurrent. Give them as fractions.",
            RuntimeWarning,
            stacklevel=3,
        )
    return rates_of(rows, exact)


def rates_of(rows: list[tuple[Fraction, Fraction]], exact: bool) -> Rates:
    """Rates from the pairs (up, down), which are known to be valid."""
    laws = ({-1: q, 0: 1 - p - q, 1: p} for p, q in rows)
    moves = tuple({k: p if exact else float(p) for k, p in law.items() if p} for law in laws)
    up, down = zip(*rows, strict=True)
    return Rates(up, down, moves, exact)


def _listed(given: Any, name: str) -> list[Any]:
    shuffled = hasattr(given, "keys") and list(given.keys()) != list(range(len(given)))  # A Series.
    if callable(given) or isinstance(given, Mapping | Set) or shuffled:
        raise TypeError(
            f"{name} is a {type(given).__name__}. Give a list of probabilities from state 0 on; "
            "its last value repeats forever. For a formula in the state, use CountableChain."
        )
    if isinstance(given, str) or not np.iterable(given):
        return [given]
    values = list(islice(given, LISTED.most + 1))
    LISTED.check(len(values), f"So far, {name}", "List fewer, or give a rule to CountableChain.")
    if not values:
        raise ValueError(f"{name} is empty. Give at least one probability.")
    return values


def _probabilities(values: Iterable[Any], name: str) -> list[Number]:
    numbers = [number(p, f"{name}[{i}]") for i, p in enumerate(values)]
    for i, p in enumerate(numbers):
        if not (RESIDUE if isinstance(p, float) else 0) <= p <= 1:
            raise ValueError(f"{name}[{i}] is {p}. Give a probability, from 0 to 1.")
    return [0.0 if p < 0 else p for p in numbers]


def recurrent_classes(rates: Rates) -> list[RecurrentClass]:
    """The recurrent classes that start at last + 1 or below; later states only repeat the pattern.

    A closed class runs from a state that cannot go down to the next that cannot go up. If there is
    no such top, the drift in the constant part decides.
    """
    classes = []
    low = None
    for i in range(rates.last + 2):
        up, down = rates.up[min(i, rates.last)], rates.down[min(i, rates.last)]
        if not down:
            low = i
        if not up and low is not None:
            classes.append(RecurrentClass(low, i, Recurrence.POSITIVE_RECURRENT))
            low = None
    if low is not None and up <= down:
        kind = Recurrence.NULL_RECURRENT if up == down else Recurrence.POSITIVE_RECURRENT
        classes.append(RecurrentClass(low, math.inf, kind))
    return classes


def kinds(rates: Rates) -> list[Recurrence]:
    """The kind of each state from 0 to last + 1. Every later state is like the last of these."""
    kind_of = [Recurrence.TRANSIENT] * (rates.last + 2)
    for low, high, kind in recurrent_classes(rates):
        for i in range(low, int(min(high, rates.last + 1)) + 1):
            kind_of[i] = kind
    return kind_of


def birth_death_walk(rates: Rates) -> Walk:
    """The walk of these rates, which needs no new row however far it goes."""
    table, last = [intervals(moves) for moves in rates.moves], rates.last

    def walk(x: int, draws: Iterator[float]) -> Iterator[int]:
        for u in draws:
            moves, cuts = table[x if x < last else last]
            x += moves[bisect(cuts, u)]
            yield x

    return walk
