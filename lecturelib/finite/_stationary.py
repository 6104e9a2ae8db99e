r"""Stationary distributions: $\pi P = \pi$.

Each closed class has exactly one, and it is 0 outside that class.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from lecturelib._core.data import Array, Matrix, Numbers, States, TooLarge
from lecturelib._core.linalg.elimination import small_stationary, solve
from lecturelib._core.linalg.iteration import limit_by_iteration
from lecturelib.finite._balance import close_balance, is_balanced, violations
from lecturelib.finite._structure import Structure, once


def _unless_quicker(solved: Callable[[Structure], Numbers]) -> Callable[..., Numbers]:
    """Solve once, and only with no shortcut. If that is too much work, run the chain instead."""
    kept = once(lambda structure: _shortcut(structure) or solved(structure))

    def laws(structure: Structure, *, may_iterate: bool = True) -> Any:
        try:
            return kept(structure)
        except TooLarge:
            P, class_of = structure.P, structure.class_of
            if may_iterate and (pi := limit_by_iteration(P, class_of, structure.recurrent)):
                return pi
            raise

    return laws


@_unless_quicker
def stationary_laws(structure: Structure) -> Numbers:
    """The stationary distribution of each closed class, side by side, and 0 at transient states."""
    # πP = π fixes π only up to a factor. So give the first state of a class the weight 1,
    # and solve w(y) = the sum over x of w(x) P(x, y) at each of its other states y.
    first = np.isin(np.arange(structure.P.n), structure.roots)
    w = solve(structure.P, first, on=structure.recurrent, stop=first, left=True)
    return w.shares(structure.class_of)  # Divided by their sum.


def _shortcut(structure: Structure) -> Numbers | None:
    P = structure.P
    if len(structure.roots) == 1 and (pi := _uniform(P) or small_stationary(P)):
        return pi
    # Weights in detailed balance are stationary, and quicker to find.
    weights = close_balance(structure) if P.is_exact or P.density < 0.1 else None
    return weights and weights.shares(structure.class_of)


def _uniform(P: Matrix) -> Numbers | None:
    """If the columns of an exact chain sum to 1 too, as a shuffle's do, π is uniform."""
    if not P.is_exact or P.values.array[P.targets == 0].sum() != 1:
        return None
    columns = P.values.sum_by(P.targets, P.n)
    return columns / P.n if (columns.array == 1).all() else None


def rounded_law(exact: Structure, rounded: Structure) -> Array:
    """π in floats, from the structures of a chain and of its copy in floats."""
    return ((len(exact.roots) == 1 and _uniform(exact.P)) or stationary_laws(rounded)).floats()


def require_reversible(structure: Structure, states: States) -> None:
    """Name the state or the pair at which no positive π is in detailed balance."""
    structure.require_recurrent(states)
    if not is_balanced(structure):
        pairs = violations(structure.P, states, stationary_laws(structure), 0)[:1]
        fault = f"The chain is not reversible{''.join(f': the {pair}' for pair in pairs)}."
        raise ValueError(f"{fault} Use .absolute_gap(), or .bottleneck_ratio(subset).")
