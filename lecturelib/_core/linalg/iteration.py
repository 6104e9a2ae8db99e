"""Large sparse equations, solved by improving a guess until its error is proved small."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

import numpy as np

from lecturelib._core.data import OPERATIONS, Array, Matrix, Numbers
from lecturelib._core.linalg.searches import is_thin

# The relative error that every entry of a solution is proved to stay under.
PROVED = 1e-11
# The error in total that an iterated stationary distribution is proved to stay under.
CERTIFIED = 1e-6


def solve(Q: Matrix, leak: Array, b: Array, left: bool) -> Numbers | None:
    """x = b + Qx, or b + xQ, if one of SciPy's solvers gives a provably good answer.

    The inverse of A = I - Q has no negative entry. So if Am ≥ x/2, and each entry of the residual
    b - Ax is at most r times that of x, then the error is at most 2rm.
    """
    from scipy.sparse import diags_array

    moves = Q.sparse().astype(np.longdouble)  # Where it has more digits, the proof goes further.
    pivots = leak + moves.sum(axis=1)
    A = (diags_array(pivots) - (moves.T if left else moves)).tocsr()
    rounding = np.finfo(np.longdouble).eps * (np.diff(A.indptr) + Q.lengths + 2) * pivots
    with np.errstate(all="ignore"), suppress(RuntimeError):  # In floats, A may be singular.
        roughly, x = _solver(A.astype(float)), np.zeros(Q.n, np.longdouble)
        for _ in range(3):
            x += roughly((b - A @ x).astype(float))
            if not x.min() > 1e-280:
                return None
        m, r = roughly(x.astype(float)), (abs(b - A @ x) / x + rounding).max()
        if (A @ m >= x / 2).all() and (2 * r * m <= PROVED * x).all():
            return Numbers(x.astype(float))
    return None


def _solver(A: Any) -> Callable[[Array], Array]:
    """LU factors for a thin graph. On a wide one they would fill in, but iteration is quick."""
    from scipy.sparse.linalg import bicgstab, splu

    if is_thin(A):
        return splu(A.tocsc(), "MMD_AT_PLUS_A", 0, 1, 4, options={"SymmetricMode": True}).solve
    nudge = np.random.default_rng(0).random(A.shape[0]) * 1e-6  # Or a sparse b could stall it.

    def iterate(b: Array) -> Array:
        x, unfinished = bicgstab(A, b / (size := abs(b).max() or 1), nudge, rtol=1e-7, maxiter=500)
        return np.asarray(x * size * (not unfinished))

    return iterate


def limit_by_iteration(P: Matrix, class_of: Array, recurrent: Array) -> Numbers | None:
    """The stationary distribution of each closed class, if running the chain provably finds it.

    A small residual r = |mu L - mu| proves nothing, for a nearly split chain has one too. But if
    the lazy chain L goes from every state to some root in k steps with probability at least alpha,
    then Doeblin's argument gives |mu - pi| <= kr / alpha.
    """
    if P.is_exact:
        return None
    moves = P.only(recurrent[P.sources] & (P.sources != P.targets))
    Q, leaving = moves.sparse() / 2, moves.row_sums().floats() / 2
    backward, mu = Q.T.tocsr(), recurrent.astype(float)
    for k in 2 ** np.arange(6, 12):
        if 50 * k * float(len(P.values)) > OPERATIONS.most:
            break
        for _ in range(k):
            mu += backward @ mu - mu * leaving
        mu[recurrent] /= np.bincount(class_of, mu)[class_of[recurrent]]
        residuals = np.bincount(class_of, np.abs(backward @ mu - mu * leaving))
        if residuals.max() > 1e-14:
            continue
        # The root of each class is its likeliest state.
        ranked, arrival = np.argsort(-mu), np.zeros(P.n)
        arrival[ranked[np.unique(class_of[ranked], return_index=True)[1]]] = 1
        for _ in range(k):
            arrival += Q @ arrival - arrival * leaving
        # The second term allows for the rounding in the residual itself.
        if (k * (residuals[class_of] + 1e-15) <= CERTIFIED * arrival)[recurrent].all():
            return Numbers(mu)
    return None
