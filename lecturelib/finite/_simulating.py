"""Running a chain."""

from typing import Any

import numpy as np

from lecturelib._arguments import Seed
from lecturelib._limits import Limit
from lecturelib._progress import batches
from lecturelib.finite import _alias
from lecturelib.finite._moves import Moves
from lecturelib.finite._numbers import Array, floats

STEPS = Limit(500_000_000, "steps")

# Plain Python finishes this much work before Numba has loaded.
_SHORT = 50_000


def simulate(
    moves: Moves, labels: Array, steps: int, start: int | Array, rng: Seed, progress: bool
) -> Array:
    STEPS.check(steps, "This path", "Simulate it in pieces, or use .distribution(t, start).")
    loops: Any = _alias
    if steps + 3 * len(moves.values) > _SHORT:
        from lecturelib.finite import _compiled as loops
    generator, cells = np.random.default_rng(rng), np.empty(len(moves.values), _alias.CELL)
    loops.fill_cells(moves.starts, moves.targets, moves.rounded.values, cells)
    state = start if isinstance(start, int) else int(generator.choice(moves.n, p=floats(start)))
    # A tour of all the states in turn draws the first move from each.
    ahead, positions = np.arange(1, moves.n + 1, dtype=np.uint32), np.empty(moves.n, np.int64)
    loops.walk(moves.starts, cells, ahead, 0, generator.random(moves.n), positions)
    path = np.empty(steps + 1, labels.dtype)
    path[0] = labels[state]
    for batch in batches(steps, progress):
        positions = np.empty(len(batch), np.int64)
        loops.walk(moves.starts, cells, ahead, state, generator.random(len(batch)), positions)
        labels.take(positions, out=path[batch.start + 1 : batch.stop + 1], mode="clip")
        state = int(positions[-1])
    return path
