"""The up and down probabilities of a birth-death chain, and sums along its states.

Exact chains compute with FLINT's fractions. Floating-point chains use long floats, which neither
overflow nor underflow, and have digits to spare for the subtractions in a geometric sum.
"""

import math
import sys
from collections.abc import Mapping, Set
from fractions import Fraction
from itertools import islice
from typing import Any

import numpy as np
from flint import fmpq

from lecturelib._core.data import DIGITS, LISTED, OPERATIONS, ROUNDING, Array, Number, Numbers
from lecturelib._core.data.budgets import FRACTION
from lecturelib._core.data.numbers import answer, long_floats, warn_of_overflow
from lecturelib._core.linalg.sparse_elimination import recurrence
from lecturelib._core.reading import RESIDUE, read_numbers

Value = Any  # A fraction of FLINT's or a long float, as the chain is exact or not; or math.inf.

_VALUES = LISTED.per(10, "values")
_RATES = "If these are rates, divide them all by the largest up[i] + down[i]: π stays the same."
_USE_FLOATS = "Give the probabilities as floats."


class Rates:
    """The chances of -1, 0 and +1 from states 0..last, where last >= 1. Later ones are like it.

    There p and q, the chances of +1 and -1, are also kept as fractions, for their long powers.
    """

    def __init__(self, table: Array, p: Fraction, q: Fraction) -> None:
        self.table, self.down, self.up, self.p, self.q = table, table[0], table[2], p, q
        self.is_exact, self.last = table.dtype == object, table.shape[1] - 1

    def columns(self, low: int, n: int) -> Array:
        """The table for n states from `low` on."""
        return self.table.take(np.arange(n) + min(low, self.last), axis=1, mode="clip")

    def value(self, p: Number) -> Value:
        above, below = p.as_integer_ratio()
        return fmpq(above, below) if self.is_exact else long_floats().mpf(above) / below

    def answer(self, value: Value) -> Number:
        """A Fraction, a float or inf."""
        if (result := answer(value)) == math.inf and value is not math.inf:
            warn_of_overflow(long_floats().log10(value))
        return result

    def first_steps(self, i: int) -> list[tuple[int, Value]]:
        """The states after i, and their probabilities."""
        row = [self.value(1) * r for r in self.table[:, min(i, self.last)].tolist()]
        return [(i + k - 1, r / sum(row)) for k, r in enumerate(row) if r]

    def along(self, i: int, j: int) -> tuple[Array, Array]:
        """The chances toward j and away, at the states from i to just before j, up to `last`."""
        low, stop = (i, j) if i < j else (j + 1, i + 1)
        states = slice(min(low, self.last), min(stop, self.last + 1)) if i != j else slice(0)
        down, _, up = self.table[:, states]
        return (up, down) if i < j else (down[::-1], up[::-1])

    def sweep(self, i: int, j: int, term: Value, cost: int) -> tuple[Value, Value]:
        """Put term = (cost + away * term) / toward at each state from i to just before j.

        Gives the last and their sum.
        """
        if i < j:
            middle = min(max(i, self.last), j)
            term, first = self._varying(*self.along(i, middle), term, cost)
            term, second = self._constant(self.p, self.q, j - middle, term, cost)
        else:
            middle = max(min(i, self.last - 1), j)
            term, first = self._constant(self.q, self.p, i - middle, term, cost)
            term, second = self._varying(*self.along(middle, j), term, cost)
        return term, first + second

    def _varying(self, toward: Array, away: Array, term: Value, cost: int) -> tuple[Value, Value]:
        if len(toward) > 100 and not self.is_exact:  # Both answers are linear in term and cost.
            a = recurrence(toward, away, 1, 0)
            b = recurrence(toward, away, 0, 1) if cost else [0, 0]
            return a[0] * term + b[0], a[1] * term + b[1]
        total = self.value(0)
        for k, (p, q) in enumerate(zip(toward.tolist(), away.tolist(), strict=True)):
            if self.is_exact:
                length = max(term.height_bits(), total.height_bits()) * 3 // 10
                DIGITS.check(length * (len(toward) - k), "The exact sum", _USE_FLOATS)
            total += (term := (cost + q * term) / p)
        return term, total

    def _constant(self, toward: Fraction, away: Fraction, n: int, term: Value, cost: int) -> Any:
        if n == 0 or toward == away:
            gain = self.value(cost / toward if n else 0)
            return term + n * gain, n * term + n * (n + 1) // 2 * gain
        # The distance from the fixed point is multiplied by the same ratio at each state.
        ratio, fixed = self.value(away / toward), self.value(cost / (toward - away))
        first = (term - fixed) * ratio
        last = first if first == 0 else first * self.power(away / toward, n - 1)
        return fixed + last, n * fixed + (first - last * ratio) / (1 - ratio)

    def power(self, ratio: Fraction, n: int) -> Value:
        if self.is_exact:
            length = n * Fraction(math.log10(max(ratio.numerator, ratio.denominator)))
            FRACTION.check(math.ceil(length), "The exact answer", _USE_FLOATS)
        OPERATIONS.check(n.bit_length() ** 3, "This state", "Choose a smaller one.")
        return self.value(ratio) ** n


