"""The numbers inside a chain: exact fractions, or floats that neither underflow nor overflow."""

import math
import numbers
from collections.abc import Collection, Iterable, Sequence
from decimal import MAX_EMAX, MIN_EMIN, Context, Decimal
from fractions import Fraction
from functools import cache
from itertools import repeat
from operator import is_, mul
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from flint import fmpq
from numpy.typing import NDArray

from lecturelib._core.data.budgets import DIGITS, TO_FLOAT, warn

Array = NDArray[Any]
Number = Fraction | float
Operand: TypeAlias = "Numbers | Array | int"

TINY = float(np.finfo(float).tiny)
# The relative error allowed in a float64 entry, which is often the result of some arithmetic.
ROUNDING = 1e-12

# A wide float m * 2**e is held as the complex number m + ei. With e a multiple of this block,
# most sums need no rescaling.
BLOCK = 256
WIDE_ZERO = complex(0, -1e30)


class Numbers:
    """A row of nonnegative numbers, with arithmetic entry by entry.

    `array` holds FLINT's fractions, or floats, or wide floats once some result leaves a float's
    range. Whole numbers mix with either kind, exact with float gives float, and x / 0 is infinite.
    """

    __slots__ = ("array",)

    def __init__(self, array: Array) -> None:
        if array.dtype.kind in "biu":
            distinct, which = numbered(array + 0)  # Booleans become integers.
            array = objects(map(fmpq, distinct))[which]
        self.array = array

    @staticmethod
    def of(values: Sequence[Number]) -> "Numbers":
        """Exact, unless one of the values is a float."""
        if len(values) > 1 and all(map(is_, values, repeat(values[0]))):
            return Numbers(Numbers.of(values[:1]).array.repeat(len(values)))
        if not any(issubclass(kind, float) for kind in set(map(type, values))):
            # A rule's rows share a few objects, so each is converted once.
            ids, which = numbered(np.fromiter(map(id, values), np.int64, len(values)))
            some = np.zeros(len(ids), int)
            some[which] = np.arange(len(values))
            return Numbers(objects(fmpq(*values[k].as_integer_ratio()) for k in some)[which])
        rounded = np.array([x if type(x) is float else to_float(x) for x in values])
        for i in np.flatnonzero((rounded == 0) | np.isinf(rounded)).tolist():
            if values[i] != rounded[i]:
                fault = "is beyond the range of a float, but stands among floats."
                remedy = 'Write those exactly too, such as "0.5" for 0.5.'
                raise ValueError(f"{number_text(values[i])} {fault} {remedy}")
        return Numbers(rounded)

    @staticmethod
    def ratios(above: Array, below: Array) -> "Numbers":
        """Exact quotients of whole numbers."""
        which: Array | slice = slice(None)
        if len(above) > 2_000 and above.dtype != object:  # Most repeat, so each is made once.
            base = int(above.max()) + 1
            pairs, which = numbered(below.astype(np.int64) * base + above)
            below, above = np.divmod(pairs, base)
        return Numbers(objects(map(fmpq, above.tolist(), below.tolist()))[which])

    @staticmethod
    def exp(logs: Array, less: float | None = None) -> "Numbers":
        """exp(logs - less), right to the last place at any size. `less` defaults to the largest."""
        distinct, which = np.unique(logs, return_inverse=True)
        top = long_floats().mpf(distinct[-1] if less is None else less)
        powers = [long_floats().exp(x - top).man_exp for x in distinct.tolist()]
        return _scaled([float(m) for m, _ in powers], [int(e) for _, e in powers])[which]

    @property
    def is_exact(self) -> bool:
        return self.array.dtype == object

    @property
    def is_wide(self) -> bool:
        return self.array.dtype == complex

    def __len__(self) -> int:
        return len(self.array)

    def __getitem__(self, which: Array | slice) -> "Numbers":
        return Numbers(self.array[which])

    def __mul__(self, other: Operand) -> "Numbers":
        a, b = self._beside(other)
        if a.dtype == object or (_is_moderate(a) and _is_moderate(b)):
            return Numbers(a * b)
        a, b = widen(a), widen(b)
        return narrow(a.real * b.real, a.imag + b.imag)

    def __truediv__(self, other: Operand) -> "Numbers":
        a, b = self._beside(other)
        if a.dtype == object or (_is_moderate(a) and _is_moderate(b)):
            return Numbers(_quotients(a, b))
        a, b = widen(a), widen(b)
        return narrow(_quotients(a.real, b.real), a.imag - b.imag)

    def __rsub__(self, minuend: int) -> "Numbers":
        return Numbers(minuend - self.entries())

    def like(self, counts: Array | int) -> "Numbers":
        """Whole numbers, as numbers of this kind."""
        return Numbers(np.atleast_1d(counts if self.is_exact else np.asarray(counts, float)))

    def where(self, kept: Array, other: Operand) -> "Numbers":
        """These numbers where `kept`, and the others elsewhere."""
        return Numbers(np.where(kept, *self._beside(other)))

    def followed_by(self, other: Operand) -> "Numbers":
        return Numbers(np.concatenate(self._beside(other)))

    def sum_by(self, groups: Array, n: int) -> "Numbers":
        """The sum of the numbers in each of the groups 0..n-1."""
        if self.is_exact or _is_moderate(self.array):
            return Numbers(_sums(self.array, groups, n))
        wide, top = widen(self.array), np.full(n, WIDE_ZERO.imag)
        np.maximum.at(top, groups, wide.imag)
        return narrow(_sums(_ldexp(wide.real, wide.imag - top[groups]), groups, n), top)

    def total(self) -> "Numbers":
        return self.sum_by(np.zeros(len(self), int), 1)

    def shares(self, groups: Array) -> "Numbers":
        """Each number divided by the sum of its group."""
        if not self.is_exact:
            sums = self.sum_by(groups, len(self))
        else:
            # Unrelated denominators make a long sum, and every share inherits it.
            sums, sizes = self.like(np.zeros(len(self), int)), np.bincount(groups)
            for first in range(0, len(self), 1000):
                some = groups[first : first + 1000]
                np.add.at(sums.array, some, self.array[first : first + 1000])
                some = np.array(list(set(some.tolist())))
                length = float(sums[some].digits() @ sizes[some])
                DIGITS.check(length, "The exact answer", TO_FLOAT)
        return (self / sums[groups]).where(self.is_positive(), 0)

    def products_up(self, parent: Array) -> "Numbers":
        """The product along the path from each place to its root, which has 1 and is its parent."""
        # Each product reaches to an ancestor, whose distance doubles until it is the root.
        products, ancestor = self, parent
        while (parent[ancestor] != ancestor).any():
            length = products.digits()
            DIGITS.check((length + length[ancestor]).sum(), "The exact answer", TO_FLOAT)
            products, ancestor = products * products[ancestor], ancestor[ancestor]
        return products

    def is_positive(self) -> Array:
        return (self.array.real if self.is_wide else self.array).astype(bool)

    def is_close(self, other: "Numbers", slack: Array | float) -> Array:
        """Whether the numbers agree: exactly, or in floats to a relative error of `slack`."""
        if self.is_exact and other.is_exact:
            return np.asarray(self.array == other.array)
        both_zero = ~self.is_positive() & ~other.is_positive()
        return np.asarray(both_zero | (np.abs((self / other).floats() - 1) <= slack))

    def digits(self) -> Array:
        """About how long each fraction is, in the longer of its two parts. A float counts as 0."""
        return digits(self.array) if self.is_exact else np.zeros(len(self))

    def rounded(self) -> "Numbers":
        """The same numbers in floating point."""
        if not self.is_exact:
            return self
        floats = self.floats()
        if np.isfinite(floats).all() and not self.array[floats < TINY].any():
            return Numbers(floats)
        shifts = [x.p.bit_length() - x.q.bit_length() for x in self.array]
        near_one = (x / fmpq(2) ** k for x, k in zip(self.array, shifts, strict=True))
        return _scaled(list(map(to_float, near_one)), shifts)

    def floats(self) -> Array:
        """The nearest floats, which are 0 and inf for numbers out of range."""
        if self.is_exact:
            return np.array([to_float(x) for x in self.array])
        return _ldexp(self.array.real, self.array.imag) if self.is_wide else self.array

    def logs(self) -> Array:
        """The natural logarithms, even of numbers out of a float's range."""
        values = self.rounded()
        with np.errstate(divide="ignore"):
            logs: Array = np.log(values.array.real) + values.array.imag * math.log(2)
        return logs

    def entries(self) -> Array:
        """FLINT's fractions if exact, and otherwise the nearest floats."""
        return self.array if self.is_exact else self.floats()

    def answers(self) -> Array:
        """Python's Fractions if exact, and otherwise the nearest floats."""
        if self.is_exact:
            return objects(map(answer, self.array))
        if np.isinf(floats := self.floats()).any():
            warn_of_overflow(self.logs().max() / math.log(10))
        return floats

    def _beside(self, other: Operand) -> tuple[Array, Array]:
        """Both arrays, in one form."""
        other = other if isinstance(other, Numbers) else self.like(other)
        a, b = self.array, other.array
        if a.dtype != b.dtype:
            a, b = self.rounded().array, other.rounded().array
        return (a, b) if a.dtype == b.dtype else (widen(a), widen(b))


