"""The distance to the uniform law, from following the whole law step by step.

A step is computed from the total of each clique, which costs 2n operations for each coloring,
where the transition matrix would cost up to nq.
"""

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
    places = math.log10(eps.denominator) - math.log10(eps.numerator)
    PRECISION.check(places, "So small an eps", "Use .mixing_bound.")
    if not space.is_irreducible():
        return math.inf
    starts = space.starts()
    slowest = 0
    for block in _blocks(space, starts):
        before = np.eye(space.size, 1)
        for t, excess in enumerate(_excesses(space, block)):
            # The distance from a start never grows, so the times before `slowest` decide nothing.
            if t >= slowest:
                if _within(space, block, t, before, excess, eps):
                    slowest = t
                    break
                left = _steps_left(before[:, 0], excess[:, 0], float(eps)) if t else 0
                _check_work(space, len(starts), t + left)
            before = excess
    return slowest


def _check_work(space: StateSpace, starts: int, steps: int) -> None:
    # A step of a tiny chain still takes as long as some thousands of operations.
    STEPPING.check(
        steps * max(starts * space.cliques.size, 30_000),
        f"Following {space.size:,} colorings from {starts:,} start{'s' * (starts != 1)}",
        "Use .tv_distances with one start and fewer steps, .mixing_bound or .couple.",
    )


def _blocks(space: StateSpace, starts: NDArray[np.intp]) -> list[NDArray[np.intp]]:
    """Groups of starts that fit in the cache. The first goes alone, to gauge the work quickly."""
    return np.split(starts, range(1, len(starts), max(8, 100_000 // space.size)))


def _excesses(space: StateSpace, starts: NDArray[np.intp]) -> Iterator[Floats]:
    """The law minus the uniform law at t = 0, 1, 2, ..., with a column for each start.

    Following this difference, and not the law, keeps the digits of a tiny distance.
    """
    moves = space.rule.n * space.rule.q
    gather, stay = space.members.T / moves, space.blocked[:, None] / moves
    excess = np.zeros((space.size, len(starts)))
    excess[starts, np.arange(len(starts))] = 1
    while True:
        excess -= excess.mean(axis=0)
        yield excess
        excess = stay * excess + space.members @ (gather @ excess)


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
