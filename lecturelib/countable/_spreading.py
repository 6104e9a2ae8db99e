"""The distribution after t steps: a finite sum, as only finitely many states are in reach."""

import math
import sys
from collections import deque
from collections.abc import Iterator
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lecturelib._arguments import Number
from lecturelib._limits import Limit
from lecturelib.countable._rows import Row, Rule

STEPS = Limit(1_000_000, "steps")
MOVES = Limit(300_000, "moves between states")
PRODUCTS = Limit(2_000_000_000, "multiplications")
EXACT_DIGITS = Limit(50_000, "digits in a fraction")
EXACT_WORK = Limit(50_000_000_000, "operations on digits")

SHORTEN = "Take fewer steps, or estimate with .simulate or .passage_times."
USE_FLOATS = "Take fewer steps, or give the probabilities as floats."


class _Reach(NamedTuple):
    """The states that a chain can reach in t steps, nearest first, and the moves between them."""

    positions: dict[Any, int]
    sources: NDArray[np.intp]
    ends: NDArray[np.intp]
    probabilities: list[Number]
    in_play: list[int]  # Step s can use only the first in_play[s] moves.


def distribution(rule: Rule, start: Row, t: int) -> dict[Any, Number]:
    """The distribution at time t, over the states where it is positive."""
    reach = _explore(rule, start, t, stop_at=())
    [(mass, denominator)] = deque(_spread(reach, start, len(reach.positions)), maxlen=1)
    # The graph decides which states are listed, since a float may have underflowed.
    possible = np.arange(len(reach.positions)) < len(start)
    for k in reach.in_play:
        ends = reach.ends[:k][possible[reach.sources[:k]]]
        possible[:] = False
        possible[ends] = True
    return {x: _value(mass[i], denominator) for x, i in reach.positions.items() if possible[i]}


def first_passage(rule: Rule, start: Any, target: Any, horizon: int) -> NDArray[Any]:
    """P[T = t] for t = 0..horizon: let the mass spread, and take away what lands on the target."""
    law = {start: Fraction(1)}
    reach = _explore(rule, law, horizon, stop_at=(target,))
    at = reach.positions.get(target)
    arrivals = []
    for t, (mass, denominator) in enumerate(_spread(reach, law, horizon)):
        landed = 0
        if t and at is not None:
            landed, mass[at] = mass[at], 0
        arrivals.append(_value(landed, denominator))
    return np.array(arrivals)


def _explore(rule: Rule, start: Row, t: int, stop_at: tuple[Any, ...]) -> _Reach:
    work = f"The distribution after {t:,} steps"
    STEPS.check(t, work, SHORTEN)
    index = {x: i for i, x in enumerate(start)}
    sources, ends, probabilities, in_play = [], [], [], []
    frontier, products = list(start), 0
    # Read the first rows even at t = 0: they say whether the chain is exact.
    for step in range(max(t, 1)):
        found = []
        for x in frontier:
            for y, p in rule(x).items():
                if y not in index:
                    index[y] = len(index)
                    if y not in stop_at:
                        found.append(y)
                sources.append(index[x])
                ends.append(index[y])
                probabilities.append(p)
            MOVES.check(len(ends), f"{work}, by step {step + 1:,},", SHORTEN)
        frontier = found
        in_play.append(len(ends))
        PRODUCTS.check(products + (t - step) * len(ends), work, SHORTEN)
        products += len(ends)
    return _Reach(index, np.array(sources), np.array(ends), probabilities, in_play[:t])


def _spread(reach: _Reach, start: Row, answers: int) -> Iterator[tuple[NDArray[Any], int | None]]:
    """The mass on each state at times 0..t: floats, or integers over a common denominator."""
    exact = not any(isinstance(p, float) for p in (*reach.probabilities, *start.values()))
    if exact:
        initial, denominator = _numerators(list(start.values()), 1)
        weights, scale = _numerators(reach.probabilities, len(reach.in_play))
        first = denominator
    else:
        initial = np.array(list(start.values()), dtype=float)
        weights = np.array(reach.probabilities, dtype=float)
    mass = np.zeros(len(reach.positions), weights.dtype)
    mass[: len(start)] = initial
    yield mass, denominator if exact else None
    for step, k in enumerate(reach.in_play, start=1):
        flows = mass[reach.sources[:k]] * weights[:k]
        mass = np.zeros(len(mass), mass.dtype)
        np.add.at(mass, reach.ends[:k], flows)
        if exact:
            # If each step has a denominator of its own, as in an urn, most of `scale` cancels.
            # The first argument keeps the gcd short, and so quick.
            common = math.gcd(scale**2, denominator * scale, *mass)
            mass, denominator = (
                mass // common if common > 1 else mass,
                denominator * scale // common,
            )
            if step.bit_count() == 1:
                growth = (math.log10(denominator) - math.log10(first)) / step
                _check_work(reach, math.log10(first) + growth * len(reach.in_play), scale, answers)
        else:
            mass[mass < sys.float_info.min] = 0  # Subnormal floats are slow, and may never decay.
        yield mass, denominator if exact else None


def _check_work(reach: _Reach, digits: float, scale: int, answers: int) -> None:
    # A product has a fixed cost of about 500 digits. Reducing an answer is quadratic.
    each = 500 + max(digits, 0) * (1 + math.log10(scale) / 20)
    work = sum(reach.in_play) * each + answers * digits**2 / 30
    EXACT_WORK.check(work, "The exact answer", USE_FLOATS)


def _numerators(fractions: list[Any], steps: int) -> tuple[NDArray[Any], int]:
    """Numerators and their common denominator: integers add with no gcd, unlike fractions."""
    common = 1
    for denominator in {p.denominator for p in fractions}:
        common = math.lcm(common, denominator)
        EXACT_DIGITS.check(steps * math.log10(common), "The exact answer", USE_FLOATS)
    return np.array([p.numerator * (common // p.denominator) for p in fractions], object), common


def _value(mass: Any, denominator: int | None) -> Number:
    return float(mass) if denominator is None else Fraction(mass, denominator)
