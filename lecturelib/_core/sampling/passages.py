"""Passage times, found run by run. Only the steps really taken count toward the limit."""

import math
from collections.abc import Iterator
from itertools import chain, compress, count, islice
from typing import Any

import numpy as np

from lecturelib._core.data import MEMORY, OBJECT, Array, batches
from lecturelib._core.reading import Chosen, Row, Run, read_count
from lecturelib._core.sampling.walks import STEPS, Walk, draw

_RUNS = MEMORY.per(OBJECT, "runs")
# After so many steps, the runs so far show what all of them will take.
_TRIAL = 10_000_000


class Sample(Run):
    """The runs of one call: where each starts, and its time, which is inf until it is found."""

    taken = 0  # Steps, in all the runs so far.

    def __init__(self, start: Row, runs: Any, horizon: Any, rng: Any, progress: bool) -> None:
        super().__init__(0, rng)
        runs, self.horizon = read_count(runs, "runs"), read_count(horizon, "horizon")
        _RUNS.check(runs, "This sample", "Take fewer.")
        self.starts, self.times = draw(start, runs, self.rng), np.full(runs, math.inf)
        self.runs = batches(runs, progress, size=256, unit="run")
        self._uniforms = super().uniforms()

    def batches(self, size: int = 0) -> Iterator[range]:
        """They have no end, and start small, so that a short run wastes little."""
        return (range(64 << min(k, 7)) for k in count())

    def uniforms(self) -> Iterator[float]:
        """All the runs share them, each going on where the last stopped."""
        return self._uniforms

    def forecast(self, started: int, still_to_take: int = 0) -> None:
        """Refuse the sample if the runs so far show that it would be too long."""
        if (steps := self.taken + still_to_take) > _TRIAL:
            work, remedy = "At this rate, the sample", "Take fewer runs or a shorter horizon."
            STEPS.check(steps * len(self.times) // started, work, remedy)

    def of_walk(self, walk: Walk, target: Chosen) -> Array:
        test = target.test if target.members else target.__contains__
        for run in chain.from_iterable(self.runs):
            next(states := walk(self.starts[run]))
            for done in range(0, self.horizon, _TRIAL):
                self.forecast(run + 1, done and self.horizon)  # So long a run may last to the end.
                ahead = islice(states, min(_TRIAL, self.horizon - done))
                if t := next(compress(count(done + 1), map(test, ahead)), 0):
                    self.times[run] = t
                    break
            self.taken += (t or self.horizon) if self.horizon else 0
        return self.times

    def on_lattice(self, offset: tuple[int, ...]) -> Array:
        """For one target at this offset, moving many runs many steps in each array operation."""
        d, horizon = len(offset), self.horizon
        if sum(map(abs, offset)) > min(horizon, 2**62):
            return self.times
        forward = 2 * np.arange(d, dtype=np.int16)[:, None, None]
        for batch in self.runs:
            running, t = np.array(batch), 0
            position = np.tile(np.array(offset, np.int64)[:, None, None], (1, len(batch), 1))
            while t < horizon and len(running):
                self.forecast(batch.stop, (horizon - t) * (t * len(running) > _TRIAL))
                steps = min(horizon - t, t + 16, 2**18 // (d * len(running)) + 1)
                moves = self.rng.integers(2 * d, size=(len(running), steps), dtype=np.int16)
                changes = (moves == forward).astype(np.int8) - (moves == forward + 1)
                paths = position + changes.cumsum(axis=2)
                at_target = ~paths.any(axis=0)
                done = at_target.any(axis=1)
                self.times[running[done]] = t + 1 + at_target[done].argmax(axis=1)
                running, position = running[~done], paths[:, ~done, -1:]
                t, self.taken = t + steps, self.taken + moves.size
        return self.times
