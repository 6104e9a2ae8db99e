"""What one shared move does to two copies, and the bounds on mixing that follow."""

import math
from decimal import Context
from fractions import Fraction

import numpy as np
from numpy.typing import NDArray

from lecturelib._limits import Limit
from lecturelib.coloring._rule import Coloring, Rule

MOVES = Limit(5_000_000, "moves")

# Each proof needs q to exceed this many times Δ.
_MULTIPLES = {"basic": 4, "refined": 3, "path": 2}


def changes(rule: Rule, x: Coloring, y: Coloring, swap: bool = False) -> NDArray[np.int64]:
    """The n × q grid of the change in Hamming distance that each move (v, c) makes."""
    MOVES.check(rule.n * rule.q, "Trying every move", "Use .couple, which draws them at random.")
    differ = np.not_equal(x, y)
    proposed = np.tile(np.arange(rule.q), (rule.n, 1))
    echoed = proposed.copy()
    if swap:
        if differ.sum() != 1:
            raise ValueError(
                "The swap coupling is for colorings that differ at exactly one vertex, and "
                f"these differ at {differ.sum()}. Use swap=False."
            )
        w = int(differ.argmax())
        echoed[rule.neighbors[w], x[w]] = y[w]
        echoed[rule.neighbors[w], y[w]] = x[w]
    after = _outcomes(rule, np.array(x), proposed) != _outcomes(rule, np.array(y), echoed)
    return np.array(after, np.int64) - differ[:, None].astype(np.int64)


def _outcomes(rule: Rule, x: NDArray[np.int64], proposed: NDArray[np.int64]) -> NDArray[np.int64]:
    """The color that v holds after each of the proposals in row v."""
    blocked = np.zeros((rule.n, rule.q), bool)
    blocked[np.repeat(np.arange(rule.n), rule.degrees), x[rule.adjacent]] = True
    return np.where(np.take_along_axis(blocked, proposed, axis=1), x[:, None], proposed)


def mixing_bound(rule: Rule, eps: Fraction, proof: str) -> int:
    if proof not in tuple(_MULTIPLES):
        raise ValueError(f'proof is {proof!r}. Choose "basic", "refined" or "path".')
    multiple = _MULTIPLES[proof]
    rule.require_colors(
        multiple * rule.max_degree + 1,
        f"q > {multiple}Δ",
        f'The "{proof}" bound',
        "On a small graph, .mixing_time gives the exact value for any q.",
    )
    # The basic proof keeps only q − 4Δ ≥ 1.
    margin = 1 if proof == "basic" else rule.q - multiple * rule.max_degree
    return _ceiling(Fraction(rule.n * rule.q, margin), rule.n / eps)


def _ceiling(scale: Fraction, ratio: Fraction) -> int:
    """⌈scale · ln(ratio)⌉ for a ratio above 1, however near it is to a whole number.

    The logarithm of such a fraction is irrational, so enough digits always decide.
    """
    digits = 30
    while True:
        ln = Context(prec=digits).ln
        log = Fraction(ln(ratio.numerator)) - Fraction(ln(ratio.denominator))
        error = Fraction(ratio.numerator.bit_length(), 10 ** (digits - 1))
        if math.ceil(scale * (log - error)) == math.ceil(scale * (log + error)):
            return math.ceil(scale * log)
        digits *= 2
