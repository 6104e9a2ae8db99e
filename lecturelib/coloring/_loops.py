"""The compiled loops. Each changes its arrays in place, and draws no random number itself."""

from typing import Any

from numba import njit
from numpy.typing import NDArray

Array = NDArray[Any]


@njit(cache=True, inline="always")
def _step(first: Array, adjacent: Array, x: Array, v: int, c: int) -> None:
    # Leaving the loop early would be slower: the processor cannot predict a random branch.
    blocked = False
    for k in range(first[v], first[v + 1]):
        blocked |= x[adjacent[k]] == c
    held = x[v]
    x[v] = held if blocked else c


@njit(cache=True)
def recolor(first: Array, adjacent: Array, x: Array, vertices: Array, colors: Array) -> None:
    """Try each move in turn."""
    for t in range(len(vertices)):
        _step(first, adjacent, x, vertices[t], colors[t])


@njit(cache=True)
def record(
    first: Array, adjacent: Array, x: Array, vertices: Array, colors: Array, path: Array
) -> None:
    """Write the coloring after move t into path[t]."""
    for t in range(len(vertices)):
        _step(first, adjacent, x, vertices[t], colors[t])
        for v in range(len(x)):
            path[t, v] = x[v]


@njit(cache=True)
def couple(
    first: Array, adjacent: Array, x: Array, y: Array, vertices: Array, colors: Array, change: Array
) -> None:
    """Try each move in both copies, and write its effect on their distance into change[t]."""
    for t in range(len(vertices)):
        v = vertices[t]
        before = int(x[v] != y[v])
        _step(first, adjacent, x, v, colors[t])
        _step(first, adjacent, y, v, colors[t])
        change[t] = int(x[v] != y[v]) - before


@njit(cache=True)
def count_proper(
    first: Array, adjacent: Array, x: Array, vertices: Array, colors: Array, v: int, w: int
) -> int:
    """After how many of the moves v and w have different colors."""
    proper = 0
    for t in range(len(vertices)):
        _step(first, adjacent, x, vertices[t], colors[t])
        proper += x[v] != x[w]
    return proper


@njit(cache=True)
def bound(
    first: Array,
    adjacent: Array,
    sets: Array,
    sizes: Array,
    vertices: Array,
    picks: Array,
    deck: Array,
    possible: Array,
    certain: Array,
) -> None:
    """Update the bounding chain at each vertex in turn.

    The set of v is the sizes[v] entries from sets[first[v] + v] on; size 0 means every color.
    possible[c] == t says that at step t a neighbor may have c, and certain[c] == t that one must.
    """
    used = 0
    for t in range(len(vertices)):
        v = vertices[t]
        unknown = False
        for k in range(first[v], first[v + 1]):
            w = adjacent[k]
            unknown |= sizes[w] == 0
            for i in range(sizes[w]):
                possible[sets[first[w] + w + i]] = t
            if sizes[w] == 1:
                certain[sets[first[w] + w]] = t
        sizes[v] = 0
        scanning = True
        # The shuffle goes on after the scan stops: later draws must not depend on the sets.
        for i in range(first[v + 1] - first[v] + 1):
            c = deck[picks[used]]
            deck[picks[used]] = deck[i]
            deck[i] = c
            used += 1
            if scanning and certain[c] != t:
                sets[first[v] + v + sizes[v]] = c
                sizes[v] += 1
                scanning = unknown or possible[c] == t
