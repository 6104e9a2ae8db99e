"""Several steps at once: powers of the matrix, and the distribution at time t."""

import math
from collections import Counter
from itertools import pairwise
from typing import Any

import numpy as np
from flint import fmpq_mat

from lecturelib._limits import Limit
from lecturelib.finite._exact import ALL_DIGITS, USE_FLOATS
from lecturelib.finite._moves import DENSE, Moves
from lecturelib.finite._numbers import ONE, TINY, Array, digits, floats, is_exact, objects, totals

DIGITS = Limit(100_000, "digits in one fraction")
TERMS = Limit(20_000_000, "terms in one sparse product")
WORK = Limit(200_000_000_000, "operations")

# Costs, in units of one multiplication in a sparse product of floats.
STEP_COST = 5_000
DENSE_COST = 1 / 20
_EXACT_COST = 500


def power(moves: Moves, t: int) -> Moves:
    if t == 0:
        each = np.arange(moves.n)
        return Moves.of(moves.n, each, each, np.full(moves.n, ONE if moves.is_exact else 1.0))
    result, done = moves, 1
    for place, bit in enumerate(f"{t:b}"[1:], start=1):
        if moves.is_exact:
            _foresee(result.values, done, t)
        result, done = _product(result, result, t.bit_length() - place), 2 * done
        if bit == "1":
            result, done = _product(result, moves, 1), done + 1
    return result


def _foresee(values: Array, done: int, t: int, initial: float = 0) -> float:
    """The length that these fractions reach by time t, as they grow about steadily with time."""
    length = float(digits(values).max())
    if length - initial > 20:
        length = initial + (length - initial) * (t / done if t < 10**300 else math.inf)
    work = "The exact answer"
    DIGITS.check(length, work, USE_FLOATS)
    ALL_DIGITS.check(length * np.count_nonzero(values), work, USE_FLOATS)
    return length


def _product(A: Moves, B: Moves, remaining: int) -> Moves:
    n, lengths = A.n, np.diff(B.starts)[A.targets]
    terms, remedy = int(lengths.sum()), "Use .distribution(t, start) for one row."
    size = terms * (10 if A.is_exact else 1)  # An exact term takes ten times the memory.
    if DENSE.most >= n and size > min(n**3 / (3 if A.is_exact else 1000), TERMS.most):
        cost = remaining * n**3 * (_EXACT_COST / 10 if A.is_exact else DENSE_COST)
        WORK.check(cost, "This power", remedy)
        if A.is_exact:
            product = fmpq_mat(A.dense().tolist()) * fmpq_mat(B.dense().tolist())
            return Moves.of_dense(objects(product.entries()).reshape(n, n))
        return Moves.of_dense(stochastic_product(A.dense(), B.dense()), A.rounding)
    TERMS.check(size, "This power", remedy)
    if not A.is_exact:
        return _rescaled(A.sparse() @ B.sparse(), A.rounding)
    # Each move of A, paired with each move of B that can follow it.
    first = np.repeat(np.arange(len(lengths)), lengths)
    second = np.arange(terms) + (B.starts[A.targets] - np.cumsum(lengths) + lengths)[first]
    return Moves.of(n, A.sources[first], B.targets[second], A.values[first] * B.values[second])


def _rescaled(product: Any, rounding: float) -> Moves:
    product.sort_indices()
    values = product.data / np.repeat(product.sum(axis=1), np.diff(product.indptr))
    moves = Moves(product.indptr.astype(int), product.indices.astype(np.int32), values, rounding)
    return moves if values.min() >= TINY else moves.only(values >= TINY)


def stochastic_product(A: Array, B: Array) -> Array:
    """A @ B, with its rows rescaled: each squaring would double any error in their sums."""
    product: Array = A @ B
    product /= product.sum(axis=1, keepdims=True)
    product[product < TINY] = 0
    return product


def distribution(moves: Moves, law: Array, t: int) -> Array:
    """By single steps or by repeated squaring, whichever is less work."""
    exact = moves.is_exact and is_exact(law)
    if not exact:
        moves, law = moves.rounded, floats(law)
    stepping = t * (STEP_COST + len(moves.values) * (_EXACT_COST if exact else 1))
    product = 20 * STEP_COST + moves.n**3 * (_EXACT_COST if exact else DENSE_COST)
    if DENSE.most >= moves.n and t.bit_length() * 2 * product < stepping:
        moves, t, stepping = power(moves, t), 1, 0
    if exact:
        return _exact_steps(moves, law, t)
    WORK.check(stepping, "This distribution", "Take fewer steps, or use .stationary().")
    transposed = moves.operator().T
    for _ in range(t):
        law = transposed @ law
    return np.asarray(law / law.sum()) if t > 1 else law


def _exact_steps(moves: Moves, law: Array, t: int) -> Array:
    initial, live = digits(law).max(), law != 0
    for done in range(1, t + 1):
        used = np.flatnonzero(live[moves.sources])
        law = totals(law[moves.sources[used]] * moves.values[used], moves.targets[used], moves.n)
        live = np.bincount(moves.targets[used], minlength=moves.n) > 0
        if done.bit_count() == 1:
            each = _EXACT_COST + 5 * int(_foresee(law[live], done, t, initial))
            cost = (t - done) * (10 * STEP_COST + 10 * len(moves.values) + len(used) * each)
            WORK.check(cost, "The exact answer", USE_FLOATS)
    return law


def path_probability(moves: Moves, path: list[int]) -> Any:
    factors = [(moves.entry(*move), count) for move, count in Counter(pairwise(path)).items()]
    if moves.is_exact and all(p for p, _ in factors):
        length = sum(math.log10(int(p.q)) * count for p, count in factors)
        DIGITS.check(length, "The exact answer", USE_FLOATS)
    return math.prod((p**count for p, count in factors), start=ONE if moves.is_exact else 1.0)
