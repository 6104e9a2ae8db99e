"""The distance to the uniform distribution, found by following the chain step by step."""

import math
from collections.abc import Iterator
from fractions import Fraction
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from lecturelib._limits import Limit
from lecturelib.coloring._rule import Coloring
from lecturelib.coloring._states import StateSpace

STEPPING = Limit(10**11, "operations or more")
PRECISION = Limit(290, "decimal places")

# Floats decide which side of eps a distance is on, unless the gap is below this share of the
# distance one step earlier, to which the rounding error is proportional.
_TIE = 1e-9
# The share of eps that the quick estimate of a distance may be off by.
_MARGIN = 0.01

Floats = NDArray[np.float64]


def tv_distances(space: StateSpace, steps: int, start: Coloring | None) -> Floats:
    starts = space.starts() if start is None else np.array([space.index(start)])
    _check_work(space, len(starts), steps)
    worst = np.zeros(steps + 1)
    for block in _blocks(space, starts):
        excesses = islice(_excesses(space, block), steps + 1)
        worst = np.maximum(worst, [_distances(excess).max() for excess in excesses])
    return worst


def mixing_time(space: StateSpace, eps: Fraction) -> int | float:
    """Follow one start until it has mixed, and then only those that may take longer."""
    places = math.log10(eps.denominator) - math.log10(eps.numerator)
    PRECISION.check(places, "So small an eps", "Use .mixing_bound.")
    if not space.is_irreducible():
        return math.inf
    starts = space.starts()
    slowest = 0
    for block in _blocks(space, starts):
        block = _doubtful(space, block, slowest, float(eps))
        if len(block) == 0:
            continue
        before = np.eye(space.size, 1)
        for t, excess in enumerate(_excesses(space, block)):
            # The distance from a start never grows, so the times before `slowest` decide nothing.
            if t >= slowest:
                if _within(space, block, t, before, excess, eps):
                    slowest = t
                    break
                end = t + _steps_left(before[:, 0], excess[:, 0], float(eps)) if t else 0
                _check_work(space, len(block), end)
                _check_work(space, len(starts), _degree(space, end, float(eps)))
            before = excess
    return slowest


def _degree(space: StateSpace, t: int, eps: float) -> int:
    """A degree at which the series of `_doubtful` is off by at most `_MARGIN * eps`, or else t."""
    # The terms past degree k add up to at most 2 exp(-k²/t), by Hoeffding's inequality. By
    # Cauchy and Schwarz, they change the distance by at most sqrt(size)/2 times that.
    tail = _MARGIN * eps / math.sqrt(space.size)
    return t if tail < 1e-9 else min(t, math.ceil(math.sqrt(-t * math.log(tail))))


def _doubtful(space: StateSpace, starts: NDArray[np.intp], t: int, eps: float) -> NDArray[np.intp]:
    """The starts, less some that are surely within eps at time t.

    P is symmetric with eigenvalues in [0, 1]. There x^t is close to a sum of Chebyshev polynomials
    in 2x - 1 of degree about sqrt(t), so that many products stand in for t steps.
    """
    degree = _degree(space, t, eps)
    if degree == t:
        return starts
    weights = [math.comb(2 * t, t) / 4**t]  # In general, twice C(2t, t + k) / 4^t.
    for k in range(degree):
        weights.append(weights[-1] * (t - k) / (t + k + 1) * (1 if k else 2))
    older = next(_excesses(space, starts))
    newer, total = 2 * space.step(older) - older, weights[0] * older
    for weight in weights[1:]:
        total += weight * newer
        older, newer = newer, 4 * space.step(newer) - 2 * newer - older
    error = math.sqrt(space.size) / 2 * (1 - sum(weights) + 1e-10)  # The last term is for rounding.
    return starts[_distances(total) + error > eps]


def _check_work(space: StateSpace, starts: int, steps: int) -> None:
    # A step of a tiny chain still takes as long as some thousands of operations.
    STEPPING.check(
        steps * max(starts * space.cliques.size, 30_000),
        f"Following {space.size:,} colorings from {starts:,} start{'s' * (starts != 1)}",
        "Use .tv_distances with one start and fewer steps, .mixing_bound or .couple.",
    )


def _blocks(space: StateSpace, starts: NDArray[np.intp]) -> list[NDArray[np.intp]]:
    """Groups of starts that fit in the cache. The first goes alone, to gauge the work quickly."""
    return np.split(starts, range(1, len(starts), max(16, 100_000 // space.size)))


def _excesses(space: StateSpace, starts: NDArray[np.intp]) -> Iterator[Floats]:
    """The distribution minus the uniform one at t = 0, 1, 2, ..., with a column for each start.

    Following this difference keeps the digits of a tiny distance.
    """
    excess = np.zeros((space.size, len(starts)))
    excess[starts, np.arange(len(starts))] = 1
    while True:
        excess -= excess.mean(axis=0)
        yield excess
        excess = space.step(excess)


def _distances(excess: Floats) -> Floats:
    distances: Floats = np.abs(excess).sum(axis=0) / 2
    return distances


def _within(
    space: StateSpace, starts: NDArray[np.intp], t: int, before: Floats, now: Floats, eps: Fraction
) -> bool:
    """Whether the distance at time t is at most eps from each of the starts."""
    over, doubt = _distances(now) - float(eps), _TIE * _distances(before)
    if (over > doubt).any():
        return False
    return all(_exact_distance(space, start, t) <= eps for start in starts[over >= -doubt])


def _exact_distance(space: StateSpace, start: int, t: int) -> Fraction:
    """The distance, from the number of sequences of t moves that end at each coloring."""
    ways = np.zeros(space.size, object)
    ways[start] = 1
    for _ in range(t):
        totals = np.zeros(space.members.shape[1], object)
        np.add.at(totals, space.cliques, ways[:, None])
        ways = space.blocked * ways + totals[space.cliques].sum(axis=1)
    return Fraction(np.abs(space.size * ways - ways.sum()).sum(), 2 * space.size * ways.sum())


def _steps_left(before: Floats, now: Floats, eps: float) -> int:
    """A lower bound on the steps still to go, so that a very slow chain is refused early.

    The distance is always at least half the inner product of the excess with f = now / max|now|.
    The matrix is symmetric with no negative eigenvalue, so that product shrinks ever more slowly.
    """
    if np.abs(now).sum() <= 2 * eps:
        return 0
    f = now / np.abs(now).max()
    level, rate = now @ f / 2, (now @ f) / (before @ f)
    return int(math.log(eps / level) / math.log(rate)) if eps < level and 0 < rate < 1 else 0
