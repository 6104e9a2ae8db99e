r"""Why a chain is fast: paths between all its states that overload no edge.

Choose a path $\gamma(x, y)$ for each ordered pair. The *load* of an edge is the sum of
$\pi(x) \pi(y) |\gamma(x, y)|$ over the paths through it. The *congestion* $\rho$ is the largest
ratio of an edge's load to its flow $\pi(a) P(a, b)$. If the chain is reversible, 1/gap ≤ ρ.
"""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import chain, pairwise
from typing import Any

import numpy as np

from lecturelib._core.data import Limit, Number, States, answer, number_text, read_path
from lecturelib.finite._stationary import stationary_laws
from lecturelib.finite._structure import Structure

_STATES = Limit(3_000, "states")


@dataclass(frozen=True, repr=False)
class Congestion:
    """What `MarkovChain.congestion` found.

    Attributes:
        ratio: The largest ratio of an edge's load to its flow. It is at least 1 over the gap.
        edge: The first directed edge that has this ratio, as a pair of states.
    """

    ratio: Number
    edge: tuple[Any, Any]

    def __repr__(self) -> str:
        return f"congestion {number_text(self.ratio)}, from {self.edge[0]!r} to {self.edge[1]!r}"


def congestion(structure: Structure, states: States, path: Callable[[Any, Any], Any]) -> Congestion:
    _STATES.check(len(states), "Following every path", "Take fewer, or use .spectral_gap().")
    P, pi = structure.P, stationary_laws(structure, may_iterate=False)
    edges = {edge: k for k, edge in enumerate(P.labeled(states.labels))}
    # A state that is repeated at once adds no step.
    load, number = P.values * 0, edges | {(x, x): -1 for x in states}
    for i, x in enumerate(states):
        paths = [_steps(path(x, y), x, y, number) if x != y else [] for y in states]
        used = np.fromiter(chain.from_iterable(paths), np.intp)
        y = np.arange(P.n).repeat(list(map(len, paths)))[used >= 0]
        carried = (pi[i : i + 1] * pi * np.bincount(y, minlength=P.n))[y]
        groups = np.append(np.arange(len(edges)), used[used >= 0])
        load = load.followed_by(carried).sum_by(groups, len(edges))
    ratios = (load / (pi[P.sources] * P.values)).entries()
    worst = np.argmax(ratios >= ratios.max() * (1 if P.is_exact else 1 - 1e-12))
    return Congestion(answer(ratios.max()), list(edges)[worst])


def _steps(path: Any, x: Any, y: Any, edges: dict[Any, int]) -> list[int]:
    """The numbers of the edges on a path."""
    is_plain = type(path) is list and path and isinstance(path[0], type(x))
    path = path if is_plain else read_path(path)
    if (path[0], path[-1]) != (x, y):
        raise ValueError(f"path{x, y} goes from {path[0]!r} to {path[-1]!r}. List both its ends.")
    try:
        return list(map(edges.__getitem__, pairwise(path)))
    except KeyError as error:
        raise ValueError(f"path{x, y} takes the step {error}, but the chain cannot.") from None
