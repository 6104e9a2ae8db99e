"""A square matrix, held as the list of its nonzero entries."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property, partial
from operator import matmul
from typing import Any

import numpy as np

from lecturelib._core.data.budgets import DENSE
from lecturelib._core.data.numbers import ROUNDING, Array, Number, Numbers, answer, by_group


@dataclass(frozen=True, eq=False)
class Matrix:
    """The moves of a chain on 0..n-1, sorted by source and then by target.

    The moves from x are those numbered from `starts[x]` up to `starts[x + 1]`. `rounding` is the
    relative error that float values may have.
    """

    starts: Array
    targets: Array
    values: Numbers
    rounding: float = ROUNDING

    @staticmethod
    def of(n: int, x: Array, y: Array, values: Numbers, rounding: float = ROUNDING) -> "Matrix":
        """From entries in any order. Repeated entries add up. The caller drops any zeros."""
        order = (by_target := by_group(y))[by_group(x[by_target])]
        x, y, values = x[order], y[order], values[order]
        if not (is_new := np.diff(x * np.int64(n) + y, prepend=-1) > 0).all():
            x, y, values = x[is_new], y[is_new], values.sum_by(is_new.cumsum() - 1, is_new.sum())
        return Matrix.in_order(n, x, y, values, rounding)

    @staticmethod
    def in_order(n: int, x: Array, y: Array, p: Numbers, rounding: float = ROUNDING) -> "Matrix":
        """From entries that are sorted and distinct."""
        return Matrix(x.searchsorted(np.arange(n + 1)), y.astype(np.int32), p, rounding)

    @staticmethod
    def of_dense(array: Array, rounding: float = ROUNDING) -> "Matrix":
        kept, n = array != 0, len(array)
        columns = np.broadcast_to(np.arange(n, dtype=np.int32), array.shape)
        starts = np.append(0, kept.sum(axis=1).cumsum())
        return Matrix(starts, columns[kept], Numbers(array[kept]), rounding)

    @staticmethod
    def of_sparse(S: Any, rounding: float = ROUNDING) -> "Matrix":
        """It takes over one of SciPy's CSR matrices, whose layout is the same."""
        S.sum_duplicates()
        return Matrix(S.indptr.astype(int), np.asarray(S.indices, "i4"), Numbers(S.data), rounding)

    @staticmethod
    def diagonal(values: Numbers) -> "Matrix":
        each = np.arange(len(values) + 1)
        return Matrix(each, each[:-1].astype(np.int32), values).only()

    @staticmethod
    def equally_likely(n: int, x: Array, y: Array, choices: int, exact: bool) -> "Matrix":
        """Each move x -> y has probability 1 / choices, and the diagonal takes the rest."""
        each, counts = np.arange(n), np.append(np.ones_like(x), choices - np.bincount(x, None, n))
        values = Numbers(counts if exact else counts.astype(float)) / choices
        return Matrix.of(n, np.append(x, each), np.append(y, each), values)

    def identity(self) -> "Matrix":
        return Matrix.diagonal(self.values.like(np.ones(self.n, int)))

    @property
    def n(self) -> int:
        return len(self.starts) - 1

    @property
    def is_exact(self) -> bool:
        return self.values.is_exact

    @property
    def density(self) -> float:
        return len(self.values) / self.n**2

    @property
    def lengths(self) -> Array:
        """The number of moves from each state."""
        return self.starts[1:] - self.starts[:-1]

    @cached_property
    def sources(self) -> Array:
        return np.repeat(np.arange(self.n, dtype=np.int32), self.lengths)

    @cached_property
    def entries(self) -> Array:
        """The values as fractions or floats. One too small for a float is the smallest float."""
        entries = self.values.entries()
        return np.maximum(entries, 5e-324) if self.values.is_wide else entries

    @property
    def rounded(self) -> "Matrix":
        """The same matrix in floating point."""
        return self._in_floats if self.is_exact else self

    @cached_property
    def _in_floats(self) -> "Matrix":
        return replace(self, values=self.values.rounded())

    def __getitem__(self, pairs: tuple[Array, Array]) -> Numbers:
        """The entries at many pairs (x, y)."""
        wanted = pairs[0].astype(np.int64) * self.n + pairs[1]
        found = np.searchsorted(self._keys, wanted)
        is_move = self._keys[found] == wanted
        return self.values[found * is_move].where(is_move, 0)

    @cached_property
    def _keys(self) -> Array:
        return np.append(self.sources.astype(np.int64) * self.n + self.targets, self.n**2)

    def along(self, path: Array) -> tuple[Numbers, Array]:
        """The entry at each different step of a path, and how often that is taken."""
        steps, counts = np.unique(path[:-1] * np.int64(self.n) + path[1:], return_counts=True)
        return self[np.divmod(steps, self.n)], counts

    @cached_property
    def back(self) -> Numbers:
        """For each move x -> y, the entry at (y, x)."""
        x, y, order = self.sources, self.targets, by_group(self.targets)
        return self.values[order] if (x[order] == y).all() and (y[order] == x).all() else self[y, x]

    def entry(self, x: int, y: int) -> Number:
        first, last = self.starts[x : x + 2]
        k = first + np.searchsorted(self.targets[first:last], y)
        found = k < last and self.targets[k] == y
        return answer(self.entries[k] if found else self.values.like(0).array[0])

    def labeled(self, labels: tuple[Any, ...]) -> dict[tuple[Any, Any], Number]:
        moves = zip(self.sources.tolist(), self.targets.tolist(), self.entries, strict=True)
        return {(labels[x], labels[y]): answer(p) for x, y, p in moves}

    def __add__(self, other: "Matrix") -> "Matrix":
        rounding = max(self.rounding, other.rounding)
        if self.n > 2_000 and self.values.array.dtype == other.values.array.dtype == float:
            return Matrix.of_sparse(self.sparse() + other.sparse(), rounding)
        x, y = np.append(self.sources, other.sources), np.append(self.targets, other.targets)
        return Matrix.of(self.n, x, y, self.values.followed_by(other.values), rounding)

    def __mul__(self, factors: Numbers) -> "Matrix":
        """Each move times a factor of its own."""
        return replace(self, values=self.values * factors).only()

    def __truediv__(self, divisors: Numbers | int) -> "Matrix":
        return replace(self, values=self.values / divisors)

    def row_sums(self) -> Numbers:
        return self.values.sum_by(self.sources, self.n)

    def normalized(self) -> "Matrix":
        """Each row divided by its sum."""
        values = self.entries
        if self.is_exact and (values == values[0]).all():  # As in the walk on a graph.
            return replace(self, values=(self.values.like(1) / self.lengths)[self.sources])
        if self.is_exact or 1e-140 < values.min() <= values.max() < 1e140:  # Saves memory.
            sums = np.repeat(np.add.reduceat(values, self.starts[:-1]), self.lengths)
            return replace(self, values=Numbers(values / sums))
        return self / self.row_sums()[self.sources]

    def only(self, kept: Array | None = None) -> "Matrix":
        """The chosen moves, or else those that are not 0, on the same states."""
        if (kept := self.values.is_positive() if kept is None else kept).all():
            return self
        starts = np.append(0, np.cumsum(kept))[self.starts]
        return Matrix(starts, self.targets[kept], self.values[kept], self.rounding)

    def within(self, states: Array, kept: Array | bool = True) -> "Matrix":
        """The moves among some states, or the chosen ones of those, with the states renumbered."""
        part = self.only(states[self.sources] & states[self.targets] & kept)
        renumbered = (np.cumsum(states, dtype=np.int32) - 1)[part.targets]
        return Matrix(part.starts[np.append(states, True)], renumbered, part.values, self.rounding)

    def dense(self) -> Array:
        """The whole array, which the caller must not change."""
        return self.laid_out(self.entries, self.values.like(0).array[0])

    def laid_out(self, values: Array, zero: Any) -> Array:
        """The n × n array with one of the values at each move."""
        DENSE.check(self.n, "A dense matrix", "Use .to_sparse() or chain[x, y].")
        if self.density == 1:
            return values.reshape(self.n, self.n)
        array = np.full((self.n, self.n), zero)
        array[self.sources, self.targets] = values
        return array

    def sparse(self, values: Array | None = None) -> Any:
        """For SciPy, which must not change it: in floats, or with a given value at each move."""
        from scipy.sparse import csr_array

        values = self.rounded.entries if values is None else values
        parts = (values, self.targets, self.starts.astype(np.int32))
        return csr_array(parts, shape=(self.n, self.n))

    def stepper(self) -> Callable[[Array], Array]:
        """One step in floats, of distributions that stand in columns."""
        is_dense = self.n <= 100 or (self.density > 0.2 and self.n <= DENSE.most)
        transposed: Any = self.rounded.dense().T if is_dense else self.sparse().T.tocsr()
        return partial(matmul, transposed)