def read_rates(up: Any, down: Any) -> Rates:
    """Check two sequences, and extend both to the same length."""
    (ups, error), (downs, other) = _probabilities(up, "up"), _probabilities(down, "down")
    each, exact = np.arange(max(len(ups), len(downs), 2)), ups.is_exact and downs.is_exact
    p, q = ((r.array if exact else r.floats()).take(each, mode="clip") for r in (ups, downs))
    error = 0 if exact else max(error, other)
    eps = error if error != ROUNDING else sys.float_info.epsilon
    if q[0] and len(downs) > 1 and not any(is_same(q[0], r, eps) for r in (q[1], 1 - p[0])):
        fault = f"down[0] is {q[0]}, but there is no step down from 0."
        remedy = "If the list starts at state 1, put a 0 in front."
        raise ValueError(f"{fault} {remedy} If it starts at state 0, make its first value 0.")
    # A sum may pass 1 by as much as a matrix row may. A shortfall is a chance of staying put,
    # unless it is only the last place: 0.7 and 0.3 leave none.
    for i in np.flatnonzero((total := p + q) > 1 + error):
        fault = f"At state {i}, up and down sum to {total[i]}, which is more than 1."
        raise ValueError(f"{fault} Lower one{': down[0] may always be 0' * (not i)}. {_RATES}")
    is_full = total >= 1 - 2 * eps
    table = np.array([q, np.where(is_full, 0 * p, 1 - total), p]) / np.where(is_full, total, 1)
    table[:2, 0] = 0 * p[0], table[:2, 0].sum()  # The step down from 0 stays put.
    a, b = Fraction(answer(p[-1])), Fraction(answer(q[-1]))
    a, b = (a / (a + b), b / (a + b)) if is_full[-1] else (a, b)
    if is_same(a, b, eps):  # These two decide whether the chain is recurrent.
        a = b = (a + b) / 2
        table[::2, -1] = table[::2, -1].sum() / 2
    return Rates(table, a, b)


def is_same(p: Any, q: Any, eps: float) -> bool:
    """Whether they differ by no more than a few roundings of `eps`, as 1 - 0.97 and 0.03 do."""
    return bool(abs(p - q) <= min(16 * eps, 2 * eps + 4e-15, 1e-4 * (p + q)) if eps else p == q)


def _probabilities(given: Any, name: str) -> tuple[Numbers, float]:
    shuffled = hasattr(given, "keys") and list(given.keys()) != list(range(len(given)))  # A Series.
    if callable(given) or isinstance(given, Mapping | Set) or shuffled:
        remedy = "Give a list of probabilities from state 0 on; its last value repeats forever."
        other = "For a formula in the state, use CountableChain."
        raise TypeError(f"{name} is a {type(given).__name__}. {remedy} {other}")
    if isinstance(given, str) or not np.iterable(given):
        given = [given]
    given = given.to_pylist() if hasattr(given, "to_pylist") else given
    values = list(islice(given, _VALUES.most + 1))
    _VALUES.check(len(values), f"So far, {name}", "List fewer, or give a rule to CountableChain.")
    if not values:
        raise ValueError(f"{name} is empty. Give at least one probability.")
    p, error = read_numbers(values, lambda i: f"{name}[{i}]")
    for i in np.flatnonzero((p.array < (0 if p.is_exact else RESIDUE)) | (p.array > 1)):
        raise ValueError(f"{name}[{i}] is {p.array[i]}. Give a probability, from 0 to 1. {_RATES}")
    return p.where(p.array > 0, 0), error
