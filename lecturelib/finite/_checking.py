"""Whether a table of numbers is a transition matrix, and what to do if it is not."""

from dataclasses import replace
from typing import Any

import numpy as np

from lecturelib._arguments import number
from lecturelib.finite._display import number_text
from lecturelib.finite._moves import ROUNDING, Moves
from lecturelib.finite._numbers import Array, is_exact, public, totals
from lecturelib.finite._states import States

# What rounding can leave of a zero that was typed as, say, 1 - 0.9 - 0.1.
RESIDUE = -1e-15


def stochastic(moves: Moves, states: States, normalize: bool) -> Moves:
    """The moves, with rows that sum to 1."""
    moves = _nonnegative(moves, states, 0 if normalize or moves.is_exact else RESIDUE)
    lengths = np.diff(moves.starts)
    if lengths.all() and normalize:
        return _normalized(moves)
    with np.errstate(over="ignore"):
        sums = np.add.reduceat(moves.values, moves.starts[:-1]) if lengths.all() else None
        if sums is not None and is_one(sums, lengths, moves.rounding).all():
            return moves if moves.rounding == ROUNDING else _normalized(moves)
        raise ValueError(_fault(moves, states, normalize))


def is_one(sums: Array, terms: Any, rounding: float) -> Array:
    """Whether sums are 1: exactly, or to the precision in which their terms were given."""
    if is_exact(sums):
        return np.asarray(sums == 1)
    # The terms may come from dividing by a rounded sum. NumPy adds float16 in float32.
    adding = 2 * np.sqrt(terms) * np.finfo(np.float32).eps if rounding > ROUNDING else 1e-16 * terms
    return np.asarray(np.abs(sums - 1) <= rounding + adding)


def sum_text(total: Any) -> str:
    """A sum, with enough digits to show that it is not 1."""
    value = public(total)
    return f"{value:.13g}" if isinstance(value, float) else number_text(value)


def _nonnegative(moves: Moves, states: States, least: float) -> Moves:
    values = moves.values
    if len(values) == 0 or (values.min() > 0 and (moves.is_exact or values.max() < np.inf)):
        return moves
    bad = values < 0 if moves.is_exact else ~np.isfinite(values) | (values < least)
    if not bad.any():
        return moves.only(values > 0)
    k = bad.argmax()
    name = f"P[{states.labels[moves.sources[k]]!r}, {states.labels[moves.targets[k]]!r}]"
    value = number(public(values[k]), name)
    raise ValueError(f"{name} is {number_text(value)}. A probability cannot be negative.")


def _normalized(moves: Moves) -> Moves:
    values, starts = moves.values, moves.starts
    if moves.is_exact or 1e-140 < values.min() <= values.max() < 1e140:
        sums = np.add.reduceat(values, starts[:-1])
        return replace(moves, values=values / np.repeat(sums, np.diff(starts)))
    wide = moves.numbers()
    wide = wide / totals(wide, moves.sources, moves.n)[moves.sources]
    return Moves.of(moves.n, moves.sources, moves.targets, wide, moves.rounding)


def _fault(moves: Moves, states: States, normalize: bool) -> str:
    lengths = np.diff(moves.starts)
    rows, columns = (totals(moves.values, by, moves.n) for by in (moves.sources, moves.targets))
    i = int(is_one(rows, lengths, moves.rounding).argmin() if lengths.all() else lengths.argmin())
    x = states.labels[i]
    fault = f"row {x!r} sums to {sum_text(rows[i])}, not 1."
    if not normalize and is_one(columns, moves.n, moves.rounding).all():
        return f"{fault} The columns sum to 1, so transpose the matrix: P[x, y] is from x to y."
    if lengths[i] == 0:
        return f"{fault} If the chain stays there, give it a loop: P[{x!r}, {x!r}] = 1."
    return f'{fault} Write the entries as fractions ("1/3"), or pass normalize=True.'
