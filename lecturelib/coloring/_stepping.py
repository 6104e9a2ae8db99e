"""The mixing time of a chain too large to square, found by following it step by step.

This rests on the recoloring chain's matrix being symmetric, with no negative eigenvalue.
"""

import math
from collections.abc import Iterator
from fractions import Fraction

import numpy as np

from lecturelib._core.data import OPERATIONS, Array
from lecturelib._core.linalg.mixing import distances, excesses, point_masses, worst_distances
from lecturelib.coloring._mixing import StateSpace

# Floats decide which side of eps a distance is on, unless the gap is below this share of the
# distance one step earlier, to which the rounding error is proportional.
_TIE = 1e-9
# The share of eps that the quick estimate of a distance may be off by.
_MARGIN = 0.01


class Stepper(StateSpace):
    """The listed chain, followed from some of its starts."""

    def tv_distances(self, starts: Array, steps: int) -> Array:
        self._check_work(len(starts), steps)
        laws = (point_masses(self.size, block) for block in self._blocks(starts))
        return worst_distances(self.step, np.full(1, 1 / self.size), laws, steps)

    def mixing_time(self, eps: Fraction) -> int:
        """Follow one start until it has mixed, and then only those that may take longer."""
        starts, slowest = self.starts(), 0
        for block in self._blocks(starts):
            block = self._doubtful(block, slowest, float(eps))
            if len(block) == 0:
                continue
            before = np.eye(self.size, 1)
            for t, excess in enumerate(self._excesses(block)):
                # The distance never grows, so the times before `slowest` decide nothing.
                if t >= slowest:
                    if self._within(block, t, before, excess, eps):
                        slowest = t
                        break
                    end = t + _steps_left(before[:, 0], excess[:, 0], float(eps)) if t else 0
                    self._check_work(len(block), end)
                    self._check_work(len(starts), self._degree(end, float(eps)))
                before = excess
        return slowest

    def _excesses(self, starts: Array) -> Iterator[Array]:
        return excesses(self.step, np.full(1, 1 / self.size), point_masses(self.size, starts))

    def _blocks(self, starts: Array) -> list[Array]:
        """Groups of starts that fit in the cache. The first goes alone, to gauge the work."""
        return np.split(starts, range(1, len(starts), max(16, 100_000 // self.size)))

    def _check_work(self, starts: int, steps: int) -> None:
        work = f"Following {self.size:,} states from {starts:,} start{'s' * (starts != 1)}"
        remedy = f"Use .tv_distances with one start and fewer steps. {self.remedy}"
        # A step of a tiny chain still takes as long as some thousands of operations.
        OPERATIONS.check(steps * max(starts * 2 * self.cliques.size, 60_000), work, remedy)

    def _degree(self, t: int, eps: float) -> int:
        """A degree at which the series of `_doubtful` is off by at most the margin, or else t."""
        # The terms past degree k add up to at most 2 exp(-k²/t), by Hoeffding's inequality. By
        # Cauchy and Schwarz, they change the distance by at most sqrt(size)/2 times that.
        tail = _MARGIN * eps / math.sqrt(self.size)
        return t if tail < 1e-9 else min(t, math.ceil(math.sqrt(-t * math.log(tail))))

    def _doubtful(self, starts: Array, t: int, eps: float) -> Array:
        """The starts, less some that are surely within eps at time t.

        On [0, 1], x^t is close to a sum of Chebyshev polynomials in 2x - 1 of degree about
        sqrt(t), so that many products stand in for t steps. The page on speed has what this saves.
        """
        degree = self._degree(t, eps)
        if degree == t:
            return starts
        weights = [math.comb(2 * t, t) / 4**t]  # In general, twice C(2t, t + k) / 4^t.
        for k in range(degree):
            weights.append(weights[-1] * (t - k) / (t + k + 1) * (1 if k else 2))
        older = next(self._excesses(starts))
        newer, total = 2 * self.step(older) - older, weights[0] * older
        for weight in weights[1:]:
            total += weight * newer
            older, newer = newer, 4 * self.step(newer) - 2 * newer - older
        error = math.sqrt(self.size) / 2 * (1 - sum(weights) + 1e-10)  # 1e-10 is for rounding.
        return starts[distances(total) + error > eps]

    def _within(self, starts: Array, t: int, before: Array, now: Array, eps: Fraction) -> bool:
        """Whether the distance at time t is at most eps from each of the starts."""
        over, doubt = distances(now) - float(eps), _TIE * distances(before)
        if (over > doubt).any():
            return False
        return all(self.exact_distance(start, t) <= eps for start in starts[over >= -doubt])


def _steps_left(before: Array, now: Array, eps: float) -> int:
    """A lower bound on the steps still to go, so that a very slow chain is refused early.

    The distance is always at least half the inner product of the excess with f = now / max|now|.
    The matrix is symmetric with no negative eigenvalue, so that product shrinks ever more slowly.
    """
    if np.abs(now).sum() <= 2 * eps:
        return 0
    f = now / np.abs(now).max()
    level, rate = now @ f / 2, (now @ f) / (before @ f)
    return int(math.log(eps / level) / math.log(rate)) if eps < level and 0 < rate < 1 else 0
