r"""How near a chain is to stationarity, and how fast it gets there.

The distance at time $t$ is $d(t) = \max_x \mathrm{TV}(P^t(x, \cdot), \pi)$. The *mixing time* is
the least $t$ with $d(t) \le \varepsilon$. The eigenvalues give the rate at which $d(t)$ falls.
"""

from fractions import Fraction

import numpy as np

from lecturelib._core.data import Array, Numbers, warn
from lecturelib._core.linalg import spectrum
from lecturelib._core.linalg.elimination import solve
from lecturelib._core.linalg.powers import power
from lecturelib.finite._balance import balancing_weights, is_balanced
from lecturelib.finite._bottlenecks import second_eigenpair
from lecturelib.finite._stationary import stationary_laws
from lecturelib.finite._structure import Structure


def eigenvalues(structure: Structure, count: int | None = None) -> Array:
    """The `count` largest. In a suitable order P is block triangular, with a block for a class."""
    spectrum.check_spectrum(structure.P.n)
    P, error, found = structure.P.dense(), structure.P.rounding, []
    for c, members in enumerate(structure.members):
        weights = len(members) > 1 and balancing_weights(structure, structure.class_of == c, error)
        values = spectrum.eigenvalues_twice(P[np.ix_(members, members)], reversible=bool(weights))
        if structure.closed[c]:  # Its rows sum to 1, so that is an eigenvalue exactly.
            values[[0, 1], np.abs(values - 1).argmin(axis=1)] = 1
        found.append(values)
    return spectrum.trusted(np.hstack(found), count)


def absolute_gap(structure: Structure) -> float:
    """1 - λ*, where λ* is the second largest modulus of an eigenvalue."""
    if not structure.converges():
        return 0.0
    P = structure.P
    if P.n > 1 and len(structure.roots) == 1 and is_balanced(structure):
        gap = second_eigenpair(structure)[0]
        # By Gershgorin's theorem, no eigenvalue is below twice the least loop, less 1.
        if 2 * P[np.arange(P.n), np.arange(P.n)].floats().min() >= gap:
            return min(gap, 1.0)
        rest = 1 + spectrum.end_of_spectrum(P, stationary_laws(structure).floats(), sign=-1)[0]
    elif P.n > 200 and len(structure.roots) == 1 and (modulus := spectrum.second_modulus(P)):
        return 1 - modulus
    else:
        gap, rest = 1.0, 1 - float(np.abs(eigenvalues(structure, 2)[1:]).max(initial=0))
    if rest < 1e-13:
        warn("The gap is positive, but too small to tell from rounding. Use .mixing_time().")
    return min(gap, max(0.0, rest), 1.0)


def gets_within(structure: Structure, mu: Numbers, eps: Fraction) -> bool:
    """Whether a chain whose one closed class has the period d comes within eps of π from mu.

    The class falls into d parts, which the chain visits in turn. The distance tends to that between
    equal shares and the parts' shares at the times d, 2d, ...
    """
    P, inside, d = structure.P, structure.recurrent, int(structure.periods[structure.closed][0])
    part, shares = structure.forest[0] % d, mu.where(inside, 0)
    if not inside.all():  # Add the mass that arrives later.
        P = power(P.rounded, d)
        visits = solve(P, mu.rounded(), on=~inside, stop=inside, left=True)
        part = np.append(part, part[P.targets])
        shares = shares.followed_by((visits[P.sources] * P.values).where(inside[P.targets], 0))
    limit = sum(abs(share - Fraction(1, d)) for share in shares.sum_by(part, d).answers()) / 2
    if abs(limit - eps) <= 1e-12:
        raise ValueError(f"The period is {d}, and the distance tends to eps itself. Change eps.")
    return bool(limit < eps)
