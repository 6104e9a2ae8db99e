"""What the transition graph alone decides: classes, periods and who can reach whom.

Two states *communicate* if each can reach the other. A class of such states is *closed* if no move
leaves it. In a finite chain, the recurrent states are those of the closed classes.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np

from lecturelib._core.data import Array, Matrix, States, listed
from lecturelib._core.linalg.searches import components, search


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
    """The communicating classes of P, numbered in the order of their first states, the roots."""

    def __init__(self, P: Matrix) -> None:
        self.P = P
        is_full = P.density == 1
        root = np.zeros(P.n, int) if is_full else components(P.n, P.sources, P.targets, P.starts)
        is_root = root == np.arange(P.n)
        self.roots, self.class_of = np.flatnonzero(is_root), (is_root.cumsum() - 1)[root]

    @cached_property
    def inner(self) -> Matrix:
        """The moves that stay in their class."""
        P, class_of = self.P, self.class_of
        return P.only(class_of[P.sources] == class_of[P.targets]) if len(self.roots) > 1 else P

    @cached_property
    def closed(self) -> Array:
        can_leave = self.inner.lengths < self.P.lengths
        return np.asarray(np.bincount(self.class_of[can_leave], minlength=len(self.roots)) == 0)

    @cached_property
    def recurrent(self) -> Array:
        return np.asarray(self.closed[self.class_of])

    @cached_property
    def forest(self) -> tuple[Array, Array]:
        """Each state's depth and parent in a tree of shortest paths from its class's root."""
        if self.P.density == 1:
            return np.minimum(np.arange(self.P.n), 1), np.zeros(self.P.n, dtype=int)
        depth, parent = search(self.P.n, self.inner.sources, self.inner.targets, self.roots)
        return depth.astype(int), parent

    @cached_property
    def periods(self) -> Array:
        """The period of each class, or 0 if it has no cycle."""
        x, y = self.inner.sources, self.inner.targets
        periods = np.zeros(len(self.roots), dtype=int)
        periods[self.class_of[x[x == y]]] = 1
        if not periods.all():
            # Around a cycle the depths cancel, so these numbers add up to its length.
            depth = self.forest[0]
            np.gcd.at(periods, self.class_of[x], depth[x] + 1 - depth[y])
        return periods

    @cached_property
    def members(self) -> list[Array]:
        order = np.argsort(self.class_of, kind="stable")
        return np.split(order, np.cumsum(np.bincount(self.class_of))[:-1])

    def converges(self) -> bool:
        """Whether the distribution of the chain has one limit from every start."""
        return bool(self.closed.sum() == 1 and self.periods[self.closed][0] == 1)

    def classes(self, states: States) -> list[CommunicatingClass]:
        members = (tuple(map(states.labels.__getitem__, some.tolist())) for some in self.members)
        periods = [period or None for period in self.periods.tolist()]
        return list(map(CommunicatingClass, members, self.closed.tolist(), periods))

    def require_recurrent(self, states: States) -> None:
        if not self.recurrent.all():
            x = states.labels[self.recurrent.argmin()]
            fault = f"The state {x!r} is transient, so pi({x!r}) = 0"
            remedy = "Keep one of the recurrent .classes(): .markov_chain(*group.states)."
            raise ValueError(f"{fault} and the chain cannot be reversed. {remedy}")

    def require_one_closed_class(self, states: States) -> None:
        if (count := np.count_nonzero(self.closed)) > 1:
            inside = (np.flatnonzero(self.class_of == c) for c in np.flatnonzero(self.closed)[:6])
            shown = ", ".join(f"{{{listed([states.labels[i] for i in c])}}}" for c in inside)
            raise ValueError(
                f"The chain has {count:,} closed classes, each with its own stationary distribution"
                f": {shown}{', ...' if count > 6 else ''}. Use .stationary_distributions()."
            )


def once(find: Callable[[Structure], Any]) -> Callable[[Structure], Any]:
    """Keep what is found for as long as the chain lives."""
    kept = WeakKeyDictionary[Structure, Any]()
    return lambda key: kept[key] if key in kept else kept.setdefault(key, find(key))


def can_reach(P: Matrix, goal: Array, stop: Array) -> Array:
    """The states with a path of one or more moves to `goal` that passes through no `stop`."""
    reached = np.zeros(P.n, dtype=bool)
    reached[P.sources[goal[P.targets]]] = True
    if reached.any() and not reached.all():
        onward = ~stop[P.targets]
        backward = search(P.n, P.targets[onward], P.sources[onward], np.flatnonzero(reached))
        reached = np.isfinite(backward[0])
    return reached


def reached(P: Matrix, starts: Array) -> Array:
    """The starts, and the states that they can reach."""
    return np.asarray(np.isfinite(search(P.n, P.sources, P.targets, np.flatnonzero(starts))[0]))
