"""Running the chain, alone or as two copies that share their moves."""

import math
import warnings
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from lecturelib._limits import Limit
from lecturelib._progress import batches
from lecturelib.coloring._rule import Coloring, Rule

STEPS = Limit(10**11, "steps")
RECORDED = Limit(10**8, "recorded numbers")

Draws = NDArray[np.uint32]


def check_wait(rule: Rule, steps: int, work: str, progress: bool, stacklevel: int) -> None:
    """Refuse a run that is too long, and announce a slow one, whose length the user cannot see."""
    STEPS.check(steps, work, "Give a larger eps, or a smaller graph.")
    # A step takes about 15 nanoseconds, and one more for every two neighbors.
    minutes = steps * (15 + rule.degrees.mean() / 2) / 60e9
    if minutes > 1 and not progress:
        warnings.warn(
            f"{work} takes {steps:,} steps, or roughly {math.ceil(minutes):,} minutes. Pass "
            "progress=True to watch it, or stop it and give a larger eps or a smaller graph.",
            RuntimeWarning,
            stacklevel=stacklevel + 1,
        )


def draw_moves(
    rule: Rule, steps: int, rng: np.random.Generator, progress: bool = False
) -> Iterator[tuple[slice, Draws, Draws]]:
    """Batches of uniform moves: the times that they lead to, their vertices, their colors."""
    # One draw from the n × q grid costs half as much as a vertex and a color drawn apart.
    squares = rule.n * rule.q
    for batch in batches(steps, progress):
        moves = rng.integers(squares, size=len(batch), dtype="u4" if squares < 2**32 else "u8")
        vertices = moves // rule.q
        moves -= vertices * rule.q
        times = slice(batch.start + 1, batch.stop + 1)
        yield times, vertices.astype(np.uint32, copy=False), moves.astype(np.uint32, copy=False)


def run(
    rule: Rule, steps: int, start: Coloring, rng: np.random.Generator, progress: bool = False
) -> Coloring:
    STEPS.check(steps, "This run", "Use .run with fewer steps.")
    from lecturelib.coloring import _loops

    x = np.array(start, np.uint32)
    for _, vertices, colors in draw_moves(rule, steps, rng, progress):
        _loops.recolor(rule.first, rule.adjacent, x, vertices, colors)
    return tuple(x.tolist())


def simulate(
    rule: Rule, steps: int, start: Coloring, rng: np.random.Generator, progress: bool
) -> NDArray[np.int64]:
    RECORDED.check((steps + 1) * rule.n, "Keeping every coloring", "Use .run, which keeps one.")
    from lecturelib.coloring import _loops

    x = np.array(start, np.uint32)
    path = np.empty((steps + 1, rule.n), np.int64)
    path[0] = x
    for times, vertices, colors in draw_moves(rule, steps, rng, progress):
        _loops.record(rule.first, rule.adjacent, x, vertices, colors, path[times])
    return path


def couple(
    rule: Rule, x: Coloring, y: Coloring, steps: int, rng: np.random.Generator, progress: bool
) -> NDArray[np.int64]:
    RECORDED.check(steps + 1, "Keeping every distance", "Take fewer steps.")
    from lecturelib.coloring import _loops

    one, other = np.array([x, y], np.uint32)
    changes = np.empty(steps + 1, np.int64)
    changes[0] = np.count_nonzero(one != other)
    for times, vertices, colors in draw_moves(rule, steps, rng, progress):
        _loops.couple(rule.first, rule.adjacent, one, other, vertices, colors, changes[times])
    return np.cumsum(changes, out=changes)
