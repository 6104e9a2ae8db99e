"""Equations that would fill in if eliminated, solved by iteration, with the error proved small."""

import numpy as np

from lecturelib._core.data.budgets import OPERATIONS
from lecturelib._core.data.matrix import Matrix
from lecturelib._core.data.numbers import Array, Numbers

# The relative error that every entry of a solution is proved to stay under.
PROVED = 1e-9
# The error in total that an iterated stationary distribution is proved to stay under.
CERTIFIED = 1e-6


def solve(Q: Matrix, leak: Array, b: Array, left: bool, work: float) -> Numbers | None:
    """x = b + Qx, or b + xQ, if SciPy's iteration provably finds it within so many operations.

    With A = I - Q, the inverse of A has no negative entry. So if Am ≥ 1/2 in every entry, a residual
    of at most r in size leaves an error of at most 2rm. For mean hitting times, m is x itself.
    """
    from scipy.sparse import diags_array
    from scipy.sparse.linalg import bicgstab

    pivots, moves = leak + Q.row_sums().floats(), Q.sparse()
    A = (diags_array(pivots) - (moves.T if left else moves)).tocsr()
    rounds = int(min(work / (4 * A.nnz + 40 * Q.n), 2_000))

    def improved(b: Array, x: Array, error: float) -> Array:
        return np.asarray(x + bicgstab(A, b - A @ x, rtol=error, maxiter=rounds)[0])

    with np.errstate(all="ignore"):
        m = improved(np.ones(Q.n), np.random.default_rng(0).random(Q.n), 1e-7)
        if not (A @ m).min() >= 0.51:
            return None
        x = m if (b == 1).all() else improved(b, m / m.max() * b.max(), 1e-8)
        x = improved(b, x, 1e-7)
        residual = abs(b - A @ x) + 5e-16 * pivots * abs(x)  # With its own rounding.
        return Numbers(x) if (2 * residual.max() * m <= PROVED * x).all() else None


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
