"""Running a chain."""

from functools import partial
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


class Simulator:
    """The alias table of a chain, built once for all its paths."""

    def __init__(self, moves: Moves) -> None:
        self.starts, self.work = moves.starts, 0
        self.cells = np.empty(len(moves.values), _alias.CELL)
        loops = self._loops(2 * len(self.cells))
        loops.fill_cells(moves.starts, moves.targets, moves.rounded.values, self.cells)

    def _loops(self, work: int) -> Any:
        self.work += work
        if self.work <= _SHORT:
            return _alias
        from lecturelib.finite import _compiled

        return _compiled

    def path(
        self, labels: Array, steps: int, start: int | Array, rng: Seed, progress: bool
    ) -> Array:
        STEPS.check(steps, "This path", "Simulate it in pieces, or use .distribution(t, start).")
        n, generator = len(labels), np.random.default_rng(rng)
        walk = partial(self._loops(n + steps).walk, self.starts, self.cells)
        state = start if isinstance(start, int) else int(generator.choice(n, p=floats(start)))
        # A tour of all the states in turn draws the first move from each.
        ahead = np.arange(1, n + 1, dtype=np.uint32)
        walk(ahead, 0, generator.random(n), np.empty(n, np.int64))
        path = np.empty(steps + 1, labels.dtype)
        path[0] = labels[state]
        for batch in batches(steps, progress):
            positions = np.empty(len(batch), np.int64)
            walk(ahead, state, generator.random(len(batch)), positions)
            labels.take(positions, out=path[batch.start + 1 : batch.stop + 1], mode="clip")
            state = int(positions[-1])
        return path
