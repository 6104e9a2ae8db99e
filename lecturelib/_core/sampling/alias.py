"""Simulating a finite chain by Walker's alias method: one draw and one look-up for each step.

A state with d moves has d cells, equally likely. A cell gives its own move with probability `cut`,
and otherwise its alias. Both are always moves of that state, so no step has probability zero.
A cell is 16 bytes, so that it is fetched at once: cell k has its cut at `cuts[2 * k]`, and in the
same memory its own move and its alias at `moves[4 * k + 2]` and `moves[4 * k + 3]`.
"""

import numpy as np

from lecturelib._core.data import MEMORY, Array, Loop, Matrix
from lecturelib._core.reading import Run
from lecturelib._core.sampling.passages import Sample

_STEPS = MEMORY.per(8, "steps")


class AliasTable:
    """The cells of a chain, built once for all its paths."""

    def __init__(self, P: Matrix) -> None:
        self.starts, self.cuts = P.starts.astype(np.uint32), np.empty(2 * len(P.targets))
        self.moves = self.cuts.view(np.uint32)
        fill = _fill.prepared(2 * len(P.targets))
        fill(P.starts, P.targets, P.rounded.entries, self.cuts, self.moves)

    def path(self, labels: Array, x: int, run: Run) -> Array:
        steps, every, rng = run.steps, run.every, run.rng
        remedy = "Simulate it in pieces, or use .distribution(t, start). Or keep less, with every=."
        _STEPS.check(steps // every, "This path", remedy)
        n, table = len(labels), (self.starts, self.cuts, self.moves)
        walk = _walk.prepared(n + steps)
        # A tour of all the states in turn draws the first move from each.
        ahead = np.arange(1, n + 1, dtype=np.uint32)
        walk(*table, ahead, np.zeros(1, np.uint32), rng.random(n), np.empty(n, np.intp))
        path, now = np.empty_like(labels, shape=steps // every + 1), np.array([x], np.uint32)
        path[0] = labels[x]
        for batch in run.batches():
            positions, due = np.empty(len(batch), np.intp), (-batch.start - 1) % every
            walk(*table, ahead, now, rng.random(len(batch)), positions)
            kept = slice(batch.start // every + 1, batch.stop // every + 1)
            labels.take(positions[due::every], out=path[kept], mode="clip")
        return path

    def passages(self, sample: Sample, starts: Array, goal: Array) -> Array:
        """The first time on the goal of the run from each start."""
        horizon, table = min(sample.horizon, 2**62), (self.starts, self.cuts, self.moves)
        now, sizes = np.array([0, 0, 0], np.int64), sample.batches()
        for runs in sample.runs:
            while horizon and now[0] < runs.stop:
                draws = sample.rng.random(8 * len(next(sizes)))
                loop = _passages.prepared(len(draws))
                loop(*table, goal, starts[: runs.stop], horizon, draws, now, sample.times)
                sample.taken += len(draws)
                sample.forecast(int(now[0]) + 1, sample.horizon * (now[1] > 10**7).item())
        return sample.times


@Loop
def _fill(starts: Array, targets: Array, values: Array, cuts: Array, moves: Array) -> None:
    for i in range(len(starts) - 1):
        first, last = starts[i], starts[i + 1]
        for k in range(first, last):
            cuts[2 * k] = values[k] * (last - first)
            moves[4 * k + 2] = moves[4 * k + 3] = targets[k]
        # Top up each short cell from a tall one, which may then be short itself.
        tall = first
        for k in range(first, last):
            short = k
            while short <= k and cuts[2 * short] < 1:
                while tall < last and cuts[2 * tall] < 1:
                    tall += 1
                if tall == last:
                    break
                moves[4 * short + 3] = targets[tall]
                cuts[2 * tall] -= 1 - cuts[2 * short]
                short = tall


@Loop
def _walk(
    starts: Array, cuts: Array, moves: Array, ahead: Array, now: Array, draws: Array, path: Array
) -> None:
    """Leave each state by the move drawn `ahead` for it, and draw the move for its next visit.

    No step then waits for its own look-up, so in a large table many look-ups overlap.
    """
    i = now[0]
    for t in range(len(draws)):
        first = starts[i]
        spot = draws[t] * ((starts[i + 1] - first) & 0x7FFFFFFF)
        k = (first + int(spot)) & 0xFFFFFFFF  # The masks tell the compiler that none is negative.
        own, alias, stays = moves[4 * k + 2], moves[4 * k + 3], spot - int(spot) < cuts[2 * k]
        following = ahead[i]
        ahead[i] = alias ^ ((own ^ alias) * stays)  # A branch would be mispredicted.
        path[t] = i = following
    now[0] = i


@Loop
def _passages(
    starts: Array, cuts: Array, moves: Array, goal: Array, firsts: Array,
    horizon: int, draws: Array, now: Array, times: Array,
) -> None:  # fmt: skip
    """`now` holds the run that is under way, its time and its state."""
    run, t, i = now[0], now[1], now[2]
    for u in draws:
        i = i if t else firsts[run]
        spot = u * (starts[i + 1] - starts[i])
        k = starts[i] + int(spot)
        i, t = int(moves[4 * k + 2 + (spot - int(spot) >= cuts[2 * k])]), t + 1
        if goal[i] or t == horizon:
            times[run] = t if goal[i] else np.inf
            run, t = run + 1, 0
            if run == len(firsts):
                break
    now[0], now[1], now[2] = run, t, i
