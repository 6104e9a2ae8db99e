"""The simple walk on the integer lattice: counting its paths, and Pólya's constants."""

import math
from collections import Counter
from fractions import Fraction
from typing import Any

import numpy as np
from flint import arb, ctx, fmpq_poly, fmpz, fmpz_poly
from numpy.typing import NDArray

from lecturelib._limits import Limit

SERIES = Limit(100_000_000, "digits")

Point = tuple[int, ...]


def return_probability(d: int) -> float:
    """1 - 1 / (mean number of visits to the origin), for d >= 3.

    Let the steps come at the times of a Poisson process of rate 1. The axes are then independent,
    and each is at 0 at time t with probability exp(-t/d) I_0(t/d). A visit lasts 1 on average, so
    the mean number of visits is the integral over t of the d-th power of this.
    """
    # As a function of log t the integrand is smooth and falls fast on both sides, so a plain sum
    # on an even grid is right to the last place of a float.
    with ctx.workprec(128):
        times = ((arb(k) / 5).exp() for k in range(-250, 450))
        visits = sum(t * (t / d).bessel_i(0, scaled=True) ** d for t in times) / 5
        return float(1 - 1 / visits)


def first_passage(offset: Point, horizon: int) -> NDArray[Any]:
    """P[T = t] for t = 0..horizon, for a target that lies `offset` from the start.

    A path to the target is a first passage followed by a loop, so as power series in the number
    of steps, paths = first passages * loops.
    """
    d, distance = len(offset), sum(map(abs, offset))
    work = f"The exact distribution up to time {horizon:,}"
    products = len(set(map(abs, offset)))
    digits = products * horizon**2 * math.ceil(math.log10(2 * d * horizon + 1)) // 4
    SERIES.check(digits, work, "Take a shorter horizon, or estimate with .passage_times.")
    law = np.full(horizon + 1, Fraction(0))
    if distance > horizon:
        return law
    # Only the times distance, distance + 2, ... are possible. Entry k is for distance + 2k.
    terms = (horizon - distance) // 2 + 1
    loops = _paths((0,) * d, terms)
    paths = _paths(offset, terms) if distance else [fmpz(0), *loops[1:]]
    # Dividing power series is long division of polynomials, with the coefficients reversed.
    quotient = fmpz_poly(paths[::-1]).left_shift(terms - 1) // fmpz_poly(loops[::-1])
    for k, t in enumerate(range(distance, horizon + 1, 2)):
        law[t] = Fraction(int(quotient[terms - 1 - k]), (2 * d) ** t)
    return law


def _paths(offset: Point, terms: int) -> list[fmpz]:
    """How many paths make this offset with k = 0, 1, ... pairs of opposite steps to spare.

    A path of t steps, with a_i forward and b_i backward on axis i, can be ordered in
    t! / prod(a_i! b_i!) ways. Multiplying one series for each axis sums this over the a_i and b_i.
    """
    series = fmpq_poly([1])
    for x, axes in Counter(map(abs, offset)).items():
        # Whole numbers over one denominator, since FLINT would rescale the series at each term.
        numerators = [fmpz(1)]
        for k in range(terms - 1, 0, -1):
            numerators.append(numerators[-1] * k * (k + x))
        axis = fmpq_poly(fmpz_poly(numerators[::-1]), numerators[-1] * math.factorial(x))
        series = series.mul_low(axis.pow_trunc(axes, terms), terms)
    distance = sum(map(abs, offset))
    above, below = series.numer(), series.denom()
    return [above[k] * math.factorial(distance + 2 * k) // below for k in range(terms)]


def passage_times(
    offset: Point, runs: int, horizon: int, rng: np.random.Generator
) -> NDArray[np.float64]:
    """Simulated passage times, moving many runs through many steps in each array operation."""
    d, times = len(offset), np.full(runs, math.inf)
    if sum(map(abs, offset)) > horizon:
        return times
    running = np.arange(runs)
    position = np.tile(np.array(offset)[:, None, None], (1, runs, 1))
    t = 0
    while t < horizon and len(running):
        steps = min(horizon - t, t + 16, 2**18 // (d * len(running)) + 1)
        moves = rng.integers(2 * d, size=(len(running), steps), dtype=np.int16)
        forward = 2 * np.arange(d, dtype=np.int16)[:, None, None]
        changes = (moves == forward).astype(np.int8) - (moves == forward + 1)
        paths = position + changes.cumsum(axis=2)
        at_target = ~paths.any(axis=0)
        done = at_target.any(axis=1)
        times[running[done]] = t + 1 + at_target[done].argmax(axis=1)
        running, position = running[~done], paths[:, ~done, -1:]
        t += steps
    return times
