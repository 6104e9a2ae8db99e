"""Following a distribution toward the stationary one, and searching for the mixing time.

The *excess* of a distribution is its difference from pi. Following the excess, and not the
distribution itself, keeps the digits of a distance far below 1e-16.
"""

import math
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from functools import partial
from itertools import islice

import numpy as np
from flint import fmpq, fmpz_mat

from lecturelib._core.data import MEMORY, OPERATIONS, Array, Limit, Matrix, Numbers, objects
from lecturelib._core.data.budgets import TO_FLOAT
from lecturelib._core.linalg import powers
from lecturelib._core.linalg.powers import DENSE_COST, STEP_COST

# One step of a chain, on distributions that stand in columns.
Step = Callable[[Array], Array]

SMALLEST_EPS = 1e-290
MOST_DOUBLINGS = 1_000

_SQUARED = Limit(math.isqrt(MEMORY.most // 160), "states")
# Powers past this many entries are dropped, and found again when needed.
_KEPT_ENTRIES = 125_000_000


def excesses(step: Step, pi: Array, laws: Array) -> Iterator[Array]:
    """The excess of each column at t = 0, 1, 2, ..."""
    excess = laws - pi[:, None]
    while True:
        yield excess
        excess = step(excess)
        excess -= pi[:, None] * excess.sum(axis=0)  # The sum is 0 but for rounding.


def distances(excess: Array) -> Array:
    """The total variation distance of each column."""
    return np.asarray(np.abs(excess).sum(axis=0) / 2)


def worst_distances(step: Step, pi: Array, starts: Iterable[Array], steps: int) -> Array:
    """The largest distance at t = 0..steps, over some blocks of columns."""
    worst = np.zeros(steps + 1)
    for laws in starts:
        for t, excess in enumerate(islice(excesses(step, pi, laws), steps + 1)):
            worst[t] = max(worst[t], distances(excess).max())
    return np.minimum(worst, 1)


def point_masses(n: int, states: Array) -> Array:
    """A column for each of the states."""
    return np.asarray(np.arange(n)[:, None] == states, float)


def check_distances(P: Matrix, steps: int, every_start: bool) -> None:
    entries = len(P.values) * (DENSE_COST if every_start and P.density > 0.2 else 1)
    each = int(entries + 4 * P.n) * (P.n if every_start else 1) + 3 * STEP_COST
    remedy = "Take fewer steps, or give one start." if every_start else "Take fewer steps."
    OPERATIONS.check((steps + 1) * each, "Finding these distances", remedy)


def check_eps(eps: Fraction, other_remedy: str = "") -> None:
    if eps * (1 + Fraction(1, 10**9)) < SMALLEST_EPS:
        fault = "eps is past the limit: it is too small to tell from 0 in floating point."
        raise ValueError(f"{fault} Give {SMALLEST_EPS} or more.{other_remedy}")


def check_squaring(n: int, eps: Fraction) -> None:
    check_eps(eps)
    remedy = "Follow one start: .mixing_time(eps, start), or .tv_distances(steps, start)."
    _SQUARED.check(n, "The mixing time", remedy)


def mixing_time(
    P: Matrix, pi: Array, eps: Fraction, exact_pi: Callable[[], Numbers], start: Numbers | None
) -> int:
    """From `start`, or else from the worst state. The distance must fall under eps."""
    # The allowance lets a tie count as one in spite of rounding.
    bound = float(eps) * (1 + 1e-13)
    laws = np.eye(P.n) if start is None else start.floats()[None]
    found = None if start is None else _step(P, pi, bound, laws.T)
    t, before, after = found or _bisect(P.rounded.dense(), pi, bound, laws)
    doubt = 1e-10 * eps + (1e-14 if t <= 4 * P.n else 0)
    if not P.is_exact or (start and not start.is_exact) or min(before - eps, eps - after) > doubt:
        return t
    law, most = exact_pi().array, fmpq(eps.numerator, eps.denominator)
    if start is None:
        return _settle(partial(_is_mixed, P, law, most), t)
    return _settle(lambda t: abs(powers.distribution(P, start, t).array - law).sum() <= 2 * most, t)


def _step(P: Matrix, pi: Array, eps: float, start: Array) -> tuple[int, float, float] | None:
    """As `_bisect`, one step at a time. It gives up once it has cost as much as two squarings."""
    step, before, earlier = P.stepper(), np.inf, 1.0
    cost = len(P.values) + 4 * P.n + 3 * STEP_COST
    for t, excess in enumerate(excesses(step, pi, start)):
        if (after := float(distances(excess)[0])) <= eps:
            break
        if P.n <= _SQUARED.most and t * cost > 2 * DENSE_COST * P.n**3:
            return None
        if P.n > _SQUARED.most and t.bit_count() == 1:
            if t * cost > OPERATIONS.most / 200:  # By now, the rate can be trusted.
                left = t / 2 * math.log(after / eps) / max(math.log(earlier / after), 1e-9)
                remedy = "For a bound, use .spectral_gap() or .bottleneck_ratio(subset)."
                OPERATIONS.check((t + left) * cost, "At this rate, the mixing time", remedy)
            earlier = after
        before = after
    return t, before, after


def _worst_row(excess: Array) -> float:
    return float(distances(excess.T).max())


def _squares(P: Array, pi: Array) -> Iterator[Array]:
    """P^t - pi for t = 1, 2, 4, ... Such differences multiply as the powers do."""
    while _worst_row(excess := P - pi) > 0.1:
        yield excess
        P = powers.stochastic_product(P, P)
    while True:
        yield excess
        excess = excess @ excess


def _bisect(P: Array, pi: Array, eps: float, laws: Array) -> tuple[int, float, float]:
    """The mixing time t from the rows `laws`, with the distances at t - 1 and at t.

    The distance never rises, so bisection works.
    """
    current, is_all = laws - pi, len(laws) == len(P)
    if _worst_row(current) <= eps:
        return 0, np.inf, _worst_row(current)
    kept: deque[Array] = deque(maxlen=_KEPT_ENTRIES // P.size)
    for doublings, excess in enumerate(_squares(P, pi)):
        if (after := _worst_row(excess if is_all else current @ excess)) <= eps:
            break
        if doublings > MOST_DOUBLINGS:
            limit = f"the limit of 2 to the power {MOST_DOUBLINGS:,}"
            raise ValueError(f"The mixing time is past {limit}. It is too slow for floats.")
        kept.append(excess)
    t = 0  # The last time known to be too early.
    for k in reversed(range(doublings)):
        if not kept:
            kept.extend(islice(_squares(P, pi), k + 1))
        trial = current @ kept.pop() if t or not is_all else kept.pop()
        if (distance := _worst_row(trial)) > eps:
            t, current = t + 2**k, trial
        else:
            after = distance
    return t + 1, _worst_row(current), after


def _settle(is_mixed: Callable[[int], bool], guess: int) -> int:
    """The mixing time of an exact chain, when floats came too near a tie to tell."""
    early, late, stride = guess - 1, guess, 1 + guess // 10**12
    while not is_mixed(late):
        early, late, stride = late, late + stride, 2 * stride
    while early >= 0 and is_mixed(early):
        early, late, stride = max(early - stride, -1), early, 2 * stride
    while late - early > 1:
        middle = (early + late) // 2
        early, late = (early, middle) if is_mixed(middle) else (middle, late)
    return late


def _is_mixed(P: Matrix, pi: Array, eps: fmpq, t: int) -> bool:
    n = P.n
    if t > 32:
        # Short numbers decide all but a true tie. They round down, so what a row lacks of 1 is
        # its whole error.
        bits = 128 + 3 * t.bit_length() + eps.height_bits()
        OPERATIONS.check(n**3 * t.bit_length() * bits, "Settling a near tie exactly", TO_FLOAT)

        def times(A: Array, B: Array) -> Array:
            product = fmpz_mat(A.tolist()) * fmpz_mat(B.tolist())
            return objects(product.entries()).reshape(n, n) >> bits

        rows = one_step = objects((p * 2**bits).floor() for p in P.dense().flat).reshape(n, n)
        for bit in f"{t:b}"[1:]:
            rows = times(times(rows, rows), one_step) if bit == "1" else times(rows, rows)
        rows = rows / fmpq(2**bits)
        sums, errors = np.abs(rows - pi).sum(axis=1), 1 - rows.sum(axis=1)
        if (sums - errors).max() > 2 * eps or (sums + errors).max() <= 2 * eps:
            return bool(sums.max() <= 2 * eps)
    return bool(np.abs(powers.power(P, t, TO_FLOAT).dense() - pi).sum(axis=1).max() <= 2 * eps)
