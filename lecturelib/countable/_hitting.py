"""Closed forms for birth-death chains.

To get from i to j the chain must pass every state between, so each answer is a sum over single
steps, and each term follows from the one before. Where the rates are constant the terms are
geometric, and a whole stretch of states is summed at once.

Exact chains compute with FLINT's fractions. Floating-point chains use its long floats, which
neither overflow nor underflow, and have digits to spare for the subtractions in a geometric sum.
"""

import math
from collections.abc import Callable
from enum import Enum, auto
from fractions import Fraction
from typing import Any, NamedTuple

from flint import arb, ctx, fmpq

from lecturelib._arguments import Number
from lecturelib._limits import Limit, warn_of_overflow
from lecturelib.countable._rates import Rates
from lecturelib.finite._numbers import public

STATE = Limit(1_000, "digits")
DIGITS = Limit(200_000, "digits")
ALL_DIGITS = Limit(200_000_000, "digits in all its terms")
USE_FLOATS = "Give the probabilities as floats."

Value = Any  # An fmpq or an arb; None stands for infinity.


class _Stretch(NamedTuple):
    """Consecutive states with the same probabilities of a step toward the target and away."""

    toward: Fraction
    away: Fraction
    length: int


class _End(Enum):
    """What the chain meets if it keeps walking away from the target."""

    WALL = auto()  # A state from which it can go no further.
    TRAP = auto()  # A state from which it cannot come back.
    OPEN = auto()  # Neither: the constant rates go on forever.


def evaluate(formula: Callable[..., Value], rates: Rates, *states: int) -> Number:
    """The value of one of the formulas below, as a Fraction, a float or inf."""
    STATE.check(math.log10(max(states) + 1), "This state", "Choose a smaller one.")
    with ctx.workprec(4_096):
        value = formula(rates, *states)
    if value is None:
        return math.inf
    if rates.is_exact:
        return public(value)
    if math.isinf(rounded := float(arb(value))):
        warn_of_overflow(stacklevel=3)
    return abs(rounded)  # A difference that is 0 may round to -0.0.


def hitting_probability(rates: Rates, i: int, j: int) -> Value:
    """P_i[T_j < inf]."""
    return 1 - _escape(rates, i) if i == j else _hit_and_miss(rates, i, j)[0]


def expected_visits(rates: Rates, i: int) -> Value:
    """E_i N_i, the mean of a geometric distribution."""
    escape = _escape(rates, i)
    return None if escape == 0 else 1 / escape


def mean_hitting_time(rates: Rates, i: int, j: int) -> Value:
    """E_i T_j."""
    if i == j:
        times = [(p, mean_hitting_time(rates, k, i)) for k, p in _neighbors(rates, i)]
        if any(time is None for _, time in times):
            return None
        return sum((p * time for p, time in times), fmpq(1))
    ahead = _stretches(rates, i, j)
    behind, end = _behind(rates, i, j)
    p, q = rates.up[-1], rates.down[-1]
    if not all(s.toward for s in ahead) or end is _End.TRAP or (end is _End.OPEN and p >= q):
        return None
    # Where the rates are constant, a step down takes 1 / (q - p) on average. At a wall the term
    # before the first is multiplied by 0, so any value will do.
    term = 1 / _lift(rates, q - p) if end is _End.OPEN else fmpq(0)
    term, _ = _sweep(rates, behind, term, cost=1)
    return _sweep(rates, ahead, term, cost=1)[1]


def stationary_probability(rates: Rates, i: int) -> Value:
    """Kac's formula, if the stationary distribution is unique. It gives 0 off its class."""
    time = mean_hitting_time(rates, i, i)
    return fmpq(0) if time is None else 1 / time


def _escape(rates: Rates, i: int) -> Value:
    return sum((p * _hit_and_miss(rates, k, i)[1] for k, p in _neighbors(rates, i)), fmpq(0))


