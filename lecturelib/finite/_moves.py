"""A transition matrix, held as the list of its nonzero entries."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from lecturelib._arguments import Number
from lecturelib._limits import Limit
from lecturelib.finite._numbers import (
    TINY,
    ZERO,
    Array,
    Numbers,
    Wide,
    floats,
    is_exact,
    joined,
    nonzero,
    objects,
    public,
    totals,
    whole,
)

DENSE = Limit(10_000, "states")

# The relative error allowed in a float64 entry, which is often the result of some arithmetic.
ROUNDING = 1e-12


@dataclass(frozen=True, eq=False)
class Moves:
    """The moves of a chain on 0..n-1, sorted by source and then by target.

    The moves from i are those numbered from `starts[i]` up to `starts[i + 1]`. A move too
    unlikely for a float keeps its place, with the smallest float as its value; `faint` then
    holds all the true values.
    """

    starts: Array
    targets: Array
    values: Array
    rounding: float = ROUNDING
    faint: Wide | None = None

    @staticmethod
    def of(
        n: int, sources: Array, targets: Array, values: Numbers, rounding: float = ROUNDING
    ) -> "Moves":
        """From entries in any order. Repeated entries add up, and zeros are dropped."""
        keys, which = np.unique(sources.astype(np.int64) * n + targets, return_inverse=True)
        values = totals(values, which, len(keys))
        kept = nonzero(values)
        keys, values, faint = keys[kept], values[kept], None
        if isinstance(values, Wide):
            rounded = np.maximum(floats(values), np.finfo(float).smallest_subnormal)
            values, faint = rounded, values if (rounded < TINY).any() else None
        starts = np.searchsorted(keys, np.arange(n + 1) * n)
        return Moves(starts, (keys % n).astype(np.int32), values, rounding, faint)

    @staticmethod
    def of_dense(matrix: Array, rounding: float = ROUNDING) -> "Moves":
        kept = nonzero(matrix)
        columns = np.broadcast_to(np.arange(len(matrix), dtype=np.int32), matrix.shape)
        starts = np.append(0, np.cumsum([np.count_nonzero(row) for row in kept]))
        return Moves(starts, columns[kept], matrix[kept], rounding)

    @property
    def n(self) -> int:
        return len(self.starts) - 1

    @property
    def is_exact(self) -> bool:
        return is_exact(self.values)

    @property
    def zero(self) -> Any:
        return ZERO if self.is_exact else 0.0

    @property
    def density(self) -> float:
        return len(self.values) / self.n**2

    @cached_property
    def sources(self) -> Array:
        return np.repeat(np.arange(self.n, dtype=np.int32), np.diff(self.starts))

    @cached_property
    def opposites(self) -> Array:
        """For each move i -> j, the number of the move j -> i, or -1."""
        keys = self.sources.astype(np.int64) * self.n + self.targets
        wanted = self.targets.astype(np.int64) * self.n + self.sources
        found = np.minimum(np.searchsorted(keys, wanted), len(keys) - 1)
        return np.where(keys[found] == wanted, found, -1)

    def entry(self, i: int, j: int) -> Any:
        first, last = self.starts[i : i + 2]
        k = first + np.searchsorted(self.targets[first:last], j)
        return self.values[k] if k < last and self.targets[k] == j else self.zero

    def numbers(self, which: Any = slice(None)) -> Numbers:
        """Some of the values, in a form that products cannot underflow."""
        if self.faint is not None:
            return self.faint[which]
        return self.values[which] if self.is_exact else Wide.of(self.values[which])

    def row_sums(self, which: Array) -> Numbers:
        """For each state, the total probability of the chosen moves from it."""
        return totals(self.numbers(which), self.sources[which], self.n)

    def dense(self, fractions: bool = False) -> Array:
        """The matrix, which the caller must not change. If asked, rationals become Fractions."""
        DENSE.check(self.n, "A dense matrix", "Use .to_sparse() or chain[x, y].")
        values, zero = self.values, self.zero
        if fractions and self.is_exact:
            values, zero = objects(map(public, values)), public(zero)
        if self.density == 1:
            return values.reshape(self.n, self.n)
        matrix = np.full((self.n, self.n), zero)
        matrix[self.sources, self.targets] = values
        return matrix

    def labeled(self, labels: tuple[Any, ...]) -> dict[tuple[Any, Any], Number]:
        moves = zip(self.sources.tolist(), self.targets.tolist(), self.values, strict=True)
        return {(labels[i], labels[j]): public(p) for i, j, p in moves}

    def sparse(self) -> Any:
        from scipy.sparse import csr_array

        parts = (self.rounded.values, self.targets, self.starts.astype(np.int32))
        return csr_array(parts, shape=(self.n, self.n), copy=True)

    def operator(self) -> Any:
        """The matrix in floats, dense or sparse, whichever multiplies faster."""
        if self.n <= 100 or (self.density > 0.2 and DENSE.most >= self.n):
            return self.rounded.dense()
        return self.sparse()

    @property
    def rounded(self) -> "Moves":
        """The same moves in floating point."""
        return self._in_floats if self.is_exact else self

    @cached_property
    def _in_floats(self) -> "Moves":
        values = floats(self.values)
        if values.min() >= TINY:
            return replace(self, values=values)
        return Moves.of(self.n, self.sources, self.targets, Wide.of(self.values))

    def only(self, which: Array) -> "Moves":
        """The chosen moves, on the same states."""
        starts = np.append(0, np.cumsum(which))[self.starts]
        faint = None if self.faint is None else self.faint[which]
        return Moves(starts, self.targets[which], self.values[which], self.rounding, faint)

    def altered(self, values: Numbers, loops: Numbers) -> "Moves":
        """The same moves with other values, and `loops` added to the diagonal."""
        each = np.arange(self.n)
        sources, targets = joined(self.sources, each), joined(self.targets, each)
        return Moves.of(self.n, sources, targets, joined(values, loops), self.rounding)

    def lazy(self) -> "Moves":
        one, two = (whole(np.full(self.n, k), self.is_exact) for k in (1, 2))
        return self.altered(self.numbers() / two[self.sources], one / two)
