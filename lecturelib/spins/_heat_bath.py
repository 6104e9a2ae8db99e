"""Long runs of the heat bath: at a random vertex, or in sweeps over whole classes of vertices."""

import math
from collections.abc import Iterator

import numpy as np

from lecturelib._core.data import OPERATIONS, Array, Loop, batches
from lecturelib._core.listing.assignments import greedy
from lecturelib._core.reading import Run
from lecturelib.spins._model import Model

_UPDATES = OPERATIONS.per(2, "updates")


def at_random_vertices(model: Model, x: Array, run: Run) -> Iterator[tuple[Array, Array]]:
    """Update x in place, and give the draws of each batch with the spins that they led to."""
    _UPDATES.check(run.steps, "This run", "Take fewer steps.")
    graph, loop = model.graph, _two_spins if model.q == 2 else _any_spins
    tables = model.chances if model.q == 2 else (*model.finite_logs, np.empty(model.q))
    arguments = graph.starts.astype(np.uint32), graph.targets.view(np.uint32), x, *tables
    for batch in run.batches(16_384):
        draws, spins = run.rng.random(len(batch)), np.empty_like(x, shape=len(batch))
        loop.prepared(max(run.steps, len(batch)) * model.q)(*arguments, draws, spins)
        yield draws, spins


@Loop
def _two_spins(
    starts: Array, targets: Array, x: Array, table: Array, row: Array, draws: Array, got: Array
) -> None:
    for t, u in enumerate(draws):
        # One draw serves twice: its whole part is the vertex, and the rest decides the spin.
        spot = u * len(x)
        v = int(spot) & 0xFFFFFFFF  # The masks tell the compiler that nothing is negative.
        k, edge, end = row[v], starts[v], starts[v + 1]
        while edge < end:
            k += x[targets[edge]]
            edge = (edge + 1) & 0xFFFFFFFF
        got[t] = x[v] = spot - v < table[k]


@Loop
def _any_spins(
    starts: Array, targets: Array, x: Array,
    log_A: Array, log_b: Array, odds: Array, draws: Array, got: Array,
) -> None:  # fmt: skip
    for t, u in enumerate(draws):
        spot = u * len(x)
        v, top, total = int(spot), -math.inf, 0.0
        for s in range(len(odds)):
            odds[s] = log_b[s]
            for edge in range(starts[v], starts[v + 1]):
                odds[s] += log_A[s, x[targets[edge]]]
            top = max(top, odds[s])
        for s in range(len(odds)):
            odds[s] = total = total + math.exp(odds[s] - top)
        x[v] = 0
        for s in range(len(odds) - 1):
            x[v] += odds[s] <= (spot - v) * total
        got[t] = x[v]


def in_sweeps(model: Model, x: Array, run: Run) -> Iterator[Array]:
    """The state after each sweep. No two vertices of a class are neighbors, so they go together."""
    graph, x, (log_A, log_b) = model.graph, x.copy(), model.finite_logs
    _UPDATES.check(run.steps * graph.n, "This run", "Take fewer sweeps.")
    colors = np.arange(graph.max_degree + 1)
    color = np.array(greedy(graph, colors[:, None], colors >= 0, "color", ""))
    classes = []
    for c in range(color.max() + 1):
        edges, members = color[graph.sources] == c, np.flatnonzero(color == c)
        places = np.searchsorted(members, graph.sources[edges]) * model.q
        classes.append((members, places, graph.targets[edges].astype(np.intp)))
    yield x
    for _ in batches(run.steps, run.progress, size=1, unit="sweep"):
        for members, places, neighbors in classes:
            counts = np.bincount(places + x[neighbors], minlength=len(members) * model.q)
            u = run.rng.random(len(members))
            if model.q == 2:
                table, row = model.chances
                x[members] = u < table[row[members] + counts[1::2]]
            else:
                logs = log_A @ counts.reshape(-1, model.q).T + log_b[:, None]
                totals = np.exp(logs - logs.max(axis=0)).cumsum(axis=0)
                x[members] = (totals[:-1] <= u * totals[-1]).sum(axis=0)
        yield x
