"""Detailed balance."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from lecturelib._arguments import Number
from lecturelib.finite._display import number_text
from lecturelib.finite._exact import ALL_DIGITS, USE_FLOATS
from lecturelib.finite._moves import Moves
from lecturelib.finite._numbers import (
    TINY,
    Array,
    Numbers,
    Wide,
    digits,
    floats,
    is_exact,
    nonzero,
    plain,
    public,
    whole,
)
from lecturelib.finite._states import States
from lecturelib.finite._structure import Structure


@dataclass(frozen=True, repr=False)
class BalanceViolation:
    r"""Two states whose flows to each other differ.

    Attributes:
        x: The earlier of the two, in the chain's order.
        y: The later.
        forward: The flow $\pi(x) P(x, y)$.
        backward: The flow $\pi(y) P(y, x)$.
    """

    x: Any
    y: Any
    forward: Number
    backward: Number

    def __repr__(self) -> str:
        return f"<{self}>"

    def __str__(self) -> str:
        forward, backward = number_text(self.forward), number_text(self.backward)
        if forward == backward and isinstance(self.forward, float):
            forward, backward = repr(self.forward), repr(self.backward)
        return f"flow {self.x!r} -> {self.y!r} is {forward}, but back is {backward}"


def balancing_weights(structure: Structure, classes: Array, rounding: float) -> Numbers | None:
    """Positive weights that balance every move inside the chosen classes, if there are any.

    Balance along a spanning tree fixes the weights. It remains to check the other moves.
    """
    chosen = classes[structure.class_of]
    moves = structure.inner.only(chosen[structure.inner.sources])
    if (moves.opposites < 0).any():
        return None
    values, (depth, parent) = moves.numbers(), structure.forest
    tree = (parent[moves.targets] == moves.sources) & (moves.sources != moves.targets)
    weights = whole(np.ones(moves.n, dtype=int), moves.is_exact)
    weights[moves.targets[tree]] = values[tree] / values[moves.opposites[tree]]
    # Each weight is relative to an ancestor, whose distance doubles until it is the root.
    ancestor = parent
    while depth[ancestor].any():
        if moves.is_exact:
            size = digits(weights)
            ALL_DIGITS.check((size + size[ancestor]).sum(), "The exact answer", USE_FLOATS)
        weights, ancestor = weights * weights[ancestor], ancestor[ancestor]
    flows = weights[moves.sources] * values
    cycle = depth[moves.sources] + depth[moves.targets] + 1
    equal = _equal(flows, flows[moves.opposites], 2 * np.sqrt(cycle) * rounding)
    return weights if equal.all() else None


def is_balanced(structure: Structure) -> bool:
    """Whether some positive weights balance every move inside a closed class."""
    moves = structure.inner.only(structure.recurrent[structure.inner.sources])
    tree_edges = structure.recurrent.sum() - structure.closed.sum()
    if (moves.sources != moves.targets).sum() == 2 * tree_edges and (moves.opposites >= 0).all():
        return True  # A tree has no cycle to break the balance, and its weights may be very long.
    return balancing_weights(structure, structure.closed, moves.rounding) is not None


def _equal(first: Numbers, second: Numbers, slack: Any) -> Array:
    """Whether positive numbers agree: exactly, or to a relative error of `slack`."""
    if is_exact(first):
        return np.asarray(first == second)
    return np.asarray(np.abs(floats(first / second) - 1) <= slack)


def unbalanced(moves: Moves, pi: Numbers, rounding: float) -> tuple[Array, Numbers]:
    """Which moves carry a flow that the opposite move does not return, and all the flows."""
    if not (moves.is_exact and is_exact(pi)):
        moves = moves.rounded
    in_floats = not (isinstance(pi, Wide) or is_exact(pi))
    lost = in_floats & (floats(pi) < TINY)
    if not (moves.is_exact or isinstance(pi, Wide)):
        pi = Wide.of(pi)
    positive = nonzero(pi)
    flows, back = pi[moves.sources] * moves.numbers(), moves.opposites
    faulty = positive[moves.sources]
    both = faulty & positive[moves.targets] & (back >= 0)
    faulty[both] = ~_equal(flows[both], flows[back[both]], 4 * max(rounding, moves.rounding))
    if lost.any():
        # An entry of pi that underflowed balances a flow if its true value could do so.
        doubtful = np.flatnonzero(lost[moves.targets] & (back >= 0))
        doubtful = doubtful[floats(flows[doubtful] / moves.numbers(back[doubtful])) < TINY]
        faulty[doubtful] = faulty[back[doubtful]] = False
    return faulty, flows


def violations(
    moves: Moves, states: States, pi: Numbers, rounding: float
) -> list[BalanceViolation]:
    faulty, flows = unbalanced(moves, pi, rounding)
    pairs = zip(moves.sources[faulty].tolist(), moves.targets[faulty].tolist(), strict=True)
    flow = Moves(moves.starts, moves.targets, plain(flows)).entry
    return [
        BalanceViolation(states.labels[i], states.labels[j], public(flow(i, j)), public(flow(j, i)))
        for i, j in sorted({(min(pair), max(pair)) for pair in pairs})
    ]