def minimum(bound: int, values: Numbers) -> Numbers:
    """The smaller of the bound and each value."""
    if values.is_exact:
        return values.where(np.array([type(x) is fmpq and x < bound for x in values.array]), bound)
    # An acceptance that is 1 but for rounding would leave a loop, and so change the period.
    return values.where(values.floats() < bound * (1 - 2e-15), bound)


def widen(values: Array) -> Array:
    """Floats as wide floats."""
    return values if values.dtype == complex else _wide(values, 0)


def narrow(m: Array, e: Array) -> Numbers:
    """The numbers m * 2**e, as plain floats if they all fit."""
    floats = _ldexp(m, e)
    fits = (np.isfinite(floats) & (np.abs(floats) >= TINY)) | (m == 0) | ~np.isfinite(m)
    return Numbers(floats if fits.all() else _wide(m, e))


def _wide(m: Array, e: Array | int) -> Array:
    shift = (np.frexp(m)[1] + BLOCK // 2) // BLOCK * BLOCK
    wide = np.ldexp(m, -shift).astype(complex)
    wide.imag = np.where(m == 0, WIDE_ZERO.imag, e + shift)
    return np.asarray(wide)


def _scaled(m: list[float], e: list[int]) -> Numbers:
    """The numbers m * 2**e, for exponents that need not be whole blocks."""
    rest = np.array(e, float) % BLOCK
    return narrow(_ldexp(np.array(m), rest), e - rest)


def _ldexp(m: Array, e: Array) -> Array:
    with np.errstate(over="ignore", under="ignore"):
        return np.asarray(np.ldexp(m, np.clip(e, -3000, 3000).astype(np.int32)))


def _is_moderate(a: Array) -> bool:
    """Whether these are floats whose products and quotients stay in range."""
    if a.dtype != float or not a.max(initial=0) < 1e150:
        return False
    return bool(a.min(initial=1) > 1e-150 or not ((a > 0) & (a <= 1e-150)).any())


def _quotients(a: Array, b: Array) -> Array:
    if b.all():
        return np.asarray(a / b)
    infinite = np.full(np.broadcast(a, b).shape, math.inf, a.dtype)
    return np.asarray(np.divide(a, b, out=infinite, where=b != 0))


def numbered(values: Array) -> tuple[list[Any], Array]:
    """The distinct whole numbers in order, and which is at each place. Close ones need no sort."""
    low, high = (int(values.min()), int(values.max())) if len(values) else (0, 1)
    if values.dtype.kind != "i" or high - low > len(values):
        distinct, which = np.unique(values, return_inverse=True)
        return distinct.tolist(), which
    offsets = (values - np.int64(low)).astype(np.intp, copy=False)
    occurs = np.bincount(offsets) > 0
    seen = [low + k for k in occurs.nonzero()[0].tolist()]
    return seen, offsets if occurs.all() else (occurs.cumsum() - 1)[offsets]


def by_group(groups: Array) -> Array:
    """The stable argsort of numbers under 2**31.

    Each has its place packed into its low bits, because a plain sort is several times as quick.
    """
    return np.sort(groups.astype(np.int64) << 32 | np.arange(len(groups))) & 0xFFFFFFFF


def _sums(values: Array, groups: Array, n: int) -> Array:
    sums = np.full(n, fmpq(0) if values.dtype == object else 0.0)
    order = by_group(groups)
    firsts = np.flatnonzero(np.diff(groups[order], prepend=-1))
    # This adds in pairs, so a long sum loses less than it would one term at a time.
    sums[groups[order[firsts]]] = np.add.reduceat(values[order], firsts)
    return sums


@cache
def long_floats() -> Any:
    """Floats of 384 bits and any size. Unlike FLINT's, they share no precision with other code."""
    from mpmath import MPContext

    context = MPContext()
    context.prec = 384
    return context


def objects(items: Iterable[Any]) -> Array:
    """A 1-d array of the items, even if they are tuples."""
    return np.fromiter(items, dtype=object)


def digits(fractions: Iterable[Any]) -> Array:
    return np.array([x.height_bits() * 0.30103 for x in fractions])


@numbers.Rational.register
class _LowestTerms(NamedTuple):
    """Fraction copies a Rational as it is. From two ints it would repeat a slow gcd."""

    numerator: int
    denominator: int


def answer(value: Any) -> Number:
    """One number as the user gets it: a Fraction or a float."""
    if not isinstance(value, fmpq):
        return float(value)
    reduced: Any = _LowestTerms(int(value.p), int(value.q))
    return Fraction(reduced)


def over_one_denominator(values: Iterable[Number]) -> tuple[list[int], int]:
    """The numerators, and their least common denominator. A float is a fraction too."""
    ratios = [value.as_integer_ratio() for value in values]
    common = math.lcm(*{below for _, below in ratios})
    return [above * (common // below) for above, below in ratios], common


def ratio_of_mean(chances: Collection[Number], values: Iterable[Any], divisor: Any) -> Number:
    """The mean value over the divisor. Whole numbers add many times as fast as fractions."""
    is_rounded = float in (type(divisor), *map(type, chances))  # Long integers overflow a float.
    weights, common = (map(float, chances), 1) if is_rounded else over_one_denominator(chances)
    above, below = sum(map(mul, weights, values)), common * divisor
    return above / below if float in (type(above), type(below)) else Fraction(above, below)


def ceil_of_log(scale: Fraction, ratio: Fraction) -> int:
    """⌈scale · ln(ratio)⌉ for a ratio above 1, however near it is to a whole number.

    The logarithm of such a fraction is irrational, so enough digits always decide.
    """
    places = 30
    while True:
        ln = Context(prec=places).ln
        log = Fraction(ln(ratio.numerator)) - Fraction(ln(ratio.denominator))
        error = Fraction(ratio.numerator.bit_length(), 10 ** (places - 1))
        if math.ceil(scale * (log - error)) == math.ceil(scale * (log + error)):
            return math.ceil(scale * log)
        places *= 2


def to_float(value: Any) -> float:
    try:
        return value if isinstance(value, float) else int(value.numerator) / int(value.denominator)
    except OverflowError:
        return math.inf if value > 0 else -math.inf


def warn_of_overflow(log10: Any) -> None:
    """Give the size here: the same mean as a fraction may be past the limit on digits."""
    size = long_floats().nstr(long_floats().mpf(log10), 9)
    warn(f"A mean is finite but too large for a float, and appears as inf. It is about 10^{size}.")


def number_text(value: Number) -> str:
    """A fraction in full unless it is very long, and a float to six digits."""
    if not isinstance(value, Fraction):
        return f"{value:.6g}"
    if max(abs(value.numerator), value.denominator) < 10**30:
        return str(value)
    # Python refuses to write out an integer of thousands of digits.
    shift = value.numerator.bit_length() - value.denominator.bit_length()
    context = Context(prec=20, Emin=MIN_EMIN, Emax=MAX_EMAX)
    near = context.multiply(Decimal(float(value / Fraction(2) ** shift)), context.power(2, shift))
    return f"~{near:.6g}"
