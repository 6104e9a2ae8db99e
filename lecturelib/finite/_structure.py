"""What the transition graph alone decides: classes, periods and who can reach whom."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from lecturelib.finite._moves import Moves
from lecturelib.finite._numbers import Array
from lecturelib.finite._states import States, listed


@dataclass(frozen=True, repr=False)
class CommunicatingClass:
    """A largest set of states that can all reach each other.

    Attributes:
        states: Its states, in the chain's order.
        is_recurrent: Whether the class is closed, which in a finite chain is the same.
        period: The gcd of the lengths of its cycles, or None if it has no cycle.
    """

    states: tuple[Any, ...]
    is_recurrent: bool
    period: int | None

    def __repr__(self) -> str:
        return f"<{self}>"

    def __str__(self) -> str:
        kind = "recurrent" if self.is_recurrent else "transient"
        period = "no cycle" if self.period is None else f"period {self.period}"
        return f"{{{listed(self.states, 20)}}}: {kind}, {period}"


class Structure:
    """The communicating classes, numbered in the order of their first states."""

    def __init__(self, moves: Moves) -> None:
        self.moves = moves
        found = np.zeros(moves.n, dtype=int)
        if moves.density < 1:
            from scipy.sparse.csgraph import connected_components

            found = connected_components(_graph(moves), connection="strong")[1]
        first = np.unique(found, return_index=True)[1]
        self.roots, self.class_of = np.unique(first[found], return_inverse=True)
        self.count = len(self.roots)
        self.closed = np.ones(self.count, dtype=bool)
        self.inner = moves  # The moves that stay in their class.
        if self.count > 1:
            leaving = self.class_of[moves.sources] != self.class_of[moves.targets]
            self.closed[self.class_of[moves.sources[leaving]]] = False
            self.inner = moves.only(~leaving)
        self.recurrent = self.closed[self.class_of]

    @cached_property
    def forest(self) -> tuple[Array, Array]:
        """Each state's depth and parent in a tree of shortest paths from its class's root."""
        if self.moves.density == 1:
            return np.minimum(np.arange(self.moves.n), 1), np.zeros(self.moves.n, dtype=int)
        depth, parent = _search(_graph(self.inner), self.roots)
        parent[self.roots] = self.roots
        return depth.astype(int), parent

    @cached_property
    def periods(self) -> Array:
        """The period of each class, or 0 if it has no cycle."""
        sources, targets = self.inner.sources, self.inner.targets
        periods = np.zeros(self.count, dtype=int)
        periods[self.class_of[sources[sources == targets]]] = 1
        if not periods.all():
            # Around a cycle the depths cancel, so these numbers add up to its length.
            depth = self.forest[0]
            np.gcd.at(periods, self.class_of[sources], depth[sources] + 1 - depth[targets])
        return periods

    @cached_property
    def members(self) -> list[Array]:
        order = np.argsort(self.class_of, kind="stable")
        return np.split(order, np.cumsum(np.bincount(self.class_of))[:-1])

    def converges(self) -> bool:
        """Whether the distribution of the chain has one limit from every start."""
        return bool(self.closed.sum() == 1 and self.periods[self.closed][0] == 1)

    def classes(self, states: States) -> list[CommunicatingClass]:
        return [
            CommunicatingClass(tuple(states.labels[i] for i in inside), closed, period or None)
            for inside, closed, period in zip(
                self.members, self.closed.tolist(), self.periods.tolist(), strict=True
            )
        ]

    def require_one_closed_class(self, states: States) -> None:
        if (count := self.closed.sum()) > 1:
            inside = (np.flatnonzero(self.class_of == c) for c in np.flatnonzero(self.closed)[:6])
            shown = ", ".join(f"{{{listed([states.labels[i] for i in c])}}}" for c in inside)
            raise ValueError(
                f"The chain has {count:,} closed classes, each with its own stationary "
                f"distribution: {shown}{', ...' if count > 6 else ''}. "
                "Use .stationary_distributions()."
            )


def can_reach(moves: Moves, goal: Array, stop: Array) -> Array:
    """The states with a path of one or more moves to `goal` that passes through no `stop`."""
    reached = np.zeros(moves.n, dtype=bool)
    reached[moves.sources[goal[moves.targets]]] = True
    if reached.any() and not reached.all():
        backward = _graph(moves.only(~stop[moves.targets])).T
        reached = np.isfinite(_search(backward, np.flatnonzero(reached))[0])
    return reached


def _graph(moves: Moves) -> Any:
    from scipy.sparse import csr_array

    parts = (np.ones(len(moves.targets)), moves.targets, moves.starts.astype(np.int32))
    return csr_array(parts, shape=(moves.n, moves.n))


def _search(graph: Any, roots: Array) -> tuple[Array, Array]:
    from scipy.sparse.csgraph import dijkstra

    depth, parent, _ = dijkstra(graph, indices=roots, min_only=True, return_predecessors=True)
    return depth, parent
