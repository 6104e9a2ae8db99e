"""Eigenvalues."""

import warnings

import numpy as np

from lecturelib._limits import Limit
from lecturelib.finite._balance import balancing_weights, is_balanced
from lecturelib.finite._moves import Moves
from lecturelib.finite._numbers import Array, floats
from lecturelib.finite._stationary import stationary_laws
from lecturelib.finite._structure import Structure

SPECTRUM = Limit(5_000, "states")


def eigenvalues(moves: Moves) -> Array:
    """Those of each class's own block: in a suitable order, the matrix is block triangular."""
    SPECTRUM.check(moves.n, "Finding every eigenvalue", "Use scipy.sparse.linalg on .to_sparse().")
    structure, P, found = Structure(moves.rounded), moves.rounded.dense(), []
    for c, members in enumerate(structure.members):
        block, chosen = P[np.ix_(members, members)], np.arange(structure.count) == c
        if len(members) == 1:
            values = block[0]
        elif balancing_weights(structure, chosen, moves.rounding) is not None:
            # A similar symmetric matrix. The block itself can be hopelessly ill-conditioned.
            values = np.linalg.eigvalsh(np.sqrt(block) * np.sqrt(block.T))
        else:
            values = np.linalg.eigvals(block)
        if structure.closed[c]:
            values[np.abs(values - 1).argmin()] = 1
        found.append(values)
    values = np.concatenate(found).astype(complex)
    return values[np.lexsort((-values.imag, -values.real, -np.abs(values).round(12)))]


def absolute_gap(structure: Structure) -> float:
    if not structure.converges():
        return 0.0
    moves, second = structure.moves, None
    if moves.n > 1000 and moves.density < 0.1 and structure.count == 1:
        second = _second_by_lanczos(moves.rounded)
    if second is None:
        second = float(np.abs(eigenvalues(moves)[1:]).max(initial=0))
    if second > 1 - 1e-14:
        warnings.warn(
            "The gap is positive, but too small to tell from rounding. Use .mixing_time().",
            RuntimeWarning,
            stacklevel=3,
        )
    return max(0.0, 1 - second)


def _second_by_lanczos(moves: Moves) -> float | None:
    """The second modulus, if the chain is reversible and the iteration settles soon."""
    from scipy.sparse.linalg import ArpackError, LinearOperator, eigsh

    if not is_balanced(structure := Structure(moves)):
        return None
    root, top = moves.sparse().sqrt(), np.sqrt(floats(stationary_laws(structure)))
    symmetric = root * root.T
    rest = LinearOperator(root.shape, lambda v: symmetric @ v - top * (top @ v), dtype=float)
    first = np.random.default_rng(0).random(moves.n)
    try:
        values = eigsh(rest, k=1, v0=first, tol=1e-13, maxiter=30, return_eigenvectors=False)
    except ArpackError:
        return None
    return float(abs(values[0]))
