r"""Why a chain is slow: a set of states that it seldom leaves.

The *flow* out of $S$ is $Q(S, S^c) = \sum_{x \in S, y \notin S} \pi(x) P(x, y)$, and the
*bottleneck ratio* is $\Phi(S) = Q(S, S^c) / \pi(S)$, where $S$ is the side of less mass.
"""

import numpy as np

from lecturelib._core.data.numbers import TINY, Array, Number, answer
from lecturelib._core.linalg.spectrum import end_of_spectrum
from lecturelib.finite._stationary import stationary_laws
from lecturelib.finite._structure import Structure


def bottleneck_ratio(structure: Structure, inside: Array) -> Number:
    P, pi = structure.P, stationary_laws(structure, may_iterate=False)
    x, y = P.sources, P.targets
    mass = pi.sum_by(inside.astype(int), 2)
    if not mass.is_positive().all():
        raise ValueError(
            "The set, or else the rest, has no stationary mass. Split the recurrent states."
        )
    out = inside[x] & ~inside[y]
    flow = (pi[x[out]] * P.values[out]).sum_by(np.zeros(out.sum(), int), 1)
    return answer((flow / mass).entries().max())  # The smaller side gives the larger ratio.


def spectral_gap(structure: Structure) -> float:
    """The Dirichlet form of the second eigenvector. Unlike 1 - λ₂, it keeps a tiny gap's digits."""
    P, pi = structure.P, stationary_laws(structure).floats()
    v, x, y = end_of_spectrum(P, pi)[1], P.sources, P.targets
    # With f = v/√π, this is half the sum of π(x) P(x, y) (f(x) - f(y))².
    return float(np.sum((np.sqrt(P.entries) * v[x] - np.sqrt(P[y, x].floats()) * v[y]) ** 2) / 2)


def sweep_cut(structure: Structure) -> Array:
    """Sort the states by the second eigenvector, and try every cut of that order."""
    P, pi = structure.P, stationary_laws(structure).floats()
    order = np.argsort(end_of_spectrum(P, pi)[1] / np.sqrt(np.maximum(pi, TINY)), kind="stable")
    best, least = order[:1], np.inf
    for states in order, order[::-1]:  # Each side is added up from its own end, to keep its digits.
        place, flow = np.argsort(states), pi[P.sources] * P.entries
        x, y = place[P.sources], place[P.targets]
        # A move forward leaves the first k states when x < k <= y.
        out = (np.bincount(x, flow * (x < y), P.n) - np.bincount(y, flow * (x < y), P.n)).cumsum()
        mass = pi[states].cumsum()
        ratios = np.where(
            (mass > TINY) & (mass <= 0.5 + 1e-12), out / np.maximum(mass, TINY), np.inf
        )
        if ratios.min() < least * (1 - 1e-9):
            best, least = states[: ratios.argmin() + 1], ratios.min()
    return best
