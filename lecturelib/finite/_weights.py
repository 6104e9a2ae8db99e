"""The weights of a target distribution, and the acceptance rule that they give."""

import math
from typing import Any

import numpy as np

from lecturelib._arguments import number
from lecturelib.finite._distributions import by_state
from lecturelib.finite._moves import Moves
from lecturelib.finite._numbers import (
    Numbers,
    Wide,
    floats,
    is_exact,
    nonzero,
    packed,
    plain,
    totals,
    whole,
)
from lecturelib.finite._states import States

# Past this, the exponents of a product along a path would overflow their 64 bits.
_WIDEST_SPREAD = 1e12


def logarithm(value: Any, name: str, *states: Any) -> float:
    """What the function `name` gave for these states, as a float that may be -inf."""
    if isinstance(value, np.ndarray) and value.size == 1:
        value = value.item()
    try:
        if isinstance(value, float | int | np.floating | np.integer) and value < math.inf:
            return float(value)
        return float(number(value, f"{name}({', '.join(map(repr, states))})"))
    except OverflowError:
        raise ValueError(f"{name} is beyond the range of a float. Take its math.log.") from None


def read_weights(states: States, weights: Any, log_weights: Any) -> Numbers:
    if (weights is None) == (log_weights is None):
        raise TypeError("Give either weights or log_weights. For equal weights, use lambda x: 1.")
    if weights is None:
        named = _each(log_weights, states, "log_weights")
        return _exponentials([logarithm(w, "log_weights", x) for x, w in named])
    named = _each(weights, states, "weights")
    values = packed([number(w, f"The weight of {x!r}") for x, w in named])
    if (negative := values < 0).any():
        x, w = named[negative.argmax()]
        raise ValueError(
            f"The weight of {x!r} is {w}. A weight cannot be negative. "
            "If these are logarithms, pass them as log_weights."
        )
    if not nonzero(values).any():
        raise ValueError("Every weight is zero. If they underflowed, pass log_weights instead.")
    return values if is_exact(values) else Wide.of(values)


def _each(given: Any, states: States, name: str) -> list[tuple[Any, Any]]:
    if hasattr(given, "__missing__"):
        given = given.copy().__getitem__  # A look-up would change a defaultdict.
    elif type(given).__module__.startswith("networkx."):
        given = dict(given)  # A view such as graph.degree.
    if callable(given):
        return [(x, given(x)) for x in states.labels]
    if not hasattr(given, "items"):
        return list(zip(states.labels, by_state(given, states, name), strict=True))
    table = dict(given.items())
    if missing := [x for x in states.labels if x not in table]:
        raise ValueError(f"{name} has no entry for {missing[0]!r}. Give every state one.")
    return [(x, table[x]) for x in states.labels]


def _exponentials(logs: list[float]) -> Wide:
    finite = [x for x in logs if x > -math.inf]
    if not finite:
        raise ValueError("Every weight is zero. Give at least one finite log weight.")
    if max(finite) - min(finite) > _WIDEST_SPREAD:
        raise ValueError(
            f"The log_weights differ by more than {_WIDEST_SPREAD:g}. "
            "For a weight of zero, use -math.inf."
        )
    return Wide.exp(np.array(logs))


def accepted(proposal: Moves, weights: Numbers) -> Moves:
    """The proposal's moves, each kept with Hastings' probability and otherwise made a loop."""
    exact = proposal.is_exact and is_exact(weights)
    if not exact:
        proposal, weights = proposal.rounded, Wide.of(weights) if is_exact(weights) else weights
    Q, x, back = proposal.numbers(), proposal.sources, proposal.opposites
    flows, positive = weights[x] * Q, nonzero(weights)[x]
    chance, both = whole(~positive, exact), positive & (back >= 0)
    chance[both] = flows[back[both]] / flows[both]
    # A ratio that is 1 but for rounding must not leave a loop, which would change the period.
    sure = plain(chance) >= (1 if exact else 1 - 2e-15)
    chance[sure] = whole(sure[sure], exact)
    refused = 1 - chance if exact else Wide.of(1 - floats(chance))
    return proposal.altered(Q * chance, totals(Q * refused, x, proposal.n))
