"""The weights of a target distribution, and the acceptance rule that they give."""

import math
from typing import Any, NamedTuple

import numpy as np

from lecturelib._arguments import number
from lecturelib.finite._distributions import by_state
from lecturelib.finite._moves import Moves
from lecturelib.finite._numbers import (
    Array,
    Numbers,
    Wide,
    floats,
    is_exact,
    packed,
    plain,
    totals,
    whole,
)
from lecturelib.finite._states import States

_WIDEST_SPREAD = 1e12


class Weights(NamedTuple):
    values: Array
    are_logs: bool

    @property
    def is_exact(self) -> bool:
        return is_exact(self.values)

    @property
    def positive(self) -> Array:
        return self.values > (-math.inf if self.are_logs else 0)

    def ratios(self, above: Array, below: Array, exact: bool) -> Numbers:
        if self.are_logs:
            return Wide.exp(self.values[above] - self.values[below])
        values: Numbers = self.values if exact else Wide.of(self.values)
        return values[above] / values[below]


def logarithm(value: Any, name: str, *states: Any) -> float:
    """A float below infinity, which `name` gave for these states."""
    if isinstance(value, float | int | np.floating | np.integer) and value < math.inf:
        return float(value)
    return float(number(value, f"{name}({', '.join(map(repr, states))})"))


def read_weights(states: States, weights: Any, log_weights: Any) -> Weights:
    if (weights is None) == (log_weights is None):
        raise TypeError("Give either weights or log_weights. For a uniform law, use lambda x: 1.")
    name, given = ("log_weights", log_weights) if weights is None else ("weights", weights)
    # Looking each state up, unlike listing the keys, also serves a Counter or a defaultdict.
    if hasattr(given, "__missing__"):
        given = given.copy().__getitem__
    if callable(given) and not hasattr(given, "items") and not hasattr(given, "__iter__"):
        given = [given(x) for x in states.labels]
    elif not hasattr(given, "items") and _are_pairs(given):
        given = dict(given)
    if hasattr(given, "items") and (missing := [x for x in states.labels if x not in given]):
        raise ValueError(f"{name} has no entry for {missing[0]!r}. Give every state one.")
    named = list(zip(states.labels, by_state(given, states, name), strict=True))
    if weights is None:
        target = Weights(np.array([logarithm(w, name, x) for x, w in named]), are_logs=True)
    else:
        target = Weights(packed([number(w, f"The weight of {x!r}") for x, w in named]), False)
        if (negative := target.values < 0).any():
            x, w = named[negative.argmax()]
            raise ValueError(
                f"The weight of {x!r} is {w}. A weight cannot be negative. "
                "If these are logarithms, pass them as log_weights."
            )
    if not target.positive.any():
        raise ValueError("Every weight is zero. If they underflowed, pass log_weights instead.")
    if target.are_logs and np.ptp(target.values[target.positive] / 2) > _WIDEST_SPREAD / 2:
        raise ValueError(
            f"The log_weights differ by more than {_WIDEST_SPREAD:g}. For a weight of zero, "
            "use -math.inf."
        )
    return target


def _are_pairs(given: Any) -> bool:
    """Whether this is a NetworkX view such as graph.degree, which lists (vertex, value) pairs."""
    return type(given).__module__.startswith("networkx.")


def accepted(proposal: Moves, target: Weights) -> Moves:
    """The proposal's moves, each kept with Hastings' probability and otherwise made a loop."""
    exact = proposal.is_exact and target.is_exact
    Q = proposal if exact else proposal.rounded
    x, y, back, positive = Q.sources, Q.targets, Q.opposites, target.positive
    chance = whole(~positive[x], exact)
    both = np.flatnonzero(positive[x] & positive[y] & (back >= 0))
    chance[both] = target.ratios(y[both], x[both], exact) * (
        Q.numbers(back[both]) / Q.numbers(both)
    )
    # A ratio that is 1 but for rounding must not leave a loop, which would change the period.
    sure = plain(chance) >= (1 if exact else 1 - 1e-15)
    chance[sure] = whole(sure[sure], exact)
    rejected = 1 - chance if exact else Wide.of(1 - floats(chance))
    return Q.altered(Q.numbers() * chance, totals(Q.numbers() * rejected, x, Q.n))
