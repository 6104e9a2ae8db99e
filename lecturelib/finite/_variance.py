r"""The asymptotic variance $\sigma^2$: the limit of $t$ times the variance of a $t$-step mean.

With $f_0 = f - \pi f$ and $(I - P) g = f_0$, it is
$\sigma^2 = 2 \langle f_0, g \rangle_\pi - \langle f_0, f_0 \rangle_\pi$.
"""

import math
from functools import partial

import numpy as np

from lecturelib._core.data import Number, Numbers, answer
from lecturelib._core.linalg.elimination import solve
from lecturelib.finite._stationary import stationary_laws
from lecturelib.finite._structure import Structure


def asymptotic_variance(structure: Structure, values: Numbers) -> Number:
    """For a chain with one closed class. It is exact if the chain is, and then the values are."""
    P, law = structure.P, stationary_laws(structure, may_iterate=False)
    # Any state will do as the root. The likeliest is reached soon, which keeps g small.
    root = np.arange(P.n) == law.floats().argmax()
    pi, f = law.entries(), values.array if P.is_exact else values.floats()
    centered = f - f[root]
    centered = centered - pi @ centered

    # g(x) is the mean total of the centered f until the root: its gains less its losses.
    until_root = partial(solve, P, on=structure.recurrent & ~root, stop=root)
    gains, losses = (until_root(Numbers(np.maximum(z, 0 * z))) for z in (centered, -centered))
    if not P.is_exact and not np.isfinite(gains.followed_by(losses).answers()).all():
        return math.inf
    g = gains.entries() - losses.entries()
    return answer(abs(pi @ (centered * (2 * g - centered))))  # Rounding may take 0 just below.
