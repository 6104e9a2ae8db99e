"""Stationary distributions, and the time reversal that they define."""

import numpy as np

from lecturelib._limits import Limit
from lecturelib.finite._balance import balancing_weights
from lecturelib.finite._exact import ALL_DIGITS, USE_FLOATS
from lecturelib.finite._moves import Moves
from lecturelib.finite._numbers import ZERO, Array, Numbers, digits, plain, totals, whole
from lecturelib.finite._solving import solve
from lecturelib.finite._states import States
from lecturelib.finite._structure import Structure

ENTRIES = Limit(25_000_000, "entries")

# Balance stands in for a solve only if it holds about as closely as floats can show.
_LAST_PLACES = 2e-14


def stationary_laws(structure: Structure) -> Numbers:
    """The stationary distribution of each closed class, side by side, and 0 at transient states."""
    moves, weights = structure.moves, None
    if moves.is_exact or moves.density < 0.1:
        weights = balancing_weights(structure, structure.closed, _LAST_PLACES)
    if weights is None:
        # The expected visits to each state during one excursion from the root of its class.
        roots = np.zeros(moves.n, dtype=bool)
        roots[structure.roots[structure.closed]] = True
        first = whole(roots, moves.is_exact)
        weights = solve(moves, structure.recurrent, roots, first, left=True)
    laws, inside = whole(np.zeros(moves.n, dtype=int), moves.is_exact), structure.recurrent
    weights, classes = weights[inside], structure.class_of[inside]
    laws[inside] = weights / _class_totals(weights, classes, structure)[classes]
    return laws


def _class_totals(weights: Numbers, classes: Array, structure: Structure) -> Numbers:
    if not structure.moves.is_exact:
        return totals(weights, classes, structure.count)
    # Unrelated denominators make a long total, and every entry of the distribution inherits it.
    sums, sizes = np.full(structure.count, ZERO), np.bincount(classes, minlength=structure.count)
    for first in range(0, len(classes), 1000):
        some = classes[first : first + 1000]
        np.add.at(sums, some, weights[first : first + 1000])
        some = np.unique(some)
        ALL_DIGITS.check(float(digits(sums[some]) @ sizes[some]), "The exact answer", USE_FLOATS)
    return sums


def one_by_one(structure: Structure, laws: Numbers) -> list[Array]:
    """The same distributions, each over all the states."""
    size = int(structure.closed.sum()) * structure.moves.n
    ENTRIES.check(size, "Listing every stationary distribution", "Use .classes().")
    zero, values = np.array(structure.moves.zero), plain(laws)
    return [
        np.where(structure.class_of == c, values, zero) for c in np.flatnonzero(structure.closed)
    ]


def require_recurrent(structure: Structure, states: States) -> None:
    if not structure.recurrent.all():
        x = states.labels[structure.recurrent.argmin()]
        raise ValueError(
            f"The state {x!r} is transient, so pi({x!r}) = 0 and the reversal has no row for it. "
            "Build the chain on one of the recurrent .classes()."
        )


def reversal(moves: Moves, pi: Numbers) -> Moves:
    values = pi[moves.sources] * moves.numbers() / pi[moves.targets]
    values = values / totals(values, moves.targets, moves.n)[moves.targets]  # Against rounding.
    return Moves.of(moves.n, moves.targets, moves.sources, values, moves.rounding)
