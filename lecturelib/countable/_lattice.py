r"""The simple random walk on $\mathbb{Z}^d$.

Each path of $t$ steps has probability $(2d)^{-t}$, so every answer comes from counting paths.
"""

import math
from collections import Counter
from contextlib import suppress
from fractions import Fraction
from functools import cache, partial
from itertools import product
from operator import add, sub
from typing import Any

import numpy as np
from flint import fmpq, fmpq_poly, fmpz, fmpz_poly

from lecturelib._core.data import DIGITS, LISTED, MEMORY, OBJECT, Array, Number, States, answer
from lecturelib._core.listing.reach import SHORTEN
from lecturelib._core.reading import Row, Run, read_count, whole_numbers
from lecturelib._core.sampling import walks
from lecturelib._core.sampling.passages import Sample
from lecturelib.countable._chain import CountableChain, Recurrence
from lecturelib.vector import StateVector, vector_of

Point = tuple[int, ...]
_DIMENSIONS = LISTED.per(1000, "dimensions")


class LatticeWalk(CountableChain):
    r"""The simple random walk on $\mathbb{Z}^d$: each of the $2d$ neighbors is equally likely.

    A state is a tuple of $d$ integers, even for $d = 1$, so a target given as a function reads
    `x[0]`. To see that it does, the line first tries it on plain numbers. The walk is exact.

    Raises:
        ValueError: If `d` is not a whole number from 1 to 1,000.

    Examples:
        >>> plane = LatticeWalk(2)
        >>> plane.distribution(2, start=(0, 0))[1, 1]
        Fraction(1, 8)
        >>> print(*plane.first_passage((0, 0), (0, 0), horizon=4))
        0 0 1/4 0 5/64
    """

    def __init__(self, d: int) -> None:
        self._d = read_count(d, "d", least=1)
        _DIMENSIONS.check(self._d, "This walk", "For large d, the return chance is near 1/(2d).")

    def __repr__(self) -> str:
        return f"LatticeWalk({self._d})"

    def classify(self) -> Recurrence:
        r"""Null recurrent for $d \le 2$ and transient for $d \ge 3$, by Pólya's theorem.

        Examples:
            >>> print(LatticeWalk(2).classify(), "and", LatticeWalk(3).classify())
            null recurrent and transient
        """
        return Recurrence.NULL_RECURRENT if self._d <= 2 else Recurrence.TRANSIENT

    def return_probability(self) -> float:
        r"""The probability that the walk ever comes back to its start.

        For $d \ge 3$ it comes from a numerical integral, so it is a float for every $d$.

        Examples:
            >>> [round(LatticeWalk(d).return_probability(), 6) for d in (1, 2, 3, 4)]
            [1.0, 1.0, 0.340537, 0.193202]
        """
        return 1.0 if self._d <= 2 else _polya_constant(self._d)

    def read_state(self, x: object) -> Point:
        coordinates = x if isinstance(x, tuple | list) else np.atleast_1d(np.asarray(x))
        if (point := whole_numbers(coordinates)) is None or len(point) != self._d:
            remedy = f"Give a tuple of {self._d} whole numbers, such as the origin"
            raise ValueError(f"The state is {x!r}. {remedy}, (0,) * {self._d}.")
        return point

    def _set(self, given: Any, name: str, example: Any) -> Any:
        if self._d == 1 and callable(given):
            line = range(example[0] - 5_000, example[0] + 5_000)
            with suppress(TypeError, LookupError):  # A function that reads x[0] fails on a number.
                if len(set(map(given, line))) > len(set(map(given, zip(line)))):
                    raise ValueError("A state is a tuple, even here. Let the function read x[0].")
        return super()._set(given, name, example)

    def _row(self, x: Point) -> Row:
        neighbors = ((*x[:k], x[k] + step, *x[k + 1 :]) for k in range(self._d) for step in (-1, 1))
        return dict.fromkeys(neighbors, Fraction(1, 2 * self._d))

    def _walk(self, run: Run) -> walks.Walk:
        return partial(walks.lattice_walk, run)

    def _distribution(self, t: int, start: Row) -> StateVector:
        d, work = self._d, "This distribution"
        LISTED.per(1, "states").check(points := _how_many_points(d, t), work, SHORTEN)
        MEMORY.check(points * (OBJECT + 8 * d), work, SHORTEN)
        if points * len(start) > LISTED.most:  # The starts' laws may overlap enough to fit.
            return super()._distribution(t, start)
        DIGITS.check(points * len(start) * t * math.log10(2 * d), work, SHORTEN)
        from_origin = _law_from_origin(d, t)
        law: dict[Point, Number] = {}
        for (x, share), (offset, p) in product(start.items(), from_origin.items()):
            y = tuple(map(add, x, offset))
            law[y] = law[y] + share * p if y in law else share * p
        states = States(sorted(law), are_distinct=True)
        return vector_of(states, np.array([law[x] for x in states]))

    def _first_passage(self, start: Row, target: Any, horizon: int) -> Array:
        if len(start) == len(target.members) == 1 and float not in map(type, start.values()):
            return _first_passage(tuple(map(sub, *target.members, *start)), horizon)
        return super()._first_passage(start, target, horizon)

    def _passage_times(self, sample: Sample, target: Any) -> Array:
        if len(start := set(sample.starts)) == len(target.members) == 1:
            return sample.on_lattice(tuple(map(sub, *target.members, *start)))
        return super()._passage_times(sample, target)


