"""The simple random walk on the integer lattice."""

import math
from collections.abc import Iterator
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lecturelib._arguments import Number, number, whole_number
from lecturelib._limits import Limit
from lecturelib.countable import _polya
from lecturelib.countable._chain import CountableChain
from lecturelib.countable._polya import Point
from lecturelib.countable._recurrence import Recurrence
from lecturelib.countable._rows import Row
from lecturelib.countable._sampling import Passages, Walk
from lecturelib.countable._spreading import SHORTEN, STEPS

DIMENSION = Limit(1_000, "dimensions")
COORDINATES = Limit(30_000_000, "coordinates")


class LatticeWalk(CountableChain):
    r"""The simple random walk on $\mathbb{Z}^d$: each of the $2d$ neighbors is equally likely.

    A state is a tuple of $d$ integers. The walk is exact, and has every method of
    `CountableChain`.

    Raises:
        ValueError: If `d` is not a whole number from 1 to 1,000.

    Examples:
        >>> plane = LatticeWalk(2)
        >>> plane.distribution(2, start=(0, 0))[1, 1]
        Fraction(1, 8)
        >>> print(*plane.first_passage((0, 0), (0, 0), horizon=4))
        0 0 1/4 0 5/64
    """

    __slots__ = ("_d",)

    def __init__(self, d: int) -> None:
        self._d = whole_number(d, "d", least=1)
        DIMENSION.check(self._d, "This walk", "In high dimensions the return chance is near 1/2d.")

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
        return 1.0 if self._d <= 2 else _polya.return_probability(self._d)

    def _state(self, given: Any, name: str) -> Point:
        coordinates = given if isinstance(given, tuple | list) else np.atleast_1d(given)
        point = [number(x, f"a coordinate of {name}") for x in coordinates]
        if len(point) != self._d or any(x != int(x) for x in point):
            raise ValueError(
                f"{name} is {given!r}. Give a tuple of {self._d} whole numbers, such as the "
                f"origin, (0,) * {self._d}."
            )
        return tuple(map(int, point))

    def _row(self, x: Point) -> Row:
        neighbors = ((*x[:k], x[k] + step, *x[k + 1 :]) for k in range(self._d) for step in (-1, 1))
        return dict.fromkeys(neighbors, Fraction(1, 2 * self._d))

    def _walk(self) -> Walk:
        choices = 2 * self._d

        def walk(x: Point, draws: Iterator[float]) -> Iterator[Point]:
            position = list(x)
            for u in draws:
                move = math.floor(u * choices)
                position[move // 2] += 1 if move % 2 else -1
                yield tuple(position)

        return walk

    def _distribution(self, start: Row, t: int) -> dict[Any, Number]:
        d, radius = self._d, min(max(t - 1, 0), STEPS.most)
        # The points within this radius, counted by how many of their coordinates are not 0.
        ball = sum(2**k * math.comb(d, k) * math.comb(radius, k) for k in range(d + 1))
        COORDINATES.check(max(ball, len(start)) * 2 * d * d, "This distribution", SHORTEN)
        return super()._distribution(start, t)

    def _path(self, start: Any, steps: int, rng: np.random.Generator, progress: bool) -> list[Any]:
        COORDINATES.check(steps * self._d, "This path", "Take fewer steps.")
        return super()._path(start, steps, rng, progress)

    def _first_passage(self, start: Point, target: Point, horizon: int) -> NDArray[Any]:
        return _polya.first_passage(_offset(start, target), horizon)

    def _passages(
        self, start: Any, target: Any, horizon: int, rng: np.random.Generator
    ) -> Passages:
        return lambda runs: _polya.passage_times(_offset(start, target), runs, horizon, rng)


def _offset(start: Point, target: Point) -> Point:
    return tuple(y - x for x, y in zip(start, target, strict=True))
