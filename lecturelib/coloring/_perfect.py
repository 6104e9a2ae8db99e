"""Coupling from the past, with Huber's bounding chain.

A heat-bath update gives v the first color of a random permutation that no neighbor has. That color
is among the first deg(v) + 1, so only those are drawn. The bounding chain keeps, for each vertex,
a set that holds its color whatever the coloring was at the start.
"""

from collections.abc import Iterator
from functools import partial

import numpy as np

from lecturelib._core.data import LISTED, Array, Loop, from_the_past
from lecturelib._core.reading import Graph
from lecturelib.coloring._colorings import Coloring


def perfect_sample(graph: Graph, q: int, rng: np.random.Generator, progress: bool) -> Coloring:
    """Start twice as far in the past until every start leads to the same coloring at time 0."""
    if q < (delta := graph.max_degree) + 2:
        fault = f"Perfect sampling needs q ≥ Δ + 2, but q = {q} and Δ = {delta}."
        raise ValueError(f"{fault} Use q ≥ {delta + 2}. With fewer, the chain may be reducible.")
    LISTED.per(1, "colors to shuffle").check(q, "Perfect sampling", "Use .sample.")
    enough = delta * (delta + 2)
    doubt = "" if q > enough else f"for q > Δ(Δ + 2) = {enough}. Here q = {q}."
    return tuple(from_the_past(partial(_bound, graph, q), rng, progress, doubt))


def _bound(graph: Graph, q: int, eras: Iterator[np.random.Generator]) -> Coloring | None:
    """The coloring at time 0, if the updates of these eras leave only one possible."""
    sets, sizes = np.zeros(len(graph.targets) + graph.n, int), np.zeros(graph.n, int)
    for era in eras:
        vertices, picks = _draw_era(graph, q, era)
        update, deck, marks = _update.prepared(2 * len(picks)), np.arange(q), np.full((2, q), -1)
        update(graph.starts, graph.targets, sets, sizes, vertices, picks, deck, *marks)
    firsts = sets[graph.starts[:-1] + np.arange(graph.n)]
    return tuple(firsts.tolist()) if (sizes == 1).all() else None


def _draw_era(graph: Graph, q: int, rng: np.random.Generator) -> tuple[Array, Array]:
    """Vertices to update, and for each the first deg(v) + 1 picks of a Fisher–Yates shuffle."""
    # An update takes about this many operations at worst, and an era must end soon for Ctrl-C.
    cost = np.square(graph.degrees + 1).mean()
    vertices = rng.integers(graph.n, size=min(16 * graph.n, 1 + int(2**22 / cost)))
    lengths = graph.degrees[vertices] + 1
    places = np.arange(lengths.sum()) - np.repeat(lengths.cumsum() - lengths, lengths)
    return vertices, rng.integers(places, q)


@Loop
def _update(
    starts: Array, targets: Array, sets: Array, sizes: Array,
    vertices: Array, picks: Array, deck: Array, possible: Array, certain: Array,
) -> None:  # fmt: skip
    """Update the bounding chain at each vertex in turn.

    The set of v is the sizes[v] entries from sets[starts[v] + v] on; size 0 means every color.
    possible[c] == t says that at step t a neighbor may have c, and certain[c] == t that one must.
    """
    used = 0
    for t in range(len(vertices)):
        v, unknown = vertices[t], False
        for k in range(starts[v], starts[v + 1]):
            w = targets[k]
            unknown |= sizes[w] == 0
            for i in range(sizes[w]):
                possible[sets[starts[w] + w + i]] = t
            if sizes[w] == 1:
                certain[sets[starts[w] + w]] = t
        sizes[v], scanning = 0, True
        # The shuffle goes on after the scan stops: later draws must not depend on the sets.
        for i in range(starts[v + 1] - starts[v] + 1):
            c = deck[picks[used]]
            deck[picks[used]] = deck[i]
            deck[i] = c
            used += 1
            if scanning and certain[c] != t:
                sets[starts[v] + v + sizes[v]] = c
                sizes[v] += 1
                scanning = unknown or possible[c] == t
