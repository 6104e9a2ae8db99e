"""Long runs of the recoloring chain: its moves are drawn and tried many at a time."""

import math
from collections.abc import Iterator

import numpy as np

from lecturelib._core.data import MEMORY, OPERATIONS, Array, Loop, slowness, warn
from lecturelib._core.reading import Graph, Run
from lecturelib.coloring._colorings import Coloring

MOST_COLORS = 10**9

KEPT = MEMORY.per(8, "numbers")
_STEPS = OPERATIONS.per(2, "steps")


def require_colors(graph: Graph, q: int, times: int, work: str, remedy: str) -> None:
    """Refuse `work` outside the hypothesis of its theorem: that q is over so many times Δ."""
    if q <= times * (delta := graph.max_degree):
        fault = f"{work} needs q > {times}Δ, but q = {q} and Δ = {delta}."
        raise ValueError(f"{fault} Use q ≥ {times * delta + 1}. {remedy}")


def check_wait(graph: Graph, steps: int, work: str, progress: bool, change: str) -> None:
    """Refuse a run that is too long, and announce a slow one, whose length the user cannot see.

    `change` is what would shorten it, besides a smaller graph.
    """
    remedy = f"{change} or a smaller graph." if change else "a smaller graph."
    _STEPS.check(steps, work, f"Give {remedy}")
    # A compiled step takes about 15 nanoseconds, and one more for every two neighbors.
    minutes = steps * (15 + graph.degrees.mean() / 2) / 60e9 * slowness()
    if minutes > 1 and not progress:
        fault = f"{work} takes {steps:,} steps, or roughly {math.ceil(minutes):,} minutes."
        warn(f"{fault} Pass progress=True to watch it, or stop it and give {remedy}")


def draw_moves(n: int, q: int, run: Run) -> Iterator[tuple[Array, Array]]:
    """Batches of uniform moves: their vertices and their colors."""
    # One draw from the n × q grid costs half as much as a vertex and a color drawn apart.
    for batch in run.batches():
        moves = run.rng.integers(n * q, size=len(batch), dtype="u4" if n * q < 2**32 else "u8")
        vertices = moves // q
        moves -= vertices * q
        yield vertices.astype(np.uint32, copy=False), moves.astype(np.uint32, copy=False)


class Copy:
    """One copy of the chain, about to take some steps. `colors` is its coloring now."""

    def __init__(self, graph: Graph, start: Coloring, run: Run) -> None:
        _STEPS.check(run.steps, "This run", "Use .run with fewer steps.")
        self.graph = graph.starts.astype(np.uint32), graph.targets.view(np.uint32)
        self.colors = np.array(start, np.uint32)
        self.steps, self.cost = run.steps, 1 + len(graph.targets) / graph.n / 8

    def try_moves(self, vertices: Array, colors: Array) -> tuple[Array, Array]:
        """Try each move in turn. Gives the color of its vertex before it, and after it."""
        before, after = np.empty((2, len(vertices)), np.int32)
        loop, self.steps = _recolor.prepared(max(self.steps, len(vertices)) * self.cost), 0
        loop(*self.graph, self.colors, vertices, colors, before, after)
        return before, after


def last_of(graph: Graph, q: int, start: Coloring, run: Run) -> Coloring:
    x = Copy(graph, start, run)
    for vertices, colors in draw_moves(graph.n, q, run):
        x.try_moves(vertices, colors)
    return tuple(x.colors.tolist())


def path(graph: Graph, q: int, start: Coloring, run: Run) -> Array:
    """A row for each coloring that is kept, which is the start plus the changes so far."""
    remedy = "Use .run, which keeps one, or keep less with record= or every=."
    KEPT.check((run.steps // run.every + 1) * graph.n, "Keeping every coloring", remedy)
    x, rows = Copy(graph, start, run), np.zeros((run.steps // run.every + 2, graph.n), np.int64)
    rows[0], t = start, 0
    for v, c in draw_moves(graph.n, q, run):
        before, after = x.try_moves(v, c)
        places = (np.arange(t, t := t + len(v)) // run.every + 1) * graph.n + v
        np.add.at(rows.reshape(-1), places, (after - before).astype(np.int64))
    return graph.vertices.stamped(np.cumsum(rows, axis=0, out=rows)[:-1])


def share_apart(graph: Graph, q: int, start: Coloring, v: int, w: int, run: Run) -> float:
    """The share of the next steps after which v and w have different colors."""
    x, apart = Copy(graph, start, run), 0
    for vertices, colors in draw_moves(graph.n, q, run):
        difference = int(x.colors[v]) - int(x.colors[w])
        before, after = x.try_moves(vertices, colors)
        # The difference of their colors changes only at these times, and lasts until the next.
        times = np.flatnonzero((vertices == v) | (vertices == w))
        changes = (after[times] - before[times]) * np.where(vertices[times] == v, 1, -1)
        lengths = np.diff(times, prepend=0, append=len(vertices))
        apart += int(lengths[np.append(difference, changes).cumsum() != 0].sum())
    return apart / run.steps


@Loop
def _recolor(
    starts: Array, targets: Array, x: Array, vs: Array, cs: Array, before: Array, after: Array
) -> None:
    for t in range(len(vs)):
        v, c = vs[t], cs[t]
        # Leaving this loop early would be slower: the processor cannot predict a random branch.
        blocked = False
        for k in range(starts[v], starts[v + 1]):
            blocked |= x[targets[k]] == c
        before[t] = held = x[v]
        after[t] = x[v] = held if blocked else c
