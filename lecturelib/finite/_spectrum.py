"""Eigenvalues."""

import numpy as np

from lecturelib._limits import Limit
from lecturelib.finite._balance import balancing_weights
from lecturelib.finite._moves import Moves
from lecturelib.finite._numbers import Array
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
    others = np.abs(eigenvalues(structure.moves)[1:])
    return max(0.0, 1 - float(others.max(initial=0)))
