r"""Detailed balance: $\pi(x) P(x, y) = \pi(y) P(y, x)$ for all states $x$ and $y$.

The left side is the *flow* from $x$ to $y$.
"""

from collections.abc import Hashable
from dataclasses import dataclass

import numpy as np

from lecturelib._core.data import TINY, Array, Matrix, Number, Numbers, States, number_text
from lecturelib.finite._structure import Structure, once


@dataclass(frozen=True, repr=False, slots=True)
class BalanceViolation:
    r"""Two states whose flows to each other differ.

    Attributes:
        x: The earlier of the two, in the chain's order.
        y: The later.
        forward: The flow $\pi(x) P(x, y)$.
        backward: The flow $\pi(y) P(y, x)$.
    """

    x: Hashable
    y: Hashable
    forward: Number
    backward: Number

    def __repr__(self) -> str:
        return f"<{self}>"

    def __str__(self) -> str:
        forward, backward = number_text(self.forward), number_text(self.backward)
        if forward == backward and isinstance(self.forward, float):
            forward, backward = repr(self.forward), repr(self.backward)
        return f"flow {self.x!r} -> {self.y!r} is {forward}, but back is {backward}"


def balancing_weights(structure: Structure, chosen: Array, rounding: float) -> Numbers | None:
    """Weights that balance every move in the classes of the chosen states, if there are any."""
    P = structure.inner.only(chosen[structure.inner.sources])
    x, y = P.sources, P.targets
    if not (back := P.back).is_positive().all():
        return None
    # Balance along a spanning tree fixes the weights. It remains to check the other moves.
    depth, parent = structure.forest
    tree = (parent[y] == x) & (x != y)
    ratios = (P.values[tree] / back[tree]).sum_by(y[tree], P.n).where(chosen & (depth > 0), 1)
    pi = ratios.products_up(parent).where(chosen, 0)
    slack = 2 * np.sqrt(depth[x] + depth[y] + 1) * rounding  # Errors add up around a cycle.
    for k in slice(-20, None), slice(None):  # Most chains fail at once, so try a few moves first.
        if not (pi[x[k]] * P.values[k]).is_close(pi[y[k]] * back[k], slack[k]).all():
            return None
    return pi


@once
def close_balance(structure: Structure) -> Numbers | None:
    """Weights that balance the closed classes as closely as floats can show, and so give π."""
    return balancing_weights(structure, structure.recurrent, 2e-14)


def is_balanced(structure: Structure) -> bool:
    """Whether some positive weights balance every move inside a closed class."""
    recurrent = structure.recurrent
    P = structure.inner.only(recurrent[structure.inner.sources])
    tree_edges = recurrent.sum() - structure.closed.sum()
    if (P.sources != P.targets).sum() == 2 * tree_edges and P.back.is_positive().all():
        return True  # A tree has no cycle to break the balance, and its weights may be very long.
    return bool(close_balance(structure) or balancing_weights(structure, recurrent, P.rounding))


def unbalanced(P: Matrix, pi: Numbers, rounding: float) -> Array:
    """Which moves x -> y carry a flow that differs from the flow back."""
    x, y = P.sources, P.targets
    there, back = P.values, P.back
    differ = ~(pi[x] * there).is_close(pi[y] * back, 4 * max(rounding, P.rounding))
    if not (pi.is_exact or pi.is_wide) and (lost := pi.array < TINY).any():
        # An entry of pi that underflowed balances a flow if its true value could do so.
        differ &= ~(lost[y] & ((pi[x] * there / back).floats() < TINY))
        differ &= ~(lost[x] & ((pi[y] * back / there).floats() < TINY))
    return differ


def violations(P: Matrix, states: States, pi: Numbers, rounding: float) -> list[BalanceViolation]:
    x, y = np.sort(np.array([P.sources, P.targets])[:, unbalanced(P, pi, rounding)], axis=0)
    x, y = np.divmod(np.unique(x * np.int64(P.n) + y), P.n)
    forward, backward = (pi[x] * P[x, y]).answers().tolist(), (pi[y] * P[y, x]).answers().tolist()
    ends = (map(states.labels.__getitem__, end.tolist()) for end in (x, y))
    return list(map(BalanceViolation, *ends, forward, backward))
