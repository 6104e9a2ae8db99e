"""Several steps at once: powers of the matrix, and the distribution at time t."""

import math
from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from flint import fmpq, fmpq_mat

from lecturelib._core.data import DENSE, DIGITS, ENTRY, MEMORY, OPERATIONS, Matrix, batches, budgets
from lecturelib._core.data.budgets import FRACTION, TO_FLOAT
from lecturelib._core.data.numbers import TINY, Array, Number, Numbers, answer, digits, objects

# What some things cost, in operations.
STEP_COST = 5_000
DENSE_COST = 1 / 20
EXACT_COST = 500

_TERMS = MEMORY.per(ENTRY, "terms")


def power(P: Matrix, t: int, remedy: str = "Use .distribution(t, start) for one row.") -> Matrix:
    """By repeated squaring."""
    result, done = P if t else P.identity(), 1
    for place, bit in enumerate(f"{t:b}"[1:], start=1):
        if P.is_exact:
            _final_length(result.values.digits().max(), 0, len(result.values), done, t, TO_FLOAT)
        result, done = _product(result, result, t.bit_length() - place, remedy), 2 * done
        if bit == "1":
            result, done = _product(result, P, 1, remedy), done + 1
    return result


def _final_length(now: float, first: float, count: int, done: int, t: int, remedy: str) -> float:
    """The digits that so many fractions reach by time t, as they grow about steadily."""
    growth = (now - first) * (t / done if t < 10**300 else math.inf)
    length = first + growth if now - first > 20 else now
    FRACTION.check(length, "The exact answer", remedy)
    DIGITS.check(length * count, "The exact answer", remedy)
    return length


def _product(A: Matrix, B: Matrix, remaining: int, remedy: str) -> Matrix:
    n, lengths = A.n, np.diff(B.starts)[A.targets]
    terms = int(lengths.sum(dtype=np.int64))  # In a browser, the default has 32 bits.
    size = terms * (50 if A.is_exact else 1)  # An exact term takes so many times the memory.
    if n <= DENSE.most and (terms > n**3 / (30 if A.is_exact else 1000) or size > _TERMS.most):
        cost = remaining * n**3 * (EXACT_COST / 10 if A.is_exact else DENSE_COST)
        OPERATIONS.check(cost, "This power", remedy)
        if A.is_exact:
            product = fmpq_mat(A.dense().tolist()) * fmpq_mat(B.dense().tolist())
            return Matrix.of_dense(objects(product.entries()).reshape(n, n))
        return Matrix.of_dense(stochastic_product(A.dense(), B.dense()), A.rounding)
    _TERMS.check(size, "This power", remedy)
    if not A.is_exact:
        C = Matrix.of_sparse(A.sparse() @ B.sparse(), A.rounding)
        return C.only(C.entries >= TINY).normalized()
    # Each move of A, paired with each move of B that can follow it.
    first = np.repeat(np.arange(len(lengths)), lengths)
    second = np.arange(terms) + (B.starts[A.targets] - np.cumsum(lengths) + lengths)[first]
    return Matrix.of(n, A.sources[first], B.targets[second], A.values[first] * B.values[second])


def stochastic_product(A: Array, B: Array) -> Array:
    """A @ B, with its rows rescaled: each squaring would double any error in their sums."""
    product: Array = A @ B
    product /= product.sum(axis=1, keepdims=True)
    product[product < TINY] = 0
    return product


def distribution(P: Matrix, start: Numbers, t: int) -> Numbers:
    """start times P^t, by single steps or by repeated squaring, whichever is less work."""
    exact = P.is_exact and start.is_exact
    P = P if exact else P.rounded
    stepping = t * (STEP_COST + len(P.values) * (EXACT_COST if exact else 1))
    product = 20 * STEP_COST + P.n**3 * (EXACT_COST if exact else DENSE_COST)
    remedy = "Take fewer steps. If the chain is irreducible and aperiodic, use .stationary()."
    if P.n <= DENSE.most and t.bit_length() * 2 * product < stepping:
        P, t, stepping = power(P, t, TO_FLOAT if exact else remedy), 1, 0
    if exact:
        return last(spread(P.sources, P.targets, P.values, start, t, TO_FLOAT)).numbers()
    OPERATIONS.check(stepping, "This distribution", remedy)
    step, law = P.stepper(), start.floats()
    for _ in range(t):
        law = step(law)
    return Numbers(law / law.sum() if t > 1 else law)


