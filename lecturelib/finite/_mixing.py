"""The distance to stationarity, and the time it takes to become small."""

from collections import deque
from collections.abc import Iterator
from fractions import Fraction
from itertools import islice

import numpy as np
from flint import arb, arb_mat, ctx, fmpq, fmpq_mat

from lecturelib._limits import Limit
from lecturelib.finite._exact import USE_FLOATS
from lecturelib.finite._moves import Moves
from lecturelib.finite._numbers import Array, floats, objects
from lecturelib.finite._powers import DENSE_COST, STEP_COST, WORK, power, stochastic_product
from lecturelib.finite._stationary import stationary_laws
from lecturelib.finite._structure import Structure

MIXING = Limit(5_000, "states")
DOUBLINGS = Limit(1_000, "doublings of the time")

# Powers past this much memory are dropped, and found again when needed.
_KEPT_ENTRIES = 125_000_000


def tv_distances(moves: Moves, pi: Array, steps: int, start: Array | None) -> Array:
    """Following the difference from pi keeps distances far below 1e-16 accurate."""
    transposed, n, worst = moves.operator().T, moves.n, np.zeros(steps + 1)
    for first in range(0, n if start is None else 1, 256):
        laws = np.eye(n, min(256, n - first), -first) if start is None else floats(start)[:, None]
        gaps = laws - pi[:, None]
        for t in range(steps + 1):
            worst[t] = max(worst[t], np.abs(gaps).sum(axis=0).max() / 2)
            gaps = transposed @ gaps
            gaps -= pi[:, None] * gaps.sum(axis=0)
    return np.minimum(worst, 1)


def check_distances(moves: Moves, steps: int, every_start: bool) -> None:
    entries = len(moves.values) * (DENSE_COST if every_start and moves.density > 0.2 else 1)
    each = int(entries + 4 * moves.n) * (moves.n if every_start else 1) + 3 * STEP_COST
    remedy = "Take fewer steps, or give one start." if every_start else "Take fewer steps."
    WORK.check((steps + 1) * each, "Finding these distances", remedy)


def _distance(gaps: Array) -> float:
    return float(np.abs(gaps).sum(axis=1).max() / 2)


def check_time(moves: Moves, eps: Fraction) -> None:
    MIXING.check(moves.n, "The mixing time", "Use .tv_distances(steps, start) from one start.")
    if eps < 1e-290:
        raise ValueError("eps is too small to tell from 0 in floating point. Give 1e-290 or more.")


def mixing_time(structure: Structure, pi: Array, eps: Fraction) -> int:
    """For a chain that converges. The distance never rises, so bisection finds the time."""
    moves = structure.moves
    # The allowance lets a tie count as one in spite of rounding.
    t, before, after = _search(moves.rounded, pi, float(eps) * (1 + 1e-13))
    doubt = 1e-10 * eps + (1e-14 if t <= 4 * moves.n else 0)
    if moves.is_exact and min(before - eps, eps - after) <= doubt:
        return _settle(moves, stationary_laws(structure), fmpq(eps.numerator, eps.denominator), t)
    return t


def _squares(P: Array, pi: Array) -> Iterator[Array]:
    """P^t - pi for t = 1, 2, 4, ... Such differences multiply as the powers do."""
    while _distance(gap := P - pi) > 0.1:
        yield gap
        P = stochastic_product(P, P)
    while True:
        yield gap
        gap = gap @ gap


def _search(moves: Moves, pi: Array, eps: float) -> tuple[int, float, float]:
    """The mixing time t in floats, with the distances at t - 1 and at t."""
    current, P = np.eye(moves.n) - pi, moves.dense()
    if _distance(current) <= eps:
        return 0, np.inf, _distance(current)
    kept: deque[Array] = deque(maxlen=_KEPT_ENTRIES // P.size)
    for doublings, gap in enumerate(_squares(P, pi)):
        if (after := _distance(gap)) <= eps:
            break
        DOUBLINGS.check(doublings, "The mixing time", "The chain is too slow for floating point.")
        kept.append(gap)
    t = 0  # The last time known to be too early.
    for k in reversed(range(doublings)):
        if not kept:
            kept.extend(islice(_squares(P, pi), k + 1))
        trial = current @ kept.pop() if t else kept.pop()
        if (distance := _distance(trial)) > eps:
            t, current = t + 2**k, trial
        else:
            after = distance
    return t + 1, _distance(current), after


def _settle(moves: Moves, pi: Array, eps: fmpq, guess: int) -> int:
    """The mixing time of an exact chain, when floats came too near a tie to tell."""
    early, late, stride = guess - 1, guess, 1 + guess // 10**12
    while not _is_mixed(moves, pi, eps, late):
        early, late, stride = late, late + stride, 2 * stride
    while early >= 0 and _is_mixed(moves, pi, eps, early):
        early, late, stride = max(early - stride, -1), early, 2 * stride
    while late - early > 1:
        middle = (early + late) // 2
        early, late = (early, middle) if _is_mixed(moves, pi, eps, middle) else (middle, late)
    return late


def _is_mixed(moves: Moves, pi: Array, eps: fmpq, t: int) -> bool:
    n = moves.n
    if t > 32:
        # Interval arithmetic decides all but a true tie, and its numbers stay short.
        bits = 128 + 3 * t.bit_length() + eps.height_bits()
        WORK.check(n**3 * t.bit_length() * bits, "Settling a near tie exactly", USE_FLOATS)
        with ctx.workprec(bits):
            rows = P = arb_mat(fmpq_mat(moves.dense().tolist()))
            for bit in f"{t:b}"[1:]:  # FLINT's own power takes only a 64-bit exponent.
                rows = rows * rows * P if bit == "1" else rows * rows
            sums = np.abs(objects(rows.entries()).reshape(n, n) - pi).sum(axis=1)
            if any(total > arb(2 * eps) for total in sums):
                return False
            if all(total < arb(2 * eps) for total in sums):
                return True
    return bool(np.abs(power(moves, t).dense() - pi).sum(axis=1).max() <= 2 * eps)
