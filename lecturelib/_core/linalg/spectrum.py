"""Eigenvalues, and whether to trust them."""

from contextlib import suppress
from typing import Any

import numpy as np

from lecturelib._core.data import OPERATIONS, Array, Limit, Matrix, Numbers, TooLarge, warn
from lecturelib._core.linalg.searches import is_thin
from lecturelib._core.linalg.sparse_elimination import Plan

_DENSE = Limit(round((OPERATIONS.most / 1.6) ** (1 / 3)), "states")
# Moduli that the last digits of the entries move by more than this cannot be trusted.
_TRUSTED = 1e-5
_STEPS = 12  # Taken at once, they spread the moduli apart, so that the largest is not missed.


def check_spectrum(n: int) -> None:
    remedy = "For the largest few, use scipy.sparse.linalg.eigs on .to_sparse()."
    _DENSE.check(n, "Finding every eigenvalue", remedy)


def eigenvalues_twice(block: Array, reversible: bool) -> Array:
    """Two rows: the eigenvalues, and those of a matrix that differs in its last digits."""
    if len(block) == 1:
        return np.tile(block, (2, 1))
    if reversible:
        # A similar symmetric matrix is well conditioned, though the block may be hopelessly not.
        return np.tile(np.linalg.eigvalsh(np.sqrt(block) * np.sqrt(block.T)), (2, 1))
    noise = np.random.default_rng(0).uniform(-1e-13, 1e-13, block.shape)
    return np.array([np.linalg.eigvals(block), np.linalg.eigvals(block * (1 + noise))])


def trusted(twice: Array, count: int | None = None) -> Array:
    """The first row by decreasing modulus, with a warning if the second row disagrees."""
    values = twice[0].astype(complex)
    moduli = -np.sort(-np.abs(twice))[:, :count]
    if (shift := np.abs(moduli[0] - moduli[1]).max()) > _TRUSTED:
        fault = f"These eigenvalues cannot be trusted: rounding alone moves them by {shift:.1g}"
        remedy = "To see how fast the chain mixes, use .tv_distances."
        warn(f"{fault}, and their error may be far larger. {remedy}")
    order = np.lexsort((-values.imag, -values.real, -np.abs(values).round(12)))
    return np.asarray(values[order[:count]])