def along_a_line(chances: Array, start: Array, t: int) -> Array:
    """t steps, where the rows are the chances of -1, 0 and +1. Booleans tell what is possible."""
    law = start.copy()
    for batch in batches(t, progress=False, size=64):
        law[law < TINY] = 0  # Subnormal floats are slow.
        first, last = np.flatnonzero(law)[[0, -1]]
        near = slice(max(first - len(batch), 0), last + len(batch) + 1)
        mu, (down, stay, up) = law[near], chances[:, near]
        for _ in batch:
            falling, rising = mu[1:] * down[1:], mu[:-1] * up[:-1]
            mu *= stay
            mu[:-1] += falling
            mu[1:] += rising
    return law


def product_along(P: Matrix, path: Array) -> Number:
    """The product of the entries at the steps of a path."""
    (p, counts), remedy = P.along(path), "Use .path_log_probability(path)."
    if not p.is_positive().all():
        return answer(p.entries().min())
    if not p.is_exact:
        if (product := float(np.prod(p.floats() ** counts))) < TINY:
            budgets.warn(f"The path is possible, but its chance is too small for a float. {remedy}")
        return product
    length = float(counts @ [math.log10(int(x.q)) for x in p.array])
    FRACTION.check(length, "The exact answer", remedy)
    return answer(math.prod(p.array**counts, start=fmpq(1)))


class Mass(NamedTuple):
    """An amount on each state, and where it is positive even if a float has underflowed."""

    amounts: Array
    denominator: int
    possible: Array

    def numbers(self, which: Array | slice = slice(None)) -> Numbers:
        amounts = self.amounts[which]
        return Numbers(amounts / fmpq(self.denominator) if amounts.dtype == object else amounts)


def last(masses: Iterator[Mass]) -> Mass:
    return deque(masses, maxlen=1)[0]


def spread(
    x: Array, y: Array, p: Numbers, start: Numbers, t: int, remedy: str, all_kept: bool = False
) -> Iterator[Mass]:
    """The mass at times 0..t, when each move k carries the share p[k] of it from x[k] to y[k].

    Work past a limit is refused with `remedy`, if there is one. `all_kept` says that the caller
    keeps a number from every time.
    """
    exact, possible = p.is_exact and start.is_exact, start.is_positive()
    shares, amounts = (p.array, start.array) if exact else (p.floats(), start.floats())
    scale = denominator = 1
    # Integers over one denominator add with no gcd, and so several times as fast as fractions.
    if integers := exact and (common := _over_one_denominator(shares, amounts)) is not None:
        (shares, scale), (amounts, denominator) = common
    first = start.digits().max()
    yield Mass(amounts, denominator, possible)
    for done in range(1, t + 1):
        used = np.flatnonzero(possible[x])
        flows, ends = amounts[x[used]] * shares[used], y[used]
        amounts, possible = np.zeros_like(amounts), np.zeros_like(possible)
        np.add.at(amounts, ends, flows)
        possible[ends] = True
        if not exact:
            amounts[amounts < TINY] = 0  # Subnormal floats are slow, and may never decay.
        elif integers:
            # The first argument keeps the gcd short, and so quick.
            factor = math.gcd(scale**2, denominator * scale, *amounts[possible])
            denominator = denominator * scale // factor
            amounts = amounts // factor if factor > 1 else amounts
        if remedy and done.bit_count() == 1:
            each = 10.0
            if exact:
                now = math.log10(denominator) if integers else digits(flows).max(initial=0)
                length = _final_length(now, first, int(possible.sum()), done, t, remedy)
                MEMORY.check(2 * t * length * all_kept, "The exact answer", remedy)
                each = EXACT_COST + length * (min(5, 1 + math.log10(scale) / 20) if integers else 5)
            step = 10 * (STEP_COST + len(x)) + int(len(used) * each)
            OPERATIONS.check((t - done) * step, f"The distribution after {t:,} steps", remedy)
        yield Mass(amounts, denominator, possible)


def _over_one_denominator(*rows: Array) -> list[tuple[Array, int]] | None:
    """The numerators of each row and their denominator, unless that is much longer than any one."""
    found = []
    for row in rows:
        common, denominators = 1, {int(f.q) for f in row}
        longest = max(denominators, default=1).bit_length()
        for denominator in denominators:
            if (common := math.lcm(common, denominator)).bit_length() > longest + 64:
                return None
        found.append((objects(int(f * common) for f in row), common))
    return found
