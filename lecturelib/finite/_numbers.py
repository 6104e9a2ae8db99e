"""The numbers inside a chain: FLINT's rationals, floats, and floats that cannot underflow."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np
from flint import arb, ctx, fmpq
from numpy.typing import NDArray

from lecturelib._arguments import Number
from lecturelib.finite._display import number_text

Array = NDArray[Any]
# An array of rationals or a Wide. Code that only indexes, multiplies and divides serves both.
Numbers = Any

ZERO, ONE = fmpq(0), fmpq(1)
TINY = float(np.finfo(float).tiny)
_EXPONENT_OF_ZERO = -(2**60)


@dataclass(frozen=True, eq=False)
class Wide:
    """Nonnegative numbers `mantissa * 2**exponent`: a float's precision, without its range."""

    mantissa: Array
    exponent: Array

    @staticmethod
    def of(values: Array, exponent: Array | int = 0) -> "Wide":
        if is_exact(values):
            shifts = [x.p.bit_length() - x.q.bit_length() for x in values]
            scaled = [_float(x / fmpq(2) ** k) for x, k in zip(values, shifts, strict=True)]
            return Wide.of(np.array(scaled), np.array(shifts, dtype=np.int64))
        mantissa, shift = np.frexp(values)
        total = shift.astype(np.int64) + exponent
        return Wide(mantissa, np.where(mantissa == 0, _EXPONENT_OF_ZERO, total))

    @staticmethod
    def exp(logs: Array) -> "Wide":
        """exp(logs - max(logs)), right to the last place however large the logarithms are."""
        with ctx.workprec(128):
            top = arb(logs.max())
            parts = [
                (x - top).exp().mid().man_exp() if x > -math.inf else (0, 0) for x in logs.tolist()
            ]
        mantissas = np.array([float(int(mantissa)) for mantissa, _ in parts])
        return Wide.of(mantissas, np.array([int(exponent) for _, exponent in parts]))

    def __getitem__(self, which: Any) -> "Wide":
        return Wide(self.mantissa[which], self.exponent[which])

    def __setitem__(self, which: Any, other: "Wide") -> None:
        self.mantissa[which], self.exponent[which] = other.mantissa, other.exponent

    def __mul__(self, other: "Wide") -> "Wide":
        return Wide.of(self.mantissa * other.mantissa, self.exponent + other.exponent)

    def __truediv__(self, other: "Wide") -> "Wide":
        return Wide.of(self.mantissa / other.mantissa, self.exponent - other.exponent)


def is_exact(values: Numbers) -> bool:
    return not isinstance(values, Wide) and values.dtype == object


def nonzero(values: Numbers) -> Array:
    return np.asarray((values.mantissa if isinstance(values, Wide) else values) != 0)


def objects(items: Iterable[Any]) -> Array:
    """A 1-d array of the items, even if they are tuples."""
    return np.fromiter(items, dtype=object)


def packed(values: list[Number]) -> Array:
    """Rationals, unless one of the values is a float."""
    if not any(isinstance(x, float) for x in values):
        return objects(fmpq(*x.as_integer_ratio()) for x in values)
    rounded = np.array([_float(x) for x in values])
    for i in np.flatnonzero((rounded == 0) | np.isinf(rounded)):
        if values[i] != rounded[i]:
            raise ValueError(
                f"{number_text(values[i])} is beyond the range of a float, but stands among "
                'floats. Write those exactly too, such as "0.5" for 0.5.'
            )
    return rounded


def public(value: Any) -> Number:
    """A Fraction or a plain float."""
    return Fraction(int(value.p), int(value.q)) if isinstance(value, fmpq) else float(value)


def floats(values: Numbers) -> Array:
    """The nearest floats, which are 0 and inf for numbers out of range."""
    if isinstance(values, Wide):
        with np.errstate(over="ignore", under="ignore"):
            exponent = np.clip(values.exponent, -2000, 2000).astype(np.int32)
            return np.asarray(np.ldexp(values.mantissa, exponent))
    return np.array([_float(x) for x in values]) if is_exact(values) else np.asarray(values)


def _float(value: Any) -> float:
    try:
        return value if isinstance(value, float) else int(value.numerator) / int(value.denominator)
    except OverflowError:
        return math.inf if value > 0 else -math.inf


def plain(values: Numbers) -> Array:
    """Rationals as they are, and anything else as floats."""
    return np.asarray(values) if is_exact(values) else floats(values)


def whole(counts: Array, exact: bool) -> Numbers:
    """Whole numbers, or booleans, as rationals or as a Wide."""
    if not exact:
        return Wide.of(counts.astype(float))
    distinct, which = np.unique(counts, return_inverse=True)
    return objects(fmpq(int(k)) for k in distinct)[which]


def joined(first: Numbers, second: Numbers) -> Numbers:
    if isinstance(first, Wide):
        return Wide(
            joined(first.mantissa, second.mantissa), joined(first.exponent, second.exponent)
        )
    return np.concatenate([first, second])


def totals(values: Numbers, groups: Array, n: int) -> Numbers:
    """The sum of the values in each of the groups 0..n-1."""
    if isinstance(values, Wide):
        top = np.full(n, _EXPONENT_OF_ZERO)
        np.maximum.at(top, groups, values.exponent)
        scaled = floats(Wide(values.mantissa, values.exponent - top[groups]))
        return Wide.of(totals(scaled, groups, n), top)
    sums = np.full(n, ZERO if is_exact(values) else 0.0)
    order = np.argsort(groups, kind="stable")
    firsts = np.flatnonzero(np.diff(groups[order], prepend=-1))
    # This adds in pairs, so a long sum loses less than it would one term at a time.
    sums[groups[order[firsts]]] = np.add.reduceat(values[order], firsts)
    return sums


def digits(values: Iterable[Any]) -> Array:
    """About how many digits each rational has, in the longer of its two parts."""
    return np.array([x.height_bits() * 0.30103 for x in values])