def second_modulus(P: Matrix) -> float | None:
    """λ* of a large chain with one class, if Arnoldi's method finds the same from two starts."""
    from scipy.sparse.linalg import ArpackError, LinearOperator, eigs

    def steps(f: Array) -> Array:
        for _ in range(_STEPS):
            f = step @ f
            f -= f.sum() / P.n  # This takes out the eigenvalue 1, of the constants.
        return f

    step, operator = P.sparse(), LinearOperator((P.n, P.n), steps, dtype=float)
    rounds = min(P.n // 20, OPERATIONS.most // (500 * (step.nnz + 10 * P.n)) + 1)
    with suppress(ArpackError):
        starts = np.random.default_rng(0).random((2, P.n))
        found = (eigs(operator, 4, v0=f, ncv=24, maxiter=rounds, tol=1e-12)[0] for f in starts)
        first, second = (float(abs(values).max()) ** (1 / _STEPS) for values in found)
        return first if abs(first - second) < 1e-10 and first < 1 - 1e-6 else None
    return None


def end_of_spectrum(P: Matrix, pi: Array, sign: int = 1) -> tuple[float, Array]:
    """λ₂ of a reversible chain, or with `sign` -1 its least eigenvalue, and an eigenvector.

    That is a vector of the symmetric matrix S that is similar to P. For P, divide it by √π.
    """
    top = np.sqrt(pi)  # The eigenvector of 1.
    if P.n <= 200 or (P.density >= 0.1 and P.n <= _DENSE.most):
        root = np.sqrt(P.rounded.dense())
        v = _dense_leading(S := sign * root * root.T + np.eye(P.n), top)
    else:
        from scipy.sparse import eye_array

        root = P.sparse().sqrt()
        S = sign * (root * root.T) + eye_array(P.n)  # With no eigenvalue below 0.
        v = _leading(S.dot, top, 1e-9, rounds=10 if is_thin(S) else 200)
        if v is None or v @ (S @ v) > 2 - 1e-4:
            try:
                v = _by_shifts(S, top, Plan(P), v)
            except TooLarge:
                rounds = OPERATIONS.most // (100 * (S.nnz + 40 * P.n)) + 1
                if (v := _leading(S.dot, top, 1e-13, rounds)) is None:
                    raise
    return sign * float(v @ (S @ v) - 1), v


def _by_shifts(S: Any, top: Array, plan: Plan, near: Array | None) -> Any:
    """Where the eigenvalues of S crowd together, those of (shift - S)^-1 lie far apart."""
    from scipy.sparse import eye_array
    from scipy.sparse.linalg import splu

    plan.check_work()
    S, top = S[plan.order][:, plan.order], top[plan.order]
    v = _leading(S.dot, top, 1e-3) if near is None else near[plan.order]
    for _ in range(8):
        value = v @ (S @ v)
        if (error := np.linalg.norm(S @ v - value * v)) < 1e-13:
            break
        # The negative pivots count the eigenvalues above the shift. Only that of `top` may be.
        while True:
            shift = min(value + (error := 2 * error), 2 + 1e-12)
            factors = splu((shift * eye_array(len(v)) - S).tocsc(), "NATURAL", diag_pivot_thresh=0)
            if shift > 2 or (factors.U.diagonal() < 0).sum() <= 1:
                break
        v = _leading(factors.solve, top, 1e-3, near=v)
    return v[np.argsort(plan.order)]


def tiny_gap(P: Matrix, pi: Numbers) -> tuple[float, Array]:
    """1 - λ₂ with a small relative error, and an eigenvector of P itself.

    Stop the chain at its likeliest state. Then the expected visits G invert I - P, up to a constant
    function, and are found with no subtraction. So 1/gap is the largest eigenvalue that is left.
    """
    remedy = "For a bound that keeps its digits, use .bottleneck_ratio or .rayleigh_quotient."
    _DENSE.check(P.n, "A gap that is lost in rounding", remedy)
    logs, A, G = pi.logs(), P.dense(), np.zeros((P.n, P.n))
    rest, top = np.arange(P.n) != logs.argmax(), np.exp(logs / 2)
    with np.errstate(all="ignore"):
        G[np.ix_(rest, rest)] = _visits(A[np.ix_(rest, rest)], A[rest, logs.argmax()])
    if not (scale := G.max()) < 1e290:
        raise ValueError("The gap is under 1e-280 or so, which is past the range of a float.")
    # √π makes G symmetric. Take each entry from the rarer state's row, where it cannot underflow.
    G, rise = G / scale, logs[:, None] - logs
    S = np.where(rise <= 0, G, G.T) * np.exp(-abs(rise) / 2)
    v = _dense_leading(S, top)
    # On a rare state, v/√π is noise. A few steps of inverse iteration fill those in.
    f = np.divide(v, top, out=np.zeros(P.n), where=(abs(v) > 1e-8) & (top > 1e-150))
    for _ in range(3):
        f = G @ (f - top**2 @ f)
        f /= abs(f).max() or 1
    return float(1 / (scale * (v @ S @ v))), f


def _visits(Q: Array, leak: Array) -> Array:
    """The inverse of I - Q, from those of its first half and of the chain watched on the second."""
    if (h := len(Q) // 2) == 0:
        return 1 / leak[:, None]
    first = _visits(Q[:h, :h], leak[:h] + Q[:h, h:].sum(axis=1))
    out, back = first @ Q[:h, h:], Q[h:, :h] @ first
    second = _visits(Q[h:, h:] + Q[h:, :h] @ out, leak[h:] + back @ leak[:h])
    return np.block([[first + out @ second @ back, out @ second], [second @ back, second]])


def _dense_leading(S: Array, top: Array) -> Any:
    """The leading eigenvector of a symmetric matrix with no negative eigenvalue, but for `top`."""
    if len(S) > 400 and (v := _leading(S.dot, top, 1e-13, rounds=20)) is not None:
        return v
    S = S - np.outer(top, top @ S)
    return np.linalg.eigh(S - np.outer(S @ top + top, top))[1][:, -1]


def _leading(
    times: Any, top: Array, error: float, rounds: int | None = None, near: Array | None = None
) -> Any:
    """The leading eigenvector of a symmetric operator but for `top`, if Lanczos' method settles."""
    from scipy.sparse.linalg import ArpackError, LinearOperator, eigsh

    def rest(v: Array) -> Array:
        image = times(v - top * (top @ v))
        return np.asarray(image - top * (top @ image))

    operator = LinearOperator((len(top), len(top)), rest, dtype=float)
    first = np.random.default_rng(0).random(len(top)) if near is None else near
    with suppress(ArpackError):
        return eigsh(operator, k=1, v0=first, tol=error, maxiter=rounds)[1][:, 0]
    return None