def _how_many_points(d: int, t: int) -> int:
    """Where t steps can end. The generating function is (1 + z)^(d-1) / (1 - z)^(d+1)."""
    return sum(math.comb(d - 1, k) * math.comb(t + d - k, d) for k in range(min(d - 1, t) + 1))


def _law_from_origin(d: int, t: int) -> dict[Point, Number]:
    @cache
    def sphere(axes: int, radius: int) -> list[Point]:
        if axes == 1:
            return [(-radius,), (radius,)] if radius else [(0,)]
        half, rest = partial(sphere, axes // 2), partial(sphere, axes - axes // 2)
        return [x + y for r in range(radius + 1) for x, y in product(half(r), rest(radius - r))]

    @cache
    def chance(x: Point) -> Number:
        """Of ending at x, which is sorted and not negative."""
        paths = _paths_in_plane(t, x) if d <= 2 else _path_counts(x, (t - sum(x)) // 2 + 1)[-1]
        return answer(fmpq(paths, fmpz(2 * d) ** t))

    points = (x for radius in range(t % 2, t + 1, 2) for x in sphere(d, radius))
    return {x: chance(tuple(sorted(map(abs, x)))) for x in points}


def _paths_in_plane(steps: int, x: Point) -> fmpz:
    """The sum and the difference of two coordinates are independent walks on the line."""
    ends = x if len(x) == 1 else (x[0] + x[1], x[0] - x[1])
    return math.prod((fmpz.bin_uiui(steps, (steps - end) // 2) for end in ends), start=fmpz(1))


def _first_passage(offset: Point, horizon: int) -> Array:
    """P[T = t] for t = 0..horizon, for a target that lies `offset` from the start.

    A path to the target is a first passage followed by a loop, so as power series in the number
    of steps, paths = first passages * loops.
    """
    d, distance = len(offset), sum(map(abs, offset))
    work = f"The exact distribution up to time {horizon:,}"
    products = len(set(map(abs, offset)))
    digits = products * horizon**2 * math.ceil(math.log10(2 * d * horizon + 1)) // 4
    DIGITS.check(2 * digits, work, "Take a shorter horizon, or estimate with .passage_times.")
    law = np.full(horizon + 1, Fraction(0))
    if distance > horizon:
        return law
    # Only the times distance, distance + 2, ... are possible. Entry k is for distance + 2k.
    terms = (horizon - distance) // 2 + 1
    loops = _path_counts((0,) * d, terms)
    paths = _path_counts(offset, terms) if distance else [fmpz(0), *loops[1:]]
    # Dividing power series is long division of polynomials, with the coefficients reversed.
    quotient = fmpz_poly(paths[::-1]).left_shift(terms - 1) // fmpz_poly(loops[::-1])
    for k, t in enumerate(range(distance, horizon + 1, 2)):
        law[t] = Fraction(int(quotient[terms - 1 - k]), (2 * d) ** t)
    return law


def _path_counts(offset: Point, terms: int) -> list[fmpz]:
    """How many paths make this offset with k = 0, 1, ... pairs of opposite steps to spare.

    A path of t steps, with a_i forward and b_i backward on axis i, can be ordered in
    t! / prod(a_i! b_i!) ways. Multiplying one series for each axis sums this over the a_i and b_i.
    """
    distance, series = sum(map(abs, offset)), fmpq_poly([1])
    if len(offset) <= 2:
        return [_paths_in_plane(distance + 2 * k, offset) for k in range(terms)]
    for x, axes in Counter(map(abs, offset)).items():
        # Whole numbers over one denominator, since FLINT would rescale the series at each term.
        numerators = [fmpz(1)]
        for k in range(terms - 1, 0, -1):
            numerators.append(numerators[-1] * k * (k + x))
        axis = fmpq_poly(fmpz_poly(numerators[::-1]), numerators[-1] * math.factorial(x))
        series = series.mul_low(axis.pow_trunc(axes, terms), terms)
    above, below = series.numer(), series.denom()
    return [above[k] * fmpz.fac_ui(fmpz(distance + 2 * k)) // below for k in range(terms)]


def _polya_constant(d: int) -> float:
    """1 - 1 / (mean number of visits to the origin), for d >= 3.

    Let the steps come at the times of a Poisson process of rate 1. The axes are then independent,
    and each is at 0 at time t with probability exp(-t/d) I_0(t/d). A visit lasts 1 on average, so
    the mean number of visits is the integral over t of the d-th power of this.
    """
    from mpmath import MPContext

    mp = MPContext()  # One of its own, because Bessel functions change its precision as they go.
    mp.prec = 128
    # As a function of log t the integrand is smooth and falls fast on both sides, so a plain sum
    # on an even grid is right to the last place of a float.
    times = (mp.exp(mp.mpf(k) / 5) for k in range(-250, 450))
    visits = sum(t * (mp.exp(-t / d) * mp.besseli(0, t / d)) ** d for t in times) / 5
    return float(1 - 1 / visits)
