r"""The moves of the heat bath, with their exact probabilities.

A step picks a uniform vertex $v$, and gives it the spin $s$ with a chance in proportion to $b(s)$
times $A(s, t)$ for the spin $t$ of each neighbor.
"""

from functools import lru_cache, reduce
from typing import Any

import numpy as np

from lecturelib._core.data import Array, Matrix, Number, Numbers, States
from lecturelib._core.listing.assignments import allowed
from lecturelib._core.listing.reach import MOVES, in_sorted_order
from lecturelib._core.reading import Row
from lecturelib.spins._model import Model

_SMALLER = "Give a smaller graph, or use .simulate."


def conditional(model: Model, around: Array) -> Numbers:
    """For each row of neighbors' spins in turn, the chances of the q spins."""
    which, s = np.divmod(np.arange(len(around) * model.q), model.q)
    weights = model.b[s]
    for t in around.T:
        weights = weights * model.A[s * model.q + t[which]]
    return weights.shares(which)


def row(model: Model, x: tuple[Any, ...]) -> Row:
    law: dict[Any, Number] = {}
    spin = [model.spins.positions[s] for s in x]
    for v, around in enumerate(model.graph.neighbors):
        y = list(x)
        for s, p in _options(model, tuple(sorted([spin[w] for w in around]))):
            y[v] = s
            after = tuple(y)
            law[after] = law[after] + p if after in law else p
    return law


@lru_cache(maxsize=4096)
def _options(model: Model, around: tuple[int, ...]) -> list[tuple[Any, Number]]:
    chances = conditional(model, np.array([around], int)) / model.graph.n
    return [(s, p) for s, p in zip(model.spins, chances.answers().tolist(), strict=True) if p]


def whole(model: Model) -> tuple[States, Matrix]:
    """The states of positive weight, and all their moves at once."""
    states, q, n = allowed(model.graph, *model.bans, _SMALLER), model.q, model.graph.n
    if not len(states):
        raise ValueError("No state has positive weight. Give more spins, or a weaker constraint.")
    # Read in base q, the states are numbers in increasing order.
    digit = np.array([q**k for k in reversed(range(n))], np.int64 if q**n < 2**62 else object)
    numbers, count, moves = states @ digit, 0, []
    for v, around in enumerate(model.graph.neighbors):
        _, firsts, kind = np.unique(states[:, around] @ digit[around], True, True)
        p = conditional(model, states[firsts][:, around]) / n
        x, s = p.is_positive().reshape(-1, q)[kind].nonzero()
        count += int((s != states[x, v]).sum())
        MOVES.check(count, "So far, listing the states", _SMALLER)
        y = numbers.searchsorted(numbers[x] + (s - states[x, v]).astype(digit.dtype) * digit[v])
        moves.append((x, y, p[kind[x] * q + s]))
    sources, targets, chances = zip(*moves, strict=True)
    labels = list(map(tuple, model.spins.array[states].tolist()))
    p = reduce(Numbers.followed_by, chances)
    return in_sorted_order(labels, np.concatenate(sources), np.concatenate(targets), p)