def _hit_and_miss(rates: Rates, i: int, j: int) -> tuple[Value, Value]:
    """Gambler's ruin: the odds of reaching j are the resistance behind i to that ahead of it."""
    ahead = _stretches(rates, i, j)
    if not all(s.toward for s in ahead):
        return fmpq(0), fmpq(1)
    behind, end = _behind(rates, i, j)
    p, q = rates.up[-1], rates.down[-1]
    if end is _End.WALL or (end is _End.OPEN and p <= q):
        return fmpq(1), fmpq(0)
    farthest = _lift(rates, p / (p - q)) if end is _End.OPEN else fmpq(1)
    term, back = _sweep(rates, behind, fmpq(1), cost=0)
    _, front = _sweep(rates, ahead, term, cost=0)
    total = farthest + back + front
    return (farthest + back) / total, front / total


def _sweep(rates: Rates, stretches: list[_Stretch], term: Value, cost: int) -> tuple[Value, Value]:
    """Put term = (cost + away * term) / toward at each state; give the last term and their sum.

    With cost 1 a term is the mean time to get one state nearer the target. With cost 0 it is the
    resistance of the edge to that state.
    """
    total = fmpq(0)
    for k, (toward, away, n) in enumerate(stretches):
        if rates.is_exact:
            digits = max(term.height_bits(), total.height_bits()) * 3 // 10
            ALL_DIGITS.check(digits * (len(stretches) - k), "The exact sum", USE_FLOATS)
        if toward == away:
            gain = cost / _lift(rates, toward)
            total += n * term + n * (n + 1) // 2 * gain
            term += n * gain
            continue
        # The distance from the fixed point is multiplied by the same ratio at each state.
        ratio, fixed = _lift(rates, away / toward), cost / _lift(rates, toward - away)
        first = (term - fixed) * ratio
        last = first if first == 0 else first * _power(ratio, n - 1)
        total += n * fixed + (first - last * ratio) / (1 - ratio)
        term = fixed + last
    return term, total


def _power(ratio: Value, n: int) -> Value:
    if isinstance(ratio, fmpq):
        digits = n * Fraction(math.log10(int(max(ratio.p, ratio.q))))
        DIGITS.check(math.ceil(digits), "The exact answer", USE_FLOATS)
    return ratio**n


def _stretches(rates: Rates, i: int, j: int) -> list[_Stretch]:
    """The states from i to j, without j, in that order."""
    low, stop = (i, j) if i < j else (j + 1, i + 1)
    lengths = dict.fromkeys(range(low, min(stop, rates.last)), 1)
    if stop > rates.last:
        lengths[rates.last] = stop - max(low, rates.last)
    if i < j:
        return [_Stretch(rates.up[k], rates.down[k], n) for k, n in lengths.items()]
    return [_Stretch(rates.down[k], rates.up[k], n) for k, n in reversed(lengths.items())]


def _behind(rates: Rates, i: int, j: int) -> tuple[list[_Stretch], _End]:
    """The states on the far side of i that matter, farthest first, and what lies past them."""
    if not (rates.down if i < j else rates.up)[min(i, rates.last)]:
        return [], _End.WALL
    stretches = _stretches(rates, 0 if i < j else max(i + 1, rates.last), i)
    for k in reversed(range(len(stretches))):
        if not stretches[k].toward:
            return stretches[k + 1 :], _End.TRAP
        if not stretches[k].away:
            return stretches[k:], _End.WALL
    return stretches, _End.OPEN


def _neighbors(rates: Rates, i: int) -> list[tuple[int, Value]]:
    k = min(i, rates.last)
    return [(j, _lift(rates, p)) for j, p in ((i - 1, rates.down[k]), (i + 1, rates.up[k])) if p]


def _lift(rates: Rates, p: Fraction) -> Value:
    exact = fmpq(p.numerator, p.denominator)
    return exact if rates.is_exact else arb(exact)
