r"""Why a chain is slow: a set of states that it seldom leaves, or a function that changes slowly.

The *flow* out of $S$ is $\sum_{x \in S, y \notin S} \pi(x) P(x, y)$. The *bottleneck ratio*
$\Phi(S)$ is that flow over $\pi(S)$, where $S$ is the side of less mass.
"""

import numpy as np

from lecturelib._core.data import TINY, Array, Number, Numbers, answer
from lecturelib._core.linalg.spectrum import end_of_spectrum, tiny_gap
from lecturelib.finite._stationary import stationary_laws
from lecturelib.finite._structure import Structure


def bottleneck_ratio(structure: Structure, inside: Array) -> Number:
    P, pi = structure.P, stationary_laws(structure, may_iterate=False)
    x, y = P.sources, P.targets
    mass = pi.sum_by(inside.astype(int), 2)
    if not mass.is_positive().all():
        raise ValueError("The set, or the rest, has no stationary mass. Split the recurrent class.")
    out = inside[x] & ~inside[y]
    flow = (pi[x[out]] * P.values[out]).total()
    return answer((flow / mass).entries().max())  # The smaller side gives the larger ratio.


def rayleigh_quotient(structure: Structure, values: Numbers) -> Number:
    """E(f) / Var(f), where E(f) is half the sum of π(x) P(x, y) (f(x) - f(y))²."""
    P, pi = structure.P, stationary_laws(structure, may_iterate=False)
    f = values.array if P.is_exact else values.floats()
    f = f - f[pi.floats().argmax()]  # So that taking off the mean loses no digits.
    if not f.any():
        raise ValueError("f is constant, so it has no variance. Give a function that varies.")
    change, spread = Numbers(abs(f[P.sources] - f[P.targets])), Numbers(abs(f - pi.entries() @ f))
    form = (pi[P.sources] * P.values * change * change).total() / 2
    return answer((form / (pi * spread * spread).total()).entries()[0])


def second_eigenpair(structure: Structure) -> tuple[float, Array]:
    """The gap 1 - λ₂ of an irreducible, reversible chain, and an eigenvector of λ₂."""
    P, pi = structure.P, stationary_laws(structure)
    v, x, y = end_of_spectrum(P, pi.floats())[1], P.sources, P.targets
    # The Dirichlet form of f = v/√π keeps more digits than 1 - λ₂ does, but not those of any gap.
    gap = np.sum((np.sqrt(P.entries) * v[x] - np.sqrt(P.back.floats()) * v[y]) ** 2) / 2
    if gap < (1e-8 if P.n <= 1000 else 1e-11):
        return tiny_gap(P, pi)
    return float(gap), v / np.sqrt(np.maximum(pi.floats(), TINY))


def sweep_cut(structure: Structure) -> Array:
    """Sort the states by the second eigenvector, and try every cut of that order."""
    P, pi = structure.P, stationary_laws(structure).floats()
    order = np.argsort(second_eigenpair(structure)[1], kind="stable")
    best, least = order[:1], np.inf
    x, y = np.argsort(order)[np.array([P.sources, P.targets])]
    up = np.flatnonzero(x < y)
    out = _flows_across(x[up], y[up], pi[P.sources[up]] * P.entries[up], P.n)[:-1]
    # The flow back is the same. Each side is added up from its own end, to keep its digits.
    for states, flow in (order, out), (order[::-1], out[::-1]):
        mass = pi[states].cumsum()[:-1]
        is_small_side = (mass > TINY) & (mass <= 0.5 + 1e-12)
        ratios = np.divide(flow, mass, out=np.full(P.n - 1, np.inf), where=is_small_side)
        if ratios.min() < least * (1 - 1e-9):
            best, least = states[: ratios.argmin() + 1], ratios.min()
    return best


def _flows_across(x: Array, y: Array, flow: Array, n: int) -> Array:
    """For each k, the total flow of the moves with x ≤ k < y. Subtracting would lose a tiny one."""
    total, cuts = np.zeros(n), np.arange(n)
    while len(x):  # Add to the odd cut at each end of a move. Then take the cuts two at a time.
        total += (np.bincount(x, flow * (x & 1), n) + np.bincount(y - 1, flow * (y & 1), n))[cuts]
        kept = np.flatnonzero((x := (x + 1) >> 1) < (y := y >> 1))
        x, y, flow, cuts = x[kept], y[kept], flow[kept], cuts >> 1
    return total
